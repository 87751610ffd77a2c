//! What C's objects hold, and the calls behind a scheme's symbol that fill them.
//!
//! The traits here add streams and batches to the facade's trait objects.

use oddcurve::ibs::{Group, MasterKey, MasterPublicKey, UserKey};
use oddcurve_facade::{
    Create, Exchange, Options, Result, Sign, Source, Verify, VerifyIdentity, VerifyingKey,
};
#[cfg(not(target_os = "none"))]
use {
    crate::prepared::Prepared,
    oddcurve::Table,
    oddcurve_facade::{Bytes, Reader, batch::Items},
};

use crate::api::types::*;
use crate::opaque::{Holds, Loan, put};
use crate::stream::{Lent, Packed};

#[cfg(not(target_os = "none"))]
type VerifyBatch = fn(Items<'_, 3>, &Options<'_>, &mut [Result]) -> Result;

/// Why signing failed while it read: the library's error, or the status of the caller's reader.
#[cfg(not(target_os = "none"))]
pub struct Failure(pub crate::api::status::oddcurve_status);

#[cfg(not(target_os = "none"))]
impl<E: Into<oddcurve_facade::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(crate::boundary::status_of(Err(error.into())))
    }
}

pub trait Signing: Sign {
    /// `loan` is of the object that holds `self`.
    fn start(
        &'static self,
        signer: &mut oddcurve_signer,
        loan: Loan<oddcurve_signing_key>,
        options: Options<'static>,
    ) -> Result;

    #[cfg(not(target_os = "none"))]
    fn batch(
        &self,
        items: Items<'_, 1>,
        options: &Options<'_>,
        signatures: &mut [Result<Bytes>],
    ) -> Result;

    #[cfg(not(target_os = "none"))]
    fn reading(
        &self,
        read: Reader<'_, Failure>,
        options: &Options<'_>,
    ) -> core::result::Result<Bytes, Failure>;
}

impl<K: Sign + 'static> Signing for K {
    fn start(
        &'static self,
        signer: &mut oddcurve_signer,
        loan: Loan<oddcurve_signing_key>,
        options: Options<'static>,
    ) -> Result {
        put(signer, Lent::new(self.signer(options)?, loan))
    }

    #[cfg(not(target_os = "none"))]
    fn batch(
        &self,
        items: Items<'_, 1>,
        options: &Options<'_>,
        signatures: &mut [Result<Bytes>],
    ) -> Result {
        self.sign_each(items, options, signatures)
    }

    #[cfg(not(target_os = "none"))]
    fn reading(
        &self,
        read: Reader<'_, Failure>,
        options: &Options<'_>,
    ) -> core::result::Result<Bytes, Failure> {
        use oddcurve_facade::Stream;

        // If the options themselves are wrong, the second way refuses them too.
        let Ok(mut signer) = self.signer(*options) else {
            return self.sign_in_passes(read, options);
        };
        read(&mut |piece| signer.update(piece))?;
        Ok(signer.finish()?)
    }
}

pub trait Verifying: Verify {
    fn start(
        &self,
        verifier: &mut oddcurve_verifier,
        signature: &[u8],
        options: &Options<'_>,
    ) -> Result;

    #[cfg(not(target_os = "none"))]
    fn prepared(&self, table: Table) -> Box<dyn Prepared>;
}

impl<K: VerifyingKey> Verifying for K {
    fn start(
        &self,
        verifier: &mut oddcurve_verifier,
        signature: &[u8],
        options: &Options<'_>,
    ) -> Result {
        put(verifier, Packed::new(self.verifier(signature, options)?))
    }

    #[cfg(not(target_os = "none"))]
    fn prepared(&self, table: Table) -> Box<dyn Prepared> {
        Box::new(self.prepare_with(table))
    }
}

pub trait Exchanging: Exchange {
    #[cfg(not(target_os = "none"))]
    fn batch(&self, items: Items<'_, 1>, secrets: &mut [Result<Bytes>]);
}

impl<K: Exchange> Exchanging for K {
    #[cfg(not(target_os = "none"))]
    fn batch(&self, items: Items<'_, 1>, secrets: &mut [Result<Bytes>]) {
        self.exchange_each(items, secrets);
    }
}

pub trait VerifyingIdentity: VerifyIdentity {
    fn start(&self, verifier: &mut oddcurve_verifier, identity: &[u8], signature: &[u8]) -> Result;

    #[cfg(not(target_os = "none"))]
    fn batch(&self, items: Items<'_, 3>, verdicts: &mut [Result]);

    #[cfg(not(target_os = "none"))]
    fn device(&self, identity: &[u8], sample: &[u8], table: Table) -> Result<Box<dyn Prepared>>;
}

impl<G: Group> VerifyingIdentity for MasterPublicKey<G> {
    fn start(&self, verifier: &mut oddcurve_verifier, identity: &[u8], signature: &[u8]) -> Result {
        put(verifier, Packed::new(VerifyIdentity::verifier(self, identity, signature)?))
    }

    #[cfg(not(target_os = "none"))]
    fn batch(&self, items: Items<'_, 3>, verdicts: &mut [Result]) {
        self.verify_each(items, verdicts);
    }

    #[cfg(not(target_os = "none"))]
    fn device(&self, identity: &[u8], sample: &[u8], table: Table) -> Result<Box<dyn Prepared>> {
        let sample = oddcurve::ibs::Signature::from_bytes(sample)?;
        Ok(Box::new(self.prepare_device_with(table, identity, &sample)))
    }
}

fn create<O: Holds<K>, K: Create>(object: &mut O, source: Source<'_>) -> Result {
    put(object, K::create(source)?)
}

pub struct oddcurve_signing_calls {
    pub create: fn(&mut oddcurve_signing_key, Source<'_>) -> Result,
}

impl oddcurve_signing_calls {
    pub const fn of<K: Create + Sign>() -> Self {
        Self { create: create::<_, K> }
    }
}

pub struct oddcurve_verifying_calls {
    pub decode: fn(&mut oddcurve_verifying_key, &[u8], &Options<'_>) -> Result,
    #[cfg(not(target_os = "none"))]
    pub batch: VerifyBatch,
}

impl oddcurve_verifying_calls {
    pub const fn of<K: VerifyingKey>() -> Self {
        Self {
            decode: |object, bytes, options| put(object, K::decode(bytes, options)?),
            #[cfg(not(target_os = "none"))]
            batch: K::verify_each,
        }
    }
}

pub struct oddcurve_exchange_calls {
    pub create: fn(&mut oddcurve_exchange_key, Source<'_>) -> Result,
}

impl oddcurve_exchange_calls {
    pub const fn of<K: Create + Exchange>() -> Self {
        Self { create: create::<_, K> }
    }
}

/// A user key as it arrives.
pub struct Issued<'a> {
    pub master: &'a [u8],
    pub identity: &'static [u8],
    pub bytes: &'a [u8],
}

pub struct oddcurve_ibs_signing_calls {
    pub create: fn(&mut oddcurve_ibs_master_key, Source<'_>) -> Result,
    pub import: fn(&mut oddcurve_signing_key, Issued<'_>) -> Result,
}

impl oddcurve_ibs_signing_calls {
    pub const fn of<G: Group>() -> Self {
        Self {
            create: create::<_, MasterKey<G>>,
            import: |object, Issued { master, identity, bytes }| {
                let master = MasterPublicKey::<G>::from_bytes(master)?;
                put(object, UserKey::from_bytes(&master, identity, bytes)?)
            },
        }
    }
}

pub struct oddcurve_ibs_verifying_calls {
    pub decode: fn(&mut oddcurve_ibs_public_key, &[u8]) -> Result,
}

impl oddcurve_ibs_verifying_calls {
    pub const fn of<G: Group>() -> Self {
        Self { decode: |object, bytes| put(object, MasterPublicKey::<G>::from_bytes(bytes)?) }
    }
}
