//! The kinds of key, and their calls.

use crate::batch::Items;
use crate::{Bytes, Error, Hash, Options, Result, Rules};

/// Where a private key comes from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// The operating system's random generator.
    System,
    /// 32 secret, uniformly random bytes.
    Random(&'a [u8]),
    /// The key's encoding.
    Encoding(&'a [u8]),
}

/// A private key of any kind.
pub trait PrivateKey: Send + Sync {
    /// Its encoding.
    fn private_bytes(&self) -> Bytes;
    /// The encoding of its public key. That of a user key is the master public key.
    fn public_bytes(&self) -> Bytes;
}

/// A private key that needs no other: any but a user key.
pub trait Create: PrivateKey + Sized + 'static {
    /// The length of its encoding.
    const SIZE: usize;

    /// Makes or decodes it, and derives its public key.
    fn create(source: Source<'_>) -> Result<Self>;
}

/// A valid public key of any kind, prepared or not.
pub trait PublicKey: Send + Sync {
    /// Its encoding.
    fn encoding(&self) -> [u8; 32];
}

/// A signer or a verifier of data that comes in pieces.
pub trait Stream<T> {
    /// Takes the next piece.
    fn update(&mut self, piece: &[u8]);
    /// The signature of, or the verdict on, all the pieces in a row.
    fn finish(self) -> Result<T>;
}

/// Gives all of a message to its argument, in pieces, each time it is called.
pub type Reader<'r, E> = &'r mut dyn FnMut(&mut dyn FnMut(&[u8])) -> core::result::Result<(), E>;

/// A signing key or a user key.
pub trait Sign: PrivateKey {
    /// In bytes.
    fn signature_size(&self) -> usize;

    /// The signature of `data`.
    fn sign(&self, data: &[u8], options: &Options<'_>) -> Result<Bytes>;

    /// Starts a signature in a mode that reads the message once: the default of jq255 and do255, or
    /// Ed25519ph.
    fn signer<'a>(&'a self, options: Options<'a>) -> Result<impl Stream<Bytes>>
    where
        Self: Sized;

    /// Signs a message of any size in a mode that reads it twice: raw, or Ed25519ctx.
    fn sign_in_passes<E: From<Error> + From<oddcurve::Error>>(
        &self,
        read: Reader<'_, E>,
        options: &Options<'_>,
    ) -> core::result::Result<Bytes, E>
    where
        Self: Sized;

    /// A [batch](crate::batch) of data.
    fn sign_each(
        &self,
        items: Items<'_, 1>,
        options: &Options<'_>,
        signatures: &mut [Result<Bytes>],
    ) -> Result
    where
        Self: Sized;
}

/// The private key of a signature scheme.
pub trait SigningKey: Sign + Create {
    /// The type of its public key.
    type Public: VerifyingKey;

    /// Its public key.
    fn public(&self) -> Self::Public;
}

/// A public key for signatures, prepared or not.
pub trait Verify: PublicKey {
    /// Fails unless this key signed `data`.
    fn verify(&self, data: &[u8], signature: &[u8], options: &Options<'_>) -> Result;

    /// The rules that decoded it, for a caller who names none.
    fn decoded_by(&self) -> Rules {
        Rules::Strict
    }
}

/// The public key of a signature scheme.
pub trait VerifyingKey: Verify + Copy + 'static {
    /// In bytes.
    const SIGNATURE_SIZE: usize;

    /// The type of its verifier.
    type Verifier: Stream<()>;

    /// The type of the key with tables.
    #[cfg(feature = "alloc")]
    type Prepared: PreparedKey;

    /// The function whose digest the default mode signs, unless that mode is raw.
    fn default_hash() -> Option<Hash>;

    /// Fails unless the scheme has these options.
    fn check_options(options: &Options<'_>) -> Result;

    /// Fails unless each field of the signature is in its range.
    fn check_signature(signature: &[u8]) -> Result;

    /// The options must be the scheme's. Their rules say which Ed25519 keys are valid.
    fn decode(bytes: &[u8], options: &Options<'_>) -> Result<Self>;

    /// Starts a verification in any mode but those of digests.
    fn verifier(&self, signature: &[u8], options: &Options<'_>) -> Result<Self::Verifier>;

    /// A [batch](crate::batch) of keys, data and signatures.
    fn verify_each(items: Items<'_, 3>, options: &Options<'_>, verdicts: &mut [Result]) -> Result;

    /// The key with tables that make verification faster.
    #[cfg(feature = "alloc")]
    fn prepare_with(&self, table: oddcurve::Table) -> Self::Prepared;

    /// The same, with tables of the usual size.
    #[cfg(feature = "alloc")]
    fn prepare(&self) -> Self::Prepared {
        self.prepare_with(oddcurve::Table::default())
    }
}

/// A public key for signatures with tables, or a prepared device of an identity-based scheme.
pub trait PreparedKey: Verify + Clone + 'static {
    /// A [batch](crate::batch) of data and signatures, with a key for each.
    fn verify_each<'k>(
        keys: impl Iterator<Item = &'k Self>,
        items: Items<'_, 2>,
        options: &Options<'_>,
        verdicts: &mut [Result],
    ) -> Result;
}

/// A private key for key exchange.
pub trait Exchange: PrivateKey {
    /// In bytes. The private key has as many.
    fn secret_size(&self) -> usize;

    /// The public key in the shortest form that the scheme has.
    fn compressed_public_bytes(&self) -> Bytes;

    /// The secret shared with the owner of the public key `peer`.
    fn exchange(&self, peer: &[u8]) -> Result<Bytes>;

    /// A [batch](crate::batch) of peers.
    fn exchange_each(&self, items: Items<'_, 1>, secrets: &mut [Result<Bytes>])
    where
        Self: Sized;
}

/// A master key.
pub trait Extract: PrivateKey {
    /// The encoding of the identity's user key.
    fn extract(&self, identity: &[u8], options: &Options<'_>) -> Result<Bytes>;
}

/// A master public key, prepared or not.
pub trait VerifyIdentity: PublicKey {
    /// Fails unless `identity` signed `data`.
    fn verify(&self, identity: &[u8], data: &[u8], signature: &[u8]) -> Result;

    /// Starts a verification.
    fn verifier(&self, identity: &[u8], signature: &[u8]) -> Result<impl Stream<()> + use<Self>>
    where
        Self: Sized;

    /// A [batch](crate::batch) of identities, data and signatures.
    fn verify_each(&self, items: Items<'_, 3>, verdicts: &mut [Result])
    where
        Self: Sized;
}
