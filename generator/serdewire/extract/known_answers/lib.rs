//! One use of each thing that serdewire needs a toolchain to tell.

use serde::Serde;
use std::collections::BTreeSet;

pub use hidden::State as Status;

const LENGTH: usize = 1 + 1;
pub type Row<T, const N: usize> = [T; N];

/// A doc comment.
#[derive(Serde)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Job {
    pub job_id: serde::Id,
    #[serde(skip)]
    secret: String,
    #[cfg_attr(all(), serde(default, alias = "labels"))]
    tags: Vec<String>,
    row: Row<Option<bool>, LENGTH>,
    pair: (char, [i8; LENGTH]),
    levels: BTreeSet<Level>,
    #[cfg(doc)]
    only_in_docs: u8,
    #[cfg(doc)]
    text: u8,
    #[cfg(not(doc))]
    text: String,
}

#[derive(Serde, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    High = 1 + 1,
    Low = 1,
}

mod hidden {
    macro_rules! state {
        ($name:literal) => {
            #[derive(serde::Serde)]
            #[serde(tag = "is")]
            pub enum State {
                #[serde(rename = $name)]
                Done { at: u8 },
            }
        };
    }
    state!("done");
}
