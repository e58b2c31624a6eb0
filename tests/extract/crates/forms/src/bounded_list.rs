use serde::{de::Error, Deserialize, Deserializer, Serialize};
#[derive(Serialize)]
pub struct AtMost40(Vec<u8>);
impl<'de> Deserialize<'de> for AtMost40 {
    fn deserialize<D: Deserializer<'de>>(d: D) -> Result<Self, D::Error> {
        let items = Vec::deserialize(d)?;
        if items.len() > 5 * 8 { Err(D::Error::custom("too long")) } else { Ok(AtMost40(items)) }
    }
}
