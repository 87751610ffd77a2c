//! Identity-based signatures: anyone verifies with one master public key and the signer's name.
//!
//! The scheme is vBNN-IBS, by Xuefei Cao, Weidong Kou, Lanjun Dang and Bin Zhao (2008), after Mihir
//! Bellare, Chanathip Namprempre and Gregory Neven (2004). This module has the types that are
//! generic over the group. [`jq255e::ibs`](crate::jq255e::ibs), [`jq255s::ibs`](crate::jq255s::ibs)
//! and `ristretto255::ibs` name them for one.
//!
//! ```
//! use oddcurve::jq255e::ibs::{MasterKey, MasterPublicKey, Signature, UserKey};
//!
//! // The key centre issues each device its key, over a confidential channel.
//! let master = MasterKey::from_random_bytes(&[7; 32])?; // or MasterKey::generate()?
//! let published: [u8; 32] = master.public_key().to_bytes();
//! let issued: [u8; 64] = master.extract("meter-17/2027").to_bytes();
//!
//! // The device checks the key, and signs.
//! let public = MasterPublicKey::from_bytes(&published)?;
//! let key = UserKey::from_bytes(&public, "meter-17/2027", &issued)?;
//! let signature: [u8; 96] = key.sign(b"42 kWh").to_bytes();
//!
//! public.verify("meter-17/2027", b"42 kWh", &Signature::from_bytes(&signature)?)?;
//! # Ok::<(), oddcurve::Error>(())
//! ```
//!
//! # Warnings
//!
//! - The key centre can sign as anyone, and so can whoever obtains the master key.
//! - Keys cannot be revoked, and a new key leaves the old one valid. Put a validity period in the
//!   identity.
//! - The master public key must reach verifiers authentically.
//! - All signatures by one key start with the same 32 bytes, so they are linkable.
//! - The format below is this library's own. No other implementation reads it, and it has had no
//!   outside review.
//!
//! # Format, version 1
//!
//! G is the group's generator and n its order. Elements and scalars take their canonical 32 bytes.
//! P0 and R may not be the identity, nor x zero.
//!
//! | Step | Computes | Bytes |
//! | --- | --- | --- |
//! | Setup | x = H("master", random bytes); P0 = x G | x; P0 |
//! | Extract | r = H("extract-nonce", x, seed, P0, ID); R = r G; c = H("identity", P0, ID, R); s = r + c x | R, s |
//! | Import | Checks s G = R + c P0 | |
//! | Sign | y = H("sign-nonce", s, seed, P0, ID, R, m); Y = y G; h = H("challenge", P0, ID, R, Y, m); z = y + h s | R, h, z |
//! | Verify | Y = z G - h R - h c P0; checks h = H("challenge", P0, ID, R, Y, m) | |
//!
//! H takes `"oddcurve/vbnn-ibs/v1"`, the group's name and then its arguments. It puts each but the
//! last after its length in 8 little-endian bytes, and hashes them with BLAKE2s to a digest d. Its
//! result is `BLAKE2s(d || 0x00) || BLAKE2s(d || 0x01)` as a little-endian integer, modulo n.

pub use crate::protocol::ibs::{
    Group, MasterKey, MasterPublicKey, Signature, UserKey, Verifier, batch,
};
#[cfg(feature = "alloc")]
pub use crate::protocol::ibs::{PreparedDevice, PreparedKey};

/// Defines the module that names the generic types for one group.
macro_rules! ibs_module {
    ($module:ident, $group:ty) => {
        /// Identity-based signatures in this group. Read the [warnings](crate::ibs#warnings) first.
        ///
        /// ```
        #[doc = concat!("use oddcurve::", stringify!($module), "::ibs::MasterKey;")]
        ///
        /// let master = MasterKey::from_random_bytes(&[7; 32])?; // or MasterKey::generate()?
        /// let signature = master.extract("meter-17/2027").sign(b"42 kWh");
        /// master.public_key().verify("meter-17/2027", b"42 kWh", &signature)?;
        /// # Ok::<(), oddcurve::Error>(())
        /// ```
        pub mod ibs {
            pub use crate::ibs::batch;

            /// The key centre's secret.
            pub type MasterKey = crate::ibs::MasterKey<$group>;
            /// The key that verifies the signatures of every identity.
            pub type MasterPublicKey = crate::ibs::MasterPublicKey<$group>;
            /// A master public key with tables that make verification faster.
            #[cfg(feature = "alloc")]
            pub type PreparedKey = crate::ibs::PreparedKey<$group>;
            /// One identity with tables that make verification several times faster.
            #[cfg(feature = "alloc")]
            pub type PreparedDevice = crate::ibs::PreparedDevice<$group>;
            /// The private key of one identity.
            pub type UserKey<I> = crate::ibs::UserKey<$group, I>;
            /// A well-formed signature.
            pub type Signature = crate::ibs::Signature<$group>;
            /// Verifies a message that comes in pieces.
            pub type Verifier = crate::ibs::Verifier<$group>;
        }
    };
}
pub(crate) use ibs_module;
