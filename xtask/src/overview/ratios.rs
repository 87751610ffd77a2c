//! How each kind of machine stands against its best peer.

use anyhow::{Context, Result};

use super::tables::Table;

/// As the x86-64 tables name them, but for the case of their letters.
pub const OPERATIONS: [&str; 8] = [
    "jq255e sign",
    "jq255e verify",
    "jq255e exchange",
    "jq255e batch verify",
    "Ed25519 sign",
    "Ed25519 verify",
    "Ed25519 batch verify",
    "X25519 exchange",
];

pub struct Machine {
    pub name: &'static str,
    pub method: &'static str,
    /// For each of the [`OPERATIONS`].
    pub ratios: Vec<Option<Ratio>>,
}

/// A peer's time over ours.
pub struct Ratio {
    pub value: f64,
    pub peer: String,
}

/// Gives an operation's ratio from one part of the documentation.
type Reader = fn(&str, &str) -> Result<Option<Ratio>>;

const MACHINES: [(&str, &str, Reader, &str); 10] = [
    ("x86-64, AVX-512 IFMA", "measured on Sapphire Rapids", x86_64, "ifma.md"),
    ("x86-64, AVX2", "the same, without AVX-512", x86_64, "avx2.md"),
    ("Neoverse V2", "modelled", aarch64, "Neoverse V2"),
    ("Neoverse N1", "modelled", aarch64, "Neoverse N1"),
    ("Cortex-A72", "modelled", aarch64, "Cortex-A72"),
    ("Cortex-A55", "modelled", aarch64, "Cortex-A55"),
    ("Cortex-M4", "modelled, against published cycles", cortex_m, "M4"),
    ("Cortex-M0+", "modelled, against published cycles", cortex_m, "M0+"),
    ("Node", "measured on Zen 3", javascript, "\nNode "),
    ("Chromium", "measured on Zen 3", javascript, "\nChromium "),
];

pub fn all() -> Result<Vec<Machine>> {
    let machine = |(name, method, read, part): (_, _, Reader, _)| {
        let ratios = OPERATIONS.iter().map(|operation| read(part, operation));
        Ok(Machine { name, method, ratios: ratios.collect::<Result<_>>().context(name)? })
    };
    MACHINES.into_iter().map(machine).collect()
}

fn best<'a>(
    ours: f64,
    peers: impl Iterator<Item = Result<(&'a str, f64)>>,
) -> Result<Option<Ratio>> {
    let fastest = peers.collect::<Result<Vec<_>>>()?.into_iter().min_by(|a, b| a.1.total_cmp(&b.1));
    Ok(fastest.map(|(peer, time)| Ratio { value: time / ours, peer: peer.into() }))
}

fn x86_64(page: &str, operation: &str) -> Result<Option<Ratio>> {
    let table = Table::after(page, "")?;
    let row = table.row(&operation.to_lowercase())?;
    let peer = table.cell(row, "Peer and")?.split(' ').next().unwrap_or_default().into();
    Ok(Some(Ratio { value: table.number(row, "Ratio")?, peer }))
}

/// A bold row is ours, and its peers follow it.
fn aarch64(core: &str, operation: &str) -> Result<Option<Ratio>> {
    let table = Table::after("aarch64.md", "## Modelled cycles")?;
    let ours = table.row(&format!("**{operation}**"))?;
    let peers = table.rows.iter().enumerate().skip(ours + 1);
    let peers = peers.take_while(|(_, row)| !row[0].starts_with('*'));
    let peers = peers.map(|(place, row)| Ok((row[0].as_str(), table.number(place, core)?)));
    best(table.number(ours, core)?, peers)
}

fn cortex_m(core: &str, operation: &str) -> Result<Option<Ratio>> {
    let (scheme, call, peer) = match operation.split_once(' ') {
        Some(("jq255e", call)) if !call.starts_with("batch") => ("jq255e", call, "c-do255"),
        Some(("X25519", call)) => ("x25519", call, "record"),
        _ => return Ok(None),
    };
    let table = Table::after("cortex-m.md", &format!("### {scheme}\n"))?;
    let cycles = |name: String| table.number(table.row(&name)?, call);
    let value = cycles(format!("*{core} record"))? / cycles(format!("{core}, large"))?;
    Ok(Some(Ratio { value, peer: peer.into() }))
}

fn javascript(engine: &str, operation: &str) -> Result<Option<Ratio>> {
    let call = match operation.split_once(' ') {
        Some(("Ed25519" | "X25519", call)) if !call.starts_with("batch") => call,
        _ => return Ok(None),
    };
    let table = Table::after("bindings.md", engine)?;
    let row = table.row(call)?;
    let peers =
        ["libsodium", "WebCrypto", "noble"].map(|peer| Ok((peer, table.number(row, peer)?)));
    best(table.number(row, "Ed25519")?, peers.into_iter())
}
