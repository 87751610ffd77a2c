//! Usage: oddcurve-bindgen WASM FOLDER
//!
//! Writes the module and its JavaScript glue to the folder, and beside them a copy of the module
//! that records its own execution, for the constant-time test.

mod copies;
mod trace;

use std::path::PathBuf;

use anyhow::{Result, bail};
use walrus::{Module, ModuleConfig};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [wasm, folder] = &arguments[..] else {
        bail!("usage: oddcurve-bindgen WASM FOLDER");
    };
    Bindgen::new()
        .input_path(wasm)
        .out_name("glue")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;

    let path = folder.join("glue_bg.wasm");
    let mut module = ModuleConfig::new().generate_producers_section(false).parse_file(&path)?;
    copies::shorten(&mut module)?;
    module.emit_wasm_file(&path)?;

    let mut module = Module::from_file(&path)?;
    trace::instrument(&mut module);
    module.emit_wasm_file(folder.join("traced.wasm"))
}
