//! Each public function of the library is in the list of operations, or exempt for a reason.
//!
//! Bytes can be secret whatever their type, so no function is let off for its signature alone.
//! Macros write many of the functions, so they are read from rustdoc's JSON. That format is not
//! stable, so `.ci/steps/rust` has one version of Rust write it, and then runs this test.

use std::collections::{BTreeMap, BTreeSet};

use oddcurve_operations::{Scheme, Secret};
use serde_json::Value;

/// Reasons, each with the functions that it covers. `*` stands for any text.
const EXEMPT: &[(&str, &[&str])] = &[
    (
        "handles only public data",
        &[
            "backend_name",
            "Table::*",
            "ed25519::Variant::eq",
            "p224::compress",
            "p224::decompress",
            "*_vartime",
            "*::batch::verify*",
            "*Error::*",
            "*::HashName::*",
            "*::MasterPublicKey::*",
            "*::PreparedDevice::*",
            "*::PreparedKey::*",
            "*::Rules::*",
            "*::Signature::*",
            "*::Verifier::*",
            "*::VerifyingKey::*",
        ],
    ),
    ("forwards to `from_random_bytes`", &["*::from_rng"]),
    (
        "forwards to its namesake in `seal`",
        &["*::ExchangeKey::open*", "double_odd::seal*", "x25519::seal*"],
    ),
    ("forwards to `from_bytes`, perhaps after reading PKCS#8", &["*::try_from"]),
    ("forwards to `to_bytes`, and then to the caller's hasher", &["Element::hash", "Scalar::hash"]),
    ("forwards to `update`, or does nothing", &["*::Signer::write", "*::Signer::flush"]),
    ("lends a field, and reads none", &["*::as_ref", "x25519::ExchangeKey::as_bytes"]),
    ("takes no input", &["*::default"]),
    ("runs whenever an operation drops its result", &["*::drop"]),
    ("prints no secret, as the library's tests of secrets show", &["*::fmt"]),
];

/// The library's implementations of these crates' traits only forward to its own functions.
const FORWARDING: &[&str] =
    &["der", "ff", "group", "pkcs8", "serde", "serde_core", "signature", "spki"];

/// Each function under all of its names.
type Functions = BTreeMap<u64, BTreeSet<String>>;

/// Modules that are instances of the same generic code go by one name.
fn family(path: &str) -> String {
    let (first, rest) = path.split_once("::").unwrap_or((path, ""));
    match first {
        _ if rest.starts_with("ibs::") || rest.starts_with("seal::") => rest.into(),
        "jq255e" | "jq255s" | "do255e" | "do255s" => format!("double_odd::{rest}"),
        _ => path.into(),
    }
}

fn listed() -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for scheme in Scheme::ALL {
        let module = scheme.name.replace('-', "::");
        (scheme.on_secrets)(&Secret::ZERO, &mut |name, _| {
            let mut owner = "";
            for item in name.split(" (").next().unwrap().split(", ") {
                let function;
                (owner, function) = item.rfind(':').map_or((owner, item), |i| item.split_at(i + 1));
                names.insert(family(&format!("{module}::{owner}{function}")));
            }
        })
        .unwrap();
    }
    names
}

struct Documentation(Value);

impl Documentation {
    fn of_the_library() -> Self {
        let path = std::env::var_os("ODDCURVE_RUSTDOC_JSON").expect("run `.ci/run rust`");
        let json = std::fs::read(path).unwrap();
        Self(serde_json::from_slice(&json).unwrap())
    }

    fn item(&self, id: &Value) -> &Value {
        &self.0["index"][id.to_string()]
    }

    /// Adds the functions in an item that users reach as `path`.
    fn walk(&self, id: &Value, path: &str, found: &mut Functions) {
        let Some(inner) = self.item(id)["inner"].as_object() else { return };
        let (kind, inner) = inner.iter().next().unwrap();
        let all = |key| inner[key].as_array().unwrap().iter();
        match kind.as_str() {
            "function" => {
                found.entry(id.as_u64().unwrap()).or_default().insert(family(&path[2..]));
            }
            "impl" if self.is_exempt(inner) => {}
            "module" | "impl" | "trait" => {
                all("items").for_each(|id| match &self.item(id)["name"] {
                    Value::String(name) => self.walk(id, &format!("{path}::{name}"), found),
                    _ => self.walk(id, path, found),
                })
            }
            "struct" | "enum" | "union" => all("impls").for_each(|id| self.walk(id, path, found)),
            "type_alias" => self.walk(&inner["type"]["resolved_path"]["id"], path, found),
            "use" if inner["is_glob"] == true => self.walk(&inner["id"], path, found),
            "use" => {
                let path = format!("{path}::{}", inner["name"].as_str().unwrap());
                self.walk(&inner["id"], &path, found);
            }
            _ => {}
        }
    }

    /// Derived implementations count, unless they clone a `Copy` type.
    fn is_exempt(&self, implementation: &Value) -> bool {
        let trait_path = &self.0["paths"][implementation["trait"]["id"].to_string()]["path"];
        let owner = &self.item(&implementation["for"]["resolved_path"]["id"])["inner"];
        let is_copy = |kind: &str| {
            let mut impls = owner[kind]["impls"].as_array().into_iter().flatten();
            impls.any(|id| self.item(id)["inner"]["impl"]["trait"]["path"] == "Copy")
        };
        !implementation["blanket_impl"].is_null()
            || FORWARDING.iter().any(|name| trait_path[0] == *name)
            || trait_path[2] == "Clone" && (is_copy("struct") || is_copy("enum"))
    }
}

fn matches(pattern: &str, name: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == name };
    name.strip_prefix(start).is_some_and(|name| (0..=name.len()).any(|i| matches(rest, &name[i..])))
}

/// The functions that are neither listed nor exempt. A `par_` call runs its namesake's code on each
/// chunk, and shares its verdict.
fn left_out(functions: &Functions, listed: &BTreeSet<String>) -> BTreeSet<String> {
    let is_covered = |name: &String| {
        let name = name.replace("::batch::par_", "::batch::");
        let mut patterns = EXEMPT.iter().flat_map(|(_, patterns)| *patterns);
        listed.contains(&name) || patterns.any(|pattern| matches(pattern, &name))
    };
    let missing = functions.values().filter(|names| !names.iter().any(is_covered));
    missing.filter_map(|names| names.first().cloned()).collect()
}

#[test]
#[ignore = "needs rustdoc's JSON, from .ci/steps/rust"]
fn every_public_function_is_listed_or_exempt() {
    let (documentation, mut functions) = (Documentation::of_the_library(), Functions::new());
    documentation.walk(&documentation.0["root"], "", &mut functions);
    let listed = listed();

    let missing = left_out(&functions, &listed);
    assert!(missing.is_empty(), "add these to crates/operations, or exempt them: {missing:#?}");

    let names: BTreeSet<_> = functions.values().flatten().cloned().collect();
    let unknown: Vec<_> = listed.difference(&names).collect();
    assert!(unknown.is_empty(), "the list names functions that do not exist: {unknown:#?}");
    for (reason, patterns) in EXEMPT {
        for pattern in *patterns {
            assert!(names.iter().any(|name| matches(pattern, name)), "unused: {pattern}, {reason}");
        }
    }

    // A method, one that a macro wrote, an operator and a function of bytes would all be missed.
    for name in [
        "ed25519::SigningKey::sign",
        "double_odd::ExchangeKey::from_scalar",
        "Element::neg",
        "x25519::x25519",
    ] {
        let mut fewer = listed.clone();
        fewer.retain(|listed| !listed.ends_with(name));
        assert_eq!(Vec::from_iter(left_out(&functions, &fewer)), [name]);
    }
}
