//! The ways in which the core stops short of a result.

use pyo3::exceptions::PyException;
use pyo3::prelude::*;

pub type Step<T = ()> = Result<T, Stop>;

/// None of these carries a message, because Python words every error.
#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    /// Python is certain to refuse this value too, so an untagged enum may try its next variant.
    Refused,
    /// The text is not JSON, or the core cannot tell what Python would do. The whole call ends.
    Unsure,
    /// An exception such as `KeyboardInterrupt` is set, and must reach the caller.
    Interrupted,
}

impl From<PyErr> for Stop {
    #[cold]
    fn from(error: PyErr) -> Self {
        Python::attach(|py| {
            if error.is_instance_of::<PyException>(py) {
                return Stop::Unsure;
            }
            error.restore(py);
            Stop::Interrupted
        })
    }
}

impl From<std::convert::Infallible> for Stop {
    fn from(never: std::convert::Infallible) -> Self {
        match never {}
    }
}

/// Go on if the condition holds, and otherwise stop for the given reason.
#[inline(always)]
pub fn require(condition: bool, otherwise: Stop) -> Step {
    if condition {
        Ok(())
    } else {
        Err(otherwise)
    }
}
