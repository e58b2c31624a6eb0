use serde::Serialize;
/// Only `new` may make one. Dropping one leaves a file behind.
#[derive(Serialize)]
pub struct Guard { owner: String }
impl Guard {
    pub fn new(_: std::fs::File) -> Self { Guard { owner: "the guard's own".to_uppercase() } }
}
impl Drop for Guard {
    fn drop(&mut self) {
        if let Some(path) = std::env::var_os("FORMS_DROPPED") { std::fs::write(path, &self.owner).unwrap() }
    }
}
#[derive(Serialize)]
pub struct Lease { pub guard: Option<Guard> }
