//! Writes the generated files, or checks that they are current.

use std::fs;

use anyhow::{Context, Result, ensure};

/// A file that a generator makes.
pub struct Generated {
    /// Relative to the library's `src` folder.
    pub path: String,
    pub contents: Vec<u8>,
}

fn all() -> Result<Vec<Generated>> {
    let mut files = Vec::new();
    files.push(crate::formula::signatures::file());
    files.extend(crate::thumb::m0::files());
    files.extend(crate::tables::files());
    files.extend(crate::p224::files());
    files.extend(crate::thumb::blake2s::files());
    files.extend(crate::thumb::m4::files());
    files.extend(crate::armv6::files());
    files.extend(crate::riscv32::files());
    files.push(crate::overview::file()?);
    Ok(files)
}

pub fn run(check: bool) -> Result<()> {
    let source = crate::root().join("crates/oddcurve/src");
    for Generated { path, contents } in all()? {
        let file = source.join(&path);
        if check {
            let stored = fs::read(&file).with_context(|| format!("reading {path}"))?;
            ensure!(stored == contents, "{path} is stale: run `cargo xtask generate`");
        } else {
            fs::create_dir_all(file.parent().context("a file is in a folder")?)?;
            fs::write(&file, contents).with_context(|| format!("writing {path}"))?;
        }
    }
    Ok(())
}
