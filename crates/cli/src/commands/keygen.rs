//! `oddcurve keygen`

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use subtle::{Choice, ConstantTimeGreater, ConstantTimeLess};

use crate::format::Format;
use crate::key::{self, Half, Key, KeyOptions, Purpose};
use crate::output::{self, Readers, Staged};
use crate::report;
use crate::scheme::{self, Scheme};

#[derive(clap::Args)]
pub struct Args {
    /// Where to write, without the .key or .pub ending
    name: PathBuf,
    /// The scheme of the key [default: jq255e, but a bare key to --import needs it stated]
    #[arg(long, value_parser = scheme::parser())]
    scheme: Option<&'static dyn Scheme>,
    /// Make a key for exchange, not for signing; x25519 keys always are
    #[arg(long)]
    exchange: bool,
    /// Take the private key from FILE (hex or raw, unless --key-format says); - is standard input
    #[arg(long, value_name = "FILE")]
    import: Option<PathBuf>,
    /// The format of the files to write or, with --import, of the file to read
    #[arg(long, value_name = "FORMAT")]
    key_format: Option<Format>,
    /// A note to put at the end of both files
    #[arg(long, value_name = "TEXT")]
    comment: Option<String>,
    /// Replace NAME.key and NAME.pub; the old key is lost for good
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let name = args.name.to_string_lossy();
    ensure!(
        !matches!(name.rsplit(path::is_separator).next(), Some("" | "." | ".." | "-")),
        "NAME must end in a file name, as in `oddcurve keygen keys/alice`"
    );
    let (mut private, format) = match &args.import {
        Some(path) => {
            let key = import(args, path).with_context(|| key::source_name(path))?;
            (key, Format::Text)
        }
        None => (generate(args)?, args.key_format.unwrap_or_default()),
    };
    if let Some(comment) = &args.comment {
        ensure!(format == Format::Text, "a bare key has no room for --comment");
        ensure!(report::is_plain(comment.as_ref()), "--comment must be one line of printable text");
        comment.trim().clone_into(&mut private.comment);
    }
    save_pair(args, &private, format)
}

/// What a key of `scheme` is to serve.
fn purpose(args: &Args, scheme: Option<&'static dyn Scheme>) -> Purpose {
    if args.exchange { Purpose::EXCHANGE } else { Purpose::private(scheme) }
}

fn generate(args: &Args) -> Result<Key> {
    let (scheme, purpose) = (args.scheme.unwrap_or(scheme::DEFAULT), purpose(args, args.scheme));
    let bytes = scheme.keys(purpose.usage)?.generate()?;
    Ok(Key { scheme, purpose, bytes, comment: String::new() })
}

fn import(args: &Args, path: &Path) -> Result<Key> {
    let contents = key::read_file(path, Half::Private)?;
    // Text of just the raw length is half a key in hex, and must not pass for a whole raw one.
    let is_raw = contents.len() == args.scheme.unwrap_or(scheme::DEFAULT).private_key_length()
        && !is_text(&contents);
    let options = KeyOptions {
        key_format: args.key_format.unwrap_or(if is_raw { Format::Raw } else { Format::Hex }),
        scheme: args.scheme,
    };
    let key = options.parse(&contents, purpose(args, args.scheme))?;
    let wanted = purpose(args, Some(key.scheme));
    key.require(wanted)
}

/// Looks at every byte in the same way, since they may be a private key.
fn is_text(contents: &[u8]) -> bool {
    let in_text = |byte: &u8| byte.ct_gt(&0x08) & byte.ct_lt(&0x7F);
    contents.iter().fold(Choice::from(1), |all, byte| all & in_text(byte)).into()
}

/// Stopped at any point, this leaves no public key beside a private key that it does not match.
fn save_pair(args: &Args, private: &Key, format: Format) -> Result<()> {
    let private_path = output::with_suffix(&args.name, ".key");
    let public_path = output::with_suffix(&args.name, ".pub");
    // Two forced runs must not interleave. Unforced ones are safe even without the lock, because
    // only one of them can create the private key's file.
    let _lock = output::lock_folder(&private_path);
    for path in [&private_path, &public_path] {
        ensure!(
            !output::file_exists(path)? || args.force,
            "{} already exists; choose another name, or replace it with --force",
            report::name(path)
        );
    }

    // Whatever can run out of space comes before the first change.
    let private_file = Staged::new(&private_path, &private.encode(format), Readers::Owner)?;
    let public_file =
        Staged::new(&public_path, &private.public()?.encode(format), Readers::Everyone)?;
    let (private_name, public_name) = (report::name(&private_path), report::name(&public_path));
    if args.force && public_path.exists() {
        fs::remove_file(&public_path).with_context(|| format!("cannot replace {public_name}"))?;
    }
    private_file.commit(args.force)?;
    public_file.commit(args.force).with_context(|| {
        format!("wrote only {private_name}, whose public key `oddcurve pubkey` prints")
    })?;
    report::note(format_args!(
        "wrote {private_name} ({} {}; keep it secret) and {public_name}",
        private.scheme.name(),
        private.purpose
    ));
    Ok(())
}
