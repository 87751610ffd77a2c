//! The tables of Python and TypeScript, laid out as ruff and prettier would.

use super::*;

pub fn python() -> String {
    let rules = each(Rules::ALL, |rules| {
        let (name, whose) = (rules.name(), whose(rules));
        format!("    {} = {name:?}\n    \"\"\"Those of {whose}.\"\"\"\n", name.to_uppercase())
    });
    let hashes = each(Hash::all(), |hash| {
        let (name, length) = (constant(hash.label()), hash.digest_length());
        format!("    {name}: ClassVar[HashName]\n    \"\"\"With digests of {length} bytes.\"\"\"\n")
    });
    format!(
        r#"from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from ._options import HashName


class Rules(Enum):
    """Which unusual Ed25519 keys and signatures count as valid. All accept every honest one."""

{rules}

class KnownHashes:
    """The constants of HashName."""

{hashes}"#
    )
}

/// The stubs that several schemes have alike, by their paths in the package.
pub fn python_stubs() -> Vec<(String, String)> {
    let Schemes { signatures, exchange, ibs, sealing, .. } = schemes();
    let batch = |shared| {
        format!(
            "from oddcurve.{shared} import *\nfrom oddcurve.{shared} import __all__ as __all__\n"
        )
    };
    // The double-odd schemes are those with both uses.
    let double_odd = signatures.iter().filter(|scheme| exchange.contains(scheme)).map(|scheme| {
        let (has_ibs, seals) = (ibs.contains(scheme), sealing.contains(scheme));
        let when = |condition, text| if condition { text } else { "" };
        let exports = [(has_ibs, "ibs"), (seals, "seal"), (seals, "sealer")];
        let exports = exports.iter().filter(|(has, _)| *has);
        let stub = include_str!("templates/double_odd.pyi.in")
            .replace("$IMPORT", when(has_ibs, ", ibs"))
            .replace("$EXPORT", &each(exports, |(_, name)| format!("\n    {name:?},")))
            .replace("$SEALER", when(seals, "Sealer, "))
            .replace("$BUFFER", when(seals, "\nfrom typing_extensions import Buffer"))
            .replace("$EXCHANGE", if seals { "SealingKey" } else { "ExchangeKey" })
            + when(seals, include_str!("templates/sealing.pyi.in"));
        (scheme.to_string(), stub, if seals { "_sealing_batch" } else { "_batch" })
    });
    let stub = include_str!("templates/ibs.pyi.in");
    let ibs = ibs.iter().map(|scheme| (format!("{scheme}/ibs"), stub.to_owned(), "_ibs_batch"));
    let files = double_odd.chain(ibs).flat_map(|(module, stub, shared)| {
        [(format!("{module}/__init__.pyi"), stub), (format!("{module}/batch.pyi"), batch(shared))]
    });
    files.collect()
}

/// For the test among the bindings.
pub fn tests() -> String {
    let Schemes { signatures, exchange, ibs, sealing, groups } = schemes();
    let modes = each(plain_modes(), |(number, name)| format!("    {name:?}: {number},\n"));
    let digests = each(digest_modes(), |(number, hash)| {
        let both = capitalized(&in_both_suites(hash).to_string());
        format!("    {:?}: ({number}, {}, {both}),\n", hash.label(), hash.digest_length())
    });
    let rules = Rules::ALL.map(Rules::name);
    format!(
        "SIGNATURES = {signatures:?}
EXCHANGE = {exchange:?}
IBS = {ibs:?}
SEALING = {sealing:?}
GROUPS = {groups:?}
RULES = {rules:?}
MODES = {{
{modes}}}
# The number of the mode, the length of a digest, and whether do255 names the function.
DIGESTS = {{
{digests}}}
"
    )
}

pub fn typescript() -> String {
    let Schemes { signatures, exchange, ibs, .. } = schemes();
    let [signatures, exchange, ibs] = [signatures, exchange, ibs]
        .map(|names| names.iter().map(|name| format!("{name:?}")).collect::<Vec<_>>().join(" | "));
    let of_lines = [Code::DamagedLine, Code::WrongLabel, Code::UnknownLabel];
    let codes =
        each(Code::LIBRARY.iter().chain(&of_lines), |code| format!("\n  | {:?}", code.name()));
    let modes = each(plain_modes(), |(number, name)| format!("  {name}: {number},\n"));
    let digests = digest_modes().filter(|&(_, hash)| in_both_suites(hash));
    let digests = each(digests, |(number, hash)| format!("  {:?}: {number},\n", hash.to_string()));
    let rules = each((0..).zip(Rules::ALL), |(n, rules)| format!("  {}: {n},\n", rules.name()));
    let tables =
        each((0..).zip(oddcurve_facade::TABLES), |(n, table)| format!("  {table:?}: {n},\n"));
    format!(
        "export type SignatureScheme = {signatures};
export type ExchangeScheme = {exchange};
export type IbsScheme = {ibs};

/** Why an input was refused: a variant of Rust's `oddcurve::Error`, or a fault of a line. More may be added. */
export type ErrorCode ={codes};

export const MODES = {{
{modes}}};

/** The modes of the hash functions that every double-odd scheme names. */
export const DIGEST_MODES = {{
{digests}}};

export const RULES = {{
{rules}}};

export const TABLES = {{
{tables}}};
"
    )
}
