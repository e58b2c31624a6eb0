use serde::{de::DeserializeOwned, Deserialize, Serialize};
use std::collections::BTreeMap;
use std::marker::PhantomData;

#[derive(Serialize, Deserialize)]
pub struct Order { pub id: u32 }

#[derive(Serialize, Deserialize)]
pub struct Customer { pub name: String }

#[derive(Serialize, Deserialize)]
struct Secret { key: String }

/// One page of a list.
#[derive(Serialize, Deserialize)]
pub struct Page<T> { pub items: Vec<T>, pub next: Option<u32> }

#[derive(Serialize, Deserialize)]
#[serde(tag = "status", content = "body")]
pub enum Reply<T, E> { Done(T), Failed(E) }

#[derive(Serialize, Deserialize)]
pub struct Listing<T> { pub page: Page<T>, pub groups: Page<Vec<T>>, first: Option<T> }

#[derive(Serialize, Deserialize)]
pub struct Stamped<T> { pub at: u64, #[serde(flatten)] pub value: T }

#[derive(Serialize, Deserialize)]
pub struct Tally<K: Ord> { pub counts: BTreeMap<K, u32> }

#[derive(Serialize, Deserialize)]
pub struct Key<T: Ord> { pub number: u32, #[serde(skip)] of: PhantomData<T> }

pub trait Method { type Params: Serialize + DeserializeOwned; type Answer; }

#[derive(Serialize, Deserialize)]
pub struct Call<M: Method> { pub id: u8, pub params: M::Params }

pub struct Json<T>(T);
type Answer<T> = Result<Json<Reply<T, String>>, ()>;

async fn orders() -> Json<Page<Order>> { todo!() }
fn order() -> Answer<Order> { todo!() }
fn show(_: &Page<&str>, _: Stamped<Order>, _: Tally<u8>) {}
fn secrets() -> Page<Secret> { todo!() }
fn count<T>(_: Page<Option<T>>) {}

pub enum ListCustomers {}

impl Method for ListCustomers { type Params = (); type Answer = Option<Listing<Customer>>; }

pub mod later {
    /// Its name is that of a type which is not generic.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub struct Customer<Order> { pub last: Order }
}

fn objects() -> Page<serde_json::Map<String, serde_json::Value>> { todo!() }
fn hosts() -> Page<std::net::IpAddr> { todo!() }
