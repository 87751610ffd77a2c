//! `oddcurve seal` and `oddcurve open`

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use oddcurve::seal::{OVERHEAD, Options};
use oddcurve_formats::{Bytes, Key, Purpose, text};

use crate::file_id::FileId;
use crate::input;
use crate::key::passphrase::Unlock;
use crate::key::peer::{PeerOptions, Source};
use crate::output::{self, Readers, Staged};
use crate::report::{self, Status};

/// The longest plaintext. A message is in memory whole, as nothing of it can be trusted before its end.
const LIMIT: usize = 16 << 20;

#[derive(clap::Args)]
pub struct Seal {
    /// The recipient's public exchange key, of jq255e, jq255s or x25519
    #[arg(short, long, value_name = "PEER.pub")]
    to: PathBuf,
    /// Your private exchange key, to show the recipient that the message is from you
    #[arg(short, long, value_name = "NAME.key")]
    key: Option<PathBuf>,
    #[command(flatten)]
    message: Message,
}

#[derive(clap::Args)]
pub struct Open {
    /// Your private exchange key
    #[arg(short, long, value_name = "NAME.key")]
    key: PathBuf,
    /// The sender's public exchange key, if the message was sealed with --key
    #[arg(long, value_name = "PEER.pub")]
    from: Option<PathBuf>,
    #[command(flatten)]
    message: Message,
}

/// The arguments that the two share.
#[derive(clap::Args)]
struct Message {
    /// The message; - is standard input
    file: PathBuf,
    /// Where to write
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Replace the file at --output, unless it is a key or an input
    #[arg(long)]
    force: bool,
    /// HPKE's info: the message's use, which both sides must give
    #[arg(long, value_name = "TEXT")]
    info: Option<String>,
    /// HPKE's aad: anything else that both sides must give
    #[arg(long, value_name = "TEXT")]
    aad: Option<String>,
    #[command(flatten)]
    peer: PeerOptions,
    #[command(flatten)]
    unlock: Unlock,
}

pub fn seal(Seal { to, key, message }: &Seal) -> Result<()> {
    let replace = message.may_replace(to, key.as_deref())?;
    let mine = key.as_deref().map(|path| message.private_key(path)).transpose()?;
    let recipient = message.peer.load(Source::File(to), mine.as_ref())?;
    let sealed = recipient.seal(&message.read(LIMIT)?, message.options(mine.as_ref()))?;
    message.write(&sealed, Readers::Everyone, replace)
}

pub fn open(Open { key, from, message }: &Open) -> Result<Status> {
    let replace = message.may_replace(key, from.as_deref())?;
    let mine = message.private_key(key)?;
    let sender = from.as_deref().map(|path| message.peer.load(Source::File(path), Some(&mine)));
    let (sender, sealed) = (sender.transpose()?, message.read(LIMIT + OVERHEAD)?);
    let Some(plaintext) = mine.open(&sealed, message.options(sender.as_ref()))? else {
        report::note(format_args!(
            "{}: cannot open: it was altered or cut short, or is not sealed for this key with \
             this --from, --info and --aad",
            input::name(&message.file)
        ));
        return Ok(Status::Rejected);
    };
    message.write(&plaintext, Readers::Owner, replace)?;
    Ok(Status::Success)
}

impl Message {
    fn private_key(&self, path: &Path) -> Result<Key> {
        self.peer.keys.load_private(path, &self.unlock, Purpose::EXCHANGE)
    }

    fn options<'a>(&'a self, sender: Option<&'a Key>) -> Options<'a, Key> {
        let bytes = |text: &'a Option<String>| text.as_deref().unwrap_or_default().as_bytes();
        Options { info: bytes(&self.info), aad: bytes(&self.aad), sender }
    }

    fn read(&self, limit: usize) -> Result<Bytes> {
        let too_large = "more than a sealed message's 16 MiB; for large files use age, from \
                         https://age-encryption.org";
        input::read_secret(&self.file, limit)
            .and_then(|contents| contents.context(too_large))
            .with_context(|| input::name(&self.file))
    }

    /// Whether there is a file to replace. One that must be kept is an error.
    fn may_replace(&self, key: &Path, other_key: Option<&Path>) -> Result<bool> {
        if input::is_standard_stream(&self.output) || !output::file_exists(&self.output)? {
            return Ok(false);
        }
        let inputs =
            [Some(key), other_key, Some(&self.file), self.unlock.passphrase_file.as_deref()];
        let inputs: HashSet<_> =
            inputs.into_iter().flatten().filter_map(FileId::of_regular).collect();
        let check = || {
            output::refuse_key_or_input(&self.output, &inputs)?;
            ensure!(self.force, "it exists; --force replaces it");
            Ok(true)
        };
        check().with_context(|| format!("will not overwrite {}", report::name(&self.output)))
    }

    fn write(&self, contents: &[u8], readers: Readers, replace: bool) -> Result<()> {
        if !input::is_standard_stream(&self.output) {
            return Staged::new(&self.output, contents, readers)?.commit(replace);
        }
        // Anyone can seal a message, so one could hold commands for the terminal.
        let is_plain =
            |text: &str| text.lines().flat_map(|line| line.split('\t')).all(text::is_plain);
        output::print_encoded(contents, !str::from_utf8(contents).is_ok_and(is_plain))
    }
}
