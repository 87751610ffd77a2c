//! The contents of a public `batch` module.

/// Defines the calls for the group `$G`, which may be among the type parameters `$generic`.
macro_rules! calls {
    ($generic:tt, $G:ty) => {
        #[cfg(feature = "alloc")]
        use $crate::double_odd::PreparedKey;
        use $crate::SharedSecret;
        use $crate::double_odd::{ExchangeKey, Group, Message, Signature, SigningKey, VerifyingKey};
        use $crate::protocol::double_odd::chunks;

        $crate::group::batch::group_calls!($generic, $G);

        $crate::batch::batch_calls! { $generic
            /// [`SigningKey::from_random_bytes`] for each item.
            fn signing_keys, par_signing_keys<'a>(; random_bytes: &'a [u8; 32] | [u8; 32])
                -> Result<SigningKey<$G>, Error>, BATCH(family::<$G>()) { chunks::signing_keys(random_bytes) }

            /// [`ExchangeKey::from_random_bytes`] for each item.
            fn exchange_keys, par_exchange_keys<'a>(; random_bytes: &'a [u8; 32] | [u8; 32])
                -> Result<ExchangeKey<$G>, Error>, BATCH(family::<$G>()) { chunks::exchange_keys(random_bytes) }

            /// [`SigningKey::sign_message`] for each message, with an empty seed.
            fn sign, par_sign<'a>(key: &SigningKey<$G>; messages: Message<'a, <$G as Group>::Suite>)
                -> Signature<$G>, BATCH_SIGNING(family::<$G>()) { chunks::sign(key, messages, Signature::or_void) }

            /// [`SigningKey::try_sign_message`] for each message, with an empty seed.
            fn try_sign, par_try_sign<'a>(key: &SigningKey<$G>; messages: Message<'a, <$G as Group>::Suite>)
                -> Result<Signature<$G>, Error>, BATCH_SIGNING(family::<$G>()) { chunks::sign(key, messages, |signed| signed) }

            /// [`VerifyingKey::verify_message`] for each item.
            fn verify, par_verify<'a>(;
                items: (&'a VerifyingKey<$G>, Message<'a, <$G as Group>::Suite>, &'a Signature<$G>)
            ) -> Result<(), Error>, PUBLIC { chunks::verify(items) }
            and verify_all, par_verify_all

            /// Decodes each key, then each signature, and verifies. An item's error is the first
            /// that those steps give.
            fn verify_bytes, par_verify_bytes<'a>(;
                items: (impl AsRef<[u8]>, Message<'a, <$G as Group>::Suite>, impl AsRef<[u8]>)
                    | (impl AsRef<[u8]> + Sync, Message<'a, <$G as Group>::Suite>, impl AsRef<[u8]> + Sync)
            ) -> Result<(), Error>, PUBLIC { chunks::verify_bytes::<$G>(items) }

            /// [`PreparedKey::verify_message`] for each item.
            #[cfg(feature = "alloc")]
            fn verify_prepared, par_verify_prepared<'a>(
                key: &PreparedKey<$G>; items: (Message<'a, <$G as Group>::Suite>, &'a Signature<$G>)
            ) -> Result<(), Error>, PUBLIC { chunks::verify_prepared(key, items) }

            /// [`ExchangeKey::exchange`] with each peer.
            fn exchange, par_exchange(key: &ExchangeKey<$G>; peers: impl AsRef<[u8]> | impl AsRef<[u8]> + Sync)
                -> Result<SharedSecret, Error>, BATCH_PRODUCTS(family::<$G>()) { chunks::exchange(key, peers) }

            /// [`Element::hash`] for each message.
            fn hash, par_hash<'a>(; messages: Message<'a, <$G as Group>::Suite>)
                -> Element<$G>, BATCH_HASHING(family::<$G>()) { chunks::hash(messages) }

            /// [`Element::hash_with_domain`] for each item.
            fn hash_with_domain, par_hash_with_domain(domain: &[u8]; items: impl AsRef<[u8]> | impl AsRef<[u8]> + Sync)
                -> Element<$G>, BATCH_HASHING(family::<$G>()) { chunks::hash_with_domain(domain, items) }
        }
    };
}
pub(crate) use calls;
