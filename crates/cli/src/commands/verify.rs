//! `oddcurve verify`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::format::Format;
use crate::input::{self, Input};
use crate::key::{Key, KeyOptions, Purpose};
use crate::mode::Mode;
use crate::output;
use crate::report::{self, Status};
use crate::signature::Signature;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("signer").args(["key", "key_text"]).required(true))]
pub struct Args {
    /// The signer's public key; - is standard input
    #[arg(short, long, value_name = "NAME.pub")]
    key: Option<PathBuf>,
    /// The signer's public key itself, in place of --key
    #[arg(long, value_name = "TEXT")]
    key_text: Option<String>,
    /// The files to check; - is standard input, which needs --signature
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Where to read the signature of a single FILE; - is standard input
    #[arg(short, long, value_name = "SIG")]
    signature: Option<PathBuf>,
    /// The mode of a bare signature [default: the scheme's], or the one that a labelled one must have
    #[arg(long, ignore_case = true)]
    mode: Option<Mode>,
    /// The format of bare signatures; labelled ones are always recognised
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    signature_format: Format,
    #[command(flatten)]
    options: KeyOptions,
}

enum Verdict {
    Good,
    Bad { reason: String },
}

pub fn run(args: &Args) -> Result<Status> {
    ensure!(
        args.signature.is_none() || args.files.len() == 1,
        "--signature takes one FILE; without it, each FILE is checked against its own FILE.sig"
    );
    let (path, text) = (args.key.as_deref(), args.key_text.as_deref());
    let key = args.options.load_public(path, text, Purpose::VERIFY)?;
    let assumed_mode = key.scheme.signatures()?.mode(args.mode)?;
    let mut worst = Status::Success;
    for path in &args.files {
        // The verdict leads its line, where no file name can imitate it.
        let (word, status) = match verify_file(args, &key, assumed_mode, path) {
            Ok(Verdict::Good) => ("OK", Status::Success),
            Ok(Verdict::Bad { reason }) => {
                report::note(format_args!("{}: {reason}", input::name(path)));
                ("FAILED", Status::BadSignature)
            }
            Err(error) => ("ERROR", report::trouble(error)),
        };
        output::print_line(format_args!("{word}: {}", report::name(path)))?;
        worst = worst.max(status);
    }
    Ok(worst)
}

fn verify_file(args: &Args, key: &Key, assumed_mode: Mode, path: &Path) -> Result<Verdict> {
    ensure!(
        args.signature.is_some() || !input::is_standard_stream(path),
        "standard input has no FILE.sig; give --signature"
    );
    let input = Input::open(path)?;
    let default_path = output::with_suffix(path, ".sig");
    let signature_path = args.signature.as_ref().unwrap_or(&default_path);
    let scheme = key.scheme;
    let signature = Signature::load(signature_path, args.signature_format, scheme, assumed_mode)?;

    // The label may choose the mode: the signature covers it, so a false one cannot verify.
    let mode = signature.mode;
    let reason = if signature.scheme != scheme {
        let (theirs, ours) = (signature.scheme.name(), scheme.name());
        format!("the signature is for {theirs}, but the key is for {ours}")
    } else if args.mode.is_some_and(|required| required != mode) {
        format!("the signature is in mode {mode}, but --mode asks for {assumed_mode}")
    } else if scheme.signatures()?.verify(&key.bytes, &signature.bytes, mode, input)?.is_ok() {
        return Ok(Verdict::Good);
    } else if args.signature_format == Format::Text {
        "the signature does not match this file and key".to_owned()
    } else {
        format!("the signature does not match this file and key with --mode {mode}")
    };
    Ok(Verdict::Bad { reason })
}
