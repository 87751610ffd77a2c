//! The `signature` crate's traits. They use each scheme's default mode and rules.

use rand_core::TryCryptoRng;
use signature::{
    Keypair, MultipartSigner, MultipartVerifier, RandomizedSigner, SignatureEncoding, Signer,
    Verifier,
};
use zeroize::Zeroizing;

use super::rand_core::random_bytes;
use crate::Error;
use crate::double_odd::{Group, Message, Signature, SigningKey, VerifyingKey};

/// The cause becomes the error's source, under `alloc`.
impl From<Error> for signature::Error {
    #[cfg(feature = "alloc")]
    fn from(error: Error) -> Self {
        Self::from_source(error)
    }

    #[cfg(not(feature = "alloc"))]
    fn from(_: Error) -> Self {
        Self::new()
    }
}

fn seed(rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Zeroizing<[u8; 32]>, Error> {
    random_bytes(rng).map_err(|_| Error::NoRandomness)
}

macro_rules! encoding {
    ([$($generic:tt)*] $signature:ty, $length:literal) => {
        impl<$($generic)*> From<$signature> for [u8; $length] {
            fn from(signature: $signature) -> Self {
                signature.to_bytes()
            }
        }

        impl<$($generic)*> SignatureEncoding for $signature {
            type Repr = [u8; $length];
        }
    };
}

macro_rules! verifier {
    ([$($generic:tt)*] $key:ty, $signature:ty) => {
        impl<$($generic)*> Verifier<$signature> for $key {
            fn verify(&self, data: &[u8], signature: &$signature) -> signature::Result<()> {
                Ok(self.verify(data, signature)?)
            }
        }
    };
}

/// All but signing, for a scheme with a signing key and a verifying key that can stream.
macro_rules! key_pair {
    ([$($generic:tt)*] $private:ty, $public:ty, $prepared:ty, $signature:ty) => {
        verifier!([$($generic)*] $public, $signature);
        #[cfg(feature = "alloc")]
        verifier!([$($generic)*] $prepared, $signature);

        impl<$($generic)*> Keypair for $private {
            type VerifyingKey = $public;

            fn verifying_key(&self) -> $public {
                self.verifying_key()
            }
        }

        impl<$($generic)*> MultipartVerifier<$signature> for $public {
            fn multipart_verify(
                &self,
                pieces: &[&[u8]],
                signature: &$signature,
            ) -> signature::Result<()> {
                let mut verifier = self.verifier(signature);
                pieces.iter().for_each(|piece| verifier.update(piece));
                Ok(verifier.finish()?)
            }
        }
    };
}

key_pair!([G: Group] SigningKey<G>, VerifyingKey<G>, crate::double_odd::PreparedKey<G>, Signature<G>);
encoding!([] crate::jq255e::Signature, 48);
encoding!([] crate::jq255s::Signature, 48);
#[cfg(feature = "do255")]
encoding!([] crate::do255e::Signature, 64);
#[cfg(feature = "do255")]
encoding!([] crate::do255s::Signature, 64);

impl<G: Group> Signer<Signature<G>> for SigningKey<G> {
    fn try_sign(&self, data: &[u8]) -> signature::Result<Signature<G>> {
        Ok(self.sign(data))
    }
}

impl<G: Group> MultipartSigner<Signature<G>> for SigningKey<G> {
    fn try_multipart_sign(&self, pieces: &[&[u8]]) -> signature::Result<Signature<G>> {
        let mut signer = self.signer();
        pieces.iter().for_each(|piece| signer.update(piece));
        Ok(signer.finish())
    }
}

impl<G: Group> RandomizedSigner<Signature<G>> for SigningKey<G> {
    fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        data: &[u8],
    ) -> signature::Result<Signature<G>> {
        Ok(self.sign_message(Message::new(data), &*seed(rng)?))
    }
}

#[cfg(feature = "ed25519")]
const _: () = {
    use crate::ed25519::{Signature, SigningKey, Variant, VerifyingKey};

    key_pair!([] SigningKey, VerifyingKey, crate::ed25519::PreparedKey, Signature);
    encoding!([] Signature, 64);

    impl Signer<Signature> for SigningKey {
        fn try_sign(&self, data: &[u8]) -> signature::Result<Signature> {
            Ok(self.try_sign_as(Variant::PLAIN, data)?)
        }
    }
};

// Verifying takes an identity too, which the `Verifier` trait has no place for.
#[cfg(feature = "ibs")]
const _: () = {
    use crate::ibs::{Group, Signature, UserKey};

    encoding!([G: Group] Signature<G>, 96);

    impl<G: Group, I: AsRef<[u8]>> Signer<Signature<G>> for UserKey<G, I> {
        fn try_sign(&self, data: &[u8]) -> signature::Result<Signature<G>> {
            Ok(self.try_sign_with_seed(data, &[])?)
        }
    }

    impl<G: Group, I: AsRef<[u8]>> RandomizedSigner<Signature<G>> for UserKey<G, I> {
        fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
            &self,
            rng: &mut R,
            data: &[u8],
        ) -> signature::Result<Signature<G>> {
            Ok(self.try_sign_with_seed(data, &*seed(rng)?)?)
        }
    }
};
