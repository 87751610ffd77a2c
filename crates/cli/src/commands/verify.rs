//! `oddcurve verify`, and what `oddcurve ibs verify` shares with it.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::format::Format;
use crate::input::{self, Input};
use crate::key::{Key, KeyOptions, Purpose};
use crate::mode::Mode;
use crate::output;
use crate::parallel::Jobs;
use crate::report::{self, Status};
use crate::scheme::Scheme;
use crate::signature::{self, Method, Shape, Signature};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    request: Request,
    /// The mode of a bare signature [default: the scheme's], or the one that a labelled one must have
    #[arg(long, ignore_case = true)]
    mode: Option<Mode>,
}

pub fn run(args: &Args) -> Result<Status> {
    let key = args.request.load_key(Purpose::VERIFY)?;
    let signatures = key.scheme.signatures()?;
    let assumed_mode = signatures.mode(args.mode)?;
    args.request.verify_each(key.scheme, Method::Plain(assumed_mode), |signature, input| {
        // The label may choose the mode: the signature covers it, so a false one cannot verify.
        let Method::Plain(mode) = signature.method else {
            let reason = "the signature is identity-based; `oddcurve ibs verify` checks it";
            return Ok(Verdict::Bad(reason.to_owned()));
        };
        Ok(Verdict::Bad(if args.mode.is_some_and(|required| required != mode) {
            format!("the signature is in mode {mode}, but --mode asks for {assumed_mode}")
        } else if signatures.verify(&key.bytes, &signature.bytes, mode, input)?.is_ok() {
            return Ok(Verdict::Good);
        } else if args.request.signature_format == Format::Text {
            "the signature does not match this file and key".to_owned()
        } else {
            format!("the signature does not match this file and key with --mode {mode}")
        }))
    })
}

pub enum Verdict {
    Good,
    /// With the reason.
    Bad(String),
}

/// The key, the files and where their signatures are.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("signer").args(["key", "key_text"]).required(true))]
pub struct Request {
    /// The signer's public key; - is standard input
    #[arg(short, long, value_name = "NAME.pub")]
    key: Option<PathBuf>,
    /// The signer's public key itself, in place of --key
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    key_text: Option<String>,
    /// The files to check; - is standard input, which needs --signature
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Where to read the signature of a single FILE; - is standard input
    #[arg(short, long, value_name = "SIG")]
    signature: Option<PathBuf>,
    /// The format of bare signatures; labelled ones are always recognised
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    signature_format: Format,
    #[command(flatten)]
    options: KeyOptions,
    #[command(flatten)]
    jobs: Jobs,
}

impl Request {
    pub fn load_key(&self, purpose: Purpose) -> Result<Key> {
        ensure!(
            self.signature.is_none() || self.files.len() == 1,
            "--signature takes one FILE; without it, each FILE is checked against its own FILE.sig"
        );
        self.options.load_public(self.key.as_deref(), self.key_text.as_deref(), purpose)
    }

    /// `verify` gets only signatures of `scheme`. Bare ones are taken to be made by `if_bare`.
    pub fn verify_each(
        &self,
        scheme: &'static Scheme,
        if_bare: Method,
        verify: impl Fn(&Signature, Input) -> Result<Verdict> + Sync,
    ) -> Result<Status> {
        let shape = Shape { format: self.signature_format, scheme, method: if_bare };
        let verify_file = |&path: &&Path| {
            ensure!(
                self.signature.is_some() || !input::is_standard_stream(path),
                "standard input has no FILE.sig; give --signature"
            );
            let input = Input::open(path)?;
            let default_path = signature::default_path(path);
            let source = self.signature.as_ref().unwrap_or(&default_path);
            let signature = Signature::load(source, shape)?;
            if signature.scheme != scheme {
                let (theirs, ours) = (signature.scheme.name(), scheme.name());
                let reason = format!("the signature is for {theirs}, but the key is for {ours}");
                return Ok(Verdict::Bad(reason));
            }
            verify(&signature, input)
        };
        let files = shape.without_signatures(&self.files);
        self.jobs.in_order(&files, verify_file, |path, outcome| print_verdict(path, outcome))
    }
}

fn print_verdict(path: &Path, outcome: Result<Verdict>) -> Result<Status> {
    let (word, status) = match outcome {
        Ok(Verdict::Good) => ("OK", Status::Success),
        Ok(Verdict::Bad(reason)) => {
            report::note(format_args!("{}: {reason}", input::name(path)));
            ("FAILED", Status::BadSignature)
        }
        Err(error) => ("ERROR", report::trouble(error)),
    };
    // The verdict leads its line, where no file name can imitate it.
    output::print_line(format_args!("{word}: {}", report::name(path)))?;
    Ok(status)
}
