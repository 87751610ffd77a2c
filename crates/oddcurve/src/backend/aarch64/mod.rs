//! The machines of AArch64. Every processor can run both, so only speed decides.
//!
//! | Machine | For | Serial | Chains and ladder |
//! | --- | --- | --- | --- |
//! | `aarch64` | A fast 64-bit multiplier, or an unknown one | Schoolbook products | |
//! | `neon` | A slow one | Karatsuba's, and 32-bit products | 3 lanes of 32-bit products |

mod carries;
#[cfg(neon)]
mod cores;
mod divsteps;
mod instructions;
mod lookup;
#[cfg(neon)]
mod neon;
#[cfg(feature = "p224")]
mod p224;
#[cfg_attr(not(neon), allow(dead_code, reason = "only `neon` has the slow multiplier"))]
mod products;
#[cfg(neon)]
mod triple;
mod words;

use super::machine::machine;
#[cfg(neon)]
pub use neon::Neon;
use products::Fast;
use words::Words;

pub type Aarch64 = Words<Fast>;
pub const AARCH64: Aarch64 = Words(Fast);

machine!(Aarch64, "aarch64");
