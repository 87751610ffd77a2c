//! Signatures.

/// Defines a scheme's keys and batches.
///
/// The two families differ in their keyword arguments, which each kind of call lists with their
/// defaults. `signer` and `verifier` are for data in pieces.
macro_rules! signatures {
    (
        $path:tt, $family:ident,
        $(decode($($d:ident: $D:ty = $d0:tt),+),)?
        sign($($s:ident: $S:ty = $s0:tt),+),
        signer($($ps:ident: $PS:ty = $ps0:tt),+),
        verify($($v:ident: $V:ty = $v0:tt),+),
        verifier($($pv:ident: $PV:ty = $pv0:tt),+),
        $(SigningKey { $($private:tt)* }, VerifyingKey { $($public:tt)* },)?
    ) => {
        const FAMILY: Family = Family::$family;

        private_key_class! { $path,
            /// A private key for signing.
            SigningKey(scheme::SigningKey) {
                $($($private)*)?

                /// The public key.
                fn verifying_key(&self) -> VerifyingKey {
                    VerifyingKey(Ruled { key: self.0.verifying_key(), rules: Default::default() })
                }

                /// The signature of `data`. Without a seed, the same data always gives the same.
                #[pyo3(signature = (data, *, $($s = $s0),+))]
                fn sign<'py>(
                    &self,
                    py: Python<'py>,
                    data: Data,
                    $($s: $S),+
                ) -> PyResult<Bound<'py, PyBytes>> {
                    let keywords = Keywords { $($s,)+ ..FAMILY.into() };
                    let options = keywords.options()?;
                    bytes_from_secret(py, || Sign::sign(&self.0, &data.0, &options).or_raise())
                }

                /// Starts a signature of data that comes in pieces, in a mode that reads it once.
                #[pyo3(signature = (*, $($ps = $ps0),+))]
                fn signer(this: Py<Self>, $($ps: $PS),+) -> PyResult<Signer> {
                    let keywords = Keywords { $($ps,)+ ..FAMILY.into() };
                    keywords.expect_one_reading()?;
                    Signer::new(KeyAndOptions(this, keywords))
                }

                /// The signature of the rest of a binary file, of any size. In a mode that reads its
                /// data twice, the file must be seekable.
                #[pyo3(signature = (file, *, $($ps = $ps0),+))]
                fn sign_file<'py>(
                    &self,
                    file: &Any<'py>,
                    $($ps: $PS),+
                ) -> PyResult<Bound<'py, PyBytes>> {
                    let keywords = Keywords { $($ps,)+ ..FAMILY.into() };
                    sign_file(&self.0, file, keywords.options()?, keywords.reads_once())
                }
            }
        }

        struct KeyAndOptions(Py<SigningKey>, Keywords);

        impl Signatory for KeyAndOptions {
            fn start(&self) -> PyResult<Signing<'_>> {
                Ok(boxed(Sign::signer(&self.0.get().0, self.1.options()?).or_raise()?))
            }
        }

        public_key_class! { $path,
            /// A public key for verifying signatures.
            VerifyingKey(Ruled<scheme::VerifyingKey>),
            |pickled| restore(ruled::split(pickled)),
            suffix = Ruled::suffix,
            {
                $($($public)*)?

                /// Decodes a public key.
                #[classmethod]
                #[pyo3(signature = (encoding, / $(, *, $($d = $d0),+)?))]
                fn from_bytes(_: &Class<'_>, encoding: Bytes $(, $($d: $D),+)?) -> PyResult<Self> {
                    let keywords = Keywords { $($($d,)+)? ..FAMILY.into() };
                    let options = keywords.options()?;
                    let key = facade::VerifyingKey::decode(&encoding, &options).or_raise()?;
                    Ok(Self(Ruled { key, rules: options.rules }))
                }

                /// Raises an oddcurve.Error unless this key signed `data`.
                #[pyo3(signature = (data, signature, *, $($v = $v0),+))]
                fn verify(
                    &self,
                    py: Python<'_>,
                    data: Data,
                    signature: Bytes,
                    $($v: $V),+
                ) -> PyResult<()> {
                    let keywords = Keywords { $($v,)+ ..FAMILY.into() };
                    let options = keywords.options_for(&self.0)?;
                    py.detach(|| Verify::verify(&self.0.key, &data.0, &signature, &options)).or_raise()
                }

                /// Starts a verification of data that comes in pieces.
                #[pyo3(signature = (signature, *, $($pv = $pv0),+))]
                fn verifier(&self, signature: Bytes, $($pv: $PV),+) -> PyResult<Verifier> {
                    let keywords = Keywords { $($pv,)+ ..FAMILY.into() };
                    let options = keywords.options_for(&self.0)?;
                    Verifier::new(facade::VerifyingKey::verifier(&self.0.key, &signature, &options))
                }

                /// This key with tables that make verification faster.
                fn prepare(&self, py: Python<'_>) -> PreparedKey {
                    self.prepare_with(py, Table(Default::default()))
                }

                /// The same, with tables of another size.
                fn prepare_with(&self, py: Python<'_>, table: Table) -> PreparedKey {
                    PreparedKey(py.detach(|| self.0.map(|key| key.prepare_with(table.0))))
                }
            }
        }

        public_key_class! { $path,
            /// A public key with tables that make verification faster.
            PreparedKey(Ruled<scheme::PreparedKey>),
            |pickled| {
                let (rest, rules) = ruled::split(pickled);
                let (key, size) = Table::split(rest)?;
                Ok(restore((key, rules))?.map(|key| key.prepare_with(size)))
            },
            suffix = |this: &Ruled<scheme::PreparedKey>| {
                [Table(this.key.table()).suffix(), &this.suffix()].concat()
            },
            {
                /// The key that was prepared.
                fn verifying_key(&self) -> VerifyingKey {
                    VerifyingKey(self.0.map(scheme::PreparedKey::verifying_key))
                }

                /// Raises an oddcurve.Error unless this key signed `data`.
                #[pyo3(signature = (data, signature, *, $($v = $v0),+))]
                fn verify(
                    &self,
                    py: Python<'_>,
                    data: Data,
                    signature: Bytes,
                    $($v: $V),+
                ) -> PyResult<()> {
                    let keywords = Keywords { $($v,)+ ..FAMILY.into() };
                    let options = keywords.options_for(&self.0)?;
                    py.detach(|| Verify::verify(&self.0.key, &data.0, &signature, &options)).or_raise()
                }
            }
        }

        /// The key in a pickle. It is read under the laxest rules, and verifies under its own.
        fn restore((bytes, rules): (&[u8], facade::Rules)) -> PyResult<Ruled<scheme::VerifyingKey>> {
            let options = facade::Options { rules: FAMILY.laxest_rules(), ..Default::default() };
            Ok(Ruled { key: facade::VerifyingKey::decode(bytes, &options).or_raise()?, rules })
        }

        const SIGNATURE_SIZE: usize =
            <scheme::VerifyingKey as facade::VerifyingKey>::SIGNATURE_SIZE;

        /// The signature of each message.
        #[pyfunction(signature = (key, messages, *, $($s = $s0),+))]
        fn sign<'py>(key: Py<SigningKey>, messages: &Any<'py>, $($s: $S),+) -> PyResult<List<'py>> {
            let keywords = Keywords { $($s,)+ ..FAMILY.into() };
            Batch::new([Column::messages("messages", messages)?], move |items, signatures| {
                key.get().0.sign_each(items, &keywords.options()?, signatures).or_raise()
            })
            .bytes(messages.py())
        }

        /// For each item, whether its key signed its message. `keys` is one key object for all
        /// items, or has an object or an encoding for each.
        #[pyfunction(signature = (keys, messages, signatures, *, $($v = $v0),+))]
        fn verify<'py>(
            keys: &Any<'py>,
            messages: &Any<'py>,
            signatures: &Any<'py>,
            $($v: $V),+
        ) -> PyResult<List<'py>> {
            let keywords = Keywords { $($v,)+ ..FAMILY.into() };
            verification(keys, messages, signatures, keywords)?.verdicts(keys.py())
        }

        /// Raises an oddcurve.Error, with its `index`, for the first item that does not verify.
        #[pyfunction(signature = (keys, messages, signatures, *, $($v = $v0),+))]
        fn verify_all<'py>(
            keys: &Any<'py>,
            messages: &Any<'py>,
            signatures: &Any<'py>,
            $($v: $V),+
        ) -> PyResult<()> {
            let keywords = Keywords { $($v,)+ ..FAMILY.into() };
            verification(keys, messages, signatures, keywords)?.all(keys.py())
        }

        /// The encoding and the rules of a key object of this scheme.
        fn key_object(object: &Any<'_>) -> Option<Ruled<[u8; 32]>> {
            let plain = object.cast::<VerifyingKey>().map(|k| k.get().0.map(PublicKey::encoding));
            let prepared = |_| object.cast::<PreparedKey>().map(|k| k.get().0.map(PublicKey::encoding));
            plain.or_else(prepared).ok()
        }

        fn verification(
            keys: &Any<'_>,
            messages: &Any<'_>,
            signatures: &Any<'_>,
            keywords: Keywords,
        ) -> PyResult<Batch<3, ()>> {
            let messages = Column::messages("messages", messages)?;
            let (keys, kept) = ruled::keys(keys, messages.count(), key_object)?;
            let columns =
                [keys, messages, Column::new("signatures", signatures, Some(SIGNATURE_SIZE))?];
            Ok(Batch::by_position(columns, move |first, items, verdicts| {
                let kept = |index| kept.of(first + index);
                ruled::in_runs(&keywords, kept, items, verdicts, |_, items, options, verdicts| {
                    <scheme::VerifyingKey as facade::VerifyingKey>::verify_each(items, options, verdicts)
                })
            }))
        }

        /// For each item, whether its key signed its message. `key` is one prepared key for all
        /// items, or an iterable with one for each, in any order.
        #[pyfunction(signature = (key, messages, signatures, *, $($v = $v0),+))]
        fn verify_prepared<'py>(
            key: &Any<'py>,
            messages: &Any<'py>,
            signatures: &Any<'py>,
            $($v: $V),+
        ) -> PyResult<List<'py>> {
            let keywords = Keywords { $($v,)+ ..FAMILY.into() };
            let columns = [
                Column::messages("messages", messages)?,
                Column::new("signatures", signatures, Some(SIGNATURE_SIZE))?,
            ];
            let keys = Keys::<PreparedKey>::new(key, columns[0].count())?;
            Batch::by_position(columns, move |first, items, verdicts| {
                let kept = |index| keys.of(first + index).0.rules;
                ruled::in_runs(&keywords, kept, items, verdicts, |start, items, options, verdicts| {
                    let keys = keys.from(first + start).map(|key| &key.0.key);
                    facade::PreparedKey::verify_each(keys, items, options, verdicts)
                })
            })
            .verdicts(messages.py())
        }

        fn add_signatures(module: &Module<'_>, batch: &Module<'_>) -> PyResult<()> {
            add!(module, [SigningKey, VerifyingKey, PreparedKey], []);
            add!(batch, [], [sign, verify, verify_all, verify_prepared]);
            Ok(())
        }
    };
}
