//! The guard on AArch64.
//!
//! Arm promises data-independent timing only while PSTATE.DIT is set, on the cores that have it.

use core::arch::asm;

cpufeatures::new!(has_dit, "dit");

/// DIT's place in its register, which is named by its encoding so that any assembler takes it.
const DIT: u64 = 1 << 24;

/// Whether DIT was clear, and has been set.
pub struct Modes(bool);

impl Modes {
    #[inline(always)]
    pub fn set(_vector_products: bool) -> Self {
        let changed = has_dit::get() && read() & DIT == 0;
        if changed {
            write(DIT);
        }
        Self(changed)
    }

    #[inline(always)]
    pub fn restore(&self) {
        if self.0 {
            write(0);
        }
    }
}

#[inline(always)]
fn read() -> u64 {
    let value;
    // SAFETY: only called where the core has the register.
    unsafe { asm!("mrs {}, s3_3_c4_c2_5", out(reg) value, options(nostack, preserves_flags)) };
    value
}

#[inline(always)]
fn write(value: u64) {
    // SAFETY: only called where the core has the register, which affects nothing but timing.
    unsafe { asm!("msr s3_3_c4_c2_5, {}", in(reg) value, options(nostack, preserves_flags)) };
}

/// The low halves of v8 to v15 belong to the caller, so the compiler saves and restores them.
#[inline(never)]
pub fn clear_registers() {
    // SAFETY: all of these registers are declared as changed.
    unsafe {
        asm!(
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
            "movi v\\n\\().2d, #0",
            ".endr",
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17",
            "mov x\\n, xzr",
            ".endr",
            clobber_abi("C"),
            options(nostack, nomem, preserves_flags),
        );
        // Other systems keep x18 for themselves.
        #[cfg(all(target_os = "linux", not(target_env = "ohos")))]
        asm!("mov x18, xzr", out("x18") _, options(nostack, nomem, preserves_flags));
    }
}

/// Has the compiler save d8 to d15 in this frame, and clears them until it ends.
#[inline(always)]
pub fn clear_saved_registers() {
    // SAFETY: all of these registers are declared as changed.
    unsafe {
        asm!(
            ".irp n, 8,9,10,11,12,13,14,15",
            "movi v\\n\\().2d, #0",
            ".endr",
            clobber_abi("C"),
            options(nostack, nomem, preserves_flags),
        );
    }
}

/// When dropped, it clears the frames of the guard's own functions. They save d8 to d15, which may hold
/// the caller's secrets.
pub struct TopOfStack;

impl Drop for TopOfStack {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: assembly may use the stack below sp, which ends where it began.
        unsafe {
            asm!(
                ".rept 8; stp xzr, xzr, [sp, -16]!; .endr; add sp, sp, 128",
                options(preserves_flags)
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backend::{calling_out, guarded};
    use crate::profile::depth;

    #[test]
    fn dit_is_set_within_the_guard_only() {
        if has_dit::get() {
            assert_eq!(
                [guarded(depth::SCALAR.of(crate::profile::Family::Jq255), read), read()],
                [DIT, 0]
            );
        } else {
            assert!(!Modes::set(true).0);
        }
    }

    #[test]
    fn a_callers_code_finds_the_saved_vector_registers_clear() {
        extern "C" fn bits_found() -> u64 {
            calling_out(|| {
                let bits;
                // SAFETY: it changes only the registers that it declares.
                unsafe {
                    asm!(
                        "movi v0.2d, #0",
                        ".irp n, 8,9,10,11,12,13,14,15",
                        "orr v0.8b, v0.8b, v\\n\\().8b",
                        ".endr",
                        out("d0") bits,
                    );
                }
                bits
            })
        }

        let bits: u64;
        // SAFETY: it calls a C function, and declares every vector register as changed.
        unsafe {
            asm!(
                ".irp n, 8,9,10,11,12,13,14,15",
                "movi v\\n\\().16b, #255",
                ".endr",
                "bl {}",
                sym bits_found,
                lateout("x0") bits,
                clobber_abi("C"),
            );
        }
        assert_eq!(bits, 0);
    }
}
