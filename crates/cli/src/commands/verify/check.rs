//! Finding the signature of a file, and judging it.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use oddcurve_formats::{self as formats, Kind, Message, Method, Mode, Signature, SignatureFormat};
use oddcurve_formats::{Verified, Verifier, text};

use crate::input::{self, Input};
use crate::report::{self, Status};
use crate::signature::Shape;
use crate::{identity, output};

pub enum Verdict {
    /// With what else there is to say.
    Good(Vec<String>),
    /// With the reason.
    Bad(String),
}

/// What a call asks of every signature.
pub struct Checker<'a> {
    pub verifier: Verifier,
    /// For each of the verifier's keys.
    pub key_names: Vec<String>,
    pub shape: Shape,
    /// The value of `--signature`.
    pub signature: Option<&'a Path>,
    pub mode: Option<Mode>,
    pub identity: Option<&'a [u8]>,
}

impl Checker<'_> {
    pub fn check(&self, path: &Path) -> Result<Verdict> {
        let (mut input, signatures) = self.open(path)?;
        self.verdict(&signatures, &mut input).with_context(|| input::name(path))
    }

    pub fn open(&self, path: &Path) -> Result<(Input, Vec<Signature>)> {
        Ok((Input::open(path)?, self.signatures_of(path)?))
    }

    /// The signatures that may vouch for a file. There is at least one.
    pub fn signatures_of(&self, path: &Path) -> Result<Vec<Signature>> {
        let load = |source: &Path| {
            let contents = input::read_small(source);
            contents.and_then(|file| self.shape.parse(&file)).with_context(|| input::name(source))
        };
        if let Some(source) = self.signature {
            return load(source);
        }
        ensure!(
            !input::is_standard_stream(path),
            "standard input has no FILE.sig; give --signature"
        );
        let [first, second] = self.shape.paths(path);
        if !second.exists() {
            return load(&first);
        } else if !first.exists() {
            return load(&second);
        }
        // One of the two may be another tool's, or another signer's.
        match (load(&first), load(&second)) {
            (Err(error), Err(_)) => Err(error),
            (first, second) => {
                let mut both: Vec<_> = [first, second].into_iter().flatten().flatten().collect();
                if both.iter().any(|signature| self.verifier.expects(signature)) {
                    both.retain(|signature| self.verifier.expects(signature));
                }
                Ok(both)
            }
        }
    }

    /// Good if any of `signatures` is, and otherwise the verdict on the first.
    pub fn verdict(&self, signatures: &[Signature], message: &mut dyn Message) -> Result<Verdict> {
        if signatures.len() > 1 {
            message.keep()?;
        }
        let mut first = None;
        for signature in signatures {
            match self.judge(signature, self.verifier.verify(signature, message))? {
                good @ Verdict::Good(_) => return Ok(good),
                bad => first = first.or(Some(bad)),
            }
        }
        first.context("it has no signature")
    }

    /// Adds the call's own demands to the verifier's `outcome`, and its options to the reason.
    pub fn judge(
        &self,
        signature: &Signature,
        outcome: formats::Result<Verified>,
    ) -> Result<Verdict> {
        let (method, format) = (signature.method(), signature.format());
        let found = if format.is_foreign() { format.name() } else { method.name() };
        // The label may choose the mode: the signature covers it, so a false one cannot verify.
        let other_mode = self.mode.filter(|wanted| wanted.name() != found);
        Ok(Verdict::Bad(match (outcome, other_mode) {
            (Err(error), _) if error.kind() == Kind::WrongSigner => error.to_string(),
            (Err(error), _) if error.kind() != Kind::BadSignature => return Err(error.into()),
            (_, Some(wanted)) if format.is_foreign() => {
                format!("the signature is in {found} format, but --mode asks for {wanted}")
            }
            (_, Some(wanted)) => {
                format!("the signature is in mode {found}, but --mode asks for {wanted}")
            }
            (Ok(verified), None) => return Ok(Verdict::Good(self.notes(verified))),
            (Err(error), None) => match (self.identity, self.shape.format, method) {
                (Some(name), ..) => format!("{error} {}", identity::mention(name)),
                (_, SignatureFormat::Bare(_), Method::Plain(mode)) if !format.is_foreign() => {
                    format!("{error} with --mode {mode}")
                }
                _ => error.to_string(),
            },
        }))
    }

    fn notes(&self, Verified { key, trusted_comment }: Verified) -> Vec<String> {
        let signer =
            (self.key_names.len() > 1).then(|| format!("signed by {}", self.key_names[key]));
        let comment =
            trusted_comment.map(|text| format!("trusted comment: {}", text::printable(&text)));
        signer.into_iter().chain(comment).collect()
    }

    pub fn print(&self, path: &Path, outcome: Result<Verdict>) -> Result<Status> {
        let name = report::name(path);
        let title = if input::is_standard_stream(path) { &input::name(path) } else { &name };
        print_verdict(&name, title, outcome)
    }
}

impl Verdict {
    pub fn print_notes(&self, title: impl Fn() -> String) {
        let notes = match self {
            Self::Good(notes) => notes.as_slice(),
            Self::Bad(reason) => std::slice::from_ref(reason),
        };
        notes.iter().for_each(|note| report::note(format_args!("{}: {note}", title())));
    }
}

/// `name` goes in the line of output, and `title` before the messages.
pub fn print_verdict(name: &str, title: &str, outcome: Result<Verdict>) -> Result<Status> {
    let (word, status) = match outcome.inspect(|verdict| verdict.print_notes(|| title.to_owned())) {
        Ok(Verdict::Good(_)) => ("OK", Status::Success),
        Ok(Verdict::Bad(_)) => ("FAILED", Status::Rejected),
        Err(error) => ("ERROR", report::trouble(error)),
    };
    // The verdict leads its line, where no file name can imitate it.
    output::print_line(format_args!("{word}: {name}"))?;
    Ok(status)
}
