//! Where verifiers differ.

use crate::Error;
use crate::curve::edwards::encoding::Compressed;
use crate::curve::edwards::{Affine, Edwards, Stored};
use crate::curve::engine;
use crate::curve::model::Model;
use crate::error::verdict;

/// Which unusual keys and signatures count as valid. All rules accept every honest signature.
///
/// All require S < L, and hash the key A and the signature's R as received.
///
/// | Rules | Non-canonical A | Non-canonical R | A or R of small order | Equation |
/// | --- | --- | --- | --- | --- |
/// | `Strict` | refused | refused | refused | S B = R + k A |
/// | `OpenSsl` | accepted | refused | accepted | S B = R + k A |
/// | `Rfc8032` | refused | refused | accepted | 8 S B = 8 R + 8 k A |
/// | `Zip215` | accepted | accepted | accepted | 8 S B = 8 R + 8 k A |
///
/// Anyone can make signatures for a key of small order. Choose rules that accept such keys only to
/// agree with other verifiers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// Those of libsodium 1.0.18 to 1.0.22.
    #[default]
    Strict,
    /// Those of OpenSSL, Go and ed25519-dalek's `verify`.
    OpenSsl,
    /// Those of RFC 8032, section 5.1.7, with the cofactor.
    Rfc8032,
    /// Those of Zcash's ZIP 215, made for consensus.
    Zip215,
}

impl Rules {
    /// Refuses what these rules forbid in A or R. It does not tell whether there is such a point.
    pub(super) fn admit(self, bytes: &[u8; 32]) -> Result<(), Error> {
        let point = Compressed::new(bytes);
        if matches!(self, Self::OpenSsl | Self::Zip215) {
            Ok(())
        } else if !point.is_in_range().is_set_vartime() {
            Err(Error::ElementOutOfRange)
        } else if point.has_odd_zero().is_set_vartime() {
            Err(Error::NotOnCurve)
        } else if self == Self::Strict && point.has_small_order().is_set_vartime() {
            Err(Error::SmallOrder)
        } else {
            Ok(())
        }
    }

    pub(super) fn is_cofactored(self) -> bool {
        matches!(self, Self::Rfc8032 | Self::Zip215)
    }

    /// The point R, given the encodings of A and R and what decoding R gave.
    pub(super) fn admit_both(
        self,
        a: &[u8; 32],
        r: &[u8; 32],
        decoded: Option<Affine>,
    ) -> Result<Affine, Error> {
        self.admit(a)?;
        // OpenSSL compares bytes, and so refuses the same encodings of R as the RFC does.
        let rules = if self == Self::OpenSsl { Self::Rfc8032 } else { self };
        decoded.filter(|_| rules.admit(r).is_ok()).ok_or(Error::BadSignature)
    }

    /// The verdict on the equation, given a point with the order of S B - R - k A.
    pub(super) fn judge_difference(self, difference: &Stored) -> Result<(), Error> {
        let doublings = if self.is_cofactored() { 3 } else { 0 };
        let Stored { y, z, .. } = engine::double_times::<Edwards>(difference, doublings);
        // Only the identity has y = 1.
        verdict(y.equals(z).is_set_vartime())
    }

    /// The one way to a [`Judge`]. Inlined, so that rules which are a constant name only their own.
    #[inline(always)]
    pub(super) fn judge(self) -> &'static Judge {
        match self {
            Self::Strict => &Judge { rules: Self::Strict, is_near: None },
            Self::OpenSsl => &Judge { rules: Self::OpenSsl, is_near: None },
            Self::Rfc8032 => &Judge { rules: Self::Rfc8032, is_near: Some(is_near) },
            Self::Zip215 => &Judge { rules: Self::Zip215, is_near: Some(is_near) },
        }
    }
}

/// Rules as a key keeps them. The step that only the cofactored ones take is behind a pointer, so
/// that firmware which never names them does not hold its code.
pub(super) struct Judge {
    pub rules: Rules,
    is_near: Option<fn(&[u8; 32], &Affine) -> bool>,
}

impl Judge {
    /// The verdict on the encodings of A and R, given S B - k A.
    pub fn verdict(&self, a: &[u8; 32], r: &[u8; 32], expected: &Affine) -> Result<(), Error> {
        self.rules.admit(a)?;
        // Equal bytes satisfy both equations, so an honest R is never decoded.
        let equal = expected.to_bytes().iter().zip(r).all(|(ours, theirs)| ours == theirs);
        let holds = equal || self.is_near.is_some_and(|is_near| is_near(r, expected));
        verdict(holds && self.rules.admit(r).is_ok())
    }
}

/// Whether R differs from `expected` by a point of small order.
fn is_near(r: &[u8; 32], expected: &Affine) -> bool {
    engine::edwards::decode_vartime(&Compressed::new(r)).is_some_and(|r| {
        let difference = engine::add::<Edwards>(&r.extend(), &Edwards::neg(&expected.extend()));
        Rules::Zip215.judge_difference(&difference).is_ok()
    })
}
