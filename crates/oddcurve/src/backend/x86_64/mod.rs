//! The machines of x86-64: instructions and detection.
//!
//! | Machine | Serial | Spread | Points | Chains |
//! | --- | --- | --- | --- | --- |
//! | `adx` | `mulx`, `adcx`, `adox` | | | |
//! | `avx2` | the same | | | 4 lanes of 32-bit products |
//! | `ifma` | the same | 4 lanes of 52-bit products | 8 lanes | 8 lanes |

mod adx;
#[cfg(avx2)]
mod avx2;
#[cfg(ifma)]
mod avx512;

pub use adx::Adx;
#[cfg(avx2)]
pub use avx2::Avx2;
#[cfg(ifma)]
pub use avx512::Ifma;
