//! How the code that serdewire writes describes a type or a field.
//!
//! That code does not know which traits a type implements. So each method that needs a trait stands
//! in an impl with that bound, and Rust falls back on [`Lacking`], where it does nothing.

use crate::builder::Builder;
use crate::recorder::{record, Recorder};
use crate::registry::{Entry, Format, Registry, Value};
use crate::tracer::Tracer;
use crate::tree::{Error, Node};
use serde::{Deserialize, Serialize};
use std::any::{type_name, Any, TypeId};
use std::marker::PhantomData;
use std::ops::Deref;

/// A type, or a field whose values have the type `T`.
pub struct Place<'r, T> {
    registry: &'r mut Registry,
    id: &'static str,
    is_field: bool,
    rust: PhantomData<T>,
}

/// Ends a `match` that only serves to name the type of one variant's field.
pub fn other_variant() -> ! {
    unreachable!()
}

/// Returns a type's default. A crate may have given the name `Default` to something else.
pub fn default<T: Default>() -> T {
    T::default()
}

fn cast<T: 'static>(value: &dyn Any) -> &T {
    value.downcast_ref().expect("an entry is given values of its own type")
}

fn erased<T: 'static>(value: T) -> Value {
    Box::new(value)
}

impl Registry {
    pub fn place<T: 'static>(&mut self, id: &'static str) -> Place<'_, T> {
        self.entry(id, Some((TypeId::of::<T>(), type_name::<T>())));
        Place { registry: self, id, is_field: false, rust: PhantomData }
    }

    /// Returns the place of a field's type, which then need not be spelled out.
    pub fn type_of<H, T: 'static>(&mut self, id: &'static str, _: fn(&H) -> &T) -> Place<'_, T> {
        self.place(id)
    }

    pub fn field<H, T: 'static>(&mut self, id: &'static str, _: fn(&H) -> &T) -> Place<'_, T> {
        Place { registry: self, id, is_field: true, rust: PhantomData }
    }

    /// Returns the place of a variant that has functions. Its values are the variant's fields.
    pub fn variant<H, T: 'static>(&mut self, id: &'static str, _: fn(H) -> T) -> Place<'_, T> {
        Place { registry: self, id, is_field: true, rust: PhantomData }
    }

    /// Returns the place of a constant, which has no other value.
    pub fn constant<T: 'static>(&mut self, id: &'static str, get: fn() -> T) -> Place<'_, T> {
        Place { registry: self, id, is_field: true, rust: PhantomData }.default_from(get)
    }
}

impl<'r, T: 'static> Place<'r, T> {
    fn with(self, change: impl FnOnce(&mut Entry)) -> Self {
        let rust = (!self.is_field).then(|| (TypeId::of::<T>(), type_name::<T>()));
        change(self.registry.entry(self.id, rust));
        self
    }

    pub fn hand_written(self, texts: &'static [&'static str]) -> Self {
        self.with(|entry| (entry.is_hand_written, entry.texts) = (true, texts))
    }

    /// Lets the type be asked for under a further id.
    pub fn alias(self, id: &'static str) -> Self {
        self.registry.alias(id, TypeId::of::<T>());
        self
    }

    pub fn public(self) -> Self {
        self.with(|entry| entry.is_public = true)
    }

    pub fn constructor(self, make: fn(&mut Builder) -> Option<T>) -> Self {
        self.with(|entry| entry.constructors.push(Box::new(move |b| make(b).map(erased))))
    }

    pub fn with_constant(self, get: fn() -> T) -> Self {
        self.with(|entry| entry.constants.push(Box::new(move || erased(get()))))
    }

    /// Gives a constructor to a container, unless another field of this type has done so.
    fn container(self, make: fn(&mut Builder) -> Option<T>) -> Self {
        self.with(|entry| entry.constructors.clear()).constructor(make)
    }

    pub fn opened(self, open: fn(&T, &mut Parts)) -> Self {
        self.with(|entry| entry.open = Some(Box::new(move |value, parts| open(cast(value), parts))))
    }

    pub fn reader(self, read: fn(Tracer) -> Result<T, Error>) -> Self {
        self.with(|entry| entry.trace = Some(Box::new(move |tracer| read(tracer).map(erased))))
    }

    pub fn writer(self, write: fn(&T, Recorder) -> Result<Node, Error>) -> Self {
        self.with(|entry| entry.record = Some(Box::new(move |value| write(cast(value), Recorder))))
    }

    pub fn default_from(self, make: fn() -> T) -> Self {
        self.with(|entry| entry.default = Some(Box::new(move || erased(make()))))
    }

    pub fn skipped_if(self, test: fn(&T) -> bool) -> Self {
        self.with(|entry| entry.skips = Some(Box::new(move |value| test(cast(value)))))
    }

    fn inner<I: 'static>(self, id: &'static str) -> Place<'r, I> {
        self.registry.place(id)
    }

    /// Builds this list, set or map from its items, and returns their place.
    pub fn items<I: 'static>(self, id: &'static str) -> Place<'r, I>
    where
        T: IntoIterator<Item = I> + FromIterator<I>,
    {
        self.container(|b| Some(b.items().into_iter().collect())).inner(id)
    }

    /// Builds this map from its keys and values, and returns the place of their pairs.
    pub fn entries<K: 'static, V: 'static>(self, id: &'static str) -> Place<'r, (K, V)>
    where
        T: IntoIterator<Item = (K, V)> + FromIterator<(K, V)>,
    {
        self.container(|b| Some(b.entries().into_iter().collect())).inner(id)
    }

    /// Builds this box or other pointer from what it holds, and returns the place of that.
    pub fn pointee<I: 'static>(self, id: &'static str) -> Place<'r, I>
    where
        T: Deref<Target = I> + From<I>,
    {
        self.container(|b| b.make::<I>().map(T::from)).inner(id)
    }
}

impl<'r, T: 'static> Place<'r, Option<T>> {
    pub fn some(self, id: &'static str) -> Place<'r, T> {
        self.container(|b| Some(b.optional())).inner(id)
    }
}

impl<'r, T: 'static> Place<'r, &'static T> {
    pub fn referent(self, id: &'static str) -> Place<'r, T> {
        self.container(|b| Some(Box::leak(Box::new(b.make::<T>()?)))).inner(id)
    }
}

impl<'r, T: 'static> Place<'r, &'static [T]> {
    pub fn slice_items(self, id: &'static str) -> Place<'r, T> {
        self.container(|b| Some(b.items().leak())).inner(id)
    }
}

impl<'r, T: 'static, const N: usize> Place<'r, [T; N]> {
    pub fn array_items(self, id: &'static str) -> Place<'r, T> {
        let make =
            |b: &mut Builder| (0..N).map(|_| b.make()).collect::<Option<Vec<T>>>()?.try_into().ok();
        self.container(make).inner(id)
    }
}

macro_rules! tuples {
    ($($all:tt: $($method:ident $item:ident),*;)*) => {$(
        #[allow(non_snake_case)]
        impl<'r, $($item: 'static),*> Place<'r, $all> {
            fn tuple(self) -> Self {
                self.container(|b| Some(($(b.make::<$item>()?),*)))
            }

            $(pub fn $method(self, id: &'static str) -> Place<'r, $item> {
                self.tuple().inner(id)
            })*
        }
    )*};
}

tuples! {
    (A, B): member0 A, member1 B;
    (A, B, C): member0 A, member1 B, member2 C;
    (A, B, C, D): member0 A, member1 B, member2 C, member3 D;
}

impl<T: Deserialize<'static> + 'static> Place<'_, T> {
    pub fn readable<F: Format>(self) -> Self {
        self.with(|entry| entry.read = Some(|input| F::read::<T>(input).map(erased)))
    }

    pub fn traced(self) -> Self {
        self.reader(|tracer| T::deserialize(tracer))
    }
}

impl<T: Serialize + 'static> Place<'_, T> {
    pub fn writable<F: Format>(self) -> Self {
        self.with(|entry| entry.write = Some(|value| F::write(cast::<T>(value))))
    }

    pub fn recorded(self) -> Self {
        self.writer(|value, _| record(value))
    }
}

impl<T: Default + 'static> Place<'_, T> {
    pub fn with_default(self) -> Self {
        self.default_from(T::default)
    }
}

/// What a place does if its type lacks the trait that a method needs.
pub trait Lacking: Sized {
    fn readable<F>(self) -> Self {
        self
    }

    fn writable<F>(self) -> Self {
        self
    }

    fn traced(self) -> Self {
        self
    }

    fn recorded(self) -> Self {
        self
    }

    fn with_default(self) -> Self {
        self
    }
}

impl<T> Lacking for Place<'_, T> {}

/// Collects what a value consists of, as each part would be written by itself.
pub struct Parts<'r> {
    pub(crate) registry: &'r Registry,
    pub(crate) variant: Option<usize>,
    pub(crate) fields: Vec<(&'static str, Node)>,
}

impl Parts<'_> {
    pub fn variant(&mut self, number: usize) -> &mut Self {
        self.variant = Some(number);
        self
    }

    /// Adds a field as its type writes it.
    pub fn field(&mut self, name: &'static str, value: &dyn Any) -> &mut Self {
        let entry = self.registry.of_type(value.type_id());
        self.fields.extend(entry.and_then(|entry| entry.record(value)).map(|node| (name, node)));
        self
    }

    /// Adds a field under its key if the place `id` leaves this value out.
    pub fn if_skipped(&mut self, key: &'static str, id: &str, value: &dyn Any) -> &mut Self {
        let entry = self
            .registry
            .get(id)
            .filter(|entry| entry.skips.as_ref().is_some_and(|test| test(value)));
        self.fields.extend(entry.and_then(|entry| entry.record(value)).map(|node| (key, node)));
        self
    }
}
