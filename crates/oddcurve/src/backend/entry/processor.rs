//! The guard on any other processor: it sets no modes, and clears the stack but no registers.

pub struct Modes;

impl Modes {
    #[inline(always)]
    pub fn set(_vector_products: bool) -> Self {
        Self
    }

    #[inline(always)]
    pub fn restore(&self) {}
}

#[cfg(not(target_arch = "s390x"))]
#[inline(always)]
pub fn clear_registers() {}

/// Clears the place where callees save registers. It is in their caller's frame, above the cleared stack.
#[cfg(target_arch = "s390x")]
// SAFETY: the calling convention gives a callee these bytes, and it changes no register.
#[unsafe(naked)]
pub extern "C" fn clear_registers() {
    core::arch::naked_asm!("xc 16(144,%r15), 16(%r15)", "br %r14");
}
