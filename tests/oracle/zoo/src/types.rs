use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::BTreeMap;

/// Derives the three traits for each type, and lists the types in `register`.
macro_rules! zoo {
    ($($name:ident: $item:item)*) => {
        $(#[derive(Serialize, Deserialize, JsonSchema)] $item)*

        pub fn register(generator: &mut schemars::SchemaGenerator) {
            $(generator.subschema_for::<$name>();)*
        }
    };
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Tree {
    label: String,
    next: Option<Box<Tree>>,
    #[serde(default)]
    kids: Vec<Tree>,
}

fn port() -> u16 {
    8080
}

fn level() -> Level {
    Level::Medium
}

fn origin() -> Point {
    Point { y: 0, x: -1 }
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

zoo! {
    Point: pub struct Point { y: i32, x: i32 }

    Widths: pub struct Widths {
        tiny: i8, short: i16, int: i32, long: i64, byte: u8, word: u16, dword: u32,
        qword: u64, huge: i128, vast: u128, size: usize, offset: isize,
        positive: std::num::NonZeroU16,
    }

    Scalars: pub struct Scalars { single: f32, double: f64, flag: bool, letter: char, text: String, unit: () }

    Floats: pub struct Floats { singles: Vec<f32>, doubles: Vec<f64> }

    Profile: #[serde(rename_all = "camelCase")] pub struct Profile {
        user_name: String,
        age: Option<u8>,
        #[serde(skip_serializing_if = "Option::is_none")]
        nick_name: Option<String>,
        /// Where the user lives.
        home: Option<Point>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        meta: Option<Value>,
        /// Documented, so schemars 0.8 wraps the reference in `allOf`.
        id: UserId,
    }

    Settings: pub struct Settings {
        host: String,
        #[serde(default = "port")]
        port: u16,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        tags: Vec<String>,
        #[serde(default = "level")]
        level: Level,
        #[serde(default = "origin")]
        corner: Point,
        #[serde(default, skip_serializing_if = "is_zero")]
        retries: u32,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        verbose: bool,
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        env: BTreeMap<String, String>,
    }

    Keywords: pub struct Keywords {
        from: String, class: u8, r#type: bool, list: Vec<u8>, str: String, extra: bool,
        to_json: Option<String>,
        #[serde(rename = "content-type")]
        content_type: Option<String>,
        #[serde(rename = "")]
        blank: u8,
    }

    Strict: #[serde(deny_unknown_fields)] pub struct Strict { label: Option<String>, id: u32 }

    Extensible: pub struct Extensible { id: u32, #[serde(flatten)] rest: Map<String, Value> }

    Counters: pub struct Counters { total: u32, #[serde(flatten)] each: BTreeMap<String, u16> }

    Paged: pub struct Paged { query: String, #[serde(flatten)] at: Point, done: bool }

    Nothing: pub struct Nothing {}

    UserId: pub struct UserId(u64);

    Pair: pub struct Pair(String, i16);

    Nest: pub struct Nest(Vec<Nest>);

    Sequences: pub struct Sequences { rgb: [u8; 3], pair: Pair, gaps: Vec<Option<f64>>, grid: Vec<Vec<Level>> }

    Maps: pub struct Maps { names: BTreeMap<String, i32>, ids: BTreeMap<u64, String>, any: Value }

    Level: #[serde(rename_all = "snake_case")] pub enum Level { Low, Medium, VeryHigh }

    Weather: pub enum Weather {
        /// No clouds.
        Clear,
        Rain,
        /// Frozen rain.
        Snow,
    }

    Reason: #[serde(rename_all = "snake_case")] pub enum Reason {
        EndTurn,
        MaxTokens,
        #[serde(untagged)]
        Other(String),
    }

    Command: pub enum Command {
        Stop,
        /// Documented, so it gets a branch of its own.
        Pause,
        Say(String),
        Whisper(String),
        Move(i32, i32),
        Resize { w: u16, h: Option<u16> },
        Goto(Point),
        Wait(Option<u8>),
    }

    Shape: #[serde(tag = "type", rename_all = "lowercase")] pub enum Shape {
        Empty,
        Circle { radius: f64 },
        Rect { w: u32, h: u32, #[serde(skip_serializing_if = "Option::is_none")] label: Option<String> },
        Dot(Point),
    }

    Reading: #[serde(tag = "unit")] pub enum Reading { Celsius { value: f64 }, Count { value: u8 }, Absent }

    Message: #[serde(tag = "t", content = "c")] pub enum Message {
        Ping,
        Text(String),
        Both(u8, bool),
        Login { user: String, pin: Option<u16> },
        Maybe(Option<i32>),
    }

    Loose: #[serde(untagged)] pub enum Loose {
        Nil,
        Int(i32),
        Float(f64),
        Text(String),
        Many(Vec<Loose>),
        Named { name: String, n: Option<u8> },
        Shaped(Shape),
    }

    Paint: #[serde(tag = "paint")] pub enum Paint { Solid { rgb: u32 }, Clear }

    Route: pub enum Route { Direct(String), Relay { hops: u8 } }

    Event: pub struct Event { seq: u64, #[serde(flatten)] shape: Shape }

    Figure: pub struct Figure { name: String, #[serde(flatten)] shape: Shape, #[serde(flatten)] paint: Paint }

    Sketch: pub struct Sketch { name: String, #[serde(flatten)] paint: Option<Paint> }

    Parcel: pub struct Parcel { weight: u16, #[serde(flatten)] route: Route }

    Notice: #[serde(tag = "kind")] pub enum Notice {
        Start { at: u32 },
        Stop,
        #[serde(untagged)]
        Free { note: String },
    }

    Layer: #[serde(tag = "layer")] pub enum Layer { Drawn(Shape), Hidden }

    Report: pub struct Report { outcome: Result<u8, String>, weather: Weather, reason: Reason, command: Option<Command> }
}
