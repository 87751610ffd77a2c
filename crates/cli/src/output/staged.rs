//! Writing a file whole or not at all.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result};
use tempfile::{NamedTempFile, TempPath};

use super::{cannot_write, folder_of};
use crate::system;

/// Who may read a new file. The umask applies as well, or on Windows the folder's list for `Everyone`.
#[derive(Clone, Copy)]
pub enum Readers {
    Owner = 0o600,
    Everyone = 0o664,
}

/// A complete file on disk, in the folder of its destination. Dropping it removes it.
pub struct Staged<'a> {
    file: File,
    /// Missing where the system has files without a name, which a kill cannot leave behind.
    name: Option<TempPath>,
    destination: &'a Path,
    readers: Readers,
}

impl<'a> Staged<'a> {
    pub fn new(destination: &'a Path, contents: &[u8], readers: Readers) -> Result<Self> {
        Self::unsynced(destination, contents, readers)?.synced()
    }

    /// Stages and commits each file, where `check` says whether to replace. The disk takes far less
    /// time over this than over one file after another.
    pub fn commit_each(
        files: &[(&'a Path, &[u8])],
        readers: Readers,
        check: impl Fn(&Path) -> Result<bool>,
    ) -> Vec<Result<()>> {
        let written = files.iter().map(|(path, contents)| Self::unsynced(path, contents, readers));
        let synced = Vec::from_iter(written).into_iter().map(|file| file?.synced());
        let outcomes = Vec::from_iter(synced).into_iter().zip(files);
        let outcomes = outcomes.map(|(file, (path, _))| file?.name_after(|| check(path))).collect();
        BTreeSet::from_iter(files.iter().map(|(path, _)| folder_of(path)))
            .into_iter()
            .for_each(sync_folder);
        outcomes
    }

    fn unsynced(destination: &'a Path, contents: &[u8], readers: Readers) -> Result<Self> {
        let stage = || -> io::Result<Self> {
            let (mut file, name) = match unnamed::create(folder_of(destination), readers) {
                Some(file) => (file, None),
                None => {
                    let create = |path: &Path| system::create_file(path, readers);
                    let named = temporary(destination, readers, create)?;
                    let (file, name) = named.into_parts();
                    (file, Some(name))
                }
            };
            file.write_all(contents)?;
            Ok(Self { file, name, destination, readers })
        };
        stage().with_context(|| cannot_write(destination))
    }

    fn synced(self) -> Result<Self> {
        self.file.sync_all().with_context(|| cannot_write(self.destination))?;
        Ok(self)
    }

    /// Gives the file its name in one atomic step, which fails if the name is taken, unless
    /// `replace` is set.
    pub fn commit(self, replace: bool) -> Result<()> {
        self.commit_after(|| Ok(replace))
    }

    /// Like `commit`, where `check` says whether to replace. No other thread commits in between.
    pub fn commit_after(self, check: impl FnOnce() -> Result<bool>) -> Result<()> {
        let folder = folder_of(self.destination);
        self.name_after(check).map(|()| sync_folder(folder))
    }

    fn name_after(self, check: impl FnOnce() -> Result<bool>) -> Result<()> {
        static TURN: Mutex<()> = Mutex::new(());
        let (destination, _turn) = (self.destination, TURN.lock());
        self.take_name(check()?).with_context(|| cannot_write(destination))
    }

    fn take_name(self, replace: bool) -> io::Result<()> {
        let Self { file, name, destination, readers } = self;
        match (name, replace) {
            (Some(name), _) => system::rename(name, destination, replace)?,
            (None, false) => unnamed::link(&file, destination)?,
            // Only a file with a name can replace another.
            (None, true) => temporary(destination, readers, |path| unnamed::link(&file, path))?
                .persist(destination)?,
        }
        Ok(())
    }
}

/// Makes new names survive a power cut. Not every system can sync a folder.
fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// Runs `make` on a free name beside `destination`. That of a secret is not hidden, so that its
/// owner sees what a kill has left.
fn temporary<F>(
    destination: &Path,
    readers: Readers,
    make: impl FnMut(&Path) -> io::Result<F>,
) -> io::Result<NamedTempFile<F>> {
    let prefix = match readers {
        Readers::Owner => "oddcurve-key-",
        Readers::Everyone => ".oddcurve-",
    };
    tempfile::Builder::new().prefix(prefix).suffix(".tmp").make_in(folder_of(destination), make)
}

/// `O_TMPFILE`, as open(2) describes it.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;
    use std::path::PathBuf;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::{File, Path, Readers, io};

    /// Gives nothing if the file system lacks such files, or there is no `/proc` to link them from.
    pub fn create(folder: &Path, readers: Readers) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::from(readers as u32)).ok()?.into();
        proc_path(&file).exists().then_some(file)
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, proc_path(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn proc_path(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::{File, Path, Readers, io};

    pub fn create(_: &Path, _: Readers) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
