//! Private keys under a passphrase.

pub(crate) mod age;
pub(crate) mod cost;

use std::ops::RangeInclusive;

use zeroize::Zeroizing;

use crate::error::{ensure, error};
use crate::{Bytes, Error, KeyFile, Kind, Result};
use cost::Cost;

type Opener = Box<dyn Fn(&[u8]) -> Result<KeyFile> + Send + Sync>;

/// A private key that needs its passphrase. The work that it asks for is within the limits.
pub struct Locked {
    cost: Cost,
    opener: Opener,
}

impl Locked {
    /// Refuses an excessive `cost` before any work is done.
    pub(crate) fn file(
        cost: Cost,
        opener: impl Fn(&[u8]) -> Result<KeyFile> + Send + Sync + 'static,
    ) -> Result<KeyFile> {
        cost.check()?;
        Ok(KeyFile::Locked(Self { cost, opener: Box::new(opener) }))
    }

    /// Passes what is inside through `check`.
    pub(crate) fn and_then(
        self,
        check: impl Fn(KeyFile) -> Result<KeyFile> + Send + Sync + 'static,
    ) -> Self {
        Self { cost: self.cost, opener: Box::new(move |given| check((self.opener)(given)?)) }
    }

    /// The [work factor](Lock::new) that is nearest to its own, if it is locked with scrypt.
    pub fn work_factor(&self) -> Option<u8> {
        let (least, most) = Lock::WORK_FACTORS.into_inner();
        Some((self.cost.memory() >> 10).checked_ilog2()?.clamp(least.into(), most.into()) as u8)
    }

    /// What is inside. The passphrase is compared byte for byte.
    pub fn open(&self, passphrase: &[u8]) -> Result<KeyFile> {
        // HMAC pads a passphrase to a block with zeros, so this one equals a shorter one.
        ensure!(
            passphrase.len() > 64 || !passphrase.ends_with(&[0]),
            WrongPassphrase,
            "the passphrase ends with a zero byte; remove it"
        );
        self.cost.check_memory()?;
        (self.opener)(passphrase).map_err(|error| match (error.kind(), hint(passphrase)) {
            (Kind::WrongPassphrase, Some(hint)) => error!(WrongPassphrase, "{error} ({hint})"),
            _ => error,
        })
    }
}

/// What may make a passphrase differ from the one that it looks like.
fn hint(passphrase: &[u8]) -> Option<&'static str> {
    let Ok(text) = str::from_utf8(passphrase) else { return Some("it is not in UTF-8") };
    if text.trim_ascii() != text {
        Some("it starts or ends with a space")
    } else if text.contains(char::is_control) {
        Some("it has a tab or another control character; try it without")
    } else if !unicode_normalization::is_nfc(text) {
        Some("its accents are not in Unicode's composed form, NFC, as typed ones are; type it")
    } else {
        None
    }
}

/// A passphrase for a new key, and the cost of trying one.
pub struct Lock {
    passphrase: Zeroizing<String>,
    work_factor: Option<u8>,
}

impl Lock {
    /// The work factors that a new key may have.
    pub const WORK_FACTORS: RangeInclusive<u8> = 10..=20;
    /// The most bytes in a passphrase. Some terminals cut a line at 1,024.
    pub const LENGTH_LIMIT: usize = 1000;

    /// Refuses a passphrase that some terminal could not type. At work factor N, scrypt takes
    /// 2^N KiB. Without one, each format has the cost that its own tool chooses, or more.
    pub fn new(passphrase: &str, work_factor: Option<u8>) -> Result<Self> {
        let limit = Self::LENGTH_LIMIT;
        ensure!(!passphrase.is_empty(), Unsupported, "the passphrase is empty");
        ensure!(
            passphrase.len() <= limit,
            Unsupported,
            "the passphrase is longer than {limit} bytes"
        );
        ensure!(
            !passphrase.contains(char::is_control),
            Unsupported,
            "the passphrase has a tab, an arrow key or another control character, which cannot be \
             typed everywhere"
        );
        ensure!(
            !passphrase.contains(char::REPLACEMENT_CHARACTER),
            Unsupported,
            "the passphrase has U+FFFD, which stands for a character that was lost"
        );
        let is_in_range = work_factor.is_none_or(|n| Self::WORK_FACTORS.contains(&n));
        ensure!(is_in_range, Unsupported, "the work factor is not in {:?}", Self::WORK_FACTORS);
        Ok(Self { passphrase: Zeroizing::new(passphrase.to_owned()), work_factor })
    }

    /// Refuses a passphrase that whoever reads it and types it later would get wrong.
    pub fn check_visible(&self) -> Result {
        let text = self.passphrase();
        ensure!(
            text.trim_ascii() == text,
            Unsupported,
            "it starts or ends with a space; remove it"
        );
        ensure!(
            crate::text::is_plain(text),
            Unsupported,
            "it has an invisible character; remove it"
        );
        ensure!(
            unicode_normalization::is_nfc(text),
            Unsupported,
            "it is not in Unicode's composed form (NFC), so it differs from the same text when typed"
        );
        Ok(())
    }

    pub(crate) fn passphrase(&self) -> &str {
        &self.passphrase
    }

    pub(crate) fn work_factor(&self) -> Option<u8> {
        self.work_factor
    }

    /// The passphrase, for a format that has no work factor.
    pub(crate) fn for_bcrypt(&self) -> Result<&[u8]> {
        ensure!(
            self.work_factor.is_none(),
            Unsupported,
            "OpenSSH and signify keys are locked with bcrypt, which has no work factor"
        );
        Ok(self.passphrase.as_bytes())
    }
}

pub(crate) fn wrong_passphrase() -> Error {
    error!(WrongPassphrase, "wrong passphrase")
}

pub(crate) fn random_salt<const N: usize>() -> Result<[u8; N]> {
    let mut salt = [0; N];
    getrandom::fill(&mut salt).or(Err(oddcurve::Error::NoRandomness))?;
    Ok(salt)
}

pub(crate) fn xor(mut mask: Bytes, bytes: &[u8]) -> Bytes {
    mask.iter_mut().zip(bytes).for_each(|(mask, byte)| *mask ^= byte);
    mask
}
