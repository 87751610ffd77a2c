//! The contents of a public `batch` module.

/// Defines the calls for the group `$G`, which may be among the type parameters `$generic`.
macro_rules! calls {
    ([$($generic:tt)*], $G:ty) => {
        #[cfg(feature = "rayon")]
        use alloc::vec::Vec;
        use core::borrow::Borrow;

        #[cfg(feature = "alloc")]
        use $crate::double_odd::PreparedKey;
        use $crate::double_odd::{
            Element, ExchangeKey, Group, Message, Scalar, Signature, SigningKey, VerifyingKey,
        };
        #[cfg(feature = "rayon")]
        use $crate::scheme::batch::on_all_cores;
        use $crate::scheme::batch::{by_chunks, first_failure};
        use $crate::scheme::double_odd::batch::chunks;
        use $crate::{BatchError, Error, SharedSecret};

        /// [`SigningKey::from_random_bytes`] for each item.
        pub fn signing_keys<'a, $($generic)*>(
            random_bytes: impl IntoIterator<Item = &'a [u8; 32]>,
        ) -> impl Iterator<Item = Result<SigningKey<$G>, Error>> {
            by_chunks(random_bytes.into_iter(), chunks::signing_keys)
        }

        /// [`ExchangeKey::from_random_bytes`] for each item.
        pub fn exchange_keys<'a, $($generic)*>(
            random_bytes: impl IntoIterator<Item = &'a [u8; 32]>,
        ) -> impl Iterator<Item = Result<ExchangeKey<$G>, Error>> {
            by_chunks(random_bytes.into_iter(), chunks::exchange_keys)
        }

        /// [`SigningKey::sign_message`] for each message, with an empty seed.
        pub fn sign<'a, $($generic)*>(
            key: &SigningKey<$G>,
            messages: impl IntoIterator<Item = Message<'a, <$G as Group>::Suite>>,
        ) -> impl Iterator<Item = Signature<$G>> {
            try_sign(key, messages).map(chunks::or_void)
        }

        /// [`SigningKey::try_sign_message`] for each message, with an empty seed.
        pub fn try_sign<'a, $($generic)*>(
            key: &SigningKey<$G>,
            messages: impl IntoIterator<Item = Message<'a, <$G as Group>::Suite>>,
        ) -> impl Iterator<Item = Result<Signature<$G>, Error>> {
            by_chunks(messages.into_iter(), move |messages| chunks::sign(key, messages))
        }

        /// [`VerifyingKey::verify_message`] for each item.
        pub fn verify<'a, $($generic)*>(
            items: impl IntoIterator<
                Item = (&'a VerifyingKey<$G>, Message<'a, <$G as Group>::Suite>, &'a Signature<$G>),
            >,
        ) -> impl Iterator<Item = Result<(), Error>> {
            by_chunks(items.into_iter(), chunks::verify)
        }

        /// [`verify`] for all items at once.
        ///
        /// # Errors
        ///
        /// The first item that fails, and why.
        pub fn verify_all<'a, $($generic)*>(
            items: impl IntoIterator<
                Item = (&'a VerifyingKey<$G>, Message<'a, <$G as Group>::Suite>, &'a Signature<$G>),
            >,
        ) -> Result<(), BatchError> {
            first_failure(verify(items))
        }

        /// Decodes each key, then each signature, and verifies. An item's error is the first that
        /// those steps give.
        pub fn verify_bytes<'a, $($generic)*>(
            items: impl IntoIterator<
                Item = (impl AsRef<[u8]>, Message<'a, <$G as Group>::Suite>, impl AsRef<[u8]>),
            >,
        ) -> impl Iterator<Item = Result<(), Error>> {
            by_chunks(items.into_iter(), chunks::verify_bytes::<$G>)
        }

        /// [`PreparedKey::verify_message`] for each item.
        #[cfg(feature = "alloc")]
        pub fn verify_prepared<'a, $($generic)*>(
            key: &PreparedKey<$G>,
            items: impl IntoIterator<Item = (Message<'a, <$G as Group>::Suite>, &'a Signature<$G>)>,
        ) -> impl Iterator<Item = Result<(), Error>> {
            by_chunks(items.into_iter(), move |items| chunks::verify_prepared(key, items))
        }

        /// [`ExchangeKey::exchange`] with each peer.
        pub fn exchange<$($generic)*>(
            key: &ExchangeKey<$G>,
            peers: impl IntoIterator<Item: AsRef<[u8]>>,
        ) -> impl Iterator<Item = Result<SharedSecret, Error>> {
            by_chunks(peers.into_iter(), move |peers| chunks::exchange(key, peers))
        }

        /// [`Element::from_bytes`] for each item.
        pub fn decode<$($generic)*>(
            encodings: impl IntoIterator<Item: AsRef<[u8]>>,
        ) -> impl Iterator<Item = Result<Element<$G>, Error>> {
            by_chunks(encodings.into_iter(), chunks::decode)
        }

        /// [`Element::to_bytes`] for each item.
        pub fn encode<$($generic)*>(
            elements: impl IntoIterator<Item: Borrow<Element<$G>>>,
        ) -> impl Iterator<Item = [u8; 32]> {
            by_chunks(elements.into_iter().map(|element| *element.borrow()), chunks::encode)
        }

        /// [`Element::hash`] for each message.
        pub fn hash<'a, $($generic)*>(
            messages: impl IntoIterator<Item = Message<'a, <$G as Group>::Suite>>,
        ) -> impl Iterator<Item = Element<$G>> {
            by_chunks(messages.into_iter(), chunks::hash)
        }

        /// [`Element::hash_with_domain`] for each item.
        pub fn hash_with_domain<$($generic)*>(
            domain: &[u8],
            items: impl IntoIterator<Item: AsRef<[u8]>>,
        ) -> impl Iterator<Item = Element<$G>> {
            by_chunks(items.into_iter(), move |items| chunks::hash_with_domain(domain, items))
        }

        /// Each element times the one scalar `k`.
        pub fn mul<$($generic)*>(
            k: &Scalar<$G>,
            elements: impl IntoIterator<Item: Borrow<Element<$G>>>,
        ) -> impl Iterator<Item = Element<$G>> {
            mul_each(elements.into_iter().map(move |element| (element, k)))
        }

        /// Each element times its own scalar.
        pub fn mul_each<'a, $($generic)*>(
            products: impl IntoIterator<Item = (impl Borrow<Element<$G>>, &'a Scalar<$G>)>,
        ) -> impl Iterator<Item = Element<$G>> {
            by_chunks(products.into_iter().map(|(element, k)| (*element.borrow(), k)), chunks::mul)
        }

        /// [`Element::mul_base`] for each scalar.
        pub fn mul_base<'a, $($generic)*>(
            scalars: impl IntoIterator<Item = &'a Scalar<$G>>,
        ) -> impl Iterator<Item = Element<$G>> {
            by_chunks(scalars.into_iter(), chunks::mul_base)
        }

        /// [`signing_keys`] on all cores.
        #[cfg(feature = "rayon")]
        pub fn par_signing_keys<$($generic)*>(
            random_bytes: &[[u8; 32]],
        ) -> Vec<Result<SigningKey<$G>, Error>> {
            on_all_cores(random_bytes, signing_keys)
        }

        /// [`exchange_keys`] on all cores.
        #[cfg(feature = "rayon")]
        pub fn par_exchange_keys<$($generic)*>(
            random_bytes: &[[u8; 32]],
        ) -> Vec<Result<ExchangeKey<$G>, Error>> {
            on_all_cores(random_bytes, exchange_keys)
        }

        /// [`sign`] on all cores.
        #[cfg(feature = "rayon")]
        pub fn par_sign<$($generic)*>(
            key: &SigningKey<$G>,
            messages: &[Message<'_, <$G as Group>::Suite>],
        ) -> Vec<Signature<$G>> {
            on_all_cores(messages, |messages| sign(key, messages.iter().copied()))
        }

        /// [`try_sign`] on all cores.
        #[cfg(feature = "rayon")]
        pub fn par_try_sign<$($generic)*>(
            key: &SigningKey<$G>,
            messages: &[Message<'_, <$G as Group>::Suite>],
        ) -> Vec<Result<Signature<$G>, Error>> {
            on_all_cores(messages, |messages| chunks::sign(key, messages))
        }

        /// [`verify`] on all cores.
        #[cfg(feature = "rayon")]
        #[must_use = "the verdicts are in the result"]
        pub fn par_verify<$($generic)*>(
            items: &[(&VerifyingKey<$G>, Message<'_, <$G as Group>::Suite>, &Signature<$G>)],
        ) -> Vec<Result<(), Error>> {
            on_all_cores(items, chunks::verify)
        }

        /// [`verify_all`] on all cores.
        ///
        /// # Errors
        ///
        /// The first item that fails, and why.
        #[cfg(feature = "rayon")]
        pub fn par_verify_all<$($generic)*>(
            items: &[(&VerifyingKey<$G>, Message<'_, <$G as Group>::Suite>, &Signature<$G>)],
        ) -> Result<(), BatchError> {
            first_failure(par_verify(items).into_iter())
        }

        /// [`verify_bytes`] on all cores.
        #[cfg(feature = "rayon")]
        #[must_use = "the verdicts are in the result"]
        pub fn par_verify_bytes<$($generic)*>(
            items: &[(
                impl AsRef<[u8]> + Sync,
                Message<'_, <$G as Group>::Suite>,
                impl AsRef<[u8]> + Sync,
            )],
        ) -> Vec<Result<(), Error>> {
            on_all_cores(items, chunks::verify_bytes::<$G>)
        }

        /// [`verify_prepared`] on all cores.
        #[cfg(feature = "rayon")]
        #[must_use = "the verdicts are in the result"]
        pub fn par_verify_prepared<$($generic)*>(
            key: &PreparedKey<$G>,
            items: &[(Message<'_, <$G as Group>::Suite>, &Signature<$G>)],
        ) -> Vec<Result<(), Error>> {
            on_all_cores(items, |items| chunks::verify_prepared(key, items))
        }

        /// [`exchange`] on all cores.
        #[cfg(feature = "rayon")]
        pub fn par_exchange<$($generic)*>(
            key: &ExchangeKey<$G>,
            peers: &[impl AsRef<[u8]> + Sync],
        ) -> Vec<Result<SharedSecret, Error>> {
            on_all_cores(peers, |peers| chunks::exchange(key, peers))
        }

        /// [`decode`] on all cores.
        #[cfg(feature = "rayon")]
        pub fn par_decode<$($generic)*>(
            encodings: &[impl AsRef<[u8]> + Sync],
        ) -> Vec<Result<Element<$G>, Error>> {
            on_all_cores(encodings, chunks::decode)
        }

        /// [`encode`] on all cores.
        #[cfg(feature = "rayon")]
        pub fn par_encode<$($generic)*>(elements: &[Element<$G>]) -> Vec<[u8; 32]> {
            on_all_cores(elements, chunks::encode)
        }

        /// [`hash`] on all cores.
        #[cfg(feature = "rayon")]
        pub fn par_hash<$($generic)*>(
            messages: &[Message<'_, <$G as Group>::Suite>],
        ) -> Vec<Element<$G>> {
            on_all_cores(messages, chunks::hash)
        }

        /// [`hash_with_domain`] on all cores.
        #[cfg(feature = "rayon")]
        pub fn par_hash_with_domain<$($generic)*>(
            domain: &[u8],
            items: &[impl AsRef<[u8]> + Sync],
        ) -> Vec<Element<$G>> {
            on_all_cores(items, |items| chunks::hash_with_domain(domain, items))
        }

        /// [`mul`] on all cores.
        #[cfg(feature = "rayon")]
        pub fn par_mul<$($generic)*>(k: &Scalar<$G>, elements: &[Element<$G>]) -> Vec<Element<$G>> {
            on_all_cores(elements, |elements| mul(k, elements))
        }

        /// [`mul_each`] on all cores.
        #[cfg(feature = "rayon")]
        pub fn par_mul_each<$($generic)*>(
            products: &[(Element<$G>, &Scalar<$G>)],
        ) -> Vec<Element<$G>> {
            on_all_cores(products, chunks::mul)
        }

        /// [`mul_base`] on all cores.
        #[cfg(feature = "rayon")]
        pub fn par_mul_base<$($generic)*>(scalars: &[Scalar<$G>]) -> Vec<Element<$G>> {
            on_all_cores(scalars, mul_base)
        }
    };
}
pub(crate) use calls;
