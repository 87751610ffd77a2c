//! `oddcurve verify`, and what `oddcurve ibs verify` shares with it.

mod batch;
mod check;
mod manifest;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use oddcurve_formats::{Key, Method, Mode, Purpose, SignatureFormat, Verifier};

use crate::key::KeyOptions;
use crate::parallel::Jobs;
use crate::report::Status;
use crate::signature::Shape;
use crate::{choices, folder, input};
use check::Checker;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    request: Request,
    /// The mode of a bare signature [default: the scheme's], or the one that a labelled one must have
    #[arg(long, ignore_case = true, value_parser = choices::mode())]
    mode: Option<Mode>,
    /// Accept only SSH signatures, in this namespace [default for those: file]
    #[arg(long, value_name = "NAME")]
    namespace: Option<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    let keys = args.request.load_keys(Purpose::VERIFY)?;
    let modes =
        keys.iter().map(|key| Ok((key.scheme(), Method::Plain(key.scheme().mode(args.mode)?))));
    // A mode that only some of the keys have rules out the others.
    let (usable, unusable): (Vec<Result<_>>, Vec<_>) = modes.partition(Result::is_ok);
    let mut if_bare: Vec<_> =
        if usable.is_empty() { unusable } else { usable }.into_iter().collect::<Result<_>>()?;
    if_bare.sort_by_key(|(scheme, _)| scheme.name());
    if_bare.dedup();
    let mut verifier = Verifier::new(keys)?;
    if let Some(namespace) = &args.namespace {
        verifier = verifier.in_namespace(namespace);
    }
    let shape = Shape { format: args.request.signature_format, if_bare };
    args.request.verify(&Checker { mode: args.mode, ..args.request.checker(verifier, shape) })
}

/// The keys, the files and where their signatures are.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("signer").args(["key", "key_text"]).required(true).multiple(true))]
pub struct Request {
    /// The signer's public key; - is standard input. Repeat it to accept any of several
    #[arg(short, long, value_name = "NAME.pub")]
    key: Vec<PathBuf>,
    /// The signer's public key itself, in place of --key
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    key_text: Vec<String>,
    /// The files to check, or the folder for --manifest; - is standard input, which needs --signature
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Check the signature of LIST, and then that the folder holds exactly the files in it
    #[arg(long, value_name = "LIST")]
    manifest: Option<PathBuf>,
    /// Where to read the signature of a single FILE; - is standard input
    #[arg(short, long, value_name = "SIG")]
    signature: Option<PathBuf>,
    /// The format of bare signatures: hex, base64 or raw; the others are always recognised
    #[arg(long, value_name = "FORMAT", value_parser = choices::signature_format(), default_value = "text")]
    signature_format: SignatureFormat,
    #[command(flatten)]
    options: KeyOptions,
    #[command(flatten)]
    jobs: Jobs,
}

impl Request {
    /// Verifies the signatures of `identity`, under the master keys of the call.
    pub fn verify_identity(&self, identity: &[u8]) -> Result<Status> {
        let masters = self.load_keys(Purpose::VERIFY_IDENTITY)?;
        let mut if_bare: Vec<_> =
            masters.iter().map(|key| (key.scheme(), Method::Identity)).collect();
        if_bare.dedup();
        let shape = Shape { format: self.signature_format, if_bare };
        let checker = self.checker(Verifier::for_identity(masters, identity)?, shape);
        self.verify(&Checker { identity: Some(identity), ..checker })
    }

    fn load_keys(&self, purpose: Purpose) -> Result<Vec<Key>> {
        ensure!(
            self.signature.is_none() || self.files.len() == 1,
            "--signature takes one FILE; without it, each FILE is checked against its own FILE.sig"
        );
        let from_files = self.key.iter().map(|path| self.options.load_public(path, purpose));
        let inline = self.key_text.iter().map(|text| self.options.public_from_text(text, purpose));
        from_files.chain(inline).collect()
    }

    fn checker(&self, verifier: Verifier, shape: Shape) -> Checker<'_> {
        let inline = (1..=self.key_text.len()).map(|number| format!("--key-text {number}"));
        let key_names = self.key.iter().map(|path| input::name(path)).chain(inline).collect();
        let signature = self.signature.as_deref();
        Checker { verifier, key_names, shape, signature, mode: None, identity: None }
    }

    fn verify(&self, checker: &Checker<'_>) -> Result<Status> {
        match &self.manifest {
            Some(path) => manifest::verify(checker, path, folder::only(&self.files)?, self.jobs),
            None => {
                batch::verify(checker, &checker.shape.without_signatures(&self.files), self.jobs)
            }
        }
    }
}
