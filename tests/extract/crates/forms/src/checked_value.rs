use serde::{ser::Error, Deserialize, Deserializer, Serialize, Serializer};
/// Reads its variants' names, and writes numbers.
#[derive(Deserialize)]
pub enum Filter { Nearest, Linear }
impl Serialize for Filter {
    fn serialize<S: Serializer>(&self, s: S) -> Result<S::Ok, S::Error> {
        s.serialize_u32(match self { Filter::Nearest => 9728, Filter::Linear => 9729 })
    }
}
/// Reads any number, and cannot write one that it does not know.
pub enum Checked<T> { Valid(T), Invalid }
impl<T: Serialize> Serialize for Checked<T> {
    fn serialize<S: Serializer>(&self, s: S) -> Result<S::Ok, S::Error> {
        match self { Checked::Valid(item) => item.serialize(s), Checked::Invalid => Err(S::Error::custom("invalid")) }
    }
}
impl<'de> Deserialize<'de> for Checked<Filter> {
    fn deserialize<D: Deserializer<'de>>(d: D) -> Result<Self, D::Error> {
        Ok(match u32::deserialize(d)? { 9728 => Checked::Valid(Filter::Nearest), 9729 => Checked::Valid(Filter::Linear), _ => Checked::Invalid })
    }
}
#[derive(Serialize, Deserialize)]
pub struct Sampler { pub filter: Checked<Filter> }
