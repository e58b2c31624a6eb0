//! Building the numbered values of a type.
//!
//! Value number `n` of a type with `v` constructors is made by constructor `n % v`, in round `n / v`.
//! Round 0 gives the smallest value, and round 1 the fullest. The next rounds give every field its
//! small values and its edges, and those after them are random. The type's constants come last.

use crate::dice::Dice;
use crate::registry::{guarded, Entry, Registry, Value};
use crate::tree::Error;
use std::any::TypeId;

const FIXED_ROUNDS: usize = 8;
const ROUNDS: usize = 12;
const VALUES_OF_HAND_WRITTEN: usize = 64;
/// How many optional parts a value may have below its own fields.
const FUEL: usize = 24;
const DEEPEST: usize = 48;

type Built = Option<Value>;

pub struct Builder<'r> {
    registry: &'r Registry,
    pub(crate) dice: Dice,
    pub(crate) is_key: bool,
    /// Whether the numbered value counts only if the reader takes it back.
    must_read_back: bool,
    round: usize,
    fuel: usize,
    /// The entries that are being built, from the outermost to the innermost.
    stack: Vec<&'r Entry>,
    /// How many structs and enums stand around what is being built, within this numbered value.
    level: usize,
}

impl Entry {
    /// Returns how many of the numbered values it takes to show all that a type writes.
    pub fn values(&self) -> usize {
        self.constructed() + self.constants.len()
    }

    fn constructed(&self) -> usize {
        let constructors = self.constructors.len().max(1);
        let least = if self.is_hand_written { VALUES_OF_HAND_WRITTEN } else { 0 };
        (constructors * ROUNDS).max(least)
    }

    pub fn build(&self, registry: &Registry, number: usize) -> Built {
        Builder::numbered(registry, self, number, Vec::new())
    }
}

impl<'r> Builder<'r> {
    fn numbered(
        registry: &'r Registry,
        entry: &'r Entry,
        number: usize,
        stack: Vec<&'r Entry>,
    ) -> Built {
        let number = if entry.is_hand_written { number % entry.values() } else { number };
        if (entry.constructed()..entry.values()).contains(&number) {
            return Some(entry.constants[number - entry.constructed()]());
        }
        let (dice, round) =
            (Dice::new(number, Vec::new()), number / entry.constructors.len().max(1));
        let (is_key, must_read_back) = (false, false);
        let mut builder =
            Self { registry, dice, is_key, must_read_back, round, fuel: FUEL, stack, level: 0 };
        let made = builder.construct(entry, number);
        made.and_then(|value| builder.vetted(entry, value)).or_else(|| builder.found(entry, number))
    }

    fn construct(&mut self, entry: &'r Entry, number: usize) -> Built {
        let make = entry.constructors.get(number % entry.constructors.len().max(1))?;
        let (level, depth) = (self.level, self.stack.len());
        self.stack.push(entry);
        let made = guarded(|| make(self)).flatten();
        self.stack.truncate(depth);
        self.level = level;
        made
    }

    /// Lets a hand-written reader mend or reject a value, which our constructor may have made against
    /// the type's invariants. A value stays if the reader takes another form altogether.
    fn vetted(&self, entry: &Entry, value: Value) -> Built {
        if !entry.is_hand_written || !entry.can_trace() || !entry.can_record() {
            return Some(value);
        }
        match entry.trace(&mut entry.record(&*value)?) {
            Ok(reread) if !entry.is_public => Some(reread),
            Err(_) if self.must_read_back => None,
            Err(Error::Refused | Error::UnknownName(_)) if entry.constructors.len() == 1 => None,
            _ => Some(value),
        }
    }

    /// Returns a value that needs no constructor: one that was read, or else the default.
    fn found(&mut self, entry: &Entry, number: usize) -> Built {
        let accepted = entry.accepted(self.registry);
        match accepted.get(number % accepted.len().max(1)) {
            Some(input) => entry.trace(&mut input.clone()).ok(),
            None => guarded(entry.default.as_ref()?),
        }
    }

    fn value(&mut self, entry: &'r Entry) -> Built {
        let repeats = self.stack.iter().filter(|&&outer| std::ptr::eq(outer, entry)).count();
        if repeats > 2 || self.stack.len() > DEEPEST {
            return None;
        }
        let constructors = entry.constructors.len().max(1);
        let first = if self.round == 0 { 0 } else { self.dice.below(constructors) };
        if !entry.is_hand_written {
            if self.round > 0 && !entry.constants.is_empty() && self.dice.below(2) == 0 {
                return Some(entry.constants[self.dice.below(entry.constants.len())]());
            }
            let made = (first..first + constructors).find_map(|n| self.construct(entry, n));
            let number = if self.round == 0 { 0 } else { self.dice.below(usize::MAX) };
            return made.or_else(|| self.found(entry, number));
        }
        // It has the same few values wherever it stands, so that those can all be looked at.
        let around = self.stack.iter().filter(|outer| outer.is_hand_written).count();
        let is_small = self.round == 0 || around > 2 || repeats > 0 || self.level > 2;
        let start = if is_small { first } else { self.dice.below(entry.values()) };
        (start..start + constructors.max(2))
            .find_map(|number| Self::numbered(self.registry, entry, number, self.stack.clone()))
    }

    /// Starts a struct or a variant. Its fields are then made one level further down.
    pub fn enter(&mut self) {
        self.level += 1;
    }

    /// Marks a variant that holds any JSON. It stands for what its reader has put there.
    pub fn holds_any_json(&mut self) {
        self.must_read_back |= self.level == 1;
    }

    pub fn make<T: 'static>(&mut self) -> Option<T> {
        cast(self.value(self.registry.of_type(TypeId::of::<T>())?))
    }

    /// Makes the value of a field that is a place of its own.
    pub fn field<T: 'static>(&mut self, id: &str) -> Option<T> {
        match self.registry.get(id) {
            Some(entry) => cast(self.value(entry)),
            None => self.make(),
        }
    }

    /// Picks what this round gives to the value's own fields, and at random further down.
    pub(crate) fn choose<T: Copy>(&mut self, options: &[T]) -> T {
        if self.round == 0 || (self.level <= 1 && self.round < FIXED_ROUNDS) {
            return options[self.round % options.len()];
        }
        self.dice.pick(options)
    }

    fn count(&mut self, options: &[usize]) -> usize {
        if self.level > 1 && self.fuel == 0 {
            return 0;
        }
        let count = self.choose(options);
        if self.level > 1 {
            self.fuel = self.fuel.saturating_sub(count);
        }
        count
    }

    pub(crate) fn optional<T: 'static>(&mut self) -> Option<T> {
        let is_random = self.level > 1 || self.round >= FIXED_ROUNDS;
        let options: &[usize] = if is_random { &[0, 1] } else { &[0, 1, 1, 1, 1, 1, 1, 1] };
        (0..self.count(options)).find_map(|_| self.make())
    }

    pub(crate) fn items<T: 'static>(&mut self) -> Vec<T> {
        (0..self.count(&[0, 1, 1, 2, 1, 0, 3, 1])).filter_map(|_| self.make()).collect()
    }

    pub(crate) fn entries<K: 'static, V: 'static>(&mut self) -> Vec<(K, V)> {
        let count = self.count(&[0, 1, 1, 2, 1, 0, 3, 1]);
        let entry = |_| {
            self.is_key = true;
            let key = self.make();
            self.is_key = false;
            Some((key?, self.make()?))
        };
        (0..count).filter_map(entry).collect()
    }
}

fn cast<T: 'static>(value: Built) -> Option<T> {
    value?.downcast().ok().map(|boxed| *boxed)
}
