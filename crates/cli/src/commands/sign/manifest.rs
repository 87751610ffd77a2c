//! `oddcurve sign --manifest`

use std::path::Path;

use anyhow::{Context, Result, ensure};
use oddcurve_formats::{Manifest, Signer};

use super::Request;
use super::destination::{Contents, Guard};
use crate::file_id::FileId;
use crate::folder::{self, MANIFEST_LIMIT};
use crate::input;
use crate::output::{self, Readers, Staged};
use crate::report::{self, Status};
use crate::signature::Shape;

/// Lists the folder in the file at `path`, and signs that list.
pub fn sign(request: &Request, path: &Path, signer: &Signer<'_>, shape: &Shape) -> Result<Status> {
    ensure!(!input::is_standard_stream(path), "--manifest needs the name of a file to write");
    let folder = folder::only(&request.files)?;
    let [usual, _] = shape.paths(path);
    let destination = request.output.as_deref().unwrap_or(&usual);
    let is_printed = input::is_standard_stream(destination);
    let place =
        |path: &Path| Some(output::folder_of(path).canonicalize().ok()?.join(path.file_name()?));
    ensure!(
        place(path).is_none() || place(path) != place(destination),
        "the manifest and its signature need two files"
    );

    let entries = folder::entries(folder, &folder::unlisted(path, Some(destination), shape))?;
    ensure!(!entries.is_empty(), "{}: it holds no file to list", report::name(folder));
    let secrets: Vec<_> = request.secrets().filter_map(FileId::of_regular).collect();
    for entry in entries.values() {
        let name = || report::name(&entry.path);
        ensure!(entry.is_file, "{}: {}", name(), folder::NOT_A_FILE);
        ensure!(
            !FileId::of_regular(&entry.path).is_some_and(|id| secrets.contains(&id)),
            "{}: it is the private key or its passphrase; move it out of the folder",
            name()
        );
    }
    // What the two files replace may be in the folder, so the guard needs only the secrets.
    let guard = Guard { shape, inputs: secrets.into_iter().collect(), force: request.force };
    let check_both = || {
        if !is_printed {
            guard.check(destination, Contents::Signature)?;
        }
        guard.check(path, Contents::Manifest)
    };
    check_both()?;

    let (entries, mut manifest) = (Vec::from_iter(entries), Manifest::default());
    request.jobs.in_order(
        &entries,
        |(_, entry)| entry.digest(),
        |(name, _), digest| Ok(manifest.insert(name, digest?).map(|()| Status::Success)?),
    )?;
    let list = manifest.encode();
    ensure!(
        list.len() <= MANIFEST_LIMIT,
        "the list would be larger than 128 MiB; split the folder"
    );
    let signature = signer.sign(&mut input::Named(path, &list)).context("the manifest")?;

    // Whatever can run out of space comes before the first change.
    let list_file = Staged::new(path, &list, Readers::Everyone)?;
    let stage = || Staged::new(destination, &signature, Readers::Everyone);
    let signature_file = (!is_printed).then(stage).transpose()?;
    list_file.commit_after(check_both)?;
    let files = if entries.len() == 1 { "file" } else { "files" };
    report::note(format_args!("wrote {} ({} {files})", report::name(path), entries.len()));
    match signature_file {
        Some(file) => {
            file.commit_after(|| guard.check(destination, Contents::Signature))?;
            report::note(format_args!("wrote {}", report::name(destination)));
        }
        None => output::print_encoded(&signature, shape.format.is_binary())?,
    }
    Ok(Status::Success)
}
