//! The opaque types. Their sizes never change, so each leaves room to spare.

#[cfg(not(target_os = "none"))]
use oddcurve_facade::group::{AnyElement, AnyScalar};
use oddcurve_facade::seal::Opener;
use oddcurve_facade::{Bytes, Extract};

use crate::objects::{Exchanging, Signing, Verifying, VerifyingIdentity};
use crate::opaque::holds;
use crate::sealing::Anchored;
use crate::stream::Pieces;

/// A private key for signing, or a user key for identity-based signatures.
#[repr(C)]
pub struct oddcurve_signing_key {
    opaque: [u64; 64],
}

/// A valid public key for verifying signatures.
#[repr(C)]
pub struct oddcurve_verifying_key {
    opaque: [u64; 64],
}

/// A private key for key exchange.
#[repr(C)]
pub struct oddcurve_exchange_key {
    opaque: [u64; 64],
}

/// The private key of a key generation centre, which issues user keys.
#[repr(C)]
pub struct oddcurve_ibs_master_key {
    opaque: [u64; 64],
}

/// The valid public key of a key generation centre, which verifies every identity's signatures.
#[repr(C)]
pub struct oddcurve_ibs_public_key {
    opaque: [u64; 64],
}

/// A signature of data that comes in pieces, while it is being made.
#[repr(C)]
pub struct oddcurve_signer {
    opaque: [u64; 128],
}

/// A signature of data that comes in pieces, while it is being verified.
#[repr(C)]
pub struct oddcurve_verifier {
    opaque: [u64; 128],
}

/// The sending side of a run of sealed frames. Two frames with one number would reveal their
/// plaintexts, so it works only where it was started: a copy is empty. After a fork, start another.
#[repr(C)]
pub struct oddcurve_sealer {
    opaque: [u64; 32],
}

/// The receiving side of a run of sealed frames.
#[repr(C)]
pub struct oddcurve_opener {
    opaque: [u64; 32],
}

/// An element of a group of prime order.
#[cfg(not(target_os = "none"))]
#[repr(C)]
pub struct oddcurve_element {
    opaque: [u64; 24],
}

/// An integer modulo a group's order.
#[cfg(not(target_os = "none"))]
#[repr(C)]
pub struct oddcurve_scalar {
    opaque: [u64; 8],
}

holds!(oddcurve_signing_key, Signing, 0x0ddc_0de1);
holds!(oddcurve_verifying_key, Verifying, 0x0ddc_0de2);
holds!(oddcurve_exchange_key, Exchanging, 0x0ddc_0de3);
holds!(oddcurve_ibs_master_key, Extract, 0x0ddc_0de4);
holds!(oddcurve_ibs_public_key, VerifyingIdentity, 0x0ddc_0de5);
holds!(oddcurve_signer, Pieces<Bytes>, 0x0ddc_0de6);
holds!(oddcurve_verifier, Pieces<()>, 0x0ddc_0de7);
holds!(oddcurve_sealer = Anchored, 0x0ddc_0de8);
holds!(oddcurve_opener = Opener, 0x0ddc_0de9);
#[cfg(not(target_os = "none"))]
holds!(oddcurve_element, AnyElement, 0x0ddc_0dea);
#[cfg(not(target_os = "none"))]
holds!(oddcurve_scalar, AnyScalar, 0x0ddc_0deb);
