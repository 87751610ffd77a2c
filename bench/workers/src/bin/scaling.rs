//! Shows that a batch's time per item and its memory do not grow with its length:
//!
//! ```text
//! cargo run --release --manifest-path bench/Cargo.toml -p workers --features oddcurve --bin scaling
//! ```

use std::time::Instant;

use oddcurve::jq255e::{Message, SigningKey, batch};
use workers::{COUNT, Inputs, each};

/// The most memory that this process has had resident, where the system tells.
fn peak_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().into())
}

fn main() {
    let Inputs { secrets, messages, .. } = Inputs::default();
    let keys = each(|i| SigningKey::from_random_bytes(&secrets[i]).unwrap());
    let signed = each(|i| (keys[i].verifying_key(), keys[i].sign(&messages[i])));
    let claims = (0..COUNT).map(|i| (&signed[i].0, Message::new(&messages[i]), &signed[i].1));

    println!("jq255e batch verify on the {} backend, one run each", oddcurve::backend_name());
    for items in [1 << 8, 1 << 12, 1 << 16, 1 << 20] {
        let start = Instant::now();
        batch::verify_all(claims.clone().cycle().take(items)).unwrap();
        let each = start.elapsed().as_secs_f64() * 1e6 / items as f64;
        let memory = peak_memory().unwrap_or("unknown".into());
        println!("{items:>8} items: {each:6.2} µs each, peak memory {memory}");
    }
}
