//! The labelled line. The allocator wipes the buffers.

use alloc::vec::Vec;

use oddcurve_formats::line::Label;
use wasm_bindgen::prelude::*;

use super::filled;
use crate::Result;

#[wasm_bindgen]
pub fn decode_line(text: &[u8], scheme: &str, purpose: &str) -> Result<Vec<u8>> {
    filled(text.len() / 2, &mut |bytes| Label::new(scheme, purpose)?.read(text, bytes))
}

#[wasm_bindgen]
pub fn encode_line(bytes: &[u8], scheme: &str, purpose: &str) -> Result<Vec<u8>> {
    filled(2 * bytes.len() + Label::OVERHEAD, &mut |text| {
        Label::new(scheme, purpose)?.write(bytes, text)
    })
}
