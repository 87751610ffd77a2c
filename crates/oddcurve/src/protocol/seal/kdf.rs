//! `LabeledExtract` and `LabeledExpand`, of section 4, on HKDF-SHA256.

use hkdf::{Hkdf, HkdfExtract};
use sha2::Sha256;

use crate::Error;
use crate::backend::halt;

/// The most bytes that one export can give.
pub const LONGEST_EXPORT: usize = 255 * 32;

const VERSION: &[u8] = b"HPKE-v1";

/// A salt, or a pseudorandom key, with its first blocks hashed.
pub type Salt = HkdfExtract<Sha256>;
pub type Prk = Hkdf<Sha256>;

/// The key derivation under one `suite_id`.
#[derive(Clone, Copy)]
pub struct Labelled<'a>(pub &'a [u8]);

impl Labelled<'_> {
    #[inline(never)]
    pub fn extract(self, mut salt: Salt, label: &[u8], ikm: [&[u8]; 2]) -> ([u8; 32], Prk) {
        for piece in [VERSION, self.0, label, ikm[0], ikm[1]] {
            salt.input_ikm(piece);
        }
        let (bytes, prk) = salt.finalize();
        (bytes.into(), prk)
    }

    #[inline(never)]
    pub fn try_expand(
        self,
        prk: &Prk,
        label: &[u8],
        info: [&[u8]; 3],
        output: &mut [u8],
    ) -> Result<(), Error> {
        let length = u16::try_from(output.len()).or(Err(Error::TooLong))?.to_be_bytes();
        let pieces = [&length, VERSION, self.0, label, info[0], info[1], info[2]];
        prk.expand_multi_info(&pieces, output).or(Err(Error::TooLong))
    }

    #[inline(always)]
    pub fn expand<const N: usize>(
        self,
        prk: &Prk,
        label: &[u8],
        info: [&[u8]; 3],
        output: &mut [u8; N],
    ) {
        const { assert!(N <= LONGEST_EXPORT) };
        self.try_expand(prk, label, info, output).unwrap_or_else(|_| halt());
    }
}
