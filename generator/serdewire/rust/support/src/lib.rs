//! Lets a crate's types show their own JSON forms.
//!
//! serdewire writes a [`Place`] for each type, and for each field that has functions of its own.
//! A place can then be traced as it reads, recorded as it writes, and asked to build values.

mod builder;
mod dice;
mod places;
mod primitives;
mod recorder;
mod registry;
mod tracer;
mod tree;
mod writing;

pub use builder::Builder;
pub use places::{default, other_variant, Lacking, Parts, Place};
pub use recorder::Recorder;
pub use registry::{guarded, Entry, Format, Module, Registry, Value};
pub use std::option::Option::Some;
pub use tracer::Tracer;
pub use tree::{leak, Error, Json, Node};
