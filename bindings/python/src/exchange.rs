//! Key exchange.

/// `$width` is the length of a public key, if there is only one.
macro_rules! exchange {
    ($path:tt, $width:expr, { $($methods:tt)* }) => {
        private_key_class! { $path,
            /// A private key for key exchange.
            ExchangeKey(scheme::ExchangeKey) {
                /// The bytes to send to the peer.
                fn public_key<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
                    PyBytes::new(py, &self.0.public_key())
                }

                /// The secret shared with the owner of the public key `peer`.
                ///
                /// In X25519 and P-224 it is a coordinate, and not yet a key. A Sealer's export()
                /// gives keys from X25519.
                fn exchange<'py>(
                    &self,
                    py: Python<'py>,
                    peer: Bytes,
                ) -> PyResult<Bound<'py, PyBytes>> {
                    bytes_from_secret(py, || Exchange::exchange(&self.0, &peer).or_raise())
                }

                $($methods)*
            }
        }

        /// The secret shared with each peer, or None where the peer's key is invalid.
        #[pyfunction]
        fn exchange<'py>(key: Py<ExchangeKey>, peers: &Any<'py>) -> PyResult<List<'py>> {
            Batch::new([Column::new("peers", peers, $width)?], move |items, secrets| {
                key.get().0.exchange_each(items, secrets);
                Ok(())
            })
            .bytes_or_none(peers.py())
        }

        fn add_exchange(module: &Module<'_>, batch: &Module<'_>) -> PyResult<()> {
            add!(module, [ExchangeKey], []);
            add!(batch, [], [exchange]);
            Ok(())
        }
    };
}
