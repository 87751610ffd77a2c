//! The guard on a processor with no modes to set and no vector registers in use.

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
