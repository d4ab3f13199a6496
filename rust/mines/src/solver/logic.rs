//! The levels of logic.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, unknown_name};

/// How many constraints one deduction may use.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Logic {
    Single,
    Pair,
    Deep,
}

impl Logic {
    pub const ALL: [Self; 3] = [Self::Single, Self::Pair, Self::Deep];

    pub fn name(self) -> &'static str {
        ["single", "pair", "deep"][self as usize]
    }
}

impl FromStr for Logic {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = Self::ALL.into_iter().find(|logic| logic.name() == name);
        known.ok_or_else(|| unknown_name("logic level", name, Self::ALL.map(Self::name)))
    }
}
