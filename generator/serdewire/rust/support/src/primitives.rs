//! Values of the types that others are made of. In each list, a struct's fields get the first one in
//! its smallest value, the second in its fullest, and then each of the others.

use crate::dice::KEYS;
use crate::registry::Registry;
use crate::Builder;

const TEXTS: [&str; 8] = ["", "qZ", "a", "1", "Zq 7/%{é} \\", "a b", "zQ", "2"];

fn text(builder: &mut Builder) -> &'static str {
    if builder.is_key {
        return builder.dice.pick(&KEYS);
    }
    builder.choose(&TEXTS)
}

macro_rules! integers {
    ($registry:ident: $($type:ty),*) => {$(
        $registry.place::<$type>("").recorded().constructor(|b| {
            let below_zero = <$type>::try_from(-1i8).unwrap_or(10);
            Some(b.choose(&[0, 7, 1, 2, <$type>::MAX, <$type>::MIN, below_zero, 3]))
        });
    )*};
}

macro_rules! floats {
    ($registry:ident: $($type:ty),*) => {$(
        $registry.place::<$type>("").recorded().constructor(|b| {
            Some(b.choose(&[0.0, 1.5, 1.0, 2.0, 1e9, -0.5, -1.0, 0.1]))
        });
    )*};
}

pub fn register(registry: &mut Registry) {
    integers!(registry: i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
    floats!(registry: f32, f64);
    registry.place::<()>("").recorded().constructor(|_| Some(()));
    registry.place::<bool>("").recorded().constructor(|b| Some(b.choose(&[false, true])));
    registry.place::<char>("").recorded().constructor(|b| Some(b.choose(&['a', 'q', 'é'])));
    registry.place::<&'static str>("").recorded().constructor(|b| Some(text(b)));
    registry.place::<String>("").recorded().constructor(|b| Some(text(b).into()));
    // Error types often hold these, which can neither be read nor have a default.
    registry.place::<std::io::Error>("").constructor(|b| Some(std::io::Error::other(text(b))));
    registry.place::<Box<dyn std::error::Error>>("").constructor(|b| Some(text(b).into()));
    registry
        .place::<Box<dyn std::error::Error + Send + Sync>>("")
        .constructor(|b| Some(text(b).into()));
}
