//! The library's schemes, behind traits that give them all one shape.

mod double_odd;
mod ed25519;
mod exchange;
mod ibs;
mod stream;

#[cfg(not(target_os = "none"))]
use crate::api::batch::{oddcurve_bytes, oddcurve_signed_item};
use crate::api::options::Options;
use crate::api::status::*;
use crate::api::types::*;
use crate::boundary::{Bytes, Failure, Result};
use crate::opaque::{Holds, Loan, put};

pub use ibs::{Issued, oddcurve_ibs_signing_calls, oddcurve_ibs_verifying_calls};
pub use stream::{SignStream, VerifyStream};

const UNSUPPORTED: Failure = Failure(ODDCURVE_ERROR_UNSUPPORTED);

/// Where a private key comes from.
pub enum Source<'a> {
    System,
    Random(&'a [u8]),
    Encoding(&'a [u8]),
}

pub trait PrivateKey: Sized {
    fn new(source: Source<'_>) -> Result<Self>;
}

/// Implements [`PrivateKey`] by the constructors that each of the library's private keys has.
macro_rules! private_key {
    ([$($generic:tt)*] $key:ty) => {
        impl<$($generic)*> $crate::adapter::PrivateKey for $key {
            fn new(source: $crate::adapter::Source<'_>) -> $crate::boundary::Result<Self> {
                use oddcurve::Error;
                use $crate::adapter::Source;

                let key = match source {
                    #[cfg(not(target_os = "none"))]
                    Source::System => Self::generate(),
                    #[cfg(target_os = "none")]
                    Source::System => Err(Error::NoRandomness),
                    Source::Random(bytes) => match bytes.try_into() {
                        Ok(bytes) => Self::from_random_bytes(bytes),
                        Err(_) => Err(Error::Length { expected: 32, actual: bytes.len() }),
                    },
                    Source::Encoding(bytes) => Self::from_bytes(bytes),
                };
                Ok(key?)
            }
        }
    };
}
use private_key;

fn create<O: Holds<K>, K: PrivateKey>(object: &mut O, source: Source<'_>) -> Result {
    put(object, K::new(source)?)
}

pub trait Sign: Sync {
    fn private_bytes(&self) -> Bytes;
    fn public_bytes(&self) -> [u8; 32];
    fn signature_size(&self) -> usize;
    fn sign(&self, data: &[u8], options: &Options) -> Result<Bytes>;

    /// `loan` is of the object that holds `self`.
    fn start(
        &'static self,
        signer: &mut oddcurve_signer,
        loan: Loan<oddcurve_signing_key>,
        options: &Options,
    ) -> Result;

    #[cfg(not(target_os = "none"))]
    fn sign_batch(&self, output: &mut [u8], items: &[oddcurve_bytes], options: &Options) -> Result;
}

pub trait Verify {
    fn to_bytes(&self) -> [u8; 32];
    fn verify(&self, data: &[u8], signature: &[u8], options: &Options) -> Result;
    fn start(
        &self,
        verifier: &mut oddcurve_verifier,
        signature: &[u8],
        options: &Options,
    ) -> Result;
}

/// What verification does before there is a key.
pub trait PublicKey: Verify + Sized + 'static {
    fn decode(bytes: &[u8], options: &Options) -> Result<Self>;

    #[cfg(not(target_os = "none"))]
    fn verify_batch(
        verdicts: &mut [oddcurve_status],
        items: &[oddcurve_signed_item],
        options: &Options,
    ) -> Result;
}

pub trait Exchange: Sync {
    fn private_bytes(&self) -> Bytes;
    /// The public key, in the form that has `len` bytes, or else in its usual form.
    fn public_bytes(&self, len: usize) -> Bytes;
    fn secret_size(&self) -> usize;
    fn exchange(&self, peer: &[u8]) -> Result<Bytes>;

    #[cfg(not(target_os = "none"))]
    fn exchange_batch(
        &self,
        output: &mut [u8],
        verdicts: &mut [oddcurve_status],
        peers: &[oddcurve_bytes],
    );
}

pub trait Extract {
    fn private_bytes(&self) -> Bytes;
    fn public_bytes(&self) -> [u8; 32];
    fn extract(&self, identity: &[u8], options: &Options) -> Result<Bytes>;
}

pub trait VerifyIdentity: Sync {
    fn to_bytes(&self) -> [u8; 32];
    fn verify(&self, identity: &[u8], data: &[u8], signature: &[u8]) -> Result;
    fn start(&self, verifier: &mut oddcurve_verifier, identity: &[u8], signature: &[u8]) -> Result;

    #[cfg(not(target_os = "none"))]
    fn verify_batch(&self, verdicts: &mut [oddcurve_status], items: &[oddcurve_signed_item]);
}

pub struct oddcurve_signing_calls {
    pub create: fn(&mut oddcurve_signing_key, Source<'_>) -> Result,
}

impl oddcurve_signing_calls {
    pub const fn of<K: PrivateKey + Sign + 'static>() -> Self {
        Self { create: create::<_, K> }
    }
}

pub struct oddcurve_verifying_calls {
    pub decode: fn(&mut oddcurve_verifying_key, &[u8], &Options) -> Result,
    #[cfg(not(target_os = "none"))]
    pub verify_batch: fn(&mut [oddcurve_status], &[oddcurve_signed_item], &Options) -> Result,
}

impl oddcurve_verifying_calls {
    pub const fn of<K: PublicKey>() -> Self {
        Self {
            decode: |object, bytes, options| put(object, K::decode(bytes, options)?),
            #[cfg(not(target_os = "none"))]
            verify_batch: K::verify_batch,
        }
    }
}

pub struct oddcurve_exchange_calls {
    pub create: fn(&mut oddcurve_exchange_key, Source<'_>) -> Result,
}

impl oddcurve_exchange_calls {
    pub const fn of<K: PrivateKey + Exchange + 'static>() -> Self {
        Self { create: create::<_, K> }
    }
}

/// Writes items of one size side by side.
#[cfg(not(target_os = "none"))]
fn write_each<T: AsRef<[u8]>>(
    mut output: &mut [u8],
    items: impl Iterator<Item = Result<T>>,
) -> Result {
    for item in items {
        let item = item?;
        let place;
        (place, output) = output.split_at_mut(item.as_ref().len());
        place.copy_from_slice(item.as_ref());
    }
    crate::boundary::require(output.is_empty(), ODDCURVE_ERROR_INTERNAL)
}

#[cfg(not(target_os = "none"))]
fn write_verdicts<E: Into<Failure>>(
    verdicts: &mut [oddcurve_status],
    results: impl Iterator<Item = core::result::Result<(), E>>,
) {
    for (verdict, result) in verdicts.iter_mut().zip(results) {
        *verdict = crate::boundary::status_of(result);
    }
}
