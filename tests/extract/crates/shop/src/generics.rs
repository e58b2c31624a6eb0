use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Page<T> { items: Vec<T>, next: Option<Box<Page<T>>> }

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Either<A, B = bool> { Left(A), Right(B) }

#[derive(Serialize, Deserialize)]
pub struct NeverUsed<T> { value: T }

pub trait Request { type Reply; }

#[derive(Serialize, Deserialize)]
pub struct Count;

impl Request for Count { type Reply = u16; }

#[derive(Serialize, Deserialize)]
#[serde(bound = "R::Reply: Serialize + serde::de::DeserializeOwned")]
pub struct Response<R: Request> { reply: R::Reply }

type Pairs<T> = Vec<(T, T)>;
const CHANNELS: usize = 3;

pub type Orders = Page<crate::Order>;
pub type Callback = Box<dyn Fn()>;

#[derive(Serialize, Deserialize)]
pub struct Catalog {
    names: Page<String>,
    either: Either<Vec<u8>>,
    count: Response<Count>,
    pairs: Pairs<i8>,
    colour: [u8; CHANNELS],
}
