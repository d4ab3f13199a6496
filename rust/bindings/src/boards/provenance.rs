//! Where a batch came from.

use penrose_formats::batch;
use pyo3::prelude::*;

use crate::errors::raise;

#[pyclass(frozen, eq, module = "penrose._core")]
#[derive(PartialEq)]
pub struct Provenance(pub batch::Provenance);

#[pymethods]
impl Provenance {
    /// From the values in a pickle or an `.npz` file, with `dealing` as JSON.
    #[new]
    fn new(seed: Bound<'_, PyAny>, first: Bound<'_, PyAny>, dealing: &str) -> PyResult<Self> {
        let [seed, first] = [seed, first].map(|number| {
            let text = || {
                number
                    .repr()
                    .map_or("so large a number".into(), |text| text.to_string())
            };
            (!number.is_none()).then(text)
        });
        batch::Provenance::stored(seed.as_deref(), first.as_deref(), Some(dealing))
            .map(Self)
            .map_err(raise)
    }

    /// That of a selection of the boards. If it is an unbroken run, `start` is its first row.
    fn of_rows(&self, start: i64, is_unbroken: bool) -> Self {
        let first = self
            .0
            .first
            .filter(|_| is_unbroken)
            .and_then(|first| first.checked_add_signed(start));
        Self(batch::Provenance {
            first,
            ..self.0.clone()
        })
    }

    #[getter]
    fn seed(&self) -> Option<u64> {
        self.0.seed
    }

    #[getter]
    fn first(&self) -> Option<u64> {
        self.0.first
    }

    #[getter]
    fn dealing_json(&self) -> String {
        self.0.dealing.clone().unwrap_or_default().to_string()
    }
}
