//! Fast constant-time elliptic-curve cryptography on the double-odd groups [`jq255e`] and
//! [`jq255s`], designed by Thomas Pornin: prime order, 32-byte keys and 48-byte signatures.
//!
//! ```
//! use oddcurve::jq255e::{Signature, SigningKey, VerifyingKey};
//!
//! # let random_bytes = [7; 32];
//! let key = SigningKey::from_random_bytes(&random_bytes)?; // or SigningKey::generate()?
//! let public: [u8; 32] = key.verifying_key().to_bytes();
//! let signature: [u8; 48] = key.sign(b"firmware").to_bytes();
//!
//! let public = VerifyingKey::from_bytes(&public)?;
//! public.verify(b"firmware", &Signature::from_bytes(&signature)?)?;
//! # Ok::<(), oddcurve::Error>(())
//! ```
//!
//! Choose jq255e, the fastest, unless a peer needs another scheme. The library is `no_std`, and
//! uses a heap only under `alloc`. It has had no outside audit.
//!
//! | Feature | Default | Adds |
//! | --- | --- | --- |
//! | `getrandom` | yes | `generate()` on secret keys, on targets with an operating system |
//! | `large-tables` | yes | Larger tables, for faster key generation, signing and verification |
//! | `do255` | yes | The modules `do255e` and `do255s` |
//! | `x25519` | yes | The module `x25519` |
//! | `ed25519` | yes | The module `ed25519` |
//! | `ristretto255` | yes | The module `ristretto255` |
//! | `p224` | yes | The module `p224` |
//! | `ibs` | yes | Identity-based signatures: the module `ibs`, here and in each group that has them |
//! | `seal` | no | Sealed messages (HPKE): the module `seal`, and its calls in `x25519`, `jq255e` and `jq255s` |
//! | `alloc` | no | `VerifyingKey::prepare`, for a key that verifies many signatures; faster long sums and Ed25519 batches |
//! | `std` | no | `io::Write` on signers and verifiers; implies `alloc` |
//! | `computed-tables` | no | In WebAssembly, prepared keys compute 32 or 48 KiB for each curve at their first use, which the module would else hold; implies `alloc` |
//! | `rayon` | no | The `par_` calls in `batch`, which use all cores; implies `alloc` |
//! | `group-0_14` | no | The `group` and `ff` traits on elements and scalars |
//! | `signature-3` | no | `Signer`, `Verifier`, `Keypair` and their kin, in the default mode |
//! | `rand_core-0_10` | no | `rand_core_0_10::FromRng`, for keys from your own generator |
//! | `pkcs8-0_11` | no | PKCS#8 for Ed25519, X25519 and P-224, and their public-key files, of which only Ed25519's can be read; writing needs `alloc` |
//! | `serde` | no | Keys, signatures, elements and scalars as hex in text formats, and bytes in others |
//!
//! Secret truth values are a [`subtle::Choice`], and secrets compare through
//! [`subtle::ConstantTimeEq`].
//!
//! # Stability
//!
//! A program that follows a release's documentation keeps working, unless a change gains users
//! something; `CHANGELOG.md` then gives the upgrade step. That leaves out what this documentation
//! hides (`hazmat`, and the items of sealed traits), the text of `Debug` and `Display`, and how far
//! a batch reads ahead. Machines and errors may be added. Keys and signatures that a release stored
//! open in every later one.

#![no_std]
#![cfg_attr(only, allow(dead_code))]
#![allow(clippy::op_ref, reason = "field elements are borrowed to spare copies on small stacks")]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(test, feature = "std"))]
extern crate std;

/// Runs the README's example as a test.
#[cfg(all(doctest, os_random))]
#[doc = include_str!("../../../README.md")]
struct Readme;

// The layers. Each uses only those before it.
mod backend;

mod field;

mod curve;

mod group;

mod protocol;

// What several layers share, and what joins them to other crates.
mod batch;
mod entry;
mod profile;
mod standard;
mod traits;

pub mod double_odd;
#[cfg(feature = "ed25519")]
pub mod ed25519;
mod error;
#[cfg(feature = "hazmat")]
#[doc(hidden)]
pub mod hazmat;
#[cfg(feature = "ibs")]
pub mod ibs;
#[cfg(feature = "p224")]
pub mod p224;
#[cfg(feature = "ristretto255")]
pub mod ristretto255;
#[cfg(feature = "seal")]
pub mod seal;
#[cfg(feature = "x25519")]
pub mod x25519;

/// Keys from the generators of `rand_core` 0.10.
#[cfg(feature = "rand_core-0_10")]
pub mod rand_core_0_10 {
    pub use crate::traits::rand_core::FromRng;
}

pub use batch::BatchError;
#[cfg(feature = "alloc")]
pub use curve::engine::Table;
pub use error::Error;
pub use group::{Element, PrimeGroup, Scalar};
pub use protocol::SharedSecret;
pub use subtle;

double_odd::group_module! {
    /// The group jq255e, on y^2 = x (x^2 - 2) modulo 2^255 - 18651. An endomorphism makes it the
    /// faster of the two.
    jq255e, Jq255e, Jq255, sealed if "seal";

    #[cfg(feature = "ibs")]
    crate::ibs::ibs_module!(jq255e, super::Jq255e);
}

double_odd::group_module! {
    /// The group jq255s, on y^2 = x (x^2 - x + 1/2) modulo 2^255 - 3957: an ordinary curve, for
    /// those who prefer one without an endomorphism.
    jq255s, Jq255s, Jq255, sealed if "seal";

    #[cfg(feature = "ibs")]
    crate::ibs::ibs_module!(jq255s, super::Jq255s);
}

#[cfg(feature = "do255")]
double_odd::group_module! {
    /// The group of [`jq255e`] in the older do255 suite: another encoding, SHAKE256 and 64-byte
    /// signatures. `From` converts elements, scalars and keys between the two.
    do255e, Do255e, Do255
}

#[cfg(feature = "do255")]
double_odd::group_module! {
    /// The group of [`jq255s`] in the older do255 suite: another encoding, SHAKE256 and 64-byte
    /// signatures. `From` converts elements, scalars and keys between the two.
    do255s, Do255s, Do255
}

/// The items that a batch takes at once, and that prepared keys and Ed25519 verify at once.
#[doc(hidden)]
pub const CHUNKS: [usize; 2] = [curve::CHUNK, curve::LONG];

/// The machine in use: `"ifma"`, `"avx2"`, `"adx"`, `"neon"`, `"aarch64"`, `"cortex-m4"`,
/// `"cortex-m0"`, `"riscv32"`, `"portable"` or `"portable32"`. A build for testing can also give
/// `"ifma-model"`.
///
/// The best one is chosen at run time on x86-64 and AArch64, and by the target's name on a
/// microcontroller. Building with `--cfg oddcurve_backend="NAME"` chooses that one, or else the best
/// below it that can run.
pub fn backend_name() -> &'static str {
    curve::engine::machine_name()
}
