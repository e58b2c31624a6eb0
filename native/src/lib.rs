//! The native core of serdewire: it reads and writes a generated package's dataclasses directly.
//!
//! The package's runtime describes one type as a table of plain data (see `loading`). The core
//! only ever says yes. For input that is wrong or odd it calls the runtime's own Python code,
//! which gives the result or the error.

mod decode;
mod encode;
mod floats;
mod library;
mod loading;
mod lookup;
#[allow(unsafe_code)]
mod memory;
mod numbers;
#[allow(unsafe_code)]
mod object;
#[allow(unsafe_code)]
mod raw;
mod reader;
mod rules;
mod stop;
mod strings;
mod table;

use std::panic::{catch_unwind, AssertUnwindSafe};

use pyo3::exceptions::PyRecursionError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyMemoryView, PyString, PyTuple};
use pyo3::{PyTraverseError, PyVisit};

use object::{Any, Object};
use stop::{Step, Stop};
use table::Table;

/// Decodes and encodes one type. It never changes, so threads may share it.
#[pyclass(frozen, module = "serdewire_native")]
struct Codec {
    table: Table,
    decode_in_python: Py<PyAny>,
    encode_in_python: Py<PyAny>,
    from_dict_in_python: Py<PyAny>,
    to_dict_in_python: Py<PyAny>,
}

#[pymethods]
impl Codec {
    /// Take a table, and for each method the function that settles whatever the core does not.
    /// Version 1 has only the first two methods.
    #[new]
    #[pyo3(signature = (table, decode_in_python, encode_in_python, from_dict_in_python=None, to_dict_in_python=None))]
    fn new(
        table: &Any<'_>,
        decode_in_python: Py<PyAny>,
        encode_in_python: Py<PyAny>,
        from_dict_in_python: Option<Py<PyAny>>,
        to_dict_in_python: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let or_none = |function: Option<_>| function.unwrap_or_else(|| table.py().None());
        Ok(Self {
            table: loading::load(table)?,
            decode_in_python,
            encode_in_python,
            from_dict_in_python: or_none(from_dict_in_python),
            to_dict_in_python: or_none(to_dict_in_python),
        })
    }

    /// Return the value of JSON text.
    #[pyo3(signature = (data, /))]
    fn decode<'py>(&self, data: &Any<'py>) -> PyResult<Any<'py>> {
        attempt(data, || self.read(data), &self.decode_in_python)
    }

    /// Return the JSON text of a value, as bytes.
    #[pyo3(signature = (value, /))]
    fn encode<'py>(&self, value: &Any<'py>) -> PyResult<Any<'py>> {
        let write = || object::new_bytes(value.py(), &encode::run(&self.table, value)?);
        attempt(value, write, &self.encode_in_python)
    }

    /// Return the value of parsed JSON.
    #[pyo3(name = "from_dict", signature = (data, /))]
    fn convert<'py>(&self, data: &Any<'py>) -> PyResult<Any<'py>> {
        attempt(
            data,
            || decode::from_dict(&self.table, data),
            &self.from_dict_in_python,
        )
    }

    /// Return a value as parsed JSON.
    #[pyo3(signature = (value, /))]
    fn to_dict<'py>(&self, value: &Any<'py>) -> PyResult<Any<'py>> {
        attempt(
            value,
            || encode::to_dict(&self.table, value),
            &self.to_dict_in_python,
        )
    }

    // There is no `__clear__`: as with a tuple, any cycle also runs through a mutable object.
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.decode_in_python)?;
        visit.call(&self.encode_in_python)?;
        visit.call(&self.from_dict_in_python)?;
        visit.call(&self.to_dict_in_python)?;
        self.table
            .references()
            .try_for_each(|held| visit.call(held))
    }
}

impl Codec {
    fn read<'py>(&self, data: &Any<'py>) -> Step<Object<'py>> {
        let py = data.py();
        if let Ok(bytes) = data.cast_exact::<PyBytes>() {
            decode::run(py, &self.table, bytes.as_bytes())
        } else if let Ok(text) = data.cast::<PyString>() {
            decode::run(py, &self.table, object::utf8(text)?)
        } else if data.is_exact_instance_of::<PyByteArray>()
            || data.is_exact_instance_of::<PyMemoryView>()
        {
            // A callback could change a buffer while it is being read, so read a copy.
            let copy = object::call(&py.get_type::<PyBytes>(), data)?;
            self.read(&copy)
        } else {
            Err(Stop::Unsure)
        }
    }
}

/// Run the core, and let Python answer if the core cannot. That includes a panic, and a
/// `RecursionError` in a callback, which the runtime words as a refusal.
#[inline(always)]
fn attempt<'py>(
    argument: &Any<'py>,
    run: impl FnOnce() -> Step<Object<'py>>,
    in_python: &Py<PyAny>,
) -> PyResult<Any<'py>> {
    let py = argument.py();
    let result = match catch_unwind(AssertUnwindSafe(run)) {
        Ok(Ok(result)) => Ok(result),
        Ok(Err(Stop::Raised)) if !object::catch(&py.get_type::<PyRecursionError>()) => {
            Err(Stop::Raised)
        }
        _ => object::call(in_python.bind(py), argument),
    };
    result.map(Object::into_bound).map_err(|_| PyErr::fetch(py))
}

// Slots are read and written without locks, so a free-threaded Python must turn its GIL on.
#[pymodule(gil_used = true)]
fn serdewire_native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    // PyO3 makes this class when it first meets an exception, which may be a `MemoryError`.
    module.py().get_type::<pyo3::panic::PanicException>();
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add(
        "TABLE_VERSIONS",
        PyTuple::new(module.py(), loading::VERSIONS)?,
    )?;
    module.add_class::<Codec>()
}
