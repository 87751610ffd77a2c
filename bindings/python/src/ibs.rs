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
                    ) -> PyResult<Py<UserKey>> {
                        let seed = seed.as_deref().unwrap_or_default();
                        secret_object(py, || Ok(UserKey(self.0.extract_with_seed(identity, seed))))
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
                        py: Python<'_>,
                        master: &MasterPublicKey,
                        identity: Bytes,
                        encoding: Bytes,
                    ) -> PyResult<Py<Self>> {
                        secret_object(py, || {
                            let key = scheme::UserKey::from_bytes(&master.0, identity, &encoding);
                            key.map(Self).or_raise()
                        })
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
                        data: Data,
                        seed: Option<Bytes>,
                    ) -> PyResult<Bound<'py, PyBytes>> {
                        let keywords = Keywords { seed, ..Default::default() };
                        let options = keywords.options()?;
                        bytes_from_secret(py, || Sign::sign(&self.0, &data.0, &options).or_raise())
                    }

                    /// The signature of the rest of a seekable binary file, of any size.
                    #[pyo3(signature = (file, *, seed = None))]
                    fn sign_file<'py>(
                        &self,
                        file: &Any<'py>,
                        seed: Option<Bytes>,
                    ) -> PyResult<Bound<'py, PyBytes>> {
                        let keywords = Keywords { seed, ..Default::default() };
                        sign_file(&self.0, file, keywords.options()?, false)
                    }
                }
            }

            public_key_class! { $path,
                /// The authority's public key.
                MasterPublicKey(scheme::MasterPublicKey),
                |bytes| scheme::MasterPublicKey::from_bytes(bytes).or_raise(),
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
                        data: Data,
                        signature: Bytes,
                    ) -> PyResult<()> {
                        py.detach(|| VerifyIdentity::verify(&self.0, &identity, &data.0, &signature))
                            .or_raise()
                    }

                    /// Starts a verification of data that comes in pieces.
                    fn verifier(&self, identity: Bytes, signature: Bytes) -> PyResult<Verifier> {
                        Verifier::new(VerifyIdentity::verifier(&self.0, &identity, &signature))
                    }

                    /// This key with tables that make verification faster.
                    fn prepare(&self, py: Python<'_>) -> PreparedKey {
                        PreparedKey(py.detach(|| self.0.prepare()))
                    }

                    /// Prepares a device that will send many signatures, from its identity and any
                    /// one of them, which is not verified.
                    fn prepare_device<'py>(
                        this: &Bound<'py, Self>,
                        identity: Bytes,
                        sample: Bytes,
                    ) -> PyResult<PreparedDevice> {
                        let medium = option_class(this.py(), "Table")?.getattr("MEDIUM")?;
                        Self::prepare_device_with(this, &medium, identity, sample)
                    }

                    /// The same, with tables of another size.
                    fn prepare_device_with<'py>(
                        this: &Bound<'py, Self>,
                        table: &Any<'py>,
                        identity: Bytes,
                        sample: Bytes,
                    ) -> PyResult<PreparedDevice> {
                        let (py, master, Table(size)) = (this.py(), this.get().0, table.extract()?);
                        let signature = scheme::Signature::from_bytes(&sample).or_raise()?;
                        let device = py.detach(|| master.prepare_device_with(size, &identity, &signature));
                        let arguments = (table, PyBytes::new(py, &identity), PyBytes::new(py, &sample));
                        let recipe = (this.getattr("prepare_device_with")?, arguments).into_pyobject(py)?;
                        Ok(PreparedDevice((device, recipe.unbind())))
                    }
                }
            }

            class! { $path,
                /// One identity, with tables that make its signatures faster to verify.
                PreparedDevice((scheme::PreparedDevice, Py<PyTuple>)) {
                    /// The identity that was prepared.
                    fn identity<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
                        PyBytes::new(py, self.0.0.identity())
                    }

                    /// Raises an oddcurve.Error unless the device signed `data`.
                    fn verify(&self, py: Python<'_>, data: Data, signature: Bytes) -> PyResult<()> {
                        py.detach(|| self.0.0.verify(&data.0, &signature)).or_raise()
                    }

                    fn __reduce__(&self, py: Python<'_>) -> Py<PyTuple> {
                        self.0.1.clone_ref(py)
                    }
                }
            }

            public_key_class! { $path,
                /// The authority's public key, with tables that make verification faster.
                PreparedKey(scheme::PreparedKey),
                |bytes| Ok(scheme::MasterPublicKey::from_bytes(bytes).or_raise()?.prepare()),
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
                        data: Data,
                        signature: Bytes,
                    ) -> PyResult<()> {
                        py.detach(|| VerifyIdentity::verify(&self.0, &identity, &data.0, &signature))
                            .or_raise()
                    }
                }
            }

            /// The signature of each message.
            #[pyfunction(signature = (key, messages, *, seed = None))]
            fn sign<'py>(
                key: Py<UserKey>,
                messages: &Any<'py>,
                seed: Option<Bytes>,
            ) -> PyResult<List<'py>> {
                let keywords = Keywords { seed, ..Default::default() };
                Batch::new([Column::messages("messages", messages)?], move |items, signatures| {
                    key.get().0.sign_each(items, &keywords.options()?, signatures).or_raise()
                })
                .bytes(messages.py())
            }

            /// For each item, whether its identity signed its message.
            #[pyfunction]
            fn verify<'py>(
                master: Py<MasterPublicKey>,
                identities: &Any<'py>,
                messages: &Any<'py>,
                signatures: &Any<'py>,
            ) -> PyResult<List<'py>> {
                verification(master, columns(identities, messages, signatures)?)
                    .verdicts(messages.py())
            }

            /// Raises an oddcurve.Error, with its `index`, for the first item that does not verify.
            #[pyfunction]
            fn verify_all<'py>(
                master: Py<MasterPublicKey>,
                identities: &Any<'py>,
                messages: &Any<'py>,
                signatures: &Any<'py>,
            ) -> PyResult<()> {
                verification(master, columns(identities, messages, signatures)?).all(messages.py())
            }

            fn columns(
                identities: &Any<'_>,
                messages: &Any<'_>,
                signatures: &Any<'_>,
            ) -> PyResult<[Column; 3]> {
                Ok([
                    Column::new("identities", identities, None)?,
                    Column::messages("messages", messages)?,
                    Column::new("signatures", signatures, Some(96))?,
                ])
            }

            fn verification(master: Py<MasterPublicKey>, columns: [Column; 3]) -> Batch<3, ()> {
                Batch::new(columns, move |items, verdicts| {
                    master.get().0.verify_each(items, verdicts);
                    Ok(())
                })
            }

            /// For each item, whether its identity signed its message.
            #[pyfunction]
            fn verify_prepared<'py>(
                master: Py<PreparedKey>,
                identities: &Any<'py>,
                messages: &Any<'py>,
                signatures: &Any<'py>,
            ) -> PyResult<List<'py>> {
                Batch::new(columns(identities, messages, signatures)?, move |items, verdicts| {
                    master.get().0.verify_each(items, verdicts);
                    Ok(())
                })
                .verdicts(messages.py())
            }

            /// For each item, whether its device signed its message. The devices may come in any order.
            #[pyfunction]
            fn verify_prepared_each<'py>(
                devices: &Any<'py>,
                messages: &Any<'py>,
                signatures: &Any<'py>,
            ) -> PyResult<List<'py>> {
                let columns = [
                    Column::messages("messages", messages)?,
                    Column::new("signatures", signatures, Some(96))?,
                ];
                let devices = Keys::<PreparedDevice>::new(devices, columns[0].count())?;
                Batch::by_position(columns, move |first, items, verdicts| {
                    let items = devices.from(first).zip(items).map(|(device, &[m, s])| (&device.0.0, m, s));
                    fill(verdicts, scheme::batch::verify_prepared_each(items));
                    Ok(())
                })
                .verdicts(messages.py())
            }

            pub fn add(parent: &Module<'_>) -> PyResult<()> {
                let module = submodule(parent, "ibs", "Identity-based signatures: vBNN-IBS.")?;
                add!(module, [MasterKey, MasterPublicKey, PreparedDevice, PreparedKey, UserKey], []);
                let batch = batch_module(&module)?;
                add!(batch, [], [sign, verify, verify_all, verify_prepared, verify_prepared_each]);
                Ok(())
            }
        }
    };
}
