//! `oddcurve ibs extract`

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use oddcurve_formats::{Bytes, Key, KeyFormat, Purpose};
use subtle::ConstantTimeEq;

use crate::file_id::FileId;
use crate::key::KeyOptions;
use crate::key::passphrase::Unlock;
use crate::output::{self, Readers, Staged};
use crate::parallel::Jobs;
use crate::report::{self, Status};
use crate::{identity, input};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("destination").args(["output", "output_dir"]).required(true))]
#[command(mut_arg("scheme", super::ibs_schemes))]
#[command(mut_arg("key_format", |arg| {
    arg.help("The format of the keys to write, and that of the master key if it is bare")
}))]
pub struct Args {
    /// The private master key; - is standard input
    #[arg(short, long, value_name = "NAME.key")]
    key: PathBuf,
    /// The names to issue keys to, byte for byte
    #[arg(value_name = "IDENTITY", required_unless_present = "identities")]
    names: Vec<OsString>,
    /// A text file of names to issue keys to, one on each line; - is standard input
    #[arg(long, value_name = "FILE")]
    identities: Option<PathBuf>,
    /// Read --identities as a CSV or TSV table, and take the names under this heading
    #[arg(long, value_name = "HEADING", requires = "identities")]
    column: Option<String>,
    /// Issue keys even to names that look like a heading, a table's row, a file or a key
    #[arg(long)]
    literal: bool,
    /// Where to write the key of a single IDENTITY; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// A folder for the keys, which are named by a hash; prints each key's path and identity
    #[arg(short = 'd', long, value_name = "FOLDER")]
    output_dir: Option<PathBuf>,
    #[command(flatten)]
    options: KeyOptions,
    #[command(flatten)]
    unlock: Unlock,
    #[command(flatten)]
    jobs: Jobs,
}

pub fn run(args: &Args) -> Result<Status> {
    for name in args.names.iter().filter(|_| !args.literal) {
        identity::check_argument(name, args.output.as_deref())?;
    }
    let listed = match &args.identities {
        Some(path) => read_identities(args, path).with_context(|| input::name(path))?,
        None => Vec::new(),
    };
    let named = args.names.iter().map(|name| name.as_encoded_bytes());
    let identities: Vec<_> = named.chain(listed.iter().map(String::as_bytes)).collect();
    identity::check_all(&identities)?;
    ensure!(
        args.output.is_none() || identities.len() == 1,
        "--output takes one identity; with --output-dir, each gets a file of its own"
    );
    let format = args.options.key_format;
    ensure!(
        format == KeyFormat::Text || format.encoding().is_some(),
        "no standard gives identity keys a PEM form, or any other but text, hex, base64 and raw"
    );
    let master = args.options.load_private(&args.key, &args.unlock, Purpose::EXTRACT)?;

    let destination = match (&args.output, &args.output_dir) {
        (Some(path), _) if input::is_standard_stream(path) => {
            output::print_encoded(&key_file(&master, identities[0], format)?, format.is_binary())?;
            return Ok(Status::Success);
        }
        (Some(path), _) => path,
        (None, folder) => {
            let folder = folder.as_ref().context("give --output or --output-dir")?;
            output::create_private_folder(folder)?;
            folder
        }
    };
    let path_of = |identity: &[u8]| match args.output {
        Some(_) => destination.clone(),
        None => destination.join(identity::file_name(identity)),
    };
    args.jobs.in_order(
        &identities,
        |identity| save(&path_of(identity), &key_file(&master, identity, format)?),
        |identity, saved| {
            if let Err(error) = saved {
                let name = identity::mention(identity);
                return Ok(report::trouble(error.context(format!("no key for {name}"))));
            }
            let name = identity::display(identity);
            output::print_line(format_args!("{}\t{name}", report::name(path_of(identity))))?;
            Ok(Status::Success)
        },
    )
}

fn read_identities(args: &Args, path: &Path) -> Result<Vec<String>> {
    let secrets = [Some(&args.key), args.unlock.passphrase_file.as_ref()];
    ensure!(
        !FileId::is_among(path, secrets.into_iter().flatten()),
        "wrong purpose: it is the key or its passphrase, but a list of identities is needed"
    );
    identity::read(path, args.column.as_deref(), args.literal)
}

fn key_file(master: &Key, identity: &[u8], format: KeyFormat) -> Result<Bytes> {
    let mut key = master.extract(identity)?;
    key.comment = identity::display(identity);
    Ok(key.encode(format)?)
}

/// Never replaces a file. An identity always gets the same key, so one that is there already
/// counts as saved, which lets a call be repeated after a failure or with a longer list.
fn save(path: &Path, contents: &[u8]) -> Result<()> {
    if !output::file_exists(path)? {
        let written = Staged::new(path, contents, Readers::Owner)?.commit(false);
        // A racing call may just have written the same key.
        if written.is_ok() || !output::file_exists(path)? {
            return written;
        }
    }
    let name = report::name(path);
    let existing = input::peek(path).with_context(|| format!("{name} already exists"))?;
    ensure!(
        bool::from(existing.ct_eq(contents)),
        "{name} already exists with other contents, and is never replaced"
    );
    Ok(())
}
