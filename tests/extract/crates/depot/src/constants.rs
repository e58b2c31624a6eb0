use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// The version of the format.
pub const FORMAT_VERSION: u32 = 7 * 8;
pub const REGIONS: &[&str] = &["eu", "us"];
pub const TIMEOUT: std::time::Duration = std::time::Duration::from_millis(1500);
pub const ENDLESS: f64 = f64::INFINITY;
pub const CALLBACK: fn() = || {};
const PRIVATE: u8 = 1;

pub use hidden::SHOWN as RENAMED;

mod hidden {
    pub const SHOWN: bool = true;
    pub const UNSEEN: bool = true;
}

pub mod input { pub const LIMIT: u8 = 1; }
pub mod output { pub const LIMIT: u8 = 2; }

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Severity(i32);

macro_rules! severities {
    ($($(#[$about:meta])* $name:ident = $value:expr;)*) => {
        impl Severity { $($(#[$about])* pub const $name: Severity = Severity($value);)* }
    };
}

severities! {
    /// Reports an error.
    ERROR = 1;
    #[deprecated(note = "Use ERROR.")]
    FATAL = 31337;
}

#[derive(Serialize, Deserialize)]
pub struct Action(Cow<'static, str>);

impl Action {
    pub const QUICKFIX: Self = Self(Cow::Borrowed("quickfix"));
    pub const LONGEST: usize = 40;
    const OWN: Self = Self(Cow::Borrowed("own"));
}

#[derive(Serialize, Deserialize)]
pub struct Position { pub line: u32 }

impl Position { pub const START: Self = Self { line: 1 }; }

#[derive(Serialize, Deserialize)]
pub enum Level { Low, High }

impl Level { pub const USUAL: Self = Self::Low; }

bitflags::bitflags! {
    #[derive(Serialize, Deserialize)]
    #[serde(transparent)]
    pub struct Access: u8 {
        /// May read.
        const READ = 1;
        const WRITE = 1 << 1;
    }
}
