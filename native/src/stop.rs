//! The ways in which the core stops short of a result.

pub type Step<T = ()> = Result<T, Stop>;

/// None of these carries a message, because Python words every error.
#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    /// Python is certain to refuse this value too, so an untagged enum may try its next variant.
    Refused,
    /// Python must handle this value. The nearest `Node::Partly` calls it, and the core goes on.
    Odd,
    /// The text is not JSON, or the core cannot tell what Python would do. The whole call ends.
    Unsure,
    /// An exception is set that is not one of our own, and it must reach the caller.
    Raised,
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
