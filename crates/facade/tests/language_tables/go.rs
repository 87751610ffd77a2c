//! Go's tables, laid out as gofmt would.

use super::*;

/// The statuses that a Go program can cause.
fn errors_in_go() -> impl Iterator<Item = Code> {
    let c_only = [Code::NullPointer, Code::InvalidArgument, Code::Internal, Code::Overlap];
    statuses().into_iter().filter(move |code| !c_only.contains(code))
}

/// The lines of a block, with their second parts in one column.
fn aligned(lines: impl Iterator<Item = (String, String)>) -> String {
    let lines: Vec<_> = lines.collect();
    let width = lines.iter().map(|(first, _)| first.len()).max().unwrap();
    each(lines, |(first, second)| format!("\t{first:width$} {second}\n"))
}

pub fn errors() -> String {
    let errors = each(errors_in_go(), |code| {
        let (name, meaning) = (code.name(), code.meaning());
        format!("\t// Err{name}: {meaning}.\n\tErr{name} error = capi.Err{name}\n")
    });
    format!(
        r#"package oddcurve

import "oddcurve/internal/capi"

// The library's causes of failure, for [errors.Is]. No error holds any of the input's bytes.
// ErrUnsupported also matches [errors.ErrUnsupported].
var (
{errors})
"#
    )
}

pub fn tables() -> String {
    let errors = aligned(errors_in_go().map(|code| {
        let name = code.name();
        (format!("Err{name}"), format!("Error = C.ODDCURVE_ERROR_{}", constant(name)))
    }));
    let modes = plain_modes().map(|(number, name)| (format!("Mode{name}"), number));
    let rules = (0..).zip(Rules::ALL).map(|(n, rules)| (format!("Rules{}", rules.name()), n));
    let options = aligned(modes.chain(rules).map(|(name, number)| (name, format!("= {number}"))));
    let digests = aligned(digest_modes().map(|(_, hash)| {
        let mode = format!("C.ODDCURVE_MODE_DIGEST_{},", constant(hash.label()));
        (format!("{:?}:", hash.to_string()), mode)
    }));
    let Schemes { signatures, exchange, ibs, sealing, groups } = schemes();
    let by_name = |schemes: Vec<&str>, symbols: &str| {
        aligned(schemes.into_iter().map(|s| (format!("{s:?}:"), symbols.replace('@', s))))
    };
    let signatures = by_name(signatures, "{C.oddcurve_@_signing, C.oddcurve_@_verifying},");
    let exchange = by_name(exchange, "C.oddcurve_@_exchange,");
    let ibs = by_name(ibs, "{C.oddcurve_@_ibs_signing, C.oddcurve_@_ibs_verifying},");
    let sealing = by_name(sealing, "{C.oddcurve_@_sealing, C.oddcurve_@_opening},");
    let groups = by_name(groups, "C.oddcurve_@_group,");
    format!(
        r#"package capi

// #include <oddcurve.h>
import "C"

// The statuses that a Go program can cause.
const (
{errors})

// The modes and rules of the C library.
const (
{options})

// DigestModes has the mode for each hash function, by the String of its crypto.Hash.
var DigestModes = map[string]uint32{{
{digests}}}

var signatureSchemes = map[string]signatureScheme{{
{signatures}}}

var exchangeSchemes = map[string]C.oddcurve_exchange_scheme{{
{exchange}}}

var ibsSchemes = map[string]ibsScheme{{
{ibs}}}

var sealSchemes = map[string]sealScheme{{
{sealing}}}

var groupSchemes = map[string]C.oddcurve_group_scheme{{
{groups}}}
"#
    )
}
