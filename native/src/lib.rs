//! The native core of serdewire: it reads and writes a generated package's dataclasses directly.
//!
//! The package's runtime describes one type as a table of plain data (see `loading`). The core
//! only ever says yes. For input that is wrong or odd it calls the runtime's own Python code,
//! which gives the result or the error.

mod decode;
mod encode;
mod floats;
mod loading;
mod lookup;
mod numbers;
#[allow(unsafe_code)]
mod raw;
mod reader;
mod stop;
mod strings;
mod table;

use std::panic::{catch_unwind, AssertUnwindSafe};

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyMemoryView, PyString};
use pyo3::{PyTraverseError, PyVisit};

use stop::{Step, Stop};
use table::Table;

type Object<'py> = Bound<'py, PyAny>;

/// Decodes and encodes one type. It never changes, so threads may share it.
#[pyclass(frozen, module = "serdewire_native")]
struct Codec {
    table: Table,
    decode_in_python: Py<PyAny>,
    encode_in_python: Py<PyAny>,
}

#[pymethods]
impl Codec {
    /// Take a table of version 1, and the two functions that settle whatever the core does not.
    #[new]
    fn new(
        table: &Object<'_>,
        decode_in_python: Py<PyAny>,
        encode_in_python: Py<PyAny>,
    ) -> PyResult<Self> {
        Ok(Self {
            table: loading::load(table)?,
            decode_in_python,
            encode_in_python,
        })
    }

    /// Return the value of JSON text.
    #[pyo3(signature = (data, /))]
    fn decode<'py>(&self, data: &Object<'py>) -> PyResult<Object<'py>> {
        attempt(data, || self.read(data))
            .unwrap_or_else(|| self.decode_in_python.bind(data.py()).call1((data,)))
    }

    /// Return the JSON text of a value, as bytes.
    #[pyo3(signature = (value, /))]
    fn encode<'py>(&self, value: &Object<'py>) -> PyResult<Object<'py>> {
        let write = || Ok(PyBytes::new(value.py(), &encode::run(&self.table, value)?).into_any());
        attempt(value, write)
            .unwrap_or_else(|| self.encode_in_python.bind(value.py()).call1((value,)))
    }

    // There is no `__clear__`: as with a tuple, any cycle also runs through a mutable object.
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.decode_in_python)?;
        visit.call(&self.encode_in_python)?;
        self.table
            .references()
            .try_for_each(|held| visit.call(held))
    }
}

impl Codec {
    fn read<'py>(&self, data: &Object<'py>) -> Step<Object<'py>> {
        let py = data.py();
        if let Ok(bytes) = data.cast_exact::<PyBytes>() {
            decode::run(py, &self.table, bytes.as_bytes())
        } else if let Ok(text) = data.cast::<PyString>() {
            decode::run(py, &self.table, text.to_str()?.as_bytes())
        } else if data.is_exact_instance_of::<PyByteArray>()
            || data.is_exact_instance_of::<PyMemoryView>()
        {
            // A callback could change a buffer while it is being read, so read a copy.
            self.read(&py.get_type::<PyBytes>().call1((data,))?)
        } else {
            Err(Stop::Unsure)
        }
    }
}

/// Run the core, and return None if Python must answer instead. That includes a panic.
#[inline(always)]
fn attempt<'py>(
    argument: &Object<'py>,
    run: impl FnOnce() -> Step<Object<'py>>,
) -> Option<PyResult<Object<'py>>> {
    match catch_unwind(AssertUnwindSafe(run)) {
        Ok(Ok(result)) => Some(Ok(result)),
        Ok(Err(Stop::Interrupted)) => Some(Err(PyErr::fetch(argument.py()))),
        Ok(Err(Stop::Refused | Stop::Unsure)) | Err(_) => None,
    }
}

// Slots are read and written without locks, so a free-threaded Python must turn its GIL on.
#[pymodule(gil_used = true)]
fn serdewire_native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("TABLE_VERSIONS", (loading::VERSION,))?;
    module.add_class::<Codec>()
}
