//! Writing the two files of a key pair, and sparing what is in their way.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use oddcurve_formats::{Half, Key, KeyFormat, Usage};
use subtle::ConstantTimeEq;

use super::Plan;
use crate::file_id::FileId;
use crate::output::{self, Readers, Staged};
use crate::{input, key, report};

/// Where a pair goes.
pub struct Destination<'a> {
    pub private: PathBuf,
    pub public: PathBuf,
    pub plan: Plan,
    pub passphrase_files: Vec<&'a Path>,
    /// The file that the key comes from, as it is stored. Replacing it loses nothing.
    pub imported: Option<&'a [u8]>,
}

impl Destination<'_> {
    pub fn check(&self) -> Result<()> {
        let is_master = self.plan.purpose == Plan::MASTER.purpose;
        for path in [&self.private, &self.public] {
            if !output::file_exists(path)? {
                continue;
            }
            let name = report::name(path);
            ensure!(
                !FileId::is_among(path, &self.passphrase_files),
                "will not overwrite {name}: it is the passphrase file"
            );
            ensure!(
                self.plan.force,
                "{name} already exists; choose another name{}",
                if is_master { "" } else { ", or replace it with --force" }
            );
            ensure!(
                !input::peek(path).is_ok_and(|old| key::is_master_key(&old)),
                "{name} is a master key, which not even --force replaces"
            );
        }
        Ok(())
    }

    /// Stopped at any point, this leaves no public key beside a private key that it does not match.
    pub fn save(&self, private: &[u8], public: &[u8]) -> Result<()> {
        // Two forced runs must not interleave. Unforced ones are safe even without the lock, because
        // only one of them can create the private key's file.
        let _lock = output::lock_folder(&self.private);
        self.check()?;

        // Whatever can run out of space comes before the first change.
        let private_file = Staged::new(&self.private, private, Readers::Owner)?;
        let public_file = Staged::new(&self.public, public, Readers::Everyone)?;
        if self.make_way(&self.public, Half::Public)? {
            fs::remove_file(&self.public)
                .with_context(|| format!("cannot replace {}", report::name(&self.public)))?;
        }
        private_file.commit(self.make_way(&self.private, Half::Private)?)?;
        public_file.commit(false).with_context(|| {
            let name = report::name(&self.private);
            format!("wrote only {name}, whose public key `oddcurve pubkey` prints")
        })
    }

    /// Whether there is a file to replace at `path`. One that may be a master key, or anything else
    /// than `half` of an ordinary pair, is moved aside instead.
    fn make_way(&self, path: &Path, half: Half) -> Result<bool> {
        if !self.plan.force || !output::file_exists(path)? {
            return Ok(false);
        }
        let is_imported = |old: &[u8]| self.imported.is_some_and(|file| file.ct_eq(old).into());
        if input::peek(path).is_ok_and(|old| is_imported(&old) || is_ordinary(&old, half)) {
            return Ok(true);
        }
        let mut kept = output::with_suffix(path, ".old");
        for number in 2.. {
            if kept.symlink_metadata().is_err() {
                break;
            }
            kept = output::with_suffix(path, &format!(".old.{number}"));
        }
        let (old_name, new_name) = (report::name(path), report::name(&kept));
        fs::rename(path, &kept).with_context(|| format!("cannot keep {old_name} as {new_name}"))?;
        report::note(format_args!(
            "kept the old {old_name} as {new_name}, as it is not an ordinary labelled or PEM key"
        ));
        Ok(false)
    }
}

/// Whether a file is a labelled or PEM key for signing or exchange, and nothing else.
fn is_ordinary(contents: &[u8], half: Half) -> bool {
    // A reader of PEM skips what is around the key.
    let (text, rule) = (contents.trim_ascii(), b"-----");
    let rules = text.windows(rule.len()).filter(|window| window == rule).count();
    if rules > 0 && !(rules == 4 && text.starts_with(rule) && text.ends_with(rule)) {
        return false;
    }
    Key::load(contents, None).is_ok_and(|key| {
        matches!(key.format(), Some(KeyFormat::Text | KeyFormat::Pem))
            && key.purpose().half == half
            && matches!(key.purpose().usage, Usage::Signing | Usage::Exchange)
    })
}
