//! `oddcurve sign`, and what `oddcurve ibs sign` shares with it.

mod destination;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::file_id::FileId;
use crate::format::{Bytes, Format};
use crate::input::{self, Input};
use crate::key::passphrase::Unlock;
use crate::key::{Key, KeyOptions, Purpose};
use crate::mode::Mode;
use crate::output::{self, Readers, Staged};
use crate::parallel::Jobs;
use crate::report::{self, Status};
use crate::scheme::Scheme;
use crate::signature::{self, Method, Shape, Signature};
use destination::Guard;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    request: Request,
    /// The hash to sign the file through, or raw for none [default: the scheme's]
    #[arg(long, ignore_case = true)]
    mode: Option<Mode>,
}

pub fn run(args: &Args) -> Result<Status> {
    let key = args.request.load_key(Purpose::SIGN)?;
    let signatures = key.scheme.signatures()?;
    let mode = signatures.mode(args.mode)?;
    let sign = |input| signatures.sign(&key.bytes, mode, input);
    args.request.sign_each(key.scheme, Method::Plain(mode), sign)
}

/// The key, the files and where their signatures go.
#[derive(clap::Args)]
pub struct Request {
    /// Your private signing key; - is standard input
    #[arg(short, long, value_name = "NAME.key")]
    key: PathBuf,
    /// The files to sign; - is standard input, whose signature goes to standard output
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Where to write the signature of a single FILE; - is standard output
    #[arg(short, long, value_name = "SIG")]
    output: Option<PathBuf>,
    /// Replace a file that is not a signature of the format being written, or is read-only
    #[arg(long)]
    force: bool,
    /// A labelled line of text, or the bare bytes
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    signature_format: Format,
    #[command(flatten)]
    options: KeyOptions,
    #[command(flatten)]
    unlock: Unlock,
    #[command(flatten)]
    jobs: Jobs,
}

impl Request {
    pub fn load_key(&self, purpose: Purpose) -> Result<Key> {
        ensure!(
            self.output.is_none() || self.files.len() == 1,
            "--output takes one FILE; without it, each FILE gets its own FILE.sig"
        );
        self.options.load_private(&self.key, &self.unlock, purpose)
    }

    /// `sign` gives the bytes of a signature of `scheme`, made by `method`.
    pub fn sign_each(
        &self,
        scheme: &'static Scheme,
        method: Method,
        sign: impl Fn(Input) -> Result<Vec<u8>> + Sync,
    ) -> Result<Status> {
        let format = self.signature_format;
        let shape = Shape { format, scheme, method };
        let files = shape.without_signatures(&self.files);
        let secrets = [Some(self.key.as_path()), self.unlock.passphrase_file.as_deref()];
        let inputs = files.iter().copied().chain(secrets.into_iter().flatten());
        let inputs = inputs.filter_map(FileId::of_regular).collect();
        let guard = Guard { shape, inputs, force: self.force };
        let sign = |input| Ok(Signature { scheme, method, bytes: sign(input)? }.encode(format));
        self.jobs.in_order(
            &files,
            |path| self.sign_file(path, &guard, sign),
            |_, outcome| {
                Ok(outcome.map_or_else(report::trouble, |destination| {
                    if !input::is_standard_stream(&destination) {
                        report::note(format_args!("wrote {}", report::name(destination)));
                    }
                    Status::Success
                }))
            },
        )
    }

    /// Gives the path of the signature.
    fn sign_file(
        &self,
        path: &Path,
        guard: &Guard,
        sign: impl Fn(Input) -> Result<Bytes>,
    ) -> Result<PathBuf> {
        let (input, format) = (Input::open(path)?, self.signature_format);
        let destination = match &self.output {
            Some(output) => output.clone(),
            None if input::is_standard_stream(path) => path.to_owned(),
            None if output::folder_of(path) == Path::new("/dev") => {
                bail!(
                    "{} is a device; say where its signature goes with --output",
                    report::name(path)
                )
            }
            None => signature::default_path(path),
        };
        if input::is_standard_stream(&destination) {
            output::print_encoded(&sign(input)?, format)?;
        } else {
            // Refuse now, rather than after reading a large file. That may take long, so look again.
            guard.check(&destination)?;
            Staged::new(&destination, &sign(input)?, Readers::Everyone)?
                .commit_after(|| guard.check(&destination))?;
        }
        Ok(destination)
    }
}
