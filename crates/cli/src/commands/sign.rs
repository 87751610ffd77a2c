//! `oddcurve sign`

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::format::Format;
use crate::input::{self, Input};
use crate::key::{self, Key, KeyOptions, Purpose};
use crate::mode::Mode;
use crate::output::{self, Readers, Staged};
use crate::report::{self, Status};
use crate::signature::Signature;

#[derive(clap::Args)]
pub struct Args {
    /// Your private signing key; - is standard input
    #[arg(short, long, value_name = "NAME.key")]
    key: PathBuf,
    /// The files to sign; - is standard input, whose signature goes to standard output
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Where to write the signature of a single FILE; - is standard output
    #[arg(short, long, value_name = "SIG")]
    output: Option<PathBuf>,
    /// The hash to sign the file through, or raw for none [default: the scheme's]
    #[arg(long, ignore_case = true)]
    mode: Option<Mode>,
    /// A labelled line of text, or the bare bytes
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    signature_format: Format,
    #[command(flatten)]
    options: KeyOptions,
}

pub fn run(args: &Args) -> Result<Status> {
    ensure!(
        args.output.is_none() || args.files.len() == 1,
        "--output takes one FILE; without it, each FILE gets its own FILE.sig"
    );
    let key = args.options.load(&args.key, Purpose::SIGN)?;
    let mode = key.scheme.signatures()?.mode(args.mode)?;
    let sources = args.files.iter().chain([&args.key]);
    let sources = sources.filter_map(|path| real_path(path)).collect();
    let mut status = Status::Success;
    for path in &args.files {
        if let Err(error) = sign_file(args, &key, mode, path, &sources) {
            status = report::trouble(error);
        }
    }
    Ok(status)
}

fn sign_file(
    args: &Args,
    key: &Key,
    mode: Mode,
    path: &Path,
    sources: &HashSet<PathBuf>,
) -> Result<()> {
    let input = Input::open(path)?;
    let destination = match &args.output {
        Some(output) => output.clone(),
        None if input::is_standard_stream(path) => path.to_owned(),
        None => output::with_suffix(path, ".sig"),
    };
    let to_stdout = input::is_standard_stream(&destination);
    if !to_stdout {
        // Refuse now, rather than after reading a large file.
        check_destination(&destination, sources)?;
    }

    let scheme = key.scheme;
    let bytes = scheme.signatures()?.sign(&key.bytes, mode, input)?;
    let contents = Signature { scheme, mode, bytes }.encode(args.signature_format);
    if to_stdout {
        return output::print_encoded(&contents, args.signature_format);
    }
    let file = Staged::new(&destination, &contents, Readers::Everyone)?;
    // Reading may have taken long, so look again.
    file.commit(check_destination(&destination, sources)?)?;
    report::note(format_args!("wrote {}", report::name(&destination)));
    Ok(())
}

/// Whether there is a file at `destination` to replace. One that must be kept is an error.
fn check_destination(destination: &Path, sources: &HashSet<PathBuf>) -> Result<bool> {
    if !output::file_exists(destination)? {
        return Ok(false);
    }
    let refusal = format!("will not overwrite {}", report::name(destination));
    let contents = input::read_small(destination).context(refusal.clone())?;
    let key_name = destination.extension().is_some_and(|ending| ending == "key" || ending == "pub");
    ensure!(!key_name && !key::may_be_key(&contents), "{refusal}: it looks like a key");
    ensure!(
        !real_path(destination).is_some_and(|path| sources.contains(&path)),
        "{refusal}: it is an input of this command"
    );
    Ok(true)
}

/// The one name that all paths to a file resolve to. A hard link keeps its own, rightly so:
/// renaming over it leaves the file's other names untouched.
fn real_path(path: &Path) -> Option<PathBuf> {
    let stdin = input::is_standard_stream(path).then_some(Path::new("/dev/stdin"));
    stdin.unwrap_or(path).canonicalize().ok()
}
