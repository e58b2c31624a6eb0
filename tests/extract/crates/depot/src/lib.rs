//! What a crate says beyond the forms of its types.
#![allow(dead_code, deprecated)]

pub mod checks;
pub mod constants;
pub mod generics;
pub mod old;
