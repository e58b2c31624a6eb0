//! Parsed JSON to Python values. Strings and numbers are shared, and containers never are.
//!
//! Python refuses data that is not JSON in any part, so what is dropped is checked too. The reader
//! has no text here: it holds the depth, and its position counts the values that were visited.

mod containers;
mod structs;

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyString};

use super::{allowance_for, Decoder};
use crate::library::Form;
use crate::numbers::digits_of;
use crate::object::{self, new_float, share, sign_and_magnitude, Any, Object};
use crate::stop::{require, Step, Stop};
use crate::table::{Callbacks, Choice, Int, Node, NodeId, Scalars};
use crate::{encode, floats};

/// Judge data that lacks the type that its shape takes. Python takes subclasses and mappings too.
#[cold]
fn mismatch(data: &Any<'_>) -> Stop {
    if object::is_built_in(data) {
        Stop::Refused
    } else {
        Stop::Unsure
    }
}

#[inline(always)]
fn text_of<'d>(data: &'d Any<'_>) -> Step<&'d [u8]> {
    object::utf8(data.cast_exact::<PyString>().map_err(|_| mismatch(data))?)
}

#[inline(always)]
fn shared_if<'py>(fits: bool, data: &Any<'py>) -> Step<Object<'py>> {
    if fits {
        Ok(share(data))
    } else {
        Err(mismatch(data))
    }
}

#[inline(always)]
fn integer<'py>(range: &Int, data: &Any<'py>) -> Step<Object<'py>> {
    let (is_negative, magnitude) =
        sign_and_magnitude(data.cast_exact().map_err(|_| mismatch(data))?)?;
    require(range.holds(is_negative, magnitude), Stop::Refused).map(|()| share(data))
}

#[inline(never)]
fn double<'py>(data: &Any<'py>) -> Step<Object<'py>> {
    match data.cast_exact::<PyFloat>() {
        Ok(float) => require(float.value().is_finite(), Stop::Unsure).map(|()| share(data)),
        Err(_) => new_float(
            data.py(),
            object::rounded(data.cast_exact().map_err(|_| mismatch(data))?)?,
        ),
    }
}

#[inline(always)]
fn single<'py>(data: &Any<'py>) -> Step<Object<'py>> {
    let Ok(float) = data.cast_exact::<PyFloat>() else {
        let (is_negative, magnitude) =
            sign_and_magnitude(data.cast_exact().map_err(|_| mismatch(data))?)?;
        require(
            Int::WITHIN_64_BITS.holds(is_negative, magnitude),
            Stop::Unsure,
        )?;
        let number = floats::shortest(magnitude as f32)?;
        return new_float(data.py(), if is_negative { -number } else { number });
    };
    let given = float.value();
    require((given as f32).is_finite(), Stop::Refused)?;
    match floats::shortest(given as f32)? {
        same if same.to_bits() == given.to_bits() => Ok(share(data)),
        rounded => new_float(data.py(), rounded),
    }
}

/// Keep an int, and take any other number as a float.
fn any_number<'py>(keeps_integers: bool, data: &Any<'py>) -> Step<Object<'py>> {
    if let Ok(integer) = data.cast_exact::<PyInt>() {
        let (is_negative, magnitude) = sign_and_magnitude(integer)?;
        if keeps_integers || Int::WITHIN_64_BITS.holds(is_negative, magnitude) {
            return Ok(share(data));
        }
    }
    double(data)
}

/// Return what a scalar stands for, as `Decoder::scalar` does.
#[inline(always)]
fn scalar<'t, T>(known: &'t Scalars<T>, data: &Any<'_>) -> Step<Option<&'t T>> {
    if let Ok(text) = data.cast_exact::<PyString>() {
        require(known.has_strings, Stop::Refused)?;
        return Ok(known.strings.get(object::utf8(text)?));
    }
    unquoted_scalar(known, data)
}

#[inline(never)]
fn unquoted_scalar<'t, T>(known: &'t Scalars<T>, data: &Any<'_>) -> Step<Option<&'t T>> {
    if let Ok(flag) = data.cast_exact::<PyBool>() {
        let text: &[u8] = if flag.is_true() { b"true" } else { b"false" };
        return known.others.get(text).map(Some).ok_or(Stop::Refused);
    }
    let (is_negative, magnitude) =
        sign_and_magnitude(data.cast_exact().map_err(|_| mismatch(data))?)?;
    let (mut buffer, mut text) = (itoa::Buffer::new(), [b'-'; 40]);
    let digits = digits_of(&mut buffer, magnitude);
    text[1..=digits.len()].copy_from_slice(digits);
    let found = known
        .others
        .get(&text[usize::from(!is_negative)..=digits.len()]);
    require(found.is_some() || !known.has_strings, Stop::Refused).map(|()| found)
}

impl<'a, 'py: 'a> Decoder<'a, 'py> {
    /// Convert a value. Options, strings and integers are the commonest, so they cost no call.
    #[inline(always)]
    pub(super) fn convert(&mut self, id: NodeId, data: &Any<'py>) -> Step<Object<'py>> {
        let mut node = &self.table.nodes[id];
        if let Node::Option(inner) = node {
            if data.is_none() {
                return Ok(share(data));
            }
            node = &self.table.nodes[*inner];
        }
        match node {
            Node::String => text_of(data).map(|_| share(data)),
            Node::Int(range) => integer(range, data),
            _ => self.convert_node(node, data),
        }
    }

    fn convert_node(&mut self, node: &'a Node, data: &Any<'py>) -> Step<Object<'py>> {
        match node {
            Node::Null => shared_if(data.is_none(), data),
            Node::Bool => shared_if(data.is_exact_instance_of::<PyBool>(), data),
            Node::String => text_of(data).map(|_| share(data)),
            Node::Int(range) => integer(range, data),
            Node::F32 => single(data),
            Node::F64 => double(data),
            Node::Number => any_number(true, data),
            Node::Whole(inner) if !data.is_exact_instance_of::<PyFloat>() => {
                self.indirectly(|this| this.convert(*inner, data))
            }
            Node::Json(json) => self.copy(json.keeps_integers, data),
            Node::Option(_) if data.is_none() => Ok(share(data)),
            Node::Option(inner) => self.indirectly(|this| this.convert(*inner, data)),
            Node::List(item) => self.convert_list(*item, data),
            Node::Tuple(items) => self.convert_tuple(items, data),
            Node::Set(set) => self.convert_set(set, data),
            Node::Map(map) => self.convert_map(map, data),
            Node::Choice(choice) => self.convert_choice(choice, data),
            Node::Struct(shape) => self.convert_struct(shape, None, data),
            Node::Enum(shape) => self.indirectly(|this| this.convert_enum(&shape.tagging, data)),
            Node::StructVariant { name, body } => self.convert_struct_variant(name, *body, data),
            Node::Python(callbacks) => self.convert_in_python(callbacks, data),
            Node::Partly(node, callbacks) => self.convert_partly(node, callbacks, data),
            Node::Library(converter, Form::String) => converter.decode(self.py, text_of(data)?),
            Node::Library(converter, Form::StringOrNumber)
                if data.is_exact_instance_of::<PyString>() =>
            {
                converter.decode(self.py, text_of(data)?)
            }
            Node::Subclassed { class, inner } => {
                self.subclassed(class, |this| this.convert(*inner, data))
            }
            Node::Checked(inner, rule) => self.checked(rule, |this| this.convert(*inner, data)),
            Node::Unbound(unbound) => self.indirectly(|this| this.convert(unbound.json, data)),
            Node::Char
            | Node::Whole(_)
            | Node::UnitVariant { .. }
            | Node::Library(..)
            | Node::ShortTuple(_)
            | Node::ShortForms(..) => self.convert_as_text(node, data),
        }
    }

    /// Write the data as text and decode that, so that the rules of rarer nodes stand only once.
    #[inline(never)]
    fn convert_as_text(&mut self, node: &'a Node, data: &Any<'py>) -> Step<Object<'py>> {
        let text = encode::dump(self.table, data, self.reader.depth, self.reader.stack)?;
        self.reader.at += text.len();
        let unlimited = std::mem::replace(&mut self.allowance, allowance_for(&text));
        let result = self.rewritten(node, &text);
        self.allowance = unlimited;
        result
    }

    #[inline(never)]
    fn convert_choice(&mut self, choice: &Choice, data: &Any<'py>) -> Step<Object<'py>> {
        match (scalar(&choice.known, data)?, &choice.open) {
            (Some(member), _) => Ok(self.held(member.value)),
            (None, Some(open)) => self.unknown_member(open, share(data)),
            (None, None) => choice
                .other
                .map(|other| self.held(other))
                .ok_or(Stop::Refused),
        }
    }

    #[inline(never)]
    fn convert_partly(
        &mut self,
        node: &'a Node,
        callbacks: &Callbacks,
        data: &Any<'py>,
    ) -> Step<Object<'py>> {
        let start = self.mark();
        match self.convert_node(node, data) {
            Err(Stop::Odd) if !self.is_comparing => {
                self.go_back(start)?;
                self.convert_in_python(callbacks, data)
            }
            result => result,
        }
    }

    #[inline(never)]
    fn convert_in_python(&mut self, callbacks: &Callbacks, data: &Any<'py>) -> Step<Object<'py>> {
        let copy = self.copy(true, data)?;
        object::call(self.callable(callbacks.decode), &copy)
            .map_err(|_| self.table.verdict(self.py))
    }
}
