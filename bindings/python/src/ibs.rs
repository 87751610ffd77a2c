//! Identity-based signatures.

/// Defines the module `ibs` of a scheme. `$path` is its name in Python.
macro_rules! ibs {
    ($path:tt) => {
        mod ibs {
            use super::scheme::ibs as scheme;
            use crate::schemes::prelude::*;

            private_key_class! { $path,
                /// The authority's private key. It can make every user's key.
                MasterKey(scheme::MasterKey) {
                    /// The one public key that verifies every user's signatures.
                    fn public_key(&self) -> MasterPublicKey {
                        MasterPublicKey(self.0.public_key())
                    }

                    /// The private key of an identity.
                    #[pyo3(signature = (identity, *, seed = None))]
                    fn extract(
                        &self,
                        py: Python<'_>,
                        identity: Bytes,
                        seed: Option<Bytes>,
                    ) -> UserKey {
                        let seed = seed.as_deref().unwrap_or_default();
                        UserKey(py.detach(|| self.0.extract_with_seed(identity, seed)))
                    }
                }
            }

            secret_class! { $path,
                /// The private key of one identity.
                UserKey(scheme::UserKey<Bytes>) {
                    /// Decodes a key, and checks that this authority made it for this identity.
                    #[classmethod]
                    #[pyo3(signature = (master, identity, encoding, /))]
                    fn from_bytes(
                        _: &Class<'_>,
                        master: &MasterPublicKey,
                        identity: Bytes,
                        encoding: Bytes,
                    ) -> PyResult<Self> {
                        let key = scheme::UserKey::from_bytes(&master.0, identity, &encoding);
                        key.map(Self).or_raise()
                    }

                    /// Whose key this is.
                    fn identity<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
                        PyBytes::new(py, self.0.identity())
                    }

                    /// The public key of the authority that made this key.
                    fn master_public_key(&self) -> MasterPublicKey {
                        MasterPublicKey(self.0.master_public_key())
                    }

                    /// The 96-byte signature of `data`.
                    #[pyo3(signature = (data, *, seed = None))]
                    fn sign<'py>(
                        &self,
                        py: Python<'py>,
                        data: Bytes,
                        seed: Option<Bytes>,
                    ) -> Bound<'py, PyBytes> {
                        let seed = seed.as_deref().unwrap_or_default();
                        let signature = py.detach(|| self.0.sign_with_seed(&data, seed));
                        PyBytes::new(py, &signature.to_bytes())
                    }
                }
            }

            public_key_class! { $path,
                /// The authority's public key.
                MasterPublicKey(scheme::MasterPublicKey),
                |key| key.to_bytes(),
                scheme::MasterPublicKey::from_bytes,
                {
                    /// Decodes a public key.
                    #[classmethod]
                    #[pyo3(signature = (encoding, /))]
                    fn from_bytes(_: &Class<'_>, encoding: Bytes) -> PyResult<Self> {
                        scheme::MasterPublicKey::from_bytes(&encoding).map(Self).or_raise()
                    }

                    /// Raises an oddcurve.Error unless `identity` signed `data`.
                    fn verify(
                        &self,
                        py: Python<'_>,
                        identity: Bytes,
                        data: Bytes,
                        signature: Bytes,
                    ) -> PyResult<()> {
                        let signature = scheme::Signature::from_bytes(&signature).or_raise()?;
                        py.detach(|| self.0.verify(&identity, &data, &signature)).or_raise()
                    }

                    /// This key with tables that make verification faster.
                    fn prepare(&self, py: Python<'_>) -> PreparedKey {
                        PreparedKey(py.detach(|| self.0.prepare()))
                    }
                }
            }

            public_key_class! { $path,
                /// The authority's public key, with tables that make verification faster.
                PreparedKey(scheme::PreparedKey),
                |key| key.master_public_key().to_bytes(),
                |bytes| scheme::MasterPublicKey::from_bytes(bytes).map(|key| key.prepare()),
                {
                    /// The key that was prepared.
                    fn master_public_key(&self) -> MasterPublicKey {
                        MasterPublicKey(self.0.master_public_key())
                    }

                    /// Raises an oddcurve.Error unless `identity` signed `data`.
                    fn verify(
                        &self,
                        py: Python<'_>,
                        identity: Bytes,
                        data: Bytes,
                        signature: Bytes,
                    ) -> PyResult<()> {
                        let signature = scheme::Signature::from_bytes(&signature).or_raise()?;
                        py.detach(|| self.0.verify(&identity, &data, &signature)).or_raise()
                    }
                }
            }

            /// The signature of each message.
            #[pyfunction]
            fn sign<'py>(key: &UserKey, messages: &Any<'py>) -> PyResult<List<'py>> {
                let (py, messages) = (messages.py(), Column::new("messages", messages, None)?);
                let work = |items: Range<usize>| {
                    let signatures = scheme::batch::sign(&key.0, messages.range(items));
                    signatures.map(|signature| signature.to_bytes()).collect()
                };
                batch::byte_strings(py, messages.count(), &work, |s: &[u8; 96]| Some(s))
            }

            /// For each item, whether its identity signed its message.
            #[pyfunction]
            fn verify<'py>(
                master: &MasterPublicKey,
                identities: &Any<'py>,
                messages: &Any<'py>,
                signatures: &Any<'py>,
            ) -> PyResult<List<'py>> {
                verify_and(batch::verdicts, master, identities, messages, signatures)
            }

            /// Raises an oddcurve.Error, with its `index`, for the first item that does not verify.
            #[pyfunction]
            fn verify_all<'py>(
                master: &MasterPublicKey,
                identities: &Any<'py>,
                messages: &Any<'py>,
                signatures: &Any<'py>,
            ) -> PyResult<()> {
                verify_and(batch::all, master, identities, messages, signatures)
            }

            fn verify_and<'py, T>(
                conclude: batch::Conclude<'py, T>,
                master: &MasterPublicKey,
                identities: &Any<'py>,
                messages: &Any<'py>,
                signatures: &Any<'py>,
            ) -> PyResult<T> {
                let (py, who) = (identities.py(), Column::new("identities", identities, None)?);
                let signed = Signed::new(messages, signatures, 96)?;
                let item = |i| (who.get(i), signed.messages.get(i), signed.signatures.get(i));
                let work = |items: Range<usize>| {
                    scheme::batch::verify_bytes(&master.0, items.map(item)).collect()
                };
                conclude(py, signed.count_with(&who)?, &work)
            }

            /// For each item, whether its identity signed its message.
            #[pyfunction]
            fn verify_prepared<'py>(
                master: &PreparedKey,
                identities: &Any<'py>,
                messages: &Any<'py>,
                signatures: &Any<'py>,
            ) -> PyResult<List<'py>> {
                let (py, who) = (identities.py(), Column::new("identities", identities, None)?);
                let (key, signed) = (&master.0, Signed::new(messages, signatures, 96)?);
                let decode = |i| (i, scheme::Signature::from_bytes(signed.signatures.get(i)));
                let work = |items: Range<usize>| {
                    batch::on_decoded(items.map(decode), |good| {
                        let items = good.map(|(i, s)| (who.get(i), signed.messages.get(i), s));
                        scheme::batch::verify_prepared(key, items).collect()
                    })
                };
                batch::verdicts(py, signed.count_with(&who)?, &work)
            }

            pub fn add(parent: &Module<'_>) -> PyResult<()> {
                let module = submodule(parent, "ibs", "Identity-based signatures: vBNN-IBS.")?;
                add!(module, [MasterKey, MasterPublicKey, PreparedKey, UserKey], []);
                add!(batch_module(&module)?, [], [sign, verify, verify_all, verify_prepared]);
                Ok(())
            }
        }
    };
}
