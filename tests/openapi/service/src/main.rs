//! Prints the service's OpenAPI document.

use utoipa::OpenApi;

fn main() {
    println!("{}", notes_service::Api::openapi().to_pretty_json().unwrap());
}
