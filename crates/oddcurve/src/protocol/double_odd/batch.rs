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
                -> Result<SigningKey<$G>, Error>, BATCH
            { chunks::signing_keys(random_bytes) }
            else |bytes| { SigningKey::from_random_bytes(bytes) }

            /// [`ExchangeKey::from_random_bytes`] for each item.
            fn exchange_keys, par_exchange_keys<'a>(; random_bytes: &'a [u8; 32] | [u8; 32])
                -> Result<ExchangeKey<$G>, Error>, BATCH
            { chunks::exchange_keys(random_bytes) }
            else |bytes| { ExchangeKey::from_random_bytes(bytes) }

            /// [`SigningKey::sign_message`] for each message, with an empty seed.
            fn sign, par_sign<'a>(key: &SigningKey<$G>; messages: Message<'a, <$G as Group>::Suite>)
                -> Signature<$G>, BATCH_SIGNING
            { chunks::sign(key, messages, Signature::or_void) }
            else |&message| { key.sign_message(message, &[]) }

            /// [`SigningKey::try_sign_message`] for each message, with an empty seed.
            fn try_sign, par_try_sign<'a>(key: &SigningKey<$G>; messages: Message<'a, <$G as Group>::Suite>)
                -> Result<Signature<$G>, Error>, BATCH_SIGNING
            { chunks::sign(key, messages, |signed| signed) }
            else |&message| { key.try_sign_message(message, &[]) }

            /// [`VerifyingKey::verify_message`] for each item.
            fn verify, par_verify<'a>(;
                items: (&'a VerifyingKey<$G>, Message<'a, <$G as Group>::Suite>, &'a Signature<$G>)
            ) -> Result<(), Error>, PUBLIC
            { chunks::verify(items) }
            else |&(key, message, signature)| { key.verify_message(message, signature) }
            and verify_all, par_verify_all

            /// Decodes each key, then each signature, and verifies. An item's error is the first
            /// that those steps give.
            fn verify_bytes, par_verify_bytes<'a>(;
                items: (impl AsRef<[u8]>, Message<'a, <$G as Group>::Suite>, impl AsRef<[u8]>)
                    | (impl AsRef<[u8]> + Sync, Message<'a, <$G as Group>::Suite>, impl AsRef<[u8]> + Sync)
            ) -> Result<(), Error>, PUBLIC
            { chunks::verify_bytes::<$G>(items) }
            else |(key, message, signature)| { VerifyingKey::<$G>::from_bytes(key.as_ref())?.verify_message(*message, &Signature::from_bytes(signature.as_ref())?) }

            /// [`PreparedKey::verify_message`] for each item.
            #[cfg(feature = "alloc")]
            fn verify_prepared, par_verify_prepared<'a>(
                key: &PreparedKey<$G>; items: (Message<'a, <$G as Group>::Suite>, &'a Signature<$G>)
            ) -> Result<(), Error>, LONG
            { chunks::verify_prepared(items, |&(message, signature)| (key, message, signature)) }
            else |&(message, signature)| { key.verify_message(message, signature) }

            /// [`verify_prepared`] with a key for each item. The keys may come in any order.
            #[cfg(feature = "alloc")]
            fn verify_prepared_each, par_verify_prepared_each<'a>(;
                items: (&'a PreparedKey<$G>, Message<'a, <$G as Group>::Suite>, &'a Signature<$G>)
            ) -> Result<(), Error>, LONG
            { chunks::verify_prepared(items, |&item| item) }
            else |&(key, message, signature)| { key.verify_message(message, signature) }

            /// [`ExchangeKey::exchange`] with each peer.
            fn exchange, par_exchange(key: &ExchangeKey<$G>; peers: impl AsRef<[u8]> | impl AsRef<[u8]> + Sync)
                -> Result<SharedSecret, Error>, BATCH_PRODUCTS
            { chunks::exchange(key, peers) }
            else |peer| { key.exchange(peer.as_ref()) }

            /// [`Element::hash`] for each message.
            fn hash, par_hash<'a>(; messages: Message<'a, <$G as Group>::Suite>)
                -> Element<$G>, BATCH_HASHING
            { chunks::hash(messages) }
            else |&message| { Element::hash(message) }

            /// [`Element::hash_with_domain`] for each item.
            fn hash_with_domain, par_hash_with_domain(domain: &[u8]; items: impl AsRef<[u8]> | impl AsRef<[u8]> + Sync)
                -> Element<$G>, BATCH_HASHING
            { chunks::hash_with_domain(domain, items) }
            else |data| { Element::hash_with_domain(domain, data.as_ref()) }
        }
    };
}
pub(crate) use calls;
