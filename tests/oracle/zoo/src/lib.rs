//! The same types twice, deriving their schemas with schemars 0.8 and with 1.x.

pub mod old {
    use schemars08 as schemars;
    include!("types.rs");
}

#[cfg(feature = "current")]
pub mod current {
    use schemars1 as schemars;
    include!("types.rs");
}

pub use old::*;
