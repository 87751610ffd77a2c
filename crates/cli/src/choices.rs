//! The options that take one of a few names.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use oddcurve_formats::{KeyFormat, Mode, Scheme, SignatureFormat, Usage};

/// The scheme of a new key, unless something says otherwise.
pub fn default_scheme() -> &'static Scheme {
    &Scheme::all()[0]
}

pub fn scheme() -> impl TypedValueParser<Value = &'static Scheme> {
    among(Scheme::all().iter().map(|scheme| (scheme, scheme.name())))
}

/// `--scheme` under `oddcurve ibs`.
pub fn ibs_scheme() -> impl TypedValueParser<Value = &'static Scheme> {
    let schemes = Scheme::all().iter().filter(|scheme| scheme.serves(Usage::Master));
    among(schemes.map(|scheme| (scheme, scheme.name())))
}

pub fn key_format() -> impl TypedValueParser<Value = KeyFormat> {
    among(KeyFormat::NAMES.iter().copied())
}

pub fn signature_format() -> impl TypedValueParser<Value = SignatureFormat> {
    among(SignatureFormat::NAMES.iter().copied())
}

/// `--signature-format` under `oddcurve ibs`.
pub fn own_signature_format() -> impl TypedValueParser<Value = SignatureFormat> {
    among(SignatureFormat::NAMES.iter().copied().filter(|(format, _)| !format.is_foreign()))
}

/// A hash function is spelled as the jq255 specification names it, or else in a usual way.
pub fn mode() -> impl TypedValueParser<Value = Mode> {
    let spellings = |mode: Mode| match mode {
        Mode::Digest(hash) => {
            PossibleValue::new(mode.name()).alias(hash.label()).alias(hash.to_string())
        }
        _ => PossibleValue::new(mode.name()),
    };
    PossibleValuesParser::new(Mode::all().map(spellings))
        .try_map(|name| Mode::named(name.as_bytes()).ok_or("no mode has this name"))
}

fn among<T: Copy + Send + Sync + 'static>(
    choices: impl Iterator<Item = (T, &'static str)>,
) -> impl TypedValueParser<Value = T> {
    let (values, names): (Vec<_>, Vec<_>) = choices.unzip();
    PossibleValuesParser::new(names.clone()).try_map(move |given| {
        let place = names.iter().position(|name| *name == given);
        place.map(|place| values[place]).ok_or("it is none of the choices")
    })
}
