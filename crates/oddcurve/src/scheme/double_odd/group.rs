//! A group is a curve and a suite.

use core::fmt::Debug;

use crate::curve::double_odd::{Curve, CurveE, CurveS};

/// One of the double-odd groups. It cannot be implemented outside this crate.
pub trait Group: SealedGroup + Copy + Debug + Send + Sync + 'static {
    /// The group's name, such as `"jq255e"`.
    const NAME: &'static str;

    /// The encodings and hash functions that the group uses.
    type Suite: Suite;
}

/// Encodings and hash functions. It cannot be implemented outside this crate.
pub trait Suite: SealedSuite + Copy + Debug + Send + Sync + 'static {
    /// The array that holds an encoded signature.
    type SignatureBytes: AsRef<[u8]> + Copy + Debug + Eq + Send + Sync;
}

pub trait SealedGroup {
    #[doc(hidden)]
    type Curve: Curve;
}

pub trait SealedSuite {
    #[doc(hidden)]
    fn signature_bytes(challenge: &[u8; 16], s: &[u8; 32]) -> Self::SignatureBytes
    where
        Self: Suite;
}

/// The suite of jq255e and jq255s: BLAKE2s, and 48-byte signatures.
#[derive(Clone, Copy, Debug)]
pub enum Jq255 {}

impl Suite for Jq255 {
    type SignatureBytes = [u8; 48];
}

impl SealedSuite for Jq255 {
    fn signature_bytes(challenge: &[u8; 16], s: &[u8; 32]) -> [u8; 48] {
        let mut bytes = [0; 48];
        bytes[..16].copy_from_slice(challenge);
        bytes[16..].copy_from_slice(s);
        bytes
    }
}

/// The group [`jq255e`](crate::jq255e).
#[derive(Clone, Copy, Debug)]
pub enum Jq255e {}

impl Group for Jq255e {
    const NAME: &'static str = "jq255e";
    type Suite = Jq255;
}

impl SealedGroup for Jq255e {
    type Curve = CurveE;
}

/// The group [`jq255s`](crate::jq255s).
#[derive(Clone, Copy, Debug)]
pub enum Jq255s {}

impl Group for Jq255s {
    const NAME: &'static str = "jq255s";
    type Suite = Jq255;
}

impl SealedGroup for Jq255s {
    type Curve = CurveS;
}
