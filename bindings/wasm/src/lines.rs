//! The labelled line. The allocator wipes the buffers.

use oddcurve_facade::without_residue;
use oddcurve_formats::line::Label;
use wasm_bindgen::prelude::*;

use crate::Result;

#[wasm_bindgen]
pub fn decode_line(text: &[u8], scheme: &str, purpose: &str) -> Result<Vec<u8>> {
    filled(text.len() / 2, |bytes| Label::new(scheme, purpose)?.read(text, bytes))
}

#[wasm_bindgen]
pub fn encode_line(bytes: &[u8], scheme: &str, purpose: &str) -> Result<Vec<u8>> {
    filled(2 * bytes.len() + Label::OVERHEAD, |text| {
        Label::new(scheme, purpose)?.write(bytes, text)
    })
}

fn filled(
    room: usize,
    fill: impl FnOnce(&mut [u8]) -> oddcurve_facade::Result<usize>,
) -> Result<Vec<u8>> {
    without_residue(|| {
        let mut buffer = vec![0; room];
        let length = fill(&mut buffer)?;
        Ok(buffer[..length].to_vec())
    })
}
