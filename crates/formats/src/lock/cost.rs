//! The work that a locked key asks for, and its limits.

use crate::Result;
use crate::error::ensure;

/// The rounds of a new OpenSSH or signify key. Those tools choose at most 42.
pub const BCRYPT_ROUNDS: u32 = 64;

const BCRYPT_LIMIT: u32 = 2048;
/// OpenSSL chooses 2,048 iterations, and common advice is 600,000.
const PBKDF2_LIMIT: u32 = 10_000_000;
/// In bytes of memory, times the number of passes. minisign chooses half of this.
const SCRYPT_LIMIT: u128 = 2 << 30;

#[derive(Clone, Copy)]
pub enum Cost {
    Bcrypt(u32),
    Pbkdf2(u32),
    Scrypt { n: u64, r: u32, p: u32 },
}

impl Cost {
    /// In bytes.
    pub fn memory(self) -> u128 {
        match self {
            Self::Scrypt { n, r, .. } => 128 * u128::from(n) * u128::from(r),
            Self::Bcrypt(_) | Self::Pbkdf2(_) => 0,
        }
    }

    pub fn check(self) -> Result {
        let (asked, limit, unit) = match self {
            Self::Bcrypt(rounds) => (rounds.into(), BCRYPT_LIMIT.into(), "rounds of bcrypt"),
            Self::Pbkdf2(count) => (count.into(), PBKDF2_LIMIT.into(), "iterations of PBKDF2"),
            Self::Scrypt { n, r, p } => {
                let is_valid = n >= 2 && n.is_power_of_two() && r > 0 && p > 0;
                ensure!(is_valid, Damaged, "damaged: its scrypt parameters are not valid");
                // Each pass also fills a block with PBKDF2, which costs about as much as 16 steps.
                let pass = 128 * u128::from(n.max(16)) * u128::from(r);
                (
                    pass.saturating_mul(p.into()).div_ceil(1 << 20),
                    SCRYPT_LIMIT >> 20,
                    "MiB of scrypt",
                )
            }
        };
        ensure!(asked > 0, Damaged, "damaged: its lock asks for no {unit}");
        ensure!(
            asked <= limit,
            TooCostly,
            "its lock asks for {asked} {unit}, above the limit of {limit}; if you trust it, lock it \
             anew with the tool that made it"
        );
        Ok(())
    }

    /// scrypt aborts the program if it gets no memory.
    pub fn check_memory(self) -> Result {
        let mut trial = Vec::<u8>::new();
        let outcome = trial.try_reserve_exact(self.memory().try_into().unwrap_or(usize::MAX));
        std::hint::black_box(&trial);
        let size = self.memory() >> 20;
        ensure!(outcome.is_ok(), System, "too little memory for a lock that takes {size} MiB");
        Ok(())
    }
}
