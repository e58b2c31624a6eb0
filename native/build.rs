fn main() {
    // This defines `Py_LIMITED_API` and the like, as PyO3 itself sees them.
    pyo3_build_config::use_pyo3_cfgs();
}
