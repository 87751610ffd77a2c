//! Prints the library's public interface, given the path of its documentation in rustdoc's JSON.
//! CI compares the result with `interface.txt`.

use std::error::Error;

/// Automatic traits that stable Rust cannot name.
const UNSTABLE: [&str; 2] = ["core::marker::Freeze", "core::marker::UnsafeUnpin"];

fn main() -> Result<(), Box<dyn Error>> {
    let manifest = include_str!("../../crates/oddcurve/Cargo.toml");
    let features = manifest.lines().skip_while(|line| *line != "[features]");
    for line in features.take_while(|line| !line.is_empty()) {
        match line.split_once(" = ") {
            Some(("default", _)) => println!("feature {line}"),
            Some((name, _)) => println!("feature {name}"),
            None => {}
        }
    }

    let path = std::env::args_os().nth(1).ok_or("give the path of oddcurve.json")?;
    let interface =
        public_api::Builder::from_rustdoc_json(path).omit_blanket_impls(true).build()?;
    for item in interface.items().map(ToString::to_string) {
        if !UNSTABLE.iter().any(|name| item.contains(name)) {
            println!("{item}");
        }
    }
    Ok(())
}
