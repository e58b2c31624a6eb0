use serde::{Deserialize, Serialize};

/// A parcel.
#[deprecated(since = "1.2.0", note = "Use Shipment.")]
#[derive(Serialize, Deserialize)]
pub struct Parcel { pub weight: u32 }

#[derive(Serialize, Deserialize)]
pub struct Shipment {
    #[deprecated]
    pub fax: Option<String>,
    pub carrier: Carrier,
}

#[derive(Serialize, Deserialize)]
pub enum Carrier {
    Post,
    #[deprecated = "They have retired."]
    Pigeon,
}
