//! Many operations in one call: iterators in, iterators out.
//!
//! Each call gives one result for each item, in order, and that result is exactly the single
//! operation's. A bad item never affects another. Items are read at most 32 ahead, or 256 under
//! prepared devices (one on microcontrollers). Nothing is computed until the results are taken. With
//! AVX-512 IFMA, eight items run side by side.
//!
//! ```
//! use oddcurve::jq255e::ibs::{MasterKey, batch};
//!
//! let master = MasterKey::from_random_bytes(&[7; 32])?;
//! let signature = master.extract("meter-1").sign(b"42 kWh").to_bytes();
//! let frames = [("meter-1", "42 kWh", signature), ("meter-2", "42 kWh", signature)];
//! let good: Vec<_> = batch::verify_bytes(&master.public_key(), frames).map(|v| v.is_ok()).collect();
//! assert_eq!(good, [true, false]);
//! # Ok::<(), oddcurve::Error>(())
//! ```
//!
//! With the `rayon` feature, the `par_` calls take slices and use all cores.

use super::chunks::{self, Claim};
use super::{Group, MasterPublicKey, Signature, UserKey};
#[cfg(feature = "alloc")]
use super::{PreparedDevice, PreparedKey};
use crate::Error;

crate::batch::batch_calls! { [G: Group]
    /// [`UserKey::sign`] for each message.
    fn sign, par_sign(
        key: &UserKey<G, impl AsRef<[u8]>> | &UserKey<G, impl AsRef<[u8]> + Sync>;
        messages: impl AsRef<[u8]> | impl AsRef<[u8]> + Sync
    ) -> Signature<G>, BATCH_IBS
    { chunks::sign(key, messages, |signed| key.credential.or_void(signed)) }
    else |data| { key.sign(data.as_ref()) }

    /// [`UserKey::try_sign_with_seed`] for each message, with an empty seed.
    fn try_sign, par_try_sign(
        key: &UserKey<G, impl AsRef<[u8]>> | &UserKey<G, impl AsRef<[u8]> + Sync>;
        messages: impl AsRef<[u8]> | impl AsRef<[u8]> + Sync
    ) -> Result<Signature<G>, Error>, BATCH_IBS
    { chunks::sign(key, messages, |signed| signed) }
    else |data| { key.try_sign_with_seed(data.as_ref(), &[]) }

    /// [`MasterPublicKey::verify`] for each (key, identity, data, signature).
    fn verify, par_verify<'a>(; items: Claim<'a, G>) -> Result<(), Error>, PUBLIC
    { chunks::verify(items) }
    else |&(key, identity, data, signature)| { key.verify(identity, data, signature) }
    and verify_all, par_verify_all

    /// Decodes the signature of each (identity, data, signature), and verifies it.
    fn verify_bytes, par_verify_bytes(key: &MasterPublicKey<G>;
        items: (impl AsRef<[u8]>, impl AsRef<[u8]>, impl AsRef<[u8]>)
            | (impl AsRef<[u8]> + Sync, impl AsRef<[u8]> + Sync, impl AsRef<[u8]> + Sync)
    ) -> Result<(), Error>, PUBLIC
    { chunks::verify_bytes(key, items) }
    else |(identity, data, signature)| { key.verify(identity, data.as_ref(), &Signature::from_bytes(signature.as_ref())?) }

    /// [`PreparedKey::verify`] for each (identity, data, signature).
    #[cfg(feature = "alloc")]
    fn verify_prepared, par_verify_prepared<'a>(
        key: &PreparedKey<G>; items: (&'a [u8], &'a [u8], &'a Signature<G>)
    ) -> Result<(), Error>, PUBLIC
    { chunks::verify_prepared(key, items) }
    else |&(identity, data, signature)| { key.verify(identity, data, signature) }

    /// [`PreparedDevice::verify`] for each (device, data, signature), in any order of the devices.
    #[cfg(feature = "alloc")]
    fn verify_prepared_each, par_verify_prepared_each<'a>(;
        items: (&'a PreparedDevice<G>, &'a [u8], &'a [u8])
    ) -> Result<(), Error>, LONG
    { super::device::verify_each(items) }
    else |&(device, data, signature)| { device.verify(data, signature) }
}
