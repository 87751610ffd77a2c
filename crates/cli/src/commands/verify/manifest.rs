//! `oddcurve verify --manifest`

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use oddcurve_formats::{Manifest, text};

use super::check::{Checker, Verdict, print_verdict};
use crate::folder::{self, Entry, MANIFEST_LIMIT};
use crate::input;
use crate::parallel::Jobs;
use crate::report::Status;

/// Checks the signature of the list at `path`, and then `folder` against the list.
pub fn verify(checker: &Checker<'_>, path: &Path, folder: &Path, jobs: Jobs) -> Result<Status> {
    // The list is read once, so the bytes that are used are those that were checked.
    let list = input::read_list(path, MANIFEST_LIMIT).with_context(|| input::name(path))?;
    let verdict = checker.verdict(&checker.signatures_of(path)?, &mut &list[..]);
    if !matches!(verdict, Ok(Verdict::Good(_))) {
        return checker.print(path, verdict);
    }
    let manifest = Manifest::parse(&list).with_context(|| input::name(path))?;
    verdict?.print_notes(|| input::name(path));

    // Only what is found in the folder is opened, so no listed path can lead out of it.
    let entries =
        folder::entries(folder, &folder::unlisted(path, checker.signature, &checker.shape))?;
    let mut files: BTreeMap<_, _> =
        entries.iter().map(|(name, entry)| (&name[..], (Some(entry), None))).collect();
    for (name, digest) in manifest.entries() {
        files.entry(name).or_default().1 = Some(digest);
    }
    jobs.in_order(
        &Vec::from_iter(files),
        |&(name, (found, listed))| compare(name, found, listed),
        |(name, _), verdict| {
            let path = [folder.join("").as_os_str().as_encoded_bytes(), name].concat();
            let name = text::printable(&path);
            print_verdict(&name, &name, verdict)
        },
    )
}

fn compare(name: &[u8], found: Option<&Entry>, listed: Option<&[u8; 32]>) -> Result<Verdict> {
    Ok(Verdict::Bad(match (found, listed) {
        (None, _) if name.ends_with(b" ") => {
            "missing: its name in the manifest ends with a space".to_owned()
        }
        (None, _) => "missing: it is in the manifest, but not in the folder".to_owned(),
        (_, None) => "extra: it is in the folder, but not in the manifest".to_owned(),
        (Some(entry), _) if !entry.is_file => format!("changed: {}", folder::NOT_A_FILE),
        (Some(entry), Some(digest)) if entry.digest()? == *digest => {
            return Ok(Verdict::Good(Vec::new()));
        }
        _ => "changed: its digest is not the one in the manifest".to_owned(),
    }))
}
