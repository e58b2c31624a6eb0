use checked::Checked;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

const LONGEST: u64 = 2 * 4;
static CODE: LazyLock<String> = LazyLock::new(|| format!("(?i)^[a-z]{{{}}}$", 2));

#[derive(Serialize, Deserialize)]
pub struct Age(u8);

#[derive(Serialize, Deserialize, Checked)]
#[validate(schema(function = "is_fine"))]
pub struct Signup {
    #[validate(length(min = 1, max = LONGEST, message = "too long, or empty"))]
    pub name: String,
    #[validate(range(min = 18, max = 120))]
    pub age: u8,
    #[validate(range(exclusive_min = -1.5))]
    pub score: Option<f64>,
    #[validate(regex(path = *CODE))]
    pub country: Option<String>,
    #[validate(length(equal = 2))]
    #[serde(default)]
    pub tags: Vec<String>,
    #[validate(email, custom(function = "is_fine"))]
    pub email: Option<String>,
}

#[derive(Serialize, Deserialize, Checked)]
pub struct Profile {
    #[garde(length(min = 3), pattern(r"^[^ ]+$"))]
    pub nick: Option<String>,
    #[garde(length(max = 2), inner(length(chars, equal = 1)))]
    #[serde(default)]
    pub initials: Vec<String>,
    #[garde(inner(range(min = 1, max = u8::MAX - 1)))]
    pub floor: Option<u8>,
    #[garde(skip)]
    pub age: Option<Age>,
}

#[derive(Serialize, Deserialize, Checked)]
pub struct Limits {
    #[schemars(title = "Share", range(min = 0, max = 1_00))]
    pub share: Option<u32>,
    #[schemars(with = "Option<u8>", range(min = 21))]
    pub age: Option<Age>,
    #[schemars(inner(regex(pattern = r"^\d+$")))]
    pub codes: Option<Vec<String>>,
}
