//! The types and routes of a small service, described by utoipa.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::{OpenApi, ToSchema};

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Note {
    pub title: String,
    pub revision: i32,
    pub author: Option<Author>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub due_in_days: Option<i64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub blocks: Vec<Block>,
    pub labels: BTreeMap<String, String>,
    pub state: State,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Author {
    pub name: String,
    pub is_admin: bool,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Draft,
    InReview,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Block {
    Text { text: String, bold: bool },
    Image { url: String, scale: f64 },
    Rule,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub struct Rename {
    pub to: String,
    pub reason: Option<String>,
}

#[utoipa::path(get, path = "/notes", responses((status = 200, body = Vec<Note>)))]
pub fn list_notes() {}

#[utoipa::path(
    post,
    path = "/notes/{id}/rename",
    params(("id" = i64, Path)),
    request_body = inline(Rename),
    responses((status = 200, body = Note), (status = 404, body = String)),
)]
pub fn rename_note() {}

#[derive(OpenApi)]
#[openapi(paths(list_notes, rename_note))]
pub struct Api;
