//! Base64 and raw JSON.

use base64::alphabet::{STANDARD, URL_SAFE};
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::Engine;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use super::{Form, Library};
use crate::encode::ordering::bytes_key;
use crate::memory::Grow;
use crate::object::{self, has_class, Any, Constructor, Object};
use crate::stop::{Step, Stop};

fn copy_of(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut copy = Vec::new();
    copy.add_all(bytes).ok().map(|()| copy)
}

/// Add `most` bytes to a vector, and keep as many of them as `fill` says that it has written.
fn extend(out: &mut Vec<u8>, most: usize, fill: impl FnOnce(&mut [u8]) -> Option<usize>) -> Step {
    let start = out.len();
    out.make_room(most)?;
    out.resize(start + most, 0);
    let count = fill(&mut out[start..]).ok_or(Stop::Unsure)?;
    out.truncate(start + count);
    Ok(())
}

pub struct Base64(GeneralPurpose);

impl Base64 {
    pub fn new(is_url_safe: bool, is_padded: bool) -> Self {
        let config = GeneralPurposeConfig::new()
            .with_encode_padding(is_padded)
            .with_decode_padding_mode(DecodePaddingMode::Indifferent);
        let alphabet = if is_url_safe { &URL_SAFE } else { &STANDARD };
        Self(GeneralPurpose::new(alphabet, config))
    }
}

impl Library for Base64 {
    type Value = Vec<u8>;

    fn parse(&self, text: &[u8]) -> Option<Vec<u8>> {
        let (mut bytes, most) = (Vec::new(), base64::decoded_len_estimate(text.len()));
        extend(&mut bytes, most, |room| {
            self.0.decode_slice(text, room).ok()
        })
        .ok()?;
        Some(bytes)
    }

    fn spell(&self, value: &Vec<u8>, out: &mut Vec<u8>) -> Step {
        let most = base64::encoded_len(value.len(), true).ok_or(Stop::Unsure)?;
        extend(out, most, |room| self.0.encode_slice(value, room).ok())
    }

    fn make<'py>(&self, py: Python<'py>, value: Vec<u8>) -> Step<Object<'py>> {
        object::new_bytes(py, &value)
    }

    fn take(&self, object: &Any<'_>) -> Step<Option<Vec<u8>>> {
        let bytes = object.cast_exact::<PyBytes>().ok();
        Ok(bytes.and_then(|bytes| copy_of(bytes.as_bytes())))
    }

    fn sort_key(&self, value: &Vec<u8>, out: &mut Vec<u8>) -> Step {
        bytes_key(out, value)
    }
}

/// `serde_json::value::RawValue`. The decoder and the encoder check that its text is JSON.
pub struct RawValue(pub Constructor);

impl Library for RawValue {
    type Value = Vec<u8>;
    const FORM: Form = Form::Json;

    fn parse(&self, text: &[u8]) -> Option<Vec<u8>> {
        copy_of(text)
    }

    fn spell(&self, value: &Vec<u8>, out: &mut Vec<u8>) -> Step {
        out.add_all(value)
    }

    fn make<'py>(&self, py: Python<'py>, value: Vec<u8>) -> Step<Object<'py>> {
        self.0.call(py, [object::str_from_utf8(py, &value)?])
    }

    fn take(&self, object: &Any<'_>) -> Step<Option<Vec<u8>>> {
        if !has_class(object, self.0.class()) && !object.is_exact_instance_of::<PyString>() {
            return Ok(None);
        }
        let text = object::utf8(object.cast().map_err(|_| Stop::Unsure)?)?;
        Ok(copy_of(text).filter(|_| text.trim_ascii().len() == text.len()))
    }

    fn sort_key(&self, value: &Vec<u8>, out: &mut Vec<u8>) -> Step {
        bytes_key(out, value)
    }
}
