//! Options that outlive the call that gave them.

use alloc::string::String;
use alloc::vec::Vec;

use oddcurve_facade::{Mode, Options, Rules};
use wasm_bindgen::prelude::*;

use crate::Result;

/// The facade's options, with their bytes. The allocator wipes the seed.
#[wasm_bindgen]
pub struct Settings {
    seed: Vec<u8>,
    rules: u32,
    mode: u32,
    hash_name: String,
    context: Vec<u8>,
}

#[wasm_bindgen]
impl Settings {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: Vec<u8>, rules: u32, mode: u32, hash_name: String, context: Vec<u8>) -> Self {
        Self { seed, rules, mode, hash_name, context }
    }
}

impl Settings {
    pub fn options(&self) -> Result<Options<'_>> {
        let mode = Mode::numbered(self.mode, &self.hash_name, &self.context)?;
        Ok(Options { mode, rules: Rules::numbered(self.rules)?, seed: &self.seed })
    }
}
