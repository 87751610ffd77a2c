//! The lengths of byte strings.

/// The bytes of any private key, public key or shared secret, except P-224's and a user key.
pub const ODDCURVE_KEY_SIZE: usize = 32;
/// The bytes of randomness from which any key is made.
pub const ODDCURVE_RANDOM_SIZE: usize = 32;
/// The bytes of a jq255e or jq255s signature.
pub const ODDCURVE_JQ255_SIGNATURE_SIZE: usize = 48;
/// The bytes of a do255e or do255s signature.
pub const ODDCURVE_DO255_SIGNATURE_SIZE: usize = 64;
/// The bytes of an Ed25519 signature.
pub const ODDCURVE_ED25519_SIGNATURE_SIZE: usize = 64;
/// The bytes of an identity-based signature.
pub const ODDCURVE_IBS_SIGNATURE_SIZE: usize = 96;
/// The bytes of a user key for identity-based signatures.
pub const ODDCURVE_IBS_USER_KEY_SIZE: usize = 64;
/// The bytes of a P-224 private key or shared secret.
pub const ODDCURVE_P224_SECRET_SIZE: usize = 28;
/// The bytes of a P-224 public key in SEC 1's uncompressed form.
pub const ODDCURVE_P224_PUBLIC_SIZE: usize = 57;
/// The bytes of a P-224 public key in SEC 1's compressed form.
pub const ODDCURVE_P224_COMPRESSED_SIZE: usize = 29;
/// The most that a labelled line holds beside two digits for each byte of its key or signature.
pub const ODDCURVE_LINE_OVERHEAD: usize = 64;
/// The bytes of an element's encoding.
pub const ODDCURVE_ELEMENT_SIZE: usize = 32;
/// The bytes of a scalar's encoding.
pub const ODDCURVE_SCALAR_SIZE: usize = 32;
/// The uniform bytes from which a scalar, or an element of ristretto255, is made.
pub const ODDCURVE_UNIFORM_SIZE: usize = 64;
/// The bytes by which a sealed message is longer than its plaintext.
pub const ODDCURVE_SEAL_OVERHEAD: usize = 48;
/// The bytes of `enc`, which an opener needs from its sealer.
pub const ODDCURVE_ENC_SIZE: usize = 32;
/// The bytes by which a frame is longer than its plaintext.
pub const ODDCURVE_TAG_SIZE: usize = 16;
/// The most bytes of one exported secret.
pub const ODDCURVE_LONGEST_EXPORT: usize = 8160;

// cbindgen needs literals.
const _: () = {
    use oddcurve_facade::seal::*;
    assert!(ODDCURVE_SEAL_OVERHEAD == OVERHEAD && ODDCURVE_ENC_SIZE == ENC_SIZE);
    assert!(ODDCURVE_TAG_SIZE == TAG_SIZE && ODDCURVE_LONGEST_EXPORT == LONGEST_EXPORT);
};
