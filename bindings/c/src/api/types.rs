//! The opaque types. Their sizes never change, so each leaves room to spare.

use oddcurve_facade::{Bytes, Extract};

use crate::objects::{Exchanging, Signing, Verifying, VerifyingIdentity};
use crate::opaque::holds;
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

holds!(oddcurve_signing_key, Signing, 0x0ddc_0de1);
holds!(oddcurve_verifying_key, Verifying, 0x0ddc_0de2);
holds!(oddcurve_exchange_key, Exchanging, 0x0ddc_0de3);
holds!(oddcurve_ibs_master_key, Extract, 0x0ddc_0de4);
holds!(oddcurve_ibs_public_key, VerifyingIdentity, 0x0ddc_0de5);
holds!(oddcurve_signer, Pieces<Bytes>, 0x0ddc_0de6);
holds!(oddcurve_verifier, Pieces<()>, 0x0ddc_0de7);
