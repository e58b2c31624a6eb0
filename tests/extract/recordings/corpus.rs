#![feature(prelude_import)]
#![allow(dead_code)]
extern crate std;
#[prelude_import]
use std::prelude::rust_2021::*;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::BTreeMap;

/// A string enum that keeps values it does not know.
macro_rules! open_enum {
($t:ident { $($v:ident = $s:literal),* }) =>
{
#[derive(Serialize, Deserialize, Clone)]
#[serde(from = "String", into = "String")] pub enum $t
{ $($v,)* Other(String) } impl From<String> for $t
{
fn from(s: String) -> Self
{ match s.as_str() { $($s => $t::$v,)* _ => $t::Other(s) } }
} impl From<$t> for String
{
fn from(v: $t) -> String
{ match v { $($t::$v => $s.into(),)* $t::Other(s) => s } }
}
};
}

pub struct Point {
x: i32,
y: i32,
}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Point {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Point {}
};

pub struct Ints {
a: i8,
b: i16,
c: i32,
d: i64,
e: u8,
f: u16,
g: u32,
h: u64,
i: i128,
j: u128,
k: isize,
l: usize,
}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Ints {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Ints {}
};

pub struct Scalars {
f: f32,
d: f64,
b: bool,
c: char,
s: String,
}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Scalars {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Scalars {}
};

pub struct Profile {
name: String,
age: Option<u8>,
#[serde(skip_serializing_if = "Option::is_none")]
nick: Option<String>,
home: Option<Point>,
#[serde(skip_serializing_if = "Option::is_none")]
meta: Option<Value>,
}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Profile {
fn serialize<__S>(&self, __serializer: __S)
-> _serde::__private230::Result<__S::Ok, __S::Error> where
__S: _serde::Serializer {
let mut __serde_state =
_serde::Serializer::serialize_struct(__serializer,
"Profile",
false as usize + 1 + 1 +
if Option::is_none(&self.nick) { 0 } else { 1 } + 1 +
if Option::is_none(&self.meta) { 0 } else { 1 })?;
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"name", &self.name)?;
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"age", &self.age)?;
if !Option::is_none(&self.nick) {
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"nick", &self.nick)?;
} else {
_serde::ser::SerializeStruct::skip_field(&mut __serde_state,
"nick")?;
}
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"home", &self.home)?;
if !Option::is_none(&self.meta) {
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"meta", &self.meta)?;
} else {
_serde::ser::SerializeStruct::skip_field(&mut __serde_state,
"meta")?;
}
_serde::ser::SerializeStruct::end(__serde_state)
}
}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Profile {}
};

fn port() -> u16 {}
fn ratio() -> f64 {}
fn limit() -> Option<u32> {}
pub struct Config {
host: String,
#[serde(default = "port")]
port: u16,
#[serde(default)]
tags: Vec<String>,
#[serde(default)]
level: Level,
#[serde(default = "ratio")]
ratio: f64,
#[serde(default = "limit")]
limit: Option<u32>,
#[serde(default)]
note: Option<String>,
}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Config {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Config {}
};

#[serde(rename_all = "camelCase")]
pub struct Keywords {
from: String,
class: u8,
r#type: bool,
id: UserId,
#[serde(rename = "self")]
self_: String,
user_name: Option<String>,
#[serde(rename = "content-type")]
content_type: Option<String>,
}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Keywords {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Keywords {}
};

#[serde(deny_unknown_fields)]
pub struct Strict {
id: u32,
label: Option<String>,
}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Strict {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Strict {}
};

pub struct Extensible {
id: u32,
#[serde(skip_serializing_if = "Option::is_none")]
name: Option<String>,
#[serde(flatten)]
extra: Map<String, Value>,
}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Extensible {
fn serialize<__S>(&self, __serializer: __S)
-> _serde::__private230::Result<__S::Ok, __S::Error> where
__S: _serde::Serializer {
let mut __serde_state =
_serde::Serializer::serialize_map(__serializer,
_serde::__private230::None)?;
_serde::ser::SerializeMap::serialize_entry(&mut __serde_state,
"id", &self.id)?;
if !Option::is_none(&self.name) {
_serde::ser::SerializeMap::serialize_entry(&mut __serde_state,
"name", &self.name)?;
}
_serde::Serialize::serialize(&&self.extra,
_serde::__private230::ser::FlatMapSerializer(&mut __serde_state))?;
_serde::ser::SerializeMap::end(__serde_state)
}
}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Extensible {}
};

pub struct Counters {
total: u32,
#[serde(flatten)]
rest: BTreeMap<String, u16>,
}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Counters {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Counters {}
};

pub struct Cursor {
offset: u32,
size: Option<u16>,
}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Cursor {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Cursor {}
};
pub struct Paged {
query: String,
#[serde(flatten)]
cursor: Cursor,
}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Paged {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Paged {}
};
/// Same schema as Paged, no flatten. Only used to find what a schema cannot tell apart.
pub struct PagedTwin {
query: String,
offset: u32,
size: Option<u16>,
}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for PagedTwin {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for PagedTwin {}
};

pub struct Event {
seq: u64,
#[serde(flatten)]
shape: Shape,
}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Event {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Event {}
};

pub struct Packet {
hop: u8,
#[serde(flatten)]
message: Message,
}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Packet {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Packet {}
};

#[serde(rename_all = "snake_case")]
pub enum Level {
Low,

#[default]
Medium,
VeryHigh,

#[serde(rename = "None")]
Off,
}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Level {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Level {}
};
#[automatically_derived]
impl ::core::default::Default for Level {}

pub enum Command {
Stop,
Pause,
Say(String),
Move(i32, i32),
Resize {
w: u16,
h: Option<u16>,
},
Goto(Point),
}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Command {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Command {}
};

#[serde(tag = "type", rename_all = "snake_case")]
pub enum Shape {
Empty,
Circle {
r: f64,
},
Rect {
w: u32,
h: u32,
#[serde(skip_serializing_if = "Option::is_none")]
label: Option<String>,
},
Dot(Point),
}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Shape {
fn serialize<__S>(&self, __serializer: __S)
-> _serde::__private230::Result<__S::Ok, __S::Error> where
__S: _serde::Serializer {
match *self {
Shape::Empty => {
let mut __struct =
_serde::Serializer::serialize_struct(__serializer, "Shape",
1)?;
_serde::ser::SerializeStruct::serialize_field(&mut __struct,
"type", "empty")?;
_serde::ser::SerializeStruct::end(__struct)
}
Shape::Circle { ref r } => {
let mut __serde_state =
_serde::Serializer::serialize_struct(__serializer, "Shape",
0 + 1 + 1)?;
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"type", "circle")?;
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"r", r)?;
_serde::ser::SerializeStruct::end(__serde_state)
}
Shape::Rect { ref w, ref h, ref label } => {
let mut __serde_state =
_serde::Serializer::serialize_struct(__serializer, "Shape",
0 + 1 + 1 + if Option::is_none(label) { 0 } else { 1 } +
1)?;
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"type", "rect")?;
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"w", w)?;
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"h", h)?;
if !Option::is_none(label) {
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"label", label)?;
} else {
_serde::ser::SerializeStruct::skip_field(&mut __serde_state,
"label")?;
}
_serde::ser::SerializeStruct::end(__serde_state)
}
Shape::Dot(ref __field0) =>
_serde::__private230::ser::serialize_tagged_newtype(__serializer,
"Shape", "Dot", "type", "dot", __field0),
}
}
}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Shape {}
};

#[serde(tag = "t", content = "c")]
pub enum Message {
Ping,
Text(String),
Pair(u8, bool),
Login {
user: String,
pin: Option<u16>,
},
Maybe(Option<i32>),
At(Point),
}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Message {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Message {}
};

#[serde(untagged)]
pub enum Loose {
Nothing,
Int(i32),
Float(f64),
Text(String),
Pair(u8, String),
Named {
name: String,
n: Option<u8>,
},
At(Point),
Shape(Shape),
Many(Vec<Loose>),
}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Loose {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Loose {}
};
#[serde(from = "String", into = "String")]
pub enum Reason { EndTurn, MaxTokens, Other(String), }
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for
Reason {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Reason {}
};
#[automatically_derived]
impl ::core::clone::Clone for Reason {}
impl From<String> for Reason {}
impl From<Reason> for String {}

pub struct UserId(u64);
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for UserId {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for UserId {}
};

pub struct Seqs {
pair: (i32, String),
rgb: [u8; 3],
list: Vec<Option<f64>>,
one: (Reason,),
}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Seqs {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Seqs {}
};

pub struct Maps {
names: BTreeMap<String, i32>,
ids: BTreeMap<u32, String>,
}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Maps {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Maps {}
};

pub struct Tree {
next: Option<Box<Tree>>,
#[serde(default)]
kids: Vec<Tree>,
}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Tree {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Tree {}
};

pub struct Doc {
v: Value,
}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Doc {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Doc {}
};

/// Everything here is decoded from serde's in-memory buffer, not from the text.
#[serde(tag = "k", deny_unknown_fields)]
pub enum Job {
Idle,
Gain {
f: f32,
},
Big {
n: u128,
},
Index {
m: BTreeMap<u32, bool>,
},
Run {
level: Option<Level>,
cmd: Option<Command>,
msg: Option<Message>,
},
Raw {
v: Value,
},
}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Job {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Job {}
};
