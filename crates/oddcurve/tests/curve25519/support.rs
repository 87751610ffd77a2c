//! Inputs that the topics share.

use std::io::Write;
use std::path::Path;

use fastrand::Rng;
use serde_json::Value;

/// A file in the folder that `ODDCURVE_VECTORS` names, which may be relative to the root of the
/// repository. Without that variable, says that the test is skipped.
pub fn vectors(name: &str) -> Option<Value> {
    let Some(folder) = std::env::var_os("ODDCURVE_VECTORS") else {
        // Past the test harness, which captures only the printing macros.
        let text = format!("SKIPPED: {name}, as ODDCURVE_VECTORS is not set\n");
        std::io::stderr().write_all(text.as_bytes()).unwrap();
        return None;
    };
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder).join(name);
    let text = std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    Some(serde_json::from_slice(&text).unwrap())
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

pub fn rng() -> Rng {
    Rng::with_seed(25519)
}

pub fn random_bytes<const N: usize>(rng: &mut Rng) -> [u8; N] {
    std::array::from_fn(|_| rng.u8(..))
}
