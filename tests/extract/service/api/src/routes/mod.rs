mod orders;

use axum::routing::get;
use axum::Router;

pub fn router() -> Router {
    Router::new()
        .route("/orders", get(orders::list).post(orders::create))
        .route("/orders/{id}", get(orders::show))
        .with_state(orders::Store::default())
}
