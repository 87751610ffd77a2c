//! Signature files.

mod files;

use std::cmp::Ordering;
use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;

use crate::format::line::{self, Kind};
use crate::format::{Bytes, Contents, Format};
use crate::input;
use crate::mode::Mode;
use crate::scheme::{self, Scheme};
pub use files::{Shape, default_path};

/// How a signature was made.
#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    Plain(Mode),
    Identity,
}

/// What stands for the mode in the label of an identity-based signature.
const IBS: &str = "ibs";

impl Method {
    fn from_label(label: &[u8]) -> Option<Self> {
        match str::from_utf8(label).ok()? {
            IBS => Some(Self::Identity),
            mode => Mode::from_str(mode, false).ok().map(Self::Plain),
        }
    }

    /// The length of such signatures, if `scheme` has them.
    fn length(self, scheme: &'static Scheme) -> Result<usize> {
        let Self::Plain(mode) = self else {
            return scheme.ibs().map(|_| scheme::ibs::SIGNATURE_LENGTH);
        };
        let signatures = scheme.signatures()?;
        signatures.mode(Some(mode))?;
        Ok(signatures.signature_length())
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(mode) => mode.fmt(f),
            Self::Identity => f.write_str(IBS),
        }
    }
}

/// A signature whose length and method are right for its scheme.
#[derive(PartialEq)]
pub struct Signature {
    pub scheme: &'static Scheme,
    pub method: Method,
    pub bytes: Vec<u8>,
}

impl Signature {
    /// Loads the signature at `path`. A bare one is taken to have the scheme and method of
    /// `shape`; a labelled one has those that it names, which the caller must check.
    pub fn load(path: &Path, shape: Shape) -> Result<Self> {
        input::read_small(path)
            .and_then(|contents| Self::parse(&contents, shape))
            .with_context(|| input::name(path))
    }

    /// The contents of the signature's file.
    pub fn encode(&self, format: Format) -> Bytes {
        format.write(&self.bytes, || {
            line::write_signature(self.scheme.name(), &self.method.to_string(), &self.bytes)
        })
    }

    pub fn parse(contents: &[u8], shape: Shape) -> Result<Self> {
        let Shape { format, scheme, method } = shape;
        let (scheme, method, bytes) = match format.read(contents, "--signature-format")? {
            Contents::Bare(bytes) => (scheme, method, bytes),
            Contents::Labelled(line) => {
                let Kind::Signature { mode } = line.kind else {
                    bail!("wrong purpose: it is a key, but a signature is needed");
                };
                let method = Method::from_label(mode)
                    .context("damaged, or made in a mode that this oddcurve does not know")?;
                (scheme::named(line.scheme)?, method, line.bytes)
            }
        };
        let (expected, actual) = (method.length(scheme).context("damaged")?, bytes.len());
        let fault = match actual.cmp(&expected) {
            Ordering::Less => "truncated",
            Ordering::Greater => "damaged, or in another format",
            Ordering::Equal => {
                let bytes = bytes.to_vec();
                return Ok(Self { scheme, method, bytes });
            }
        };
        let kind = if method == Method::Identity { "identity-based" } else { scheme.name() };
        bail!("{fault}: it holds {actual} bytes, but {kind} signatures have {expected}")
    }
}
