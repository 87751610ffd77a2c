//! `oddcurve sign`, and what `oddcurve ibs sign` shares with it.

mod destination;
mod manifest;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use oddcurve_formats::{Bytes, Key, Mode, Purpose, SignOptions, SignatureFormat, Signer};

use crate::choices;
use crate::file_id::FileId;
use crate::input::{self, Input};
use crate::key::KeyOptions;
use crate::key::passphrase::Unlock;
use crate::output::{self, Readers, Staged};
use crate::parallel::Jobs;
use crate::report::{self, Status};
use crate::signature::Shape;
use destination::{Contents, Guard};

/// About the most signatures that wait for the disk, each as an open file.
const STAGED_LIMIT: usize = 64;
/// A file of up to this many bytes takes less time to sign than its signature takes to store.
const SMALL_FILE: usize = 64 << 10;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    request: Request,
    /// The hash to sign the file through, or raw for none [default: the scheme's]
    #[arg(long, ignore_case = true, value_parser = choices::mode())]
    mode: Option<Mode>,
    /// What an SSH signature is for [default: file]
    #[arg(long, value_name = "NAME")]
    namespace: Option<String>,
    /// A line that a minisign signature covers too [default: the time and the file's name]
    #[arg(long, value_name = "TEXT")]
    trusted_comment: Option<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    let options = SignOptions {
        mode: args.mode,
        namespace: args.namespace.as_deref(),
        trusted_comment: args.trusted_comment.as_deref(),
        ..SignOptions::default()
    };
    args.request.sign(&args.request.load_key(Purpose::SIGN)?, options)
}

/// The key, the files and where their signatures go.
#[derive(clap::Args)]
pub struct Request {
    /// Your private signing key; - is standard input
    #[arg(short, long, value_name = "NAME.key")]
    key: PathBuf,
    /// The files to sign, or the folder for --manifest; - is standard input, whose signature goes to
    /// standard output
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// List the folder's files in LIST, as sha256sum does, and sign that list
    #[arg(long, value_name = "LIST")]
    manifest: Option<PathBuf>,
    /// Where to write the signature of a single FILE; - is standard output
    #[arg(short, long, value_name = "SIG")]
    output: Option<PathBuf>,
    /// Replace a file that is not a signature of the format being written, or is read-only
    #[arg(long)]
    force: bool,
    /// A labelled line of text, the bare bytes, or another tool's format
    #[arg(long, value_name = "FORMAT", value_parser = choices::signature_format(), default_value = "text")]
    signature_format: SignatureFormat,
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

    /// Signs in the format of the call, whatever `options` has.
    pub fn sign(&self, key: &Key, options: SignOptions<'_>) -> Result<Status> {
        let format = self.signature_format;
        let signer = &Signer::new(key, SignOptions { format, ..options })?;
        let shape = &Shape { format, if_bare: vec![(key.scheme(), signer.method())] };
        match &self.manifest {
            Some(path) => manifest::sign(self, path, signer, shape),
            None => self.sign_each(signer, shape),
        }
    }

    /// The files of the key and its passphrase.
    fn secrets(&self) -> impl Iterator<Item = &Path> {
        [Some(self.key.as_path()), self.unlock.passphrase_file.as_deref()].into_iter().flatten()
    }

    fn sign_each(&self, signer: &Signer<'_>, shape: &Shape) -> Result<Status> {
        let files = shape.without_signatures(&self.files);
        let inputs = files.iter().copied().chain(self.secrets());
        let inputs = inputs.filter_map(FileId::of_regular).collect();
        let guard = Guard { shape, inputs, force: self.force };
        self.jobs.in_groups(
            &files,
            (STAGED_LIMIT.div_ceil(self.jobs.threads()), SMALL_FILE),
            |group| self.sign_group(group, &guard, signer),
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

    /// Gives the path of each signature.
    fn sign_group(
        &self,
        group: &[&Path],
        guard: &Guard<'_>,
        signer: &Signer<'_>,
    ) -> Vec<Result<PathBuf>> {
        let signed: Vec<_> = group.iter().map(|path| self.sign_file(path, guard, signer)).collect();
        let files =
            signed.iter().flatten().filter_map(|(path, file)| Some((&**path, &file.as_ref()?[..])));
        // Reading a file may take long, so the guard looks again.
        let check = |path: &Path| guard.check(path, Contents::Signature);
        let mut written =
            Staged::commit_each(&Vec::from_iter(files), Readers::Everyone, check).into_iter();
        let finish = |outcome: Result<(PathBuf, Option<Bytes>)>| match outcome? {
            (path, Some(_)) => written.next().context("a signature was left out")?.map(|()| path),
            (path, None) => Ok(path),
        };
        signed.into_iter().map(finish).collect()
    }

    /// Gives the path of the signature, and its contents unless they were printed.
    fn sign_file(
        &self,
        path: &Path,
        guard: &Guard<'_>,
        signer: &Signer<'_>,
    ) -> Result<(PathBuf, Option<Bytes>)> {
        let input = Input::open(path)?;
        let [usual, _] = guard.shape.paths(path);
        let destination = match &self.output {
            Some(output) => output.clone(),
            None if input::is_standard_stream(path) => path.to_owned(),
            None if output::folder_of(path) == Path::new("/dev") => {
                bail!(
                    "{} is a device; say where its signature goes with --output",
                    report::name(path)
                )
            }
            None => usual,
        };
        let sign = |mut input: Input| signer.sign(&mut input).with_context(|| input::name(path));
        if input::is_standard_stream(&destination) {
            output::print_encoded(&sign(input)?, self.signature_format.is_binary())?;
            return Ok((destination, None));
        }
        // Refuse now, rather than after reading a large file.
        guard.check(&destination, Contents::Signature)?;
        Ok((destination, Some(sign(input)?)))
    }
}
