//! What classes of all schemes share. `$path` is the name of the class's Python module.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};

/// Defines an immutable class that wraps `$inner`.
macro_rules! class {
    ($path:tt, $(#[$doc:meta])* $name:ident($inner:ty) { $($methods:tt)* }) => {
        $(#[$doc])*
        #[pyclass(frozen, module = $path)]
        pub struct $name(pub $inner);

        #[pymethods]
        impl $name {
            $($methods)*

            fn __copy__(this: Py<Self>) -> Py<Self> {
                this
            }

            #[pyo3(signature = (_memo, /))]
            fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
                this
            }
        }
    };
}

/// A class that holds a secret: it prints as redacted and does not pickle.
macro_rules! secret_class {
    ($path:tt, $(#[$doc:meta])* $name:ident($inner:ty) { $($methods:tt)* }) => {
        class! { $path, $(#[$doc])* $name($inner) {
            $($methods)*

            /// The encoding, which is secret. Python cannot wipe it.
            fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
                cleared(|| PyBytes::new(py, &*Zeroizing::new(self.0.to_bytes())))
            }

            // For dump_key, which wipes it.
            fn _to_bytearray<'py>(&self, py: Python<'py>) -> Bound<'py, pyo3::types::PyByteArray> {
                cleared(|| pyo3::types::PyByteArray::new(py, &*Zeroizing::new(self.0.to_bytes())))
            }

            fn __repr__(&self) -> &'static str {
                concat!($path, ".", stringify!($name), "(<redacted>)")
            }

            fn __reduce__(&self) -> PyResult<()> {
                Err(crate::class::not_picklable(stringify!($name)))
            }
        }}
    };
}

/// A secret class with the three constructors of a private key.
macro_rules! private_key_class {
    ($path:tt, $(#[$doc:meta])* $name:ident($inner:ty) { $($methods:tt)* }) => {
        secret_class! { $path, $(#[$doc])* $name($inner) {
            /// A new key from the operating system's random generator.
            #[classmethod]
            fn generate(_: &Class<'_>, py: Python<'_>) -> PyResult<Py<Self>> {
                secret_object(py, || facade::Create::create(Source::System).map(Self).or_raise())
            }

            /// A new key from 32 secret, uniformly random bytes.
            #[classmethod]
            #[pyo3(signature = (random, /))]
            fn from_random_bytes(_: &Class<'_>, py: Python<'_>, random: Bytes) -> PyResult<Py<Self>> {
                secret_object(py, || facade::Create::create(Source::Random(&random)).map(Self).or_raise())
            }

            /// Decodes a private key, and derives its public key.
            #[classmethod]
            #[pyo3(signature = (encoding, /))]
            fn from_bytes(_: &Class<'_>, py: Python<'_>, encoding: Bytes) -> PyResult<Py<Self>> {
                secret_object(py, || facade::Create::create(Source::Encoding(&encoding)).map(Self).or_raise())
            }

            $($methods)*
        }}
    };
}

/// A class that hashes, prints and pickles by its encoding. `$restore` must read every encoding
/// that `$encode` can give, followed by what `$suffix` gives.
macro_rules! public_class {
    (
        $path:tt, $(#[$doc:meta])* $name:ident($inner:ty), $encode:expr, $restore:expr,
        $(suffix = $suffix:expr,)? { $($methods:tt)* }
    ) => {
        impl $name {
            fn encoding(&self) -> [u8; 32] {
                let encode: fn(&$inner) -> [u8; 32] = $encode;
                encode(&self.0)
            }
        }

        class! { $path, $(#[$doc])* $name($inner) {
            $($methods)*

            /// The encoding, in 32 bytes.
            fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
                PyBytes::new(py, &self.encoding())
            }

            fn __bytes__<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
                self.to_bytes(py)
            }

            fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
                self.to_bytes(py).hash()
            }

            fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
                let hex = self.to_bytes(py).call_method0("hex")?;
                Ok(format!(concat!($path, ".", stringify!($name), "({})"), hex))
            }

            fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
                let this_one = this.get();
                let pickled = [&this_one.encoding()[..] $(, &($suffix)(&this_one.0))?].concat();
                crate::class::recipe(this.as_any(), &pickled)
            }

            // Stored pickles name this method.
            #[classmethod]
            fn _restore(_: &Class<'_>, encoding: Bytes) -> PyResult<Self> {
                let restore: fn(&[u8]) -> PyResult<$inner> = $restore;
                restore(&encoding).map(Self)
            }
        }}
    };
}

/// A public class whose objects are equal when their encodings are.
macro_rules! public_key_class {
    (
        $path:tt, $(#[$doc:meta])* $name:ident($inner:ty), $restore:expr,
        $(suffix = $suffix:expr,)? { $($methods:tt)* }
    ) => {
        public_class! { $path, $(#[$doc])* $name($inner), facade::PublicKey::encoding, $restore,
        $(suffix = $suffix,)? {
            $($methods)*

            fn __eq__(&self, other: &Self) -> bool {
                self.encoding() == other.encoding()
            }
        }}
    };
}

/// Adds classes and functions to a module.
macro_rules! add {
    ($module:expr, [$($class:ty),*], [$($function:ident),*]) => {{
        let module: &Module<'_> = &$module;
        $(module.add_class::<$class>()?;)*
        $(module.add_function(wrap_pyfunction!($function, module)?)?;)*
    }};
}

pub fn not_picklable(name: &str) -> PyErr {
    PyTypeError::new_err(format!(
        "cannot pickle {name}, which is secret: export it with to_bytes()"
    ))
}

/// The result of `__reduce__`.
pub fn recipe<'py>(object: &Bound<'py, PyAny>, encoding: &[u8]) -> PyResult<Bound<'py, PyTuple>> {
    let py = object.py();
    (object.get_type().getattr("_restore")?, (PyBytes::new(py, encoding),)).into_pyobject(py)
}
