//! Which cores have a slow 64-bit multiplier. No feature says so, but the core's name does.

use core::sync::atomic::{AtomicU8, Ordering};

/// Arm's part numbers for the Cortex-A53, A55, A72 and A76, and the Neoverse N1.
const SLOW_PARTS: [u64; 5] = [0xd03, 0xd05, 0xd08, 0xd0b, 0xd0c];
const ARM: u64 = 0x41;

/// Where cores differ, this describes the one that asked first. Only speed depends on it.
#[inline]
pub fn multiplier_is_slow() -> bool {
    const UNKNOWN: u8 = 2;
    static SLOW: AtomicU8 = AtomicU8::new(UNKNOWN);
    if SLOW.load(Ordering::Relaxed) == UNKNOWN {
        SLOW.store(main_id().is_some_and(is_slow).into(), Ordering::Relaxed);
    }
    SLOW.load(Ordering::Relaxed) == 1
}

fn is_slow(main_id: u64) -> bool {
    let (implementer, part) = ((main_id >> 24) & 0xff, (main_id >> 4) & 0xfff);
    implementer == ARM && SLOW_PARTS.contains(&part)
}

/// MIDR_EL1. Only the kernel may read it, but Linux answers for a program if it shows `HWCAP_CPUID`.
#[cold]
fn main_id() -> Option<u64> {
    #[cfg(any(target_os = "linux", target_os = "android"))]
    {
        const AT_HWCAP: u64 = 16;
        const HWCAP_CPUID: u64 = 1 << 11;
        // SAFETY: this is the C library's declaration on 64-bit systems, and any key is valid.
        unsafe extern "C" {
            safe fn getauxval(key: u64) -> u64;
        }
        if getauxval(AT_HWCAP) & HWCAP_CPUID != 0 {
            let id;
            // SAFETY: the kernel has promised to emulate this, and it changes nothing.
            unsafe { core::arch::asm!("mrs {}, midr_el1", out(reg) id, options(nomem, nostack)) };
            return Some(id);
        }
    }
    None
}
