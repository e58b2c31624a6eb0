mod amounts {
    use serde::{Deserialize, Serialize};

    #[derive(Serialize, Deserialize, Clone)]
    pub struct Price {
        pub cents: u32,
        #[serde(default)]
        pub currency: Currency,
    }

    #[derive(Serialize, Deserialize, Clone, Default)]
    #[serde(rename_all = "UPPERCASE")]
    pub enum Currency { Usd, #[default] Eur }

    #[derive(Serialize, Deserialize)]
    pub struct Unused { pub flag: bool }
}

pub use amounts::*;

/// This has no serde impls, so the shop derives them with `remote`.
pub struct Rate { pub percent: u8 }

impl Rate {
    pub fn percent(&self) -> u8 { self.percent }
}
