//! Each scheme's module, from the kinds of class that it has.

#![allow(unsafe_op_in_unsafe_fn, reason = "PyO3 generates such code for operators in a macro")]
#![allow(clippy::too_many_arguments, reason = "each keyword in Python is an argument here")]

use prelude::*;

/// The names that the macros use.
pub mod prelude {
    pub use oddcurve_facade::batch::fill;
    pub use oddcurve_facade::group::Group;
    pub use oddcurve_facade::seal::Seal;
    pub use oddcurve_facade::{
        self as facade, Exchange, PublicKey, Sign, Source, Verify, VerifyIdentity,
    };
    pub use pyo3::prelude::*;
    pub use pyo3::types::{PyBytes, PyTuple};
    pub use zeroize::Zeroizing;

    pub use crate::arguments::{Bytes, Data, reduced, same_count};
    pub use crate::batch::Batch;
    pub use crate::column::Column;
    pub use crate::error::OrRaise;
    pub use crate::keywords::{Family, HashName, Keywords, Rules, option_class};
    pub use crate::prepared::{Keys, Table};
    pub use crate::residue::{bytes_from_secret, cleared, secret_object};
    pub use crate::ruled::Ruled;
    pub use crate::sealing::{Opener, Sealer};
    pub use crate::streams::{Signatory, Signer, Signing, Verifier, boxed, sign_file};
    pub(crate) use crate::{batch_module, ruled, submodule};

    pub type Any<'py> = Bound<'py, PyAny>;
    pub type Class<'py> = Bound<'py, pyo3::types::PyType>;
    pub type List<'py> = Bound<'py, pyo3::types::PyList>;
    pub type Module<'py> = Bound<'py, PyModule>;
}

/// The key exchange of a double-odd scheme, with sealed messages if it has them.
macro_rules! exchange_or {
    ($path:tt) => {
        exchange!($path, Some(32), {});
    };
    ($path:tt, $add_sealing:ident) => {
        sealing!($path);
    };
}

macro_rules! double_odd {
    ($name:ident, $group:ident, $path:tt, $doc:literal $(, $add_sealing:ident, $ibs:ident: $ibs_path:tt)?) => {
        mod $name {
            use oddcurve::$name as scheme;

            use super::prelude::*;

            signatures! { $path, DoubleOdd,
                sign(
                    raw: bool = false,
                    prehashed: Option<HashName> = None,
                    seed: Option<Bytes> = None
                ),
                signer(raw: bool = false, seed: Option<Bytes> = None),
                verify(raw: bool = false, prehashed: Option<HashName> = None),
                verifier(raw: bool = false),
            }

            exchange_or!($path $(, $add_sealing)?);

            group! { $path, oddcurve::double_odd::$group,
                Element {
                    /// The specification's hash to the group.
                    #[classmethod]
                    #[pyo3(signature = (data, *, raw = false, prehashed = None))]
                    fn hash(
                        _: &Class<'_>,
                        data: Bytes,
                        raw: bool,
                        prehashed: Option<HashName>,
                    ) -> PyResult<Self> {
                        let keywords = Keywords { raw, prehashed, ..Default::default() };
                        let message = keywords.options()?.framing().or_raise()?;
                        Ok(Self(scheme::Element::hash(message(&data).or_raise()?)))
                    }

                    /// Hashes `data` to the group. Each `domain` gives an independent function.
                    #[classmethod]
                    fn hash_with_domain(_: &Class<'_>, domain: Bytes, data: Bytes) -> Self {
                        Self(scheme::Element::hash_with_domain(&domain, &data))
                    }
                },
                Scalar {
                    /// Hashes `data` to a scalar. Each `domain` gives an independent function.
                    #[classmethod]
                    fn hash_with_domain(_: &Class<'_>, domain: Bytes, data: Bytes) -> Self {
                        Self(scheme::Scalar::hash_with_domain(&domain, &data).into())
                    }
                }
            }

            /// The encoding of Element.hash_with_domain for each item.
            #[pyfunction]
            fn hash_with_domain<'py>(domain: Bytes, items: &Any<'py>) -> PyResult<List<'py>> {
                hash_each(domain, items)
            }

            $(ibs!($ibs_path);)?

            pub fn add(root: &Module<'_>) -> PyResult<()> {
                let module = submodule(root, stringify!($name), $doc)?;
                let batch = batch_module(&module)?;
                add_signatures(&module, &batch)?;
                add_exchange(&module, &batch)?;
                add_group(&module, &batch)?;
                add!(batch, [], [hash_with_domain]);
                $($add_sealing(&module, &batch)?;)?
                $($ibs::add(&module)?;)?
                module.add("HashName", option_class(root.py(), "HashName")?)
            }
        }
    };
}

double_odd! { jq255e, Jq255e, "oddcurve.jq255e",
    "Thomas Pornin's jq255e: the fastest scheme, with 32-byte keys and 48-byte signatures.",
    add_sealing, ibs: "oddcurve.jq255e.ibs"
}
double_odd! { jq255s, Jq255s, "oddcurve.jq255s",
    "Thomas Pornin's jq255s, on a curve without an endomorphism.",
    add_sealing, ibs: "oddcurve.jq255s.ibs"
}
double_odd! { do255e, Do255e, "oddcurve.do255e",
    "The group of jq255e in the older do255 suite, with 64-byte signatures."
}
double_odd! { do255s, Do255s, "oddcurve.do255s",
    "The group of jq255s in the older do255 suite, with 64-byte signatures."
}

mod ed25519 {
    use oddcurve::ed25519 as scheme;

    use super::prelude::*;

    signatures! { "oddcurve.ed25519", Ed25519,
        decode(rules: Option<Rules> = None),
        sign(context: Option<Bytes> = None, ph: bool = false, prehashed: Option<HashName> = None),
        signer(context: Option<Bytes> = None, ph: bool = false),
        verify(
            context: Option<Bytes> = None,
            ph: bool = false,
            prehashed: Option<HashName> = None,
            rules: Option<Rules> = None
        ),
        verifier(context: Option<Bytes> = None, ph: bool = false, rules: Option<Rules> = None),
        SigningKey {
            /// Decodes the 64-byte secret of libsodium and Go: the seed, then its public key.
            #[classmethod]
            #[pyo3(signature = (encoding, /))]
            fn from_keypair_bytes(_: &Class<'_>, py: Python<'_>, encoding: Bytes) -> PyResult<Py<Self>> {
                secret_object(py, || scheme::SigningKey::from_keypair_bytes(&encoding).map(Self).or_raise())
            }

            /// The X25519 key with the same secret scalar, as libsodium converts it.
            fn to_x25519(&self, py: Python<'_>) -> PyResult<Py<super::x25519::ExchangeKey>> {
                secret_object(py, || Ok(super::x25519::ExchangeKey(self.0.to_x25519())))
            }
        },
        VerifyingKey {
            /// The X25519 public key of the same point, which must have prime order.
            fn to_x25519<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
                Ok(PyBytes::new(py, &py.detach(|| self.0.key.to_x25519()).or_raise()?))
            }
        },
    }

    pub fn add(root: &Module<'_>) -> PyResult<()> {
        let module = submodule(root, "ed25519", "Ed25519 signatures (RFC 8032).")?;
        add_signatures(&module, &batch_module(&module)?)?;
        module.add("HashName", option_class(root.py(), "HashName")?)?;
        module.add("Rules", option_class(root.py(), "Rules")?)
    }
}

mod ristretto255 {
    use oddcurve::ristretto255 as scheme;

    use super::prelude::*;

    group! { "oddcurve.ristretto255", scheme::Ristretto255,
        Element {
            /// The specification's element derivation, from 64 bytes such as SHA-512 gives.
            #[classmethod]
            #[pyo3(signature = (uniform, /))]
            fn from_uniform_bytes(_: &Class<'_>, uniform: Bytes) -> PyResult<Self> {
                Ok(Self(scheme::Element::from_uniform_bytes(uniform.exactly()?)))
            }

            /// RFC 9380's hash to the group. `dst`, which must not be empty, names your protocol.
            #[classmethod]
            fn hash_to_group(_: &Class<'_>, py: Python<'_>, dst: Bytes, data: Data) -> PyResult<Self> {
                py.detach(|| scheme::Element::hash_to_group(&dst, &data.0)).map(Self).or_raise()
            }
        },
        Scalar {
            /// RFC 9497's hash to a scalar. Give it another `dst` than Element.hash_to_group.
            #[classmethod]
            fn hash_to_scalar(_: &Class<'_>, py: Python<'_>, dst: Bytes, data: Data) -> PyResult<Self> {
                let scalar = py.detach(|| scheme::Scalar::hash_to_scalar(&dst, &data.0));
                Ok(Self(scalar.or_raise()?.into()))
            }
        }
    }

    ibs!("oddcurve.ristretto255.ibs");

    /// The encoding of Element.from_uniform_bytes for each item, or None if it is not 64 bytes.
    #[pyfunction]
    fn from_uniform_bytes<'py>(items: &Any<'py>) -> PyResult<List<'py>> {
        Batch::new([Column::new("items", items, Some(64))?], |items, elements| {
            scheme::Ristretto255::derive_each(items, elements).or_raise()
        })
        .bytes_or_none(items.py())
    }

    /// The encoding of Element.hash_to_group for each item.
    #[pyfunction]
    fn hash_to_group<'py>(dst: Bytes, items: &Any<'py>) -> PyResult<List<'py>> {
        hash_each(dst, items)
    }

    pub fn add(root: &Module<'_>) -> PyResult<()> {
        let module = submodule(root, "ristretto255", "The group ristretto255 (RFC 9496).")?;
        let batch = batch_module(&module)?;
        add_group(&module, &batch)?;
        add!(batch, [], [from_uniform_bytes, hash_to_group]);
        ibs::add(&module)
    }
}

mod x25519 {
    use oddcurve::x25519 as scheme;

    use super::prelude::*;

    sealing!("oddcurve.x25519");

    /// The bare function of RFC 7748. A point of small order gives 32 zeros.
    #[pyfunction]
    fn x25519(py: Python<'_>, scalar: Bytes, u: Bytes) -> PyResult<Bound<'_, PyBytes>> {
        let (scalar, u) = (scalar.exactly()?, u.exactly()?);
        bytes_from_secret(py, || Ok(Zeroizing::new(scheme::x25519(scalar, u))))
    }

    pub fn add(root: &Module<'_>) -> PyResult<()> {
        let module = submodule(
            root,
            "x25519",
            "X25519 key exchange (RFC 7748), and sealed messages (RFC 9180).",
        )?;
        let batch = batch_module(&module)?;
        add!(module, [], [x25519]);
        add_exchange(&module, &batch)?;
        add_sealing(&module, &batch)
    }
}

mod p224 {
    use oddcurve::p224 as scheme;

    use super::prelude::*;

    exchange!("oddcurve.p224", None, {
        /// The public key in 29 bytes.
        fn compressed_public_key<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
            PyBytes::new(py, &self.0.compressed_public_key())
        }
    });

    /// The 29-byte form of a SEC 1 point.
    #[pyfunction]
    fn compress(py: Python<'_>, point: Bytes) -> PyResult<Bound<'_, PyBytes>> {
        Ok(PyBytes::new(py, &scheme::compress(&point).or_raise()?))
    }

    /// The 57-byte form of a SEC 1 point.
    #[pyfunction]
    fn decompress(py: Python<'_>, point: Bytes) -> PyResult<Bound<'_, PyBytes>> {
        Ok(PyBytes::new(py, &scheme::decompress(&point).or_raise()?))
    }

    /// Daniel J. Bernstein's nistp224, on a 28-byte point.
    #[pyfunction]
    fn nistp224(py: Python<'_>, x: Bytes, exponent: Bytes) -> PyResult<Bound<'_, PyBytes>> {
        let (x, exponent) = (x.exactly()?, exponent.exactly()?);
        bytes_from_secret(py, || scheme::nistp224(x, exponent).map(Zeroizing::new).or_raise())
    }

    /// Daniel J. Bernstein's nistp224_56, on a 56-byte point.
    #[pyfunction]
    fn nistp224_56(py: Python<'_>, xy: Bytes, exponent: Bytes) -> PyResult<Bound<'_, PyBytes>> {
        let (xy, exponent) = (xy.exactly()?, exponent.exactly()?);
        bytes_from_secret(py, || scheme::nistp224_56(xy, exponent).map(Zeroizing::new).or_raise())
    }

    /// An exponent for nistp224, from 28 secret, uniformly random bytes.
    #[pyfunction]
    fn nistp224_exponent(py: Python<'_>, random: Bytes) -> PyResult<Bound<'_, PyBytes>> {
        bytes_from_secret(py, || Ok(Zeroizing::new(scheme::nistp224_exponent(random.exactly()?))))
    }

    pub fn add(root: &Module<'_>) -> PyResult<()> {
        let module = submodule(root, "p224", "Key exchange on NIST P-224, with SEC 1 points.")?;
        add!(module, [], [compress, decompress, nistp224, nistp224_56, nistp224_exponent]);
        module.add("NISTP224_BASE", PyBytes::new(root.py(), &scheme::NISTP224_BASE))?;
        module.add("NISTP224_56_BASE", PyBytes::new(root.py(), &scheme::NISTP224_56_BASE))?;
        add_exchange(&module, &batch_module(&module)?)
    }
}

pub fn register(root: &Module<'_>) -> PyResult<()> {
    let double_odd = [jq255e::add, jq255s::add, do255e::add, do255s::add];
    let others = [ed25519::add, ristretto255::add, x25519::add, p224::add];
    double_odd.iter().chain(&others).try_for_each(|add| add(root))
}
