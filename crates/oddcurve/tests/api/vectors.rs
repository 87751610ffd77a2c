//! Files of public test vectors.

use std::path::Path;
use std::vec::Vec;

use serde_json::Value;

/// A file in the folder that `ODDCURVE_VECTORS` names, which may be relative to the root of the
/// repository. A test that calls this is marked `#[ignore = "needs ODDCURVE_VECTORS"]`.
pub fn vectors(name: &str) -> Value {
    let folder = std::env::var_os("ODDCURVE_VECTORS")
        .expect("ODDCURVE_VECTORS must name the folder of vectors: see docs/architecture.md");
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder).join(name);
    let text = std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    serde_json::from_slice(&text).unwrap()
}

/// An array that must have `length` items.
pub fn items(array: &Value, length: usize) -> &[Value] {
    let items = array.as_array().unwrap();
    assert_eq!(items.len(), length);
    items
}

pub fn bytes(value: &Value) -> Vec<u8> {
    hex::decode(value.as_str().unwrap()).unwrap()
}
