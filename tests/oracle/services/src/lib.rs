//! The messages of a small shop, written as real services write them.

mod accounts;
mod collections;
mod events;
mod orders;
mod scalars;

pub use accounts::*;
pub use collections::*;
pub use events::*;
pub use orders::*;
pub use scalars::*;
