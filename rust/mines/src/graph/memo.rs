//! Remembers the last table that was worked out from its owner.

use std::any::Any;
use std::sync::{Arc, Mutex};

/// It is no part of its owner's value: a clone is empty, and all are equal.
#[derive(Debug, Default)]
pub struct Memo(Mutex<Option<(usize, Arc<dyn Any + Send + Sync>)>>);

impl Memo {
    /// Never waits, since a forked child may have inherited the lock from a thread that it lacks.
    pub fn get<T: Any + Send + Sync>(&self, key: usize, make: impl FnOnce() -> T) -> Arc<T> {
        let last = self.0.try_lock().ok().and_then(|last| last.clone());
        if let Some((_, table)) = last.filter(|last| last.0 == key)
            && let Ok(table) = table.downcast()
        {
            return table;
        }
        let table = Arc::new(make());
        if let Ok(mut last) = self.0.try_lock() {
            *last = Some((key, table.clone()));
        }
        table
    }
}

impl Clone for Memo {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for Memo {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Memo {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_made_anew_for_another_key_or_type() {
        let memo = Memo::default();
        assert_eq!(*memo.get(1, || 10), 10);
        assert_eq!(*memo.get(1, || 11), 10);
        assert_eq!(*memo.get(2, || 12), 12);
        assert_eq!(*memo.get(2, || "text"), "text");
    }
}
