//! The guard on x86-64.
//!
//! On Intel's processors without MCDT_NO, `vpmuludq` and `vpmadd52` take data-dependent time unless
//! MXCSR is 0x1FBF ("MXCSR Configuration Dependent Timing"). That is the default with every
//! exception flag raised, so floating-point results stay the same. Intel's sequence has a fence on
//! either side of the products.

use core::arch::asm;
use core::arch::x86_64::__cpuid_count;
use core::mem::MaybeUninit;
use core::sync::atomic::{AtomicU8, Ordering};

cpufeatures::new!(has_avx, "avx");
cpufeatures::new!(has_avx512, "avx512f", "avx512vl");

const STEADY_MXCSR: u32 = 0x1fbf;

/// The caller's MXCSR, or [`STEADY_MXCSR`] if there is nothing to restore. For an empty `Option` the
/// compiler would store any register, which may hold the caller's secret.
pub struct Modes(u32);

impl Modes {
    #[inline(always)]
    pub fn set(vector_products: bool) -> Self {
        // Unit tests force this path, whatever the processor.
        if !(vector_products && (cfg!(test) || timing_depends_on_mxcsr())) {
            return Self(STEADY_MXCSR);
        }
        let saved = read_mxcsr();
        // SAFETY: the control bits are the default ones that Rust assumes.
        unsafe {
            asm!("ldmxcsr [{}]", "lfence", in(reg) &STEADY_MXCSR, options(nostack));
        }
        Self(saved)
    }

    #[inline(always)]
    pub fn restore(&self) {
        if self.0 != STEADY_MXCSR {
            // SAFETY: this is the value that the caller had.
            unsafe { asm!("lfence", "ldmxcsr [{}]", in(reg) &self.0, options(nostack)) };
        }
    }
}

#[inline(always)]
fn read_mxcsr() -> u32 {
    let mut value = 0u32;
    // SAFETY: it writes the four bytes of `value`.
    unsafe { asm!("stmxcsr [{}]", in(reg) &mut value, options(nostack, preserves_flags)) };
    value
}

#[inline]
fn timing_depends_on_mxcsr() -> bool {
    const UNKNOWN: u8 = 2;
    static ANSWER: AtomicU8 = AtomicU8::new(UNKNOWN);

    #[cold]
    #[allow(unused_unsafe, reason = "newer versions of Rust call `__cpuid_count` safe")]
    fn ask() -> u8 {
        let cpuid = |leaf, subleaf| {
            // SAFETY: every x86-64 processor has the instruction, though an enclave may not run it.
            let result = unsafe { __cpuid_count(leaf, subleaf) };
            [result.eax, result.ebx, result.ecx, result.edx]
        };
        let answer = u8::from(cfg!(target_env = "sgx") || lacks_mcdt_no(cpuid));
        ANSWER.store(answer, Ordering::Relaxed);
        answer
    }

    match ANSWER.load(Ordering::Relaxed) {
        UNKNOWN => ask() == 1,
        answer => answer == 1,
    }
}

/// Whether the processor is Intel's and does not report MCDT_NO: bit 5 of EDX in leaf 7, subleaf 2.
fn lacks_mcdt_no(cpuid: impl Fn(u32, u32) -> [u32; 4]) -> bool {
    let [highest_leaf, b, c, d] = cpuid(0, 0);
    let is_intel = [b, d, c].map(u32::to_le_bytes).as_flattened() == b"GenuineIntel";
    is_intel && !(highest_leaf >= 7 && cpuid(7, 0)[0] >= 2 && cpuid(7, 2)[3] & (1 << 5) != 0)
}

/// Clears all that the processor has, whichever backend ran: the C library's `memcpy` uses them too.
#[inline(never)]
pub fn clear_registers() {
    /// Runs assembly, and then clears the integer registers that a call may change.
    macro_rules! clear {
        ($($assembly:literal),*) => {
            // SAFETY: the processor has these registers, and all of them are declared as changed.
            unsafe {
                asm!(
                    $($assembly,)*
                    ".irp r, eax,ecx,edx,esi,edi,r8d,r9d,r10d,r11d", "xor \\r, \\r", ".endr",
                    clobber_abi("sysv64"),
                    options(nostack, nomem),
                )
            }
        };
    }

    if has_avx512::get() {
        // Writing the low part of a register clears the rest.
        clear!(
            ".irp n, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
            "vpxord xmm\\n, xmm\\n, xmm\\n",
            ".endr",
            ".irp n, 0,1,2,3,4,5,6,7",
            "kxorw k\\n, k\\n, k\\n",
            ".endr"
        );
    }
    if has_avx::get() {
        clear!(
            "vzeroupper",
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15",
            "vpxor xmm\\n, xmm\\n, xmm\\n",
            ".endr"
        );
    } else {
        clear!(".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15", "pxor xmm\\n, xmm\\n", ".endr");
    }
}

/// When dropped, it clears the frames of the guard's own functions. On Windows they are larger than
/// the gap that is left for them, and save xmm6 to xmm15, which may hold the caller's secrets.
#[cfg(windows)]
pub struct TopOfStack;

#[cfg(windows)]
impl Drop for TopOfStack {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: assembly may use the stack below rsp, which ends where it began.
        unsafe { asm!(".rept 48; push 0; .endr; add rsp, 384") };
    }
}

/// Has the compiler save xmm6 to xmm15 in this frame, and clears them until it ends.
#[cfg(windows)]
#[inline(always)]
pub fn clear_saved_registers() {
    // SAFETY: all of these registers are declared as changed.
    unsafe {
        asm!(
            ".irp n, 6,7,8,9,10,11,12,13,14,15",
            "pxor xmm\\n, xmm\\n",
            ".endr",
            clobber_abi("sysv64"),
            options(nostack, nomem),
        );
    }
}

/// Clears a small frame, for which `memset` would take as long to start as to finish.
#[inline(always)]
pub fn cleared_by_vectors<T>(frame: &mut MaybeUninit<T>) -> bool {
    let suits = (256..=16 << 10).contains(&size_of::<T>()) && has_avx::get();
    if suits {
        // SAFETY: the processor has AVX. A turn stores 128 bytes, and starts below the last 128.
        unsafe {
            asm!(
                "vpxor xmm0, xmm0, xmm0",
                "vmovdqu [rdi], ymm0", "add rdi, 32", "and rdi, -32",
                "2:",
                ".irp offset, 0,32,64,96", "vmovdqa [rdi + \\offset], ymm0", ".endr",
                "add rdi, 128", "cmp rdi, rsi", "jb 2b",
                ".irp offset, 0,32,64,96", "vmovdqu [rsi + \\offset], ymm0", ".endr",
                "vzeroupper",
                in("rdi") frame.as_mut_ptr(),
                in("rsi") frame.as_mut_ptr().byte_add(size_of::<T>() - 128),
                clobber_abi("sysv64"),
                options(nostack),
            );
        }
    }
    suits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backend::guarded;
    use crate::jq255e::{SigningKey, batch};

    #[test]
    fn operations_run_under_intels_mxcsr_and_restore_the_callers() {
        let key = SigningKey::from_random_bytes(&[7; 32]).unwrap();
        let before = read_mxcsr();
        assert_ne!(before, STEADY_MXCSR);

        // The caller's code runs within these two operations, after the first items of the batch.
        let mut seen = std::vec::Vec::new();
        let read = |_: &mut dyn FnMut(&[u8])| {
            seen.push(read_mxcsr());
            Ok::<_, crate::Error>(())
        };
        key.sign_raw_in_two_passes(&[], read).unwrap();
        assert_eq!(seen, [STEADY_MXCSR; 2]);
        if crate::profile::PROFILE.chunk > 1 {
            let random = [&[1; 32]; 7].into_iter().inspect(|_| seen.push(read_mxcsr()));
            assert_eq!(batch::signing_keys(random).count(), 7);
            assert_eq!([seen[2], seen[8]], [before, STEADY_MXCSR]);
        }
        assert_eq!(read_mxcsr(), before);
    }

    #[test]
    fn the_guard_clears_the_vector_registers() {
        #[repr(align(16))]
        struct Saved([u64; 64]);

        const SECRET: u64 = 0x5ec7_e75e_c7e7_5ec7;
        let fill = || {
            // SAFETY: all of these registers are declared as changed.
            unsafe {
                asm!(
                    ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15", "movq xmm\\n, rax", ".endr",
                    in("rax") SECRET, clobber_abi("sysv64"),
                );
            }
        };
        let holders_after = |operation: &dyn Fn()| {
            let mut saved = Saved([0; 64]);
            operation();
            // SAFETY: it writes the 512 aligned bytes of `saved`.
            unsafe { asm!("fxsave [{}]", in(reg) &mut saved) };
            saved.0.iter().filter(|&&word| word == SECRET).count()
        };
        assert!(holders_after(&fill) >= 6);
        assert_eq!(
            holders_after(&|| guarded(
                crate::profile::depth::SCALAR.of(crate::profile::Family::Jq255),
                fill
            )),
            0
        );
    }

    #[test]
    fn vectors_clear_a_frame_at_any_address_and_nothing_else() {
        for start in 0..64 {
            let mut bytes = [1u8; 400];
            // SAFETY: the 300 bytes are within the array, and only zeros are written.
            let frame =
                unsafe { &mut *bytes[start..].as_mut_ptr().cast::<MaybeUninit<[u8; 300]>>() };
            let cleared = start..start + if cleared_by_vectors(frame) { 300 } else { 0 };
            assert_eq!(bytes, core::array::from_fn(|i| u8::from(!cleared.contains(&i))));
        }
    }

    #[test]
    fn only_intels_processors_without_mcdt_no_need_it() {
        let lacks = |vendor: &[u8; 12], subleaves, edx| {
            let [b, d, c] = [0, 1, 2].map(|i| u32::from_le_bytes(vendor.as_chunks().0[i]));
            lacks_mcdt_no(|leaf, subleaf| match (leaf, subleaf) {
                (0, _) => [27, b, c, d],
                (7, 0) => [subleaves, 0, 0, 0],
                _ => [0, 0, 0, edx],
            })
        };
        assert!(lacks(b"GenuineIntel", 2, !(1 << 5)));
        assert!(lacks(b"GenuineIntel", 1, !0));
        assert!(!lacks(b"GenuineIntel", 2, 1 << 5));
        assert!(!lacks(b"AuthenticAMD", 0, 0));
    }
}
