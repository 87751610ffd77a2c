//! The calls on files that differ on Windows.
//!
//! A file inherits its folder's access list unless it is created with one. The standard library
//! cannot do that, and a list that is set later does not stop whoever opened the file in between.

#![allow(unsafe_code)]

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsRawHandle, HandleOrInvalid, HandleOrNull, OwnedHandle};
use std::path::{Component, Path, Prefix};
use std::ptr::{null, null_mut};

use tempfile::TempPath;
use windows_sys::Win32::Foundation::{GENERIC_WRITE, LocalFree, WAIT_TIMEOUT};
use windows_sys::Win32::Security::Authorization::{
    ConvertSidToStringSidW, ConvertStringSecurityDescriptorToSecurityDescriptorW, SDDL_REVISION_1,
};
use windows_sys::Win32::Security::{
    GetTokenInformation, SECURITY_ATTRIBUTES, TOKEN_QUERY, TOKEN_USER, TokenUser,
};
use windows_sys::Win32::Storage::FileSystem::{
    CREATE_NEW, CreateDirectoryW, CreateFileW, FILE_ATTRIBUTE_NORMAL, FILE_SHARE_DELETE,
    FILE_TYPE_DISK, GetFileType, MOVEFILE_WRITE_THROUGH, MoveFileExW,
};
use windows_sys::Win32::System::Threading::{
    CreateMutexW, GetCurrentProcess, INFINITE, OpenProcessToken, ReleaseMutex, WaitForSingleObject,
};
use windows_sys::core::{BOOL, w};

use crate::output::Readers;

/// Makes a file that does not exist yet.
pub fn create_file(path: &Path, readers: Readers) -> io::Result<File> {
    if let Readers::Everyone = readers {
        return File::create_new(path);
    }
    let (path, only_user) = (long_form(path)?, OnlyUser::new("")?);
    // SAFETY: the path ends with a zero, the attributes are valid, and nothing else owns the handle.
    let handle = unsafe {
        HandleOrInvalid::from_raw_handle(CreateFileW(
            path.as_ptr(),
            GENERIC_WRITE,
            // This lets the file be renamed while it is open.
            FILE_SHARE_DELETE,
            &only_user.0,
            CREATE_NEW,
            FILE_ATTRIBUTE_NORMAL,
            null_mut(),
        ))
    };
    OwnedHandle::try_from(handle).map(File::from).map_err(|_| io::Error::last_os_error())
}

/// Makes a folder, and any that are missing above it, for this user alone.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    let missing: Vec<_> = path.ancestors().take_while(|folder| !folder.is_dir()).collect();
    let only_user = OnlyUser::new("OICI")?;
    missing.into_iter().rev().try_for_each(|folder| {
        let name = long_form(folder)?;
        // SAFETY: the name ends with a zero, and the attributes are valid.
        let created = succeeded(unsafe { CreateDirectoryW(name.as_ptr(), &only_user.0) });
        // Another call may have been first.
        created.or_else(|error| if folder.is_dir() { Ok(()) } else { Err(error) })
    })
}

/// Renames a file in one step. Those of `tempfile` take no long path, and replace no open file.
pub fn rename(mut name: TempPath, destination: &Path, replace: bool) -> io::Result<()> {
    if replace {
        rename_over(&name, destination)?;
    } else {
        let (from, to) = (long_form(&name)?, long_form(destination)?);
        // SAFETY: both paths end with a zero.
        succeeded(unsafe { MoveFileExW(from.as_ptr(), to.as_ptr(), MOVEFILE_WRITE_THROUGH) })?;
    }
    name.disable_cleanup(true);
    Ok(())
}

fn rename_over(name: &Path, destination: &Path) -> io::Result<()> {
    // Windows replaces no read-only file, and the caller has decided that this one goes.
    let permissions = destination.metadata().map(|old| old.permissions());
    let read_only = permissions.ok().filter(fs::Permissions::readonly);
    if read_only.is_some() {
        fs::set_permissions(destination, name.metadata()?.permissions())?;
    }
    fs::rename(name, destination).map_err(|error| {
        let _ = read_only.map(|permissions| fs::set_permissions(destination, permissions));
        match error.kind() {
            ErrorKind::PermissionDenied => {
                io::Error::other(format!("another program may have it open: {error}"))
            }
            _ => error,
        }
    })
}

/// The length of a regular file. A pipe or a console has none, though its metadata may claim one.
pub fn regular_length(file: &File) -> io::Result<Option<u64>> {
    // SAFETY: the handle is open.
    let is_on_disk = unsafe { GetFileType(file.as_raw_handle()) } == FILE_TYPE_DISK;
    is_on_disk.then(|| Ok(file.metadata()?.len())).transpose()
}

/// Held until it is dropped, or the program ends.
pub struct Lock(OwnedHandle);

/// Windows cannot lock a folder, so one mutex stands for all folders in a session.
pub fn lock(_folder: &Path, before_waiting: impl FnOnce()) -> Option<Lock> {
    // SAFETY: the name ends with a zero, and nothing else owns the handle.
    let handle = unsafe { HandleOrNull::from_raw_handle(CreateMutexW(null(), 0, w!("oddcurve"))) };
    let lock = Lock(handle.try_into().ok()?);
    // SAFETY: the handle is open.
    let wait = |milliseconds| unsafe { WaitForSingleObject(lock.0.as_raw_handle(), milliseconds) };
    if wait(0) == WAIT_TIMEOUT {
        before_waiting();
        wait(INFINITE);
    }
    Some(lock)
}

impl Drop for Lock {
    fn drop(&mut self) {
        // SAFETY: the handle is open.
        unsafe { ReleaseMutex(self.0.as_raw_handle()) };
    }
}

/// An access list that inherits nothing, and names only the user who runs this program.
struct OnlyUser(SECURITY_ATTRIBUTES);

impl OnlyUser {
    /// `inheritance` has the entry's flags, in the Security Descriptor Definition Language.
    fn new(inheritance: &str) -> io::Result<Self> {
        // "The owner" would not do: what an elevated program makes belongs to the administrators.
        let text = format!("D:P(A;{inheritance};FA;;;{})\0", current_user()?);
        let text: Vec<_> = text.encode_utf16().collect();
        let mut descriptor = null_mut();
        // SAFETY: the text ends with a zero, and the size is optional.
        succeeded(unsafe {
            ConvertStringSecurityDescriptorToSecurityDescriptorW(
                text.as_ptr(),
                SDDL_REVISION_1,
                &mut descriptor,
                null_mut(),
            )
        })?;
        Ok(Self(SECURITY_ATTRIBUTES {
            nLength: size_of::<SECURITY_ATTRIBUTES>() as u32,
            lpSecurityDescriptor: descriptor,
            bInheritHandle: 0,
        }))
    }
}

impl Drop for OnlyUser {
    fn drop(&mut self) {
        // SAFETY: the system allocated the descriptor, for its caller to free in this way.
        unsafe { LocalFree(self.0.lpSecurityDescriptor) };
    }
}

/// The user's security identifier, such as `S-1-5-21-...`.
fn current_user() -> io::Result<String> {
    // The identifier follows the structure that points to it, and has at most 68 bytes.
    let mut user = [TOKEN_USER::default(); 16];
    let (mut token, mut length, mut text) = (null_mut(), 0, null_mut());
    // SAFETY: each call gets room for its result. The token and the text are then ours to release,
    // and the text ends with a zero.
    unsafe {
        succeeded(OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &mut token))?;
        let _closed_on_drop = HandleOrNull::from_raw_handle(token);
        let (room, size) = (user.as_mut_ptr(), size_of_val(&user) as u32);
        succeeded(GetTokenInformation(token, TokenUser, room.cast(), size, &mut length))?;
        succeeded(ConvertSidToStringSidW((*room).User.Sid, &mut text))?;
        let units: Vec<_> = (0..).map(|i| *text.add(i)).take_while(|&unit| unit != 0).collect();
        LocalFree(text.cast());
        Ok(String::from_utf16_lossy(&units))
    }
}

/// A path as the system's calls take it, with the prefix that lifts their limit of 260 characters.
fn long_form(path: &Path) -> io::Result<Vec<u16>> {
    let path = std::path::absolute(path)?;
    let (prefix, replaced) = match path.components().next() {
        Some(Component::Prefix(start)) => match start.kind() {
            Prefix::Disk(_) => (r"\\?\", 0),
            Prefix::UNC(..) => (r"\\?\UNC\", 2),
            _ => ("", 0),
        },
        _ => ("", 0),
    };
    let rest = path.as_os_str().encode_wide().skip(replaced);
    Ok(prefix.encode_utf16().chain(rest).chain([0]).collect())
}

fn succeeded(result: BOOL) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
