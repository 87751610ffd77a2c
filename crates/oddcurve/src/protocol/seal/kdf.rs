//! `LabeledExtract` and `LabeledExpand`, of section 4, on HKDF-SHA256.

use hkdf::{Hkdf, HkdfExtract};
use sha2::Sha256;

use super::copy;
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

    #[inline(always)]
    pub fn expand(
        self,
        prk: &Prk,
        label: &[u8],
        info: [&[u8]; 3],
        output: &mut [u8],
    ) -> Result<(), Error> {
        let length = u16::try_from(output.len()).or(Err(Error::TooLong))?;
        self.expand_as(length, prk, label, info, output)
    }

    /// [`expand`](Self::expand) to at most 32 bytes. It takes them from one whole block, so that the
    /// compiler sees that HKDF's count of blocks cannot overflow, and links no panic.
    #[inline(never)]
    pub fn expand_short(self, prk: &Prk, label: &[u8], info: [&[u8]; 3], output: &mut [u8]) {
        let (length, mut block) = (output.len().min(32) as u16, [0; 32]);
        self.expand_as(length, prk, label, info, &mut block).unwrap_or_else(|_| halt());
        copy(&block, output);
    }

    #[inline(always)]
    fn expand_as(
        self,
        length: u16,
        prk: &Prk,
        label: &[u8],
        info: [&[u8]; 3],
        output: &mut [u8],
    ) -> Result<(), Error> {
        let pieces = [&length.to_be_bytes(), VERSION, self.0, label, info[0], info[1], info[2]];
        prk.expand_multi_info(&pieces, output).or(Err(Error::TooLong))
    }
}
