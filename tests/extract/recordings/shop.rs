#![feature(prelude_import)]
#![allow(dead_code)]
extern crate std;
#[prelude_import]
use std::prelude::rust_2021::*;

mod attributes {





use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
/// What a customer asked for.
///
/// It has a second paragraph.
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Order {
/// Counted from one.
#[serde(alias = "no", alias = "nr")]
pub order_number: u32,
pub price: money::Price,
#[serde(skip)]
pub cache: Option<std::fs::File>,
#[serde(rename = "a \"quoted\" key")]
pub r#type: bool,
wrapping: Wrapping,
#[serde(with = "RateDef")]
pub tax: money::Rate,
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
impl _serde::Serialize for Order {}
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
impl<'de> _serde::Deserialize<'de> for Order {}
};
#[serde(remote = "money::Rate")]
struct RateDef {
#[serde(getter = "money::Rate::percent")]
percent: u8,
}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
impl RateDef {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
impl<'de> RateDef {}
};
impl From<RateDef> for money::Rate {}
struct Wrapping {
#[serde(default = "layers")]
layers: u8,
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
impl _serde::Serialize for Wrapping {}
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
impl<'de> _serde::Deserialize<'de> for Wrapping {}
};
fn layers() -> u8 {}
fn three() -> u8 {}
fn is_three(number: &u8) -> bool {}
fn is_unlimited(number: &i32) -> bool {}
fn ticket() -> u64 {}
pub struct Delivery {
#[serde(default = "three", skip_serializing_if = "is_three")]
tries: u8,
#[serde(default, skip_serializing_if = "is_unlimited")]
limit: i32,
#[serde(default, skip_serializing_if = "String::is_empty")]
note: String,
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
impl _serde::Serialize for Delivery {
fn serialize<__S>(&self, __serializer: __S)
-> _serde::__private230::Result<__S::Ok, __S::Error> where
__S: _serde::Serializer {
let mut __serde_state =
_serde::Serializer::serialize_struct(__serializer,
"Delivery",
false as usize + if is_three(&self.tries) { 0 } else { 1 } +
if is_unlimited(&self.limit) { 0 } else { 1 } +
if String::is_empty(&self.note) { 0 } else { 1 })?;
if !is_three(&self.tries) {
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"tries", &self.tries)?;
} else {
_serde::ser::SerializeStruct::skip_field(&mut __serde_state,
"tries")?;
}
if !is_unlimited(&self.limit) {
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"limit", &self.limit)?;
} else {
_serde::ser::SerializeStruct::skip_field(&mut __serde_state,
"limit")?;
}
if !String::is_empty(&self.note) {
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"note", &self.note)?;
} else {
_serde::ser::SerializeStruct::skip_field(&mut __serde_state,
"note")?;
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
impl<'de> _serde::Deserialize<'de> for Delivery {}
};
pub struct Queued {
#[serde(default = "ticket")]
ticket: u64,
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
impl _serde::Serialize for Queued {}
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
impl<'de> _serde::Deserialize<'de> for Queued {}
};
#[serde(default)]
pub struct Paging {
size: u16,
order: String,
after: Option<u32>,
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
impl _serde::Serialize for Paging {}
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
impl<'de> _serde::Deserialize<'de> for Paging where
Paging<>: _serde::__private230::Default {}
};
impl Default for Paging {}
pub struct Account {
#[serde(rename(serialize = "userName", deserialize = "user"))]
name: String,
#[serde(skip_serializing)]
password: String,
#[serde(skip_deserializing)]
visits: u32,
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
impl _serde::Serialize for Account {}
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
impl<'de> _serde::Deserialize<'de> for Account {}
};
#[serde(tag = "kind", rename = "receipt")]
pub struct Receipt {
total: u32,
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
impl _serde::Serialize for Receipt {}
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
impl<'de> _serde::Deserialize<'de> for Receipt {}
};
#[serde(untagged)]
pub enum Proof { Receipt(Receipt), Number(u32), }
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Proof {}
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
impl<'de> _serde::Deserialize<'de> for Proof {}
};
/// Rust writes the tag, and refuses it as an unknown key.
#[serde(tag = "kind", rename(serialize = "refund", deserialize = "back"),
deny_unknown_fields)]
pub struct Refund {
total: u32,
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
impl _serde::Serialize for Refund {}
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
impl<'de> _serde::Deserialize<'de> for Refund {}
};
pub struct Line(String,
#[serde(default = "three")]
u8,
#[serde(default, skip_serializing_if = "Option::is_none")]
Option<bool>);
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Line {
fn serialize<__S>(&self, __serializer: __S)
-> _serde::__private230::Result<__S::Ok, __S::Error> where
__S: _serde::Serializer {
let mut __serde_state =
_serde::Serializer::serialize_tuple_struct(__serializer,
"Line",
0 + 1 + 1 + if Option::is_none(&self.2) { 0 } else { 1 })?;
_serde::ser::SerializeTupleStruct::serialize_field(&mut __serde_state,
&self.0)?;
_serde::ser::SerializeTupleStruct::serialize_field(&mut __serde_state,
&self.1)?;
if !Option::is_none(&self.2) {
_serde::ser::SerializeTupleStruct::serialize_field(&mut __serde_state,
&self.2)?;
}
_serde::ser::SerializeTupleStruct::end(__serde_state)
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
impl<'de> _serde::Deserialize<'de> for Line {}
};
#[serde(default = "unit_box", crate = "::serde")]
pub struct Extent(u8, u8);
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
use ::serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Extent {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
use ::serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Extent {}
};
fn unit_box() -> Extent {}
#[serde(default = "first_aisle",
rename_all(serialize = "UPPERCASE", deserialize = "camelCase"))]
#[serde(bound(serialize = "", deserialize = ""))]
pub struct Aisle {
#[serde(serialize_with = "crate::variants::as_text::serialize")]
#[serde(deserialize_with = "crate::variants::as_text::deserialize")]
aisle_number: u8,
#[serde(bound = "", rename(serialize = "sign"))]
name: String,
#[serde(deserialize_with = "null_as_empty", skip_serializing_if =
"Vec::is_empty")]
shelves: Vec<u8>,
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
impl _serde::Serialize for Aisle {
fn serialize<__S>(&self, __serializer: __S)
-> _serde::__private230::Result<__S::Ok, __S::Error> where
__S: _serde::Serializer {
let mut __serde_state =
_serde::Serializer::serialize_struct(__serializer, "Aisle",
false as usize + 1 + 1 +
if Vec::is_empty(&self.shelves) { 0 } else { 1 })?;
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"AISLE_NUMBER",
&{
#[doc(hidden)]
struct __SerializeWith<'__a> {
values: (&'__a u8,),
phantom: _serde::__private230::PhantomData<Aisle>,
}
#[automatically_derived]
impl<'__a> _serde::Serialize for __SerializeWith<'__a> {
fn serialize<__S>(&self, __s: __S)
-> _serde::__private230::Result<__S::Ok, __S::Error> where
__S: _serde::Serializer {
crate::variants::as_text::serialize(self.values.0, __s)
}
}
__SerializeWith {
values: (&self.aisle_number,),
phantom: _serde::__private230::PhantomData::<Aisle>,
}
})?;
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"sign", &self.name)?;
if !Vec::is_empty(&self.shelves) {
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"SHELVES", &self.shelves)?;
} else {
_serde::ser::SerializeStruct::skip_field(&mut __serde_state,
"SHELVES")?;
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
impl<'de> _serde::Deserialize<'de> for Aisle {}
};
fn first_aisle() -> Aisle {}
fn null_as_empty<'de, D: serde::Deserializer<'de>>(deserializer: D)
-> Result<Vec<u8>, D::Error> {}
#[serde(transparent)]
pub struct Sku {
code: String,
#[serde(skip)]
checked: bool,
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
impl _serde::Serialize for Sku {}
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
impl<'de> _serde::Deserialize<'de> for Sku {}
};
pub struct Nothing;
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Nothing {}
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
impl<'de> _serde::Deserialize<'de> for Nothing {}
};
#[serde(rename_all = "SCREAMING-KEBAB-CASE")]
pub enum Status {

/// Not paid yet.
#[serde(alias = "new")]
StillOpen,

#[serde(skip)]
Internal,
Shipped,

#[serde(other)]
Unknown,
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
impl _serde::Serialize for Status {}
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
impl<'de> _serde::Deserialize<'de> for Status {}
};
#[serde(tag = "event", rename_all = "snake_case", rename_all_fields =
"camelCase")]
pub enum Event {

#[serde(alias = "made")]
Placed {
order_number: u32,
},

#[serde(rename_all = "UPPERCASE")]
Paid {
in_full: bool,
},
Sealed(Seal),

#[serde(other)]
Other,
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
#[serde(deny_unknown_fields)]
pub struct Seal {
by: String,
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
impl _serde::Serialize for Seal {}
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
impl<'de> _serde::Deserialize<'de> for Seal {}
};
pub struct Parcel {
first: u8,
#[serde(flatten)]
paging: Paging,
last: u8,
#[serde(flatten)]
rest: BTreeMap<String, u8>,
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
impl _serde::Serialize for Parcel {}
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
impl<'de> _serde::Deserialize<'de> for Parcel {}
};
pub struct Envelope {
first: u8,
#[serde(flatten)]
sender: Option<Sender>,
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
impl _serde::Serialize for Envelope {}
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
impl<'de> _serde::Deserialize<'de> for Envelope {}
};
struct Sender {
street: String,
floor: Option<u8>,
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
impl _serde::Serialize for Sender {}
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
impl<'de> _serde::Deserialize<'de> for Sender {}
};
#[serde(from = "(u8, u8)", into = "(u8, u8)")]
pub struct Shelf {
row: u8,
column: u8,
}
#[automatically_derived]
impl ::core::clone::Clone for Shelf {}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Shelf {}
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
impl<'de> _serde::Deserialize<'de> for Shelf {}
};
impl From<(u8, u8)> for Shelf {}
impl From<Shelf> for (u8, u8) {}
#[serde(try_from = "u32")]
pub struct Percent(u32);
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Percent {}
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
impl<'de> _serde::Deserialize<'de> for Percent {}
};
impl TryFrom<u32> for Percent {}
pub struct Label {
first: u8,
#[serde(flatten)]
rest: BTreeMap<String, u8>,
last: u8,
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
impl _serde::Serialize for Label {}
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
impl<'de> _serde::Deserialize<'de> for Label {}
};
/// Rust cannot read this, since the one key fills only one of the two fields.
pub struct Twice {
first: u8,
#[serde(flatten)]
label: Label,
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
impl _serde::Serialize for Twice {}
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
impl<'de> _serde::Deserialize<'de> for Twice {}
};
}
pub mod by_hand {
//! Impls whose form shows only when they run.
use serde::{de::Error, Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{json, Value};
use std::collections::BTreeMap;
/// Writes both impls for a type that passes through another one.
macro_rules! through {
($name:ty, $wire:ty, $write:expr, $read:expr) =>
{
impl Serialize for $name
{
fn serialize<S: Serializer>(&self, serializer: S) ->
Result<S::Ok, S::Error>
{
let write: fn(&Self) -> $wire = $write;
write(self).serialize(serializer)
}
} impl<'de> Deserialize<'de> for $name
{
fn deserialize<D: Deserializer<'de>>(deserializer: D) ->
Result<Self, D::Error>
{
let read: fn($wire) -> Option<Self> = $read;
read(<$wire>::deserialize(deserializer)?).ok_or_else(||
D::Error::custom("refused"))
}
}
};
}
pub enum Carrier { Post, Bike, Other(String), }
impl Serialize for Carrier {}
impl<'de> Deserialize<'de> for Carrier {}
pub struct Flags(u8);
impl Serialize for Flags {}
impl<'de> Deserialize<'de> for Flags {}
/// Such as "SHOP-12".
pub struct Coupon(u16);
#[automatically_derived]
impl ::core::marker::StructuralPartialEq for Coupon {}
#[automatically_derived]
impl ::core::cmp::PartialEq for Coupon {}
#[automatically_derived]
impl ::core::cmp::Eq for Coupon {}
#[automatically_derived]
impl ::core::cmp::PartialOrd for Coupon {}
#[automatically_derived]
impl ::core::cmp::Ord for Coupon {}
impl Serialize for Coupon {}
impl<'de> Deserialize<'de> for Coupon {}
pub struct Corner {
x: i16,
y: i16,
}
impl Serialize for Corner {}
impl<'de> Deserialize<'de> for Corner {}
enum Side { Left, Right, }
impl Serialize for Side {}
impl<'de> Deserialize<'de> for Side {}
pub struct Berth {
side: Side,
other_side: Side,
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
impl _serde::Serialize for Berth {}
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
impl<'de> _serde::Deserialize<'de> for Berth {}
};
pub struct Text {
words: String,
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
impl _serde::Serialize for Text {}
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
impl<'de> _serde::Deserialize<'de> for Text {}
};
pub struct Photo {
width: u16,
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
impl _serde::Serialize for Photo {}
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
impl<'de> _serde::Deserialize<'de> for Photo {}
};
pub enum Block { Text(Text), Photo(Photo), Unknown(Value), }
impl Serialize for Block {}
impl<'de> Deserialize<'de> for Block {}
fn text_or_lines<'de, D: Deserializer<'de>>(deserializer: D)
-> Result<Vec<Text>, D::Error> {}
pub struct Review {
#[serde(deserialize_with = "text_or_lines")]
lines: Vec<Text>,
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
impl _serde::Serialize for Review {}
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
impl<'de> _serde::Deserialize<'de> for Review {}
};
pub struct Outline(Vec<[u8; 2]>);
impl Serialize for Outline {}
impl<'de> Deserialize<'de> for Outline {}
fn only_extensions<'de, D: Deserializer<'de>>(deserializer: D)
-> Result<BTreeMap<String, Value>, D::Error> {}
#[serde(untagged)]
pub enum Tags { List(Vec<String>), Map(BTreeMap<String, String>), }
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Tags {}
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
impl<'de> _serde::Deserialize<'de> for Tags {}
};
impl Default for Tags {}
fn has_no_tags(tags: &Tags) -> bool {}
pub struct Listing {
#[serde(default, skip_serializing_if = "has_no_tags")]
pub tags: Tags,
#[serde(flatten, deserialize_with = "only_extensions")]
extensions: BTreeMap<String, Value>,
#[serde(flatten)]
state: State,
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
impl _serde::Serialize for Listing {
fn serialize<__S>(&self, __serializer: __S)
-> _serde::__private230::Result<__S::Ok, __S::Error> where
__S: _serde::Serializer {
let mut __serde_state =
_serde::Serializer::serialize_map(__serializer,
_serde::__private230::None)?;
if !has_no_tags(&self.tags) {
_serde::ser::SerializeMap::serialize_entry(&mut __serde_state,
"tags", &self.tags)?;
}
_serde::Serialize::serialize(&&self.extensions,
_serde::__private230::ser::FlatMapSerializer(&mut __serde_state))?;
_serde::Serialize::serialize(&&self.state,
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
impl<'de> _serde::Deserialize<'de> for Listing {}
};
#[serde(tag = "state")]
enum State {
Draft,

/// serde reads a struct from an empty list too, but that is no second empty value.
Live {
#[serde(default, skip_serializing_if = "Notes::is_empty")]
notes: Notes,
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
impl _serde::Serialize for State {
fn serialize<__S>(&self, __serializer: __S)
-> _serde::__private230::Result<__S::Ok, __S::Error> where
__S: _serde::Serializer {
match *self {
State::Draft => {
let mut __struct =
_serde::Serializer::serialize_struct(__serializer, "State",
1)?;
_serde::ser::SerializeStruct::serialize_field(&mut __struct,
"state", "Draft")?;
_serde::ser::SerializeStruct::end(__struct)
}
State::Live { ref notes } => {
let mut __serde_state =
_serde::Serializer::serialize_struct(__serializer, "State",
0 + if Notes::is_empty(notes) { 0 } else { 1 } + 1)?;
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"state", "Live")?;
if !Notes::is_empty(notes) {
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"notes", notes)?;
} else {
_serde::ser::SerializeStruct::skip_field(&mut __serde_state,
"notes")?;
}
_serde::ser::SerializeStruct::end(__serde_state)
}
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
impl<'de> _serde::Deserialize<'de> for State {}
};
pub struct Notes {
#[serde(default, skip_serializing_if = "Vec::is_empty")]
lines: Vec<u8>,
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
impl _serde::Serialize for Notes {
fn serialize<__S>(&self, __serializer: __S)
-> _serde::__private230::Result<__S::Ok, __S::Error> where
__S: _serde::Serializer {
let mut __serde_state =
_serde::Serializer::serialize_struct(__serializer, "Notes",
false as usize +
if Vec::is_empty(&self.lines) { 0 } else { 1 })?;
if !Vec::is_empty(&self.lines) {
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"lines", &self.lines)?;
} else {
_serde::ser::SerializeStruct::skip_field(&mut __serde_state,
"lines")?;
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
impl<'de> _serde::Deserialize<'de> for Notes {}
};
#[automatically_derived]
impl ::core::default::Default for Notes {}
impl Notes {}
pub struct Discounts {
#[serde(alias = "all")]
general: u8,
#[serde(flatten)]
by_coupon: BTreeMap<Coupon, u8>,
#[serde(skip_serializing_if = "Option::is_none")]
until: Option<u8>,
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
impl _serde::Serialize for Discounts {
fn serialize<__S>(&self, __serializer: __S)
-> _serde::__private230::Result<__S::Ok, __S::Error> where
__S: _serde::Serializer {
let mut __serde_state =
_serde::Serializer::serialize_map(__serializer,
_serde::__private230::None)?;
_serde::ser::SerializeMap::serialize_entry(&mut __serde_state,
"general", &self.general)?;
_serde::Serialize::serialize(&&self.by_coupon,
_serde::__private230::ser::FlatMapSerializer(&mut __serde_state))?;
if !Option::is_none(&self.until) {
_serde::ser::SerializeMap::serialize_entry(&mut __serde_state,
"until", &self.until)?;
}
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
impl<'de> _serde::Deserialize<'de> for Discounts {}
};
/// A `Value` keeps only the last of a repeated key.
fn through_a_value<'de, D: Deserializer<'de>>(deserializer: D)
-> Result<Photo, D::Error> {}
pub struct Relayed {
#[serde(deserialize_with = "through_a_value")]
photo: Photo,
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
impl _serde::Serialize for Relayed {}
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
impl<'de> _serde::Deserialize<'de> for Relayed {}
};
}
pub mod generics {
use serde::{Deserialize, Serialize};
pub struct Page<T> {
items: Vec<T>,
next: Option<Box<Page<T>>>,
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
impl<T> _serde::Serialize for Page<T> where T: _serde::Serialize {}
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
impl<'de, T> _serde::Deserialize<'de> for Page<T> where
T: _serde::Deserialize<'de> {}
};
#[serde(untagged)]
pub enum Either<A, B = bool> { Left(A), Right(B), }
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<A, B> _serde::Serialize for Either<A, B> where
A: _serde::Serialize, B: _serde::Serialize {}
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
impl<'de, A, B> _serde::Deserialize<'de> for Either<A, B> where
A: _serde::Deserialize<'de>, B: _serde::Deserialize<'de> {}
};
pub struct NeverUsed<T> {
value: T,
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
impl<T> _serde::Serialize for NeverUsed<T> where
T: _serde::Serialize {}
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
impl<'de, T> _serde::Deserialize<'de> for NeverUsed<T> where
T: _serde::Deserialize<'de> {}
};
pub trait Request {
type Reply;
}
pub struct Count;
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Count {}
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
impl<'de> _serde::Deserialize<'de> for Count {}
};
impl Request for Count {}
#[serde(bound = "R::Reply: Serialize + serde::de::DeserializeOwned")]
pub struct Response<R: Request> {
reply: R::Reply,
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
impl<R: Request> _serde::Serialize for Response<R> where
R::Reply: Serialize + serde::de::DeserializeOwned {}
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
impl<'de, R: Request> _serde::Deserialize<'de> for Response<R>
where R::Reply: Serialize + serde::de::DeserializeOwned {}
};
type Pairs<T> = Vec<(T, T)>;
const CHANNELS: usize = 3;
pub type Orders = Page<crate::Order>;
pub type Callback = Box<dyn Fn()>;
pub struct Catalog {
names: Page<String>,
either: Either<Vec<u8>>,
count: Response<Count>,
pairs: Pairs<i8>,
colour: [u8; CHANNELS],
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
impl _serde::Serialize for Catalog {}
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
impl<'de> _serde::Deserialize<'de> for Catalog {}
};
}
pub mod libraries {
use serde::{Deserialize, Serialize};
use serde_with::{
base64::Base64, serde_as, skip_serializing_none, DisplayFromStr,
};
use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
pub struct Standard {
shared: std::sync::Arc<str>,
text: std::borrow::Cow<'static, str>,
path: std::path::PathBuf,
queue: VecDeque<std::num::NonZeroU8>,
set: BTreeSet<i16>,
by_number: HashMap<u16, bool>,
by_level: BTreeMap<Level, u8>,
wait: std::time::Duration,
span: std::ops::Range<u8>,
outcome: Result<u8, String>,
address: std::net::Ipv4Addr,
marker: std::marker::PhantomData<std::fs::File>,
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
impl _serde::Serialize for Standard {}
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
impl<'de> _serde::Deserialize<'de> for Standard {}
};
pub enum Level { Low, High, }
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
impl ::core::marker::StructuralPartialEq for Level {}
#[automatically_derived]
impl ::core::cmp::PartialEq for Level {}
#[automatically_derived]
impl ::core::cmp::Eq for Level {}
#[automatically_derived]
impl ::core::cmp::PartialOrd for Level {}
#[automatically_derived]
impl ::core::cmp::Ord for Level {}
pub struct Stamped {
id: uuid::Uuid,
at: chrono::DateTime<chrono::Utc>,
day: chrono::NaiveDate,
#[serde(with = "chrono::serde::ts_seconds")]
seen: chrono::DateTime<chrono::Utc>,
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
impl _serde::Serialize for Stamped {}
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
impl<'de> _serde::Deserialize<'de> for Stamped {}
};
pub struct Adapted {
#[serde_as(r#as = "DisplayFromStr")]
#[serde(with = ":: serde_with :: As :: < DisplayFromStr >")]
big: u64,
#[serde_as(r#as = "Option<Vec<DisplayFromStr>>")]
#[serde(default)]
#[serde(with =
":: serde_with :: As :: < Option < Vec < DisplayFromStr > > >")]
#[serde(skip_serializing_if = "Option::is_none")]
many: Option<Vec<i8>>,
#[serde_as(r#as = "Base64")]
#[serde(with = ":: serde_with :: As :: < Base64 >")]
blob: Vec<u8>,
#[serde_as(r#as = "Vec<(_, _)>")]
#[serde(with =
":: serde_with :: As :: < Vec < (:: serde_with :: Same, :: serde_with :: Same)\n> >")]
pairs: BTreeMap<u8, bool>,
#[serde_as(r#as = "serde_with::Seq<(_, DisplayFromStr)>")]
#[serde(default, skip_serializing_if = "HashMap::is_empty")]
#[serde(with =
":: serde_with :: As :: < serde_with :: Seq <\n(:: serde_with :: Same, DisplayFromStr) > >")]
by_place: HashMap<(u8, bool), u8>,
#[serde(default, with = "::serde_with::rust::double_option")]
#[serde(skip_serializing_if = "Option::is_none")]
patch: Option<Option<u8>>,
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
impl _serde::Serialize for Adapted {
fn serialize<__S>(&self, __serializer: __S)
-> _serde::__private230::Result<__S::Ok, __S::Error> where
__S: _serde::Serializer {
let mut __serde_state =
_serde::Serializer::serialize_struct(__serializer,
"Adapted",
false as usize + 1 +
if Option::is_none(&self.many) { 0 } else { 1 } + 1 + 1 +
if HashMap::is_empty(&self.by_place) { 0 } else { 1 } +
if Option::is_none(&self.patch) { 0 } else { 1 })?;
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"big",
&{
#[doc(hidden)]
struct __SerializeWith<'__a> {
values: (&'__a u64,),
phantom: _serde::__private230::PhantomData<Adapted>,
}
#[automatically_derived]
impl<'__a> _serde::Serialize for __SerializeWith<'__a> {
fn serialize<__S>(&self, __s: __S)
-> _serde::__private230::Result<__S::Ok, __S::Error> where
__S: _serde::Serializer {
::serde_with::As::<DisplayFromStr>::serialize(self.values.0,
__s)
}
}
__SerializeWith {
values: (&self.big,),
phantom: _serde::__private230::PhantomData::<Adapted>,
}
})?;
if !Option::is_none(&self.many) {
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"many",
&{
#[doc(hidden)]
struct __SerializeWith<'__a> {
values: (&'__a Option<Vec<i8>>,),
phantom: _serde::__private230::PhantomData<Adapted>,
}
#[automatically_derived]
impl<'__a> _serde::Serialize for __SerializeWith<'__a> {
fn serialize<__S>(&self, __s: __S)
-> _serde::__private230::Result<__S::Ok, __S::Error> where
__S: _serde::Serializer {
::serde_with::As::<Option<Vec<DisplayFromStr>>>::serialize(self.values.0,
__s)
}
}
__SerializeWith {
values: (&self.many,),
phantom: _serde::__private230::PhantomData::<Adapted>,
}
})?;
} else {
_serde::ser::SerializeStruct::skip_field(&mut __serde_state,
"many")?;
}
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"blob",
&{
#[doc(hidden)]
struct __SerializeWith<'__a> {
values: (&'__a Vec<u8>,),
phantom: _serde::__private230::PhantomData<Adapted>,
}
#[automatically_derived]
impl<'__a> _serde::Serialize for __SerializeWith<'__a> {
fn serialize<__S>(&self, __s: __S)
-> _serde::__private230::Result<__S::Ok, __S::Error> where
__S: _serde::Serializer {
::serde_with::As::<Base64>::serialize(self.values.0, __s)
}
}
__SerializeWith {
values: (&self.blob,),
phantom: _serde::__private230::PhantomData::<Adapted>,
}
})?;
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"pairs",
&{
#[doc(hidden)]
struct __SerializeWith<'__a> {
values: (&'__a BTreeMap<u8, bool>,),
phantom: _serde::__private230::PhantomData<Adapted>,
}
#[automatically_derived]
impl<'__a> _serde::Serialize for __SerializeWith<'__a> {
fn serialize<__S>(&self, __s: __S)
-> _serde::__private230::Result<__S::Ok, __S::Error> where
__S: _serde::Serializer {
::serde_with::As::<Vec<(::serde_with::Same,
::serde_with::Same)>>::serialize(self.values.0, __s)
}
}
__SerializeWith {
values: (&self.pairs,),
phantom: _serde::__private230::PhantomData::<Adapted>,
}
})?;
if !HashMap::is_empty(&self.by_place) {
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"by_place",
&{
#[doc(hidden)]
struct __SerializeWith<'__a> {
values: (&'__a HashMap<(u8, bool), u8>,),
phantom: _serde::__private230::PhantomData<Adapted>,
}
#[automatically_derived]
impl<'__a> _serde::Serialize for __SerializeWith<'__a> {
fn serialize<__S>(&self, __s: __S)
-> _serde::__private230::Result<__S::Ok, __S::Error> where
__S: _serde::Serializer {
::serde_with::As::<serde_with::Seq<(::serde_with::Same,
DisplayFromStr)>>::serialize(self.values.0, __s)
}
}
__SerializeWith {
values: (&self.by_place,),
phantom: _serde::__private230::PhantomData::<Adapted>,
}
})?;
} else {
_serde::ser::SerializeStruct::skip_field(&mut __serde_state,
"by_place")?;
}
if !Option::is_none(&self.patch) {
_serde::ser::SerializeStruct::serialize_field(&mut __serde_state,
"patch",
&{
#[doc(hidden)]
struct __SerializeWith<'__a> {
values: (&'__a Option<Option<u8>>,),
phantom: _serde::__private230::PhantomData<Adapted>,
}
#[automatically_derived]
impl<'__a> _serde::Serialize for __SerializeWith<'__a> {
fn serialize<__S>(&self, __s: __S)
-> _serde::__private230::Result<__S::Ok, __S::Error> where
__S: _serde::Serializer {
::serde_with::rust::double_option::serialize(self.values.0,
__s)
}
}
__SerializeWith {
values: (&self.patch,),
phantom: _serde::__private230::PhantomData::<Adapted>,
}
})?;
} else {
_serde::ser::SerializeStruct::skip_field(&mut __serde_state,
"patch")?;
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
impl<'de> _serde::Deserialize<'de> for Adapted {}
};
#[doc =
" The forms of most of these are found by asking, while the others are still unknown."]
pub struct Converted {
#[serde_as(r#as = "serde_with::BoolFromInt")]
#[serde(with =
":: serde_with :: As :: < serde_with :: BoolFromInt >")]
paid: bool,
#[serde_as(r#as = "BTreeMap<DisplayFromStr, _>")]
#[serde(with =
":: serde_with :: As :: < BTreeMap < DisplayFromStr, :: serde_with :: Same > >")]
stock: BTreeMap<u8, bool>,
#[serde_as(r#as = "serde_with::DurationSeconds<u64>")]
#[serde(with =
":: serde_with :: As :: < serde_with :: DurationSeconds < u64 > >")]
wait: std::time::Duration,
#[serde(with = "chrono::serde::ts_seconds_option")]
seen: Option<chrono::DateTime<chrono::Utc>>,
made: std::time::SystemTime,
grid: [[u8; 2]; 2],
nickname: Nickname,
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
impl _serde::Serialize for Converted {}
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
impl<'de> _serde::Deserialize<'de> for Converted {}
};
pub struct Nickname(Option<String>);
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Nickname {}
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
impl<'de> _serde::Deserialize<'de> for Nickname {}
};
pub enum Never {}
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Never {}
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
impl<'de> _serde::Deserialize<'de> for Never {}
};
pub struct Faults(Vec<Never>);
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Faults {}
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
impl<'de> _serde::Deserialize<'de> for Faults {}
};
pub struct Recipients(
#[serde_as(r#as = "serde_with::OneOrMany<_>")]
#[serde(with =
":: serde_with :: As :: < serde_with :: OneOrMany < :: serde_with :: Same > >")]
Vec<Level>);
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Recipients {}
};
#[repr(i8)]
pub enum Priority { Low = -1, Normal, Urgent = 9, }
#[allow(deprecated)]
impl serde::Serialize for Priority {}
#[allow(deprecated)]
impl<'de> serde::Deserialize<'de> for Priority {}
pub enum Size { Small, Large, }
#[automatically_derived]
impl ::serde_with::__private__::Serialize for Size where
Self: ::serde_with::__private__::Display {}
#[automatically_derived]
impl<'de> ::serde_with::__private__::Deserialize<'de> for Size where
Self: ::serde_with::__private__::FromStr,
<Self as
::serde_with::__private__::FromStr>::Err: ::serde_with::__private__::Display
{}
impl std::fmt::Display for Size {}
impl std::str::FromStr for Size {}
}
pub mod one_way {
//! Types that the gate cannot take as they are.
use serde::{Deserialize, Serialize};
fn port() -> u16 {}
pub struct Config {
#[serde(default = "port")]
pub port: u16,
#[serde(default = "port")]
hidden_port: u16,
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
impl<'de> _serde::Deserialize<'de> for Config {}
};
pub struct Summary {
lines: &'static [u32],
secret: Secret,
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
impl _serde::Serialize for Summary {}
};
struct Secret;
impl Serialize for Secret {}
pub struct Borrowed<'a> {
name: &'a str,
#[serde(borrow)]
nick: std::borrow::Cow<'a, str>,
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
impl<'a> _serde::Serialize for Borrowed<'a> {}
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
impl<'de: 'a, 'a> _serde::Deserialize<'de> for Borrowed<'a> {}
};
pub struct Owning<'a> {
name: std::borrow::Cow<'a, str>,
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
impl<'a> _serde::Serialize for Owning<'a> {}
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
impl<'de, 'a> _serde::Deserialize<'de> for Owning<'a> {}
};
}
pub mod variants {
//! Each attribute of a variant, under each way of tagging.
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::{BTreeMap, HashSet};
#[serde(rename_all(serialize = "UPPERCASE", deserialize = "lowercase"))]
pub enum Colour {

#[serde(skip_deserializing)]
Faded,
Red,

#[serde(rename(serialize = "ROSY"), alias = "pink")]
Rose,
Blue,

#[serde(skip_serializing)]
Any,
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
impl _serde::Serialize for Colour {}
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
impl<'de> _serde::Deserialize<'de> for Colour {}
};
#[automatically_derived]
impl ::core::marker::StructuralPartialEq for Colour {}
#[automatically_derived]
impl ::core::cmp::PartialEq for Colour {}
#[automatically_derived]
impl ::core::cmp::Eq for Colour {}
#[automatically_derived]
impl ::core::cmp::PartialOrd for Colour {}
#[automatically_derived]
impl ::core::cmp::Ord for Colour {}
#[automatically_derived]
impl ::core::hash::Hash for Colour {}
pub struct Palette {
stock: BTreeMap<Colour, u8>,
seen: HashSet<Colour>,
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
impl _serde::Serialize for Palette {}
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
impl<'de> _serde::Deserialize<'de> for Palette {}
};
#[serde(rename_all_fields(serialize = "UPPERCASE", deserialize =
"camelCase"))]
pub enum Command {

#[serde(rename(serialize = "stopped", deserialize = "stop"))]
Stop,

#[serde(rename(serialize = "painted", deserialize = "paint"))]
Paint {
new_colour: Colour,
},

#[serde(rename_all(serialize = "kebab-case"))]
Wrap {
with_bow: bool,
},
Move(u8,
#[serde(default)]
u8),

#[serde(skip_deserializing)]
Report(u8),

#[serde(skip_serializing)]
Login {
password: String,
},

#[serde(with = "as_text")]
Count(u8),

#[serde(serialize_with = "as_text::serialize", deserialize_with =
"as_text::deserialize")]
Weigh(u8),

#[serde(untagged)]
Number(i8),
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
#[serde(tag = "is", rename_all(serialize = "snake_case"))]
pub enum Notice {

#[serde(skip_deserializing)]
Made,
SoldOut {
colour: Colour,
},
Restocked(Palette),

#[serde(other)]
Other,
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
impl _serde::Serialize for Notice {}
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
impl<'de> _serde::Deserialize<'de> for Notice {}
};
#[serde(tag = "to")]
pub enum Audience { Staff, All, }
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Audience {}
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
impl<'de> _serde::Deserialize<'de> for Audience {}
};
pub struct Bulletin {
#[serde(flatten)]
audience: Audience,
#[serde(flatten)]
notice: Notice,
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
impl _serde::Serialize for Bulletin {}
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
impl<'de> _serde::Deserialize<'de> for Bulletin {}
};
#[serde(tag = "t", content = "c", deny_unknown_fields, expecting =
"an answer")]
pub enum Answer<'a, T = u8> {

#[serde(rename(serialize = "yes"))]
Yes,

#[serde(rename(deserialize = "no"), borrow)]
No(std::borrow::Cow<'a, str>),

#[serde(bound(serialize = "T: Serialize", deserialize =
"T: Deserialize<'de>"))]
Some(T, T),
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
impl<'a, T> _serde::Serialize for Answer<'a, T> where T: Serialize
{}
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
impl<'de: 'a, 'a, T> _serde::Deserialize<'de> for Answer<'a, T>
where T: Deserialize<'de> {}
};
/// The borrowed text is copied, so that the gate can hold the value.
pub struct Answered(
#[serde(deserialize_with = "owned")]
Answer<'static, u8>);
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Answered {}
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
impl<'de> _serde::Deserialize<'de> for Answered {}
};
fn owned<'de, D: Deserializer<'de>>(deserializer: D)
-> Result<Answer<'static>, D::Error> {}
#[serde(untagged)]
pub enum Amount {

#[serde(skip_deserializing)]
Exact(f64),
Whole(u8),

#[serde(skip_serializing)]
Words(String),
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
impl _serde::Serialize for Amount {}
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
impl<'de> _serde::Deserialize<'de> for Amount {}
};
#[serde(untagged)]
pub enum Width {
Fixed(u8),

#[serde(with = "automatic")]
Automatic,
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
impl _serde::Serialize for Width {}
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
impl<'de> _serde::Deserialize<'de> for Width {}
};
mod automatic {
use super::*;
enum Word { Auto, }
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes,
unused_qualifications, clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl _serde::Serialize for Word {}
};
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes,
unused_qualifications, clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Word {}
};
pub fn serialize<S: Serializer>(serializer: S)
-> Result<S::Ok, S::Error> {}
pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D)
-> Result<(), D::Error> {}
}
#[serde(variant_identifier, rename_all = "lowercase")]
enum Verb { Get, Put, }
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Verb {}
};
#[serde(field_identifier, rename_all = "lowercase")]
enum Column { Name, Other(String), }
#[doc(hidden)]
#[allow(non_upper_case_globals, unused_attributes, unused_qualifications,
clippy :: absolute_paths,)]
const _: () =
{
#[allow(unused_extern_crates, clippy :: useless_attribute)]
extern crate serde as _serde;
;
#[automatically_derived]
impl<'de> _serde::Deserialize<'de> for Column {}
};
/// Identifiers only deserialise, so these are written by hand.
macro_rules! written_as {
($name:ty, $text:expr) =>
{
impl Serialize for $name
{
fn serialize<S: Serializer>(&self, serializer: S) ->
Result<S::Ok, S::Error>
{
let text: fn(&Self) -> &str = $text;
serializer.serialize_str(text(self))
}
}
};
}
impl Serialize for Verb {}
impl Serialize for Column {}
pub struct Query {
verb: Verb,
column: Column,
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
impl _serde::Serialize for Query {}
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
impl<'de> _serde::Deserialize<'de> for Query {}
};
pub(crate) mod as_text {
use super::*;
pub fn serialize<S: Serializer>(number: &u8, serializer: S)
-> Result<S::Ok, S::Error> {}
pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D)
-> Result<u8, D::Error> {}
}
}
pub use attributes::*;
pub use money::Currency;
pub mod v1 {
pub struct Item {
pub id: u8,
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
impl _serde::Serialize for Item {}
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
impl<'de> _serde::Deserialize<'de> for Item {}
};
}
pub mod v2 {
pub struct Item {
pub id: String,
pub old: Option<super::v1::Item>,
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
impl _serde::Serialize for Item {}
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
impl<'de> _serde::Deserialize<'de> for Item {}
};
}
