//! The extension module behind Python's `oddcurve`. It converts arguments and nothing else.
//!
//! A Python class cannot be generic, so each kind of class is a macro, and `schemes` lists which
//! kinds each scheme has. Doc comments on classes and functions are their Python docstrings.

#[macro_use]
mod class;
#[macro_use]
mod exchange;
#[macro_use]
mod group;
#[macro_use]
mod ibs;
#[macro_use]
mod sealing;
#[macro_use]
mod signatures;

mod arguments;
mod arrow;
mod batch;
mod column;
mod error;
mod files;
mod keywords;
mod plain;
mod prepared;
mod residue;
mod rows;
mod ruled;
mod schemes;
mod streams;

use pyo3::prelude::*;

use crate::schemes::prelude::Module;

/// The arithmetic in use on this processor, such as "ifma", "adx" or "portable".
#[pyfunction]
fn backend_name() -> &'static str {
    oddcurve::backend_name()
}

/// Makes the module `name` inside `parent`, such that `import` finds it.
fn submodule<'py>(
    parent: &Bound<'py, PyModule>,
    name: &str,
    doc: &str,
) -> PyResult<Bound<'py, PyModule>> {
    let path = format!("{}.{name}", parent.name()?);
    let module = PyModule::new(parent.py(), &path)?;
    module.setattr("__doc__", doc)?;
    parent.py().import("sys")?.getattr("modules")?.set_item(path, &module)?;
    parent.add(name, &module)?;
    Ok(module)
}

fn batch_module<'py>(parent: &Bound<'py, PyModule>) -> PyResult<Bound<'py, PyModule>> {
    submodule(
        parent,
        "batch",
        "Many operations in one call, on all cores, with a result for each item.",
    )
}

// Short buffers are copied, and the thread pool is replaced after a fork, under the interpreter's lock.
#[pymodule(gil_used = true)]
fn _native(root: &Bound<'_, PyModule>) -> PyResult<()> {
    root.add("__version__", env!("CARGO_PKG_VERSION"))?;
    root.add_function(wrap_pyfunction!(backend_name, root)?)?;
    root.add_function(wrap_pyfunction!(files::dump_key, root)?)?;
    root.add_function(wrap_pyfunction!(files::load_key, root)?)?;
    add!(root, [sealing::Opener, sealing::Sealer, streams::Signer, streams::Verifier], []);
    schemes::register(&root.py().import("oddcurve")?)
}
