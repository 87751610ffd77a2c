//! The state of a stopped processor.

use std::arch::x86_64::__cpuid_count;
use std::sync::LazyLock;

use anyhow::Result;
use iced_x86::Register;

use super::stride::Stride;

/// What the trace reads from a stopped process. Tests supply one that is made up.
pub trait Machine {
    /// A 64-bit general register, or the base of a segment.
    fn general(&self, register: Register) -> u64;
    fn extended(&self) -> Result<ExtendedState>;
    fn read(&self, address: u64, bytes: &mut [u8]) -> Result<()>;
}

/// Where a call starts: at a function of one argument, with its return address on the stack.
#[derive(Clone, Copy)]
pub struct Start {
    pub ip: u64,
    pub stack: u64,
    pub argument: u64,
}

/// A way to run a call one stride at a time.
pub trait Runner: Machine {
    fn ip(&self) -> u64;
    /// Runs the stride that starts at [`Self::ip`].
    fn advance(&mut self, stride: &Stride) -> Result<()>;
}

/// The parts of an XSAVE area, by number (Intel's Software Developer's Manual, volume 1, 13.1).
#[derive(Clone, Copy)]
pub enum Component {
    /// Bytes 0 to 15 of vector registers 0 to 15.
    Sse = 1,
    /// Their bytes 16 to 31.
    Avx = 2,
    /// k0 to k7.
    Opmask = 5,
    /// Bytes 32 to 63 of vector registers 0 to 15.
    ZmmHi256 = 6,
    /// Vector registers 16 to 31.
    Hi16Zmm = 7,
}

/// Where the XSAVE header keeps its bitmap of the components that are not all zero.
const IN_USE: usize = 512;

/// The vector and mask registers: an XSAVE area in the standard format.
#[derive(Clone)]
pub struct ExtendedState {
    pub area: Vec<u8>,
    /// Where each component starts. Intel and AMD differ.
    pub offsets: [usize; 8],
}

impl ExtendedState {
    /// An area that this processor wrote.
    pub fn of_host(area: Vec<u8>) -> Self {
        static OFFSETS: LazyLock<[usize; 8]> = LazyLock::new(ExtendedState::host_offsets);
        Self { area, offsets: *OFFSETS }
    }

    fn host_offsets() -> [usize; 8] {
        std::array::from_fn(|component| match component {
            0 => 0,
            1 => 160,
            _ => {
                // SAFETY: every x86-64 processor has CPUID. (Newer Rust needs no `unsafe` for it.)
                #[allow(unsafe_code, unused_unsafe)]
                let leaf = unsafe { __cpuid_count(0xd, component as u32) };
                leaf.ebx as usize
            }
        })
    }

    /// The bytes of an xmm, ymm, zmm or k register, lowest first.
    pub fn register(&self, register: Register) -> Vec<u8> {
        let n = register.number();
        let parts: &[_] = match n {
            _ if register.is_k() => &[(Component::Opmask, n, 8)],
            0..16 => {
                &[(Component::Sse, n, 16), (Component::Avx, n, 16), (Component::ZmmHi256, n, 32)]
            }
            _ => &[(Component::Hi16Zmm, n - 16, 64)],
        };
        let bytes = parts.iter().flat_map(|&(component, slot, size)| {
            let start = self.offsets[component as usize] + slot * size;
            let in_use = self.area[IN_USE] >> component as u8 & 1 == 1;
            (start..start + size).map(move |i| if in_use { self.area[i] } else { 0 })
        });
        bytes.take(register.size()).collect()
    }
}
