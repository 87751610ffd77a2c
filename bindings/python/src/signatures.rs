//! Signatures.

/// Defines a scheme's keys and batches.
///
/// The two families differ in their keyword arguments, which each call lists with their defaults.
/// They fill in the family's `Options`, and `$calls` applies those to the library's calls.
macro_rules! signatures {
    (
        $path:tt, $options:ident, $calls:ty, $length:literal,
        $(decode($($d:ident: $D:ty = $d0:tt),+),)?
        sign($($s:ident: $S:ty = $s0:tt),+),
        $(batch_sign($($bs:ident: $BS:ty = $bs0:tt),+),)?
        verify($($v:ident: $V:ty = $v0:tt),+),
        batch_verify($($bv:ident: $BV:ty = $bv0:tt),+),
    ) => {
        private_key_class! { $path,
            /// A private key for signing.
            SigningKey(scheme::SigningKey) {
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
                    let options = $options { $($s,)+ ..Default::default() };
                    let calls = <$calls>::new(&options)?;
                    Ok(PyBytes::new(py, &py.detach(|| calls.sign(&self.0, &data.0)).or_raise()?.to_bytes()))
                }
            }
        }

        public_key_class! { $path,
            /// A public key for verifying signatures.
            VerifyingKey(scheme::VerifyingKey),
            |key| key.to_bytes(),
            <$calls>::restore,
            {
                /// Decodes a public key.
                #[classmethod]
                #[pyo3(signature = (encoding, / $(, *, $($d = $d0),+)?))]
                fn from_bytes(_: &Class<'_>, encoding: Bytes $(, $($d: $D),+)?) -> PyResult<Self> {
                    let options = $options { $($($d,)+)? ..Default::default() };
                    <$calls>::new(&options)?.decode(&encoding).map(Self).or_raise()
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
                    let options = $options { $($v,)+ ..Default::default() };
                    let calls = <$calls>::new(&options)?;
                    py.detach(|| calls.verify(&self.0, &data.0, &signature)).or_raise()
                }

                /// This key with tables that make verification faster.
                fn prepare(&self, py: Python<'_>) -> PreparedKey {
                    PreparedKey(py.detach(|| self.0.prepare()))
                }
            }
        }

        public_key_class! { $path,
            /// A public key with tables that make verification faster.
            PreparedKey(scheme::PreparedKey),
            |key| key.verifying_key().to_bytes(),
            |bytes| Ok(<$calls>::restore(bytes)?.prepare()),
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
                    let options = $options { $($v,)+ ..Default::default() };
                    let calls = <$calls>::new(&options)?;
                    py.detach(|| calls.verify_prepared(&self.0, &data.0, &signature)).or_raise()
                }
            }
        }

        /// The signature of each message.
        #[pyfunction(signature = (key, messages $(, *, $($bs = $bs0),+)?))]
        fn sign<'py>(
            key: Py<SigningKey>,
            messages: &Any<'py>
            $(, $($bs: $BS),+)?
        ) -> PyResult<List<'py>> {
            let options = $options { $($($bs,)+)? ..Default::default() };
            let columns = [Column::messages("messages", messages)?];
            batch_with(options, columns, move |calls, items| calls.sign_each(&key.get().0, items))?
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
            let options = $options { $($bv,)+ ..Default::default() };
            verification(keys, messages, signatures, options)?.verdicts(keys.py())
        }

        /// Raises an oddcurve.Error, with its `index`, for the first item that does not verify.
        #[pyfunction(signature = (keys, messages, signatures, *, $($bv = $bv0),+))]
        fn verify_all<'py>(
            keys: &Any<'py>,
            messages: &Any<'py>,
            signatures: &Any<'py>,
            $($bv: $BV),+
        ) -> PyResult<()> {
            let options = $options { $($bv,)+ ..Default::default() };
            verification(keys, messages, signatures, options)?.all(keys.py())
        }

        fn verification(
            keys: &Any<'_>,
            messages: &Any<'_>,
            signatures: &Any<'_>,
            options: $options,
        ) -> PyResult<Batch<3, ()>> {
            let columns = [
                Column::new("keys", keys, Some(32))?,
                Column::messages("messages", messages)?,
                Column::new("signatures", signatures, Some($length))?,
            ];
            batch_with(options, columns, |calls, items| calls.verify_each(items))
        }

        fn batch_with<const N: usize, T: Send + 'static>(
            options: $options,
            columns: [Column; N],
            work: impl Fn($calls, &[[&[u8]; N]]) -> Vec<Result<T, Error>> + Send + Sync + 'static,
        ) -> PyResult<Batch<N, T>> {
            <$calls>::new(&options)?;
            Ok(Batch::new(columns, move |items| {
                work(<$calls>::new(&options).expect("the options were checked"), items)
            }))
        }

        /// For each item, whether the one key signed its message.
        #[pyfunction(signature = (key, messages, signatures, *, $($bv = $bv0),+))]
        fn verify_prepared<'py>(
            key: Py<PreparedKey>,
            messages: &Any<'py>,
            signatures: &Any<'py>,
            $($bv: $BV),+
        ) -> PyResult<List<'py>> {
            let options = $options { $($bv,)+ ..Default::default() };
            let columns = [
                Column::messages("messages", messages)?,
                Column::new("signatures", signatures, Some($length))?,
            ];
            batch_with(options, columns, move |calls, items| {
                calls.verify_each_prepared(&key.get().0, items)
            })?
            .verdicts(messages.py())
        }

        fn add_signatures(module: &Module<'_>, batch: &Module<'_>) -> PyResult<()> {
            add!(module, [SigningKey, VerifyingKey, PreparedKey], []);
            add!(batch, [], [sign, verify, verify_all, verify_prepared]);
            Ok(())
        }
    };
}
