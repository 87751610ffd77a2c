//! The objects that C allocates. Each holds a value of some scheme's type, behind a trait.

use oddcurve_facade::{Code, Result, without_residue};

use crate::api::status::oddcurve_status;
use crate::api::utilities::oddcurve_wipe;
use crate::boundary::{check, cleared, one, report, require};

/// A C type that is an array of words. All zeros is its empty state.
pub trait Opaque: Sized {
    /// The type, or the trait object, through which its value is used.
    type Content: ?Sized + 'static;
    /// Tells it from the other opaque types.
    const KIND: usize;
}

pub trait Holds<T>: Opaque {
    fn view(value: *mut ()) -> *mut Self::Content;
}

/// Lets `$object` hold any implementation of the trait `$content` or, after `=`, that one type.
macro_rules! holds {
    ($object:ty = $content:ty, $kind:literal) => {
        impl $crate::opaque::Opaque for $object {
            type Content = $content;
            const KIND: usize = $kind;
        }

        impl $crate::opaque::Holds<$content> for $object {
            fn view(value: *mut ()) -> *mut $content {
                value.cast()
            }
        }
    };
    ($object:ty, $content:path, $kind:literal) => {
        impl $crate::opaque::Opaque for $object {
            type Content = dyn $content;
            const KIND: usize = $kind;
        }

        impl<T: $content + 'static> $crate::opaque::Holds<T> for $object {
            // `get_as` needs it to have one address.
            #[inline(never)]
            fn view(value: *mut ()) -> *mut Self::Content {
                value.cast::<T>()
            }
        }
    };
}
pub(crate) use holds;

/// An object's first bytes. The value follows.
#[repr(C)]
struct Header<O: Opaque> {
    /// That of the objects, which is 4 bytes on i386.
    alignment: [u64; 0],
    view: Option<fn(*mut ()) -> *mut O::Content>,
    /// The address of `view`, XOR the kind. Stray bytes are unlikely to satisfy that.
    stamp: usize,
}

/// Fills an empty object. The value is never dropped, so it must own nothing but its bytes.
pub fn put<O: Holds<T>, T>(object: &mut O, value: T) -> Result {
    const { assert!(size_of::<Header<O>>() + size_of::<T>() <= size_of::<O>()) };
    const { assert!(align_of::<T>() <= align_of::<Header<O>>()) };
    let view: fn(_) -> _ = O::view;
    let header = core::ptr::from_mut(object).cast::<Header<O>>();
    check(header, 1)?;
    // SAFETY: the checks above show that both fit, and are aligned.
    unsafe {
        header.add(1).cast::<T>().write(value);
        header.write(Header { alignment: [], view: Some(view), stamp: view as usize ^ O::KIND });
    }
    Ok(())
}

/// Empties the caller's object, and lets `body` fill it.
pub unsafe fn fill<O: Opaque>(
    object: *mut O,
    body: impl FnOnce(&mut O) -> Result,
) -> oddcurve_status {
    // SAFETY: the header's rules.
    without_residue(|| report(|| body(&mut unsafe { cleared(object, 1) }?[0])))
}

/// [`fill`], but the object is written last, so that `body` may read what it held.
#[cfg(not(target_os = "none"))]
pub unsafe fn replace<O: Opaque>(
    object: *mut O,
    body: impl FnOnce(&mut O) -> Result,
) -> oddcurve_status {
    // SAFETY: the header's rules. Zeros are an empty object.
    without_residue(|| unsafe {
        let mut new = core::mem::zeroed();
        let result = crate::boundary::guarded(|| body(&mut new));
        report(|| {
            let object = &mut cleared(object, 1)?[0];
            result.map(|()| *object = new)
        })
    })
}

/// Gives the caller a copy of `original` that `step` has changed.
#[cfg(not(target_os = "none"))]
pub unsafe fn changed<O: Opaque>(
    object: *mut O,
    original: *const O,
    step: impl FnOnce(&mut O::Content) -> Result,
) -> oddcurve_status {
    // SAFETY: the header's rules. An object that has passed `get` may be copied.
    unsafe {
        replace(object, |copy| {
            get(original)?;
            original.copy_to_nonoverlapping(copy, 1);
            step(get_mut(copy)?)
        })
    }
}

unsafe fn content<O: Opaque>(object: *const O) -> Result<*mut O::Content> {
    let start = object.cast::<Header<O>>().cast_mut();
    // SAFETY: the header's rules.
    let header = unsafe { one(start) }?;
    let view = header.view.filter(|&view| view as usize ^ O::KIND == header.stamp);
    let view = view.ok_or(Code::Uninitialized)?;
    Ok(view(start.wrapping_add(1).cast()))
}

/// The value in the caller's object.
pub unsafe fn get<O: Opaque>(object: *const O) -> Result<&'static O::Content> {
    // SAFETY: the header's rules. The stamp shows that `put` wrote this value and its view.
    unsafe { Ok(&*content(object)?) }
}

/// [`get`], to change it.
pub unsafe fn get_mut<O: Opaque>(object: *mut O) -> Result<&'static mut O::Content> {
    // SAFETY: as in `get`.
    unsafe { Ok(&mut *content(object)?) }
}

/// [`get`], if the value has the type of one scheme. `Any` would do this too, but its identifiers
/// lie in a pool that every firmware keeps whole.
pub unsafe fn get_as<O: Holds<T>, T>(object: *const O) -> Result<&'static T> {
    let view: fn(_) -> _ = O::view;
    // SAFETY: as in `get`. The views of two schemes give different tables of methods, so a linker
    // cannot merge them.
    unsafe {
        let value = content(object)?;
        require(
            (*object.cast::<Header<O>>()).stamp == view as usize ^ O::KIND,
            Code::SchemeMismatch,
        )?;
        Ok(&*value.cast::<T>())
    }
}

/// Erases the caller's object, if there is one.
pub unsafe fn wipe<O: Opaque>(object: *mut O) {
    // SAFETY: the header's rules.
    unsafe { oddcurve_wipe(object.cast(), size_of::<O>()) }
}

/// Remembers an object that a later call will use, to notice if it was wiped in between.
pub struct Loan<O: Opaque> {
    header: *const Header<O>,
    stamp: usize,
}

impl<O: Opaque> Loan<O> {
    /// The object must stay allocated as long as the loan is used.
    pub unsafe fn new(object: *const O) -> Result<Self> {
        let header = object.cast::<Header<O>>();
        // SAFETY: the header's rules.
        Ok(Self { header, stamp: unsafe { one(header) }?.stamp })
    }

    /// Fails unless the object still holds a value of the same type.
    pub fn check(&self) -> Result {
        // SAFETY: the promise made to `new`.
        require(unsafe { (*self.header).stamp } == self.stamp, Code::Uninitialized)
    }
}
