use std::sync::{Arc, Mutex};

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::Json;
use domain::{Money, Page};
use serde::{Deserialize, Serialize};

pub(super) type Store = Arc<Mutex<Vec<Order>>>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct NewOrder {
    unit_price: Money,
    #[serde(default = "one")]
    quantity: u8,
}

fn one() -> u8 {
    1
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Order {
    id: u32,
    total: Money,
}

#[derive(Serialize)]
pub(super) struct Listing {
    page: Page<Order>,
}

#[derive(Serialize)]
#[serde(tag = "error", rename_all = "snake_case")]
pub(super) enum Problem {
    NoSuchOrder { id: u32 },
    TooExpensive,
}

type Answer = Result<Json<Order>, (StatusCode, Json<Problem>)>;

pub(super) async fn create(State(store): State<Store>, Json(new): Json<NewOrder>) -> Answer {
    let cents = new.unit_price.cents.checked_mul(new.quantity.into());
    let cents = cents.ok_or((StatusCode::BAD_REQUEST, Json(Problem::TooExpensive)))?;
    let mut orders = store.lock().unwrap();
    let order = Order {
        id: orders.len() as u32,
        total: Money {
            cents,
            ..new.unit_price
        },
    };
    orders.push(order.clone());
    Ok(Json(order))
}

pub(super) async fn show(State(store): State<Store>, Path(id): Path<u32>) -> Answer {
    let found = store.lock().unwrap().get(id as usize).cloned();
    let missing = (StatusCode::NOT_FOUND, Json(Problem::NoSuchOrder { id }));
    found.map(Json).ok_or(missing)
}

pub(super) async fn list(State(store): State<Store>) -> Json<Listing> {
    let items = store.lock().unwrap().clone();
    let page = Page { items, next: None };
    Json(Listing { page })
}
