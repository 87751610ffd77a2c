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

#[inline(always)]
pub fn clear_registers() {}
