//! Signature files.

use std::cmp::Ordering;
use std::path::Path;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;

use crate::format::line::{self, Kind};
use crate::format::{Bytes, Contents, Format};
use crate::input;
use crate::mode::Mode;
use crate::scheme::{self, Scheme};

/// A signature whose length and mode are right for its scheme.
pub struct Signature {
    pub scheme: &'static dyn Scheme,
    pub mode: Mode,
    pub bytes: Vec<u8>,
}

impl Signature {
    /// Loads the signature at `path`. A bare one is taken to have the given scheme and mode; a
    /// labelled one has those that it names, which the caller must check.
    pub fn load(
        path: &Path,
        format: Format,
        scheme: &'static dyn Scheme,
        mode: Mode,
    ) -> Result<Self> {
        input::read_small(path)
            .and_then(|contents| Self::parse(&contents, format, scheme, mode))
            .with_context(|| input::name(path))
    }

    /// The contents of the signature's file.
    pub fn encode(&self, format: Format) -> Bytes {
        format.write(&self.bytes, || {
            line::write_signature(self.scheme.name(), &self.mode.to_string(), &self.bytes)
        })
    }

    fn parse(
        contents: &[u8],
        format: Format,
        scheme: &'static dyn Scheme,
        mode: Mode,
    ) -> Result<Self> {
        let (scheme, mode, bytes) = match format.read(contents, "--signature-format")? {
            Contents::Bare(bytes) => (scheme, mode, bytes),
            Contents::Labelled(line) => {
                let Kind::Signature { mode } = line.kind else {
                    bail!("wrong purpose: it is a key, but a signature is needed");
                };
                let mode = Mode::from_str(&String::from_utf8_lossy(mode), false)
                    .ok()
                    .context("damaged, or made in a mode that this oddcurve does not know")?;
                (scheme::named(line.scheme)?, mode, line.bytes)
            }
        };
        let signatures = scheme.signatures().context("damaged")?;
        signatures.mode(Some(mode)).context("damaged")?;
        let (name, expected, actual) = (scheme.name(), signatures.signature_length(), bytes.len());
        let fault = match actual.cmp(&expected) {
            Ordering::Less => "truncated",
            Ordering::Greater => "damaged, or in another format",
            Ordering::Equal => {
                let bytes = bytes.to_vec();
                return Ok(Self { scheme, mode, bytes });
            }
        };
        bail!("{fault}: it holds {actual} bytes, but {name} signatures have {expected}")
    }
}
