//! Keys as labelled lines.

use super::{Key, KeyFile, KeyFormat};
use crate::error::{bail, error};
use crate::line::{Label, Line};
use crate::{Bytes, Purpose, Result, Scheme};

pub fn read(text: &[u8]) -> Result<KeyFile> {
    let line = Line::parse(text).map_err(|fault| error!(Damaged, "{fault}"))?;
    if line.mode().is_some() {
        bail!(WrongPurpose, "wrong purpose: it is a signature, but a key is needed");
    }
    let scheme = Scheme::named(line.scheme)?;
    let Some(purpose) = Purpose::from_label(line.purpose) else {
        bail!(Unsupported, "wrong purpose: this oddcurve does not know that kind of key");
    };
    let key = Key::new(scheme, purpose, &line.bytes())?;
    KeyFile::plain(key.with_comment(line.comment), KeyFormat::Text)
}

pub fn write(key: &Key) -> Bytes {
    Label::of_key(key.scheme.name(), key.purpose).file(&key.bytes, &key.full_comment())
}
