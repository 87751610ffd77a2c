//! Signatures.

/// Defines a scheme's keys and batches.
///
/// The two families differ in their keyword arguments, which each call lists with their defaults.
/// The rules `$laxest` take every key that any do, as a pickle must.
macro_rules! signatures {
    (
        $path:tt, $laxest:ident,
        $(decode($($d:ident: $D:ty = $d0:tt),+),)?
        sign($($s:ident: $S:ty = $s0:tt),+),
        $(batch_sign($($bs:ident: $BS:ty = $bs0:tt),+),)?
        verify($($v:ident: $V:ty = $v0:tt),+),
        batch_verify($($bv:ident: $BV:ty = $bv0:tt),+),
        $(SigningKey { $($methods:tt)* },)?
    ) => {
        private_key_class! { $path,
            /// A private key for signing.
            SigningKey(scheme::SigningKey) {
                $($($methods)*)?

                /// The public key.
                fn verifying_key(&self) -> VerifyingKey {
                    VerifyingKey(self.0.verifying_key())
                }

                /// The signature of `data`. Without a seed, the same data always gives the same.
                #[pyo3(signature = (data, *, $($s = $s0),+))]
                fn sign<'py>(
                    &self,
                    py: Python<'py>,
                    data: Data,
                    $($s: $S),+
                ) -> PyResult<Bound<'py, PyBytes>> {
                    let keywords = Keywords { $($s,)+ ..Default::default() };
                    let options = keywords.options()?;
                    let signature = py.detach(|| Sign::sign(&self.0, &data.0, &options));
                    Ok(PyBytes::new(py, &signature.or_raise()?))
                }
            }
        }

        public_key_class! { $path,
            /// A public key for verifying signatures.
            VerifyingKey(scheme::VerifyingKey),
            restore,
            {
                /// Decodes a public key.
                #[classmethod]
                #[pyo3(signature = (encoding, / $(, *, $($d = $d0),+)?))]
                fn from_bytes(_: &Class<'_>, encoding: Bytes $(, $($d: $D),+)?) -> PyResult<Self> {
                    let keywords = Keywords { $($($d,)+)? ..Default::default() };
                    facade::VerifyingKey::decode(&encoding, &keywords.options()?).map(Self).or_raise()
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
                    let keywords = Keywords { $($v,)+ ..Default::default() };
                    let options = keywords.options()?;
                    py.detach(|| Verify::verify(&self.0, &data.0, &signature, &options)).or_raise()
                }

                /// This key with tables that make verification faster.
                fn prepare(&self, py: Python<'_>) -> PreparedKey {
                    PreparedKey(py.detach(|| self.0.prepare()))
                }

                /// The same, with tables of another size.
                fn prepare_with(&self, py: Python<'_>, table: Table) -> PreparedKey {
                    PreparedKey(py.detach(|| self.0.prepare_with(table.0)))
                }
            }
        }

        public_key_class! { $path,
            /// A public key with tables that make verification faster.
            PreparedKey(scheme::PreparedKey),
            |pickled| Table::split(pickled).and_then(|(key, size)| Ok(restore(key)?.prepare_with(size))),
            suffix = |key: &scheme::PreparedKey| Table(key.table()).suffix(),
            {
                /// The key that was prepared.
                fn verifying_key(&self) -> VerifyingKey {
                    VerifyingKey(self.0.verifying_key())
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
                    let keywords = Keywords { $($v,)+ ..Default::default() };
                    let options = keywords.options()?;
                    py.detach(|| Verify::verify(&self.0, &data.0, &signature, &options)).or_raise()
                }
            }
        }

        fn restore(bytes: &[u8]) -> PyResult<scheme::VerifyingKey> {
            let options = facade::Options { rules: facade::Rules::$laxest, ..Default::default() };
            facade::VerifyingKey::decode(bytes, &options).or_raise()
        }

        const SIGNATURE_SIZE: usize =
            <scheme::VerifyingKey as facade::VerifyingKey>::SIGNATURE_SIZE;

        /// The signature of each message.
        #[pyfunction(signature = (key, messages $(, *, $($bs = $bs0),+)?))]
        fn sign<'py>(
            key: Py<SigningKey>,
            messages: &Any<'py>
            $(, $($bs: $BS),+)?
        ) -> PyResult<List<'py>> {
            let keywords = Keywords { $($($bs,)+)? ..Default::default() };
            Batch::new([Column::messages("messages", messages)?], move |items, signatures| {
                key.get().0.sign_each(items, &keywords.options()?, signatures).or_raise()
            })
            .bytes(messages.py())
        }

        /// For each item, whether its key signed its message.
        #[pyfunction(signature = (keys, messages, signatures, *, $($bv = $bv0),+))]
        fn verify<'py>(
            keys: &Any<'py>,
            messages: &Any<'py>,
            signatures: &Any<'py>,
            $($bv: $BV),+
        ) -> PyResult<List<'py>> {
            let keywords = Keywords { $($bv,)+ ..Default::default() };
            verification(keys, messages, signatures, keywords)?.verdicts(keys.py())
        }

        /// Raises an oddcurve.Error, with its `index`, for the first item that does not verify.
        #[pyfunction(signature = (keys, messages, signatures, *, $($bv = $bv0),+))]
        fn verify_all<'py>(
            keys: &Any<'py>,
            messages: &Any<'py>,
            signatures: &Any<'py>,
            $($bv: $BV),+
        ) -> PyResult<()> {
            let keywords = Keywords { $($bv,)+ ..Default::default() };
            verification(keys, messages, signatures, keywords)?.all(keys.py())
        }

        fn verification(
            keys: &Any<'_>,
            messages: &Any<'_>,
            signatures: &Any<'_>,
            keywords: Keywords,
        ) -> PyResult<Batch<3, ()>> {
            let columns = [
                Column::new("keys", keys, Some(32))?,
                Column::messages("messages", messages)?,
                Column::new("signatures", signatures, Some(SIGNATURE_SIZE))?,
            ];
            Ok(Batch::new(columns, move |items, verdicts| {
                let verify_each = <scheme::VerifyingKey as facade::VerifyingKey>::verify_each;
                verify_each(items, &keywords.options()?, verdicts).or_raise()
            }))
        }

        /// For each item, whether its key signed its message. `key` is one prepared key for all
        /// items, or an iterable with one for each, in any order.
        #[pyfunction(signature = (key, messages, signatures, *, $($bv = $bv0),+))]
        fn verify_prepared<'py>(
            key: &Any<'py>,
            messages: &Any<'py>,
            signatures: &Any<'py>,
            $($bv: $BV),+
        ) -> PyResult<List<'py>> {
            let keywords = Keywords { $($bv,)+ ..Default::default() };
            let columns = [
                Column::messages("messages", messages)?,
                Column::new("signatures", signatures, Some(SIGNATURE_SIZE))?,
            ];
            let keys = Keys::<PreparedKey>::new(key, columns[0].count())?;
            Batch::by_position(columns, move |first, items, verdicts| {
                let keys = keys.from(first).map(|key| &key.0);
                facade::PreparedKey::verify_each(keys, items, &keywords.options()?, verdicts).or_raise()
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
