//! Every public operation of oddcurve that touches a secret. This one list drives Valgrind, the
//! traces on x86-64 and on Cortex-M, the timing test and the search for panics.
//!
//! `.ci/run rust` fails until each public function is named here or exempted in
//! `tests/coverage.rs`.
//!
//! Functions here are generic or `#[inline]`, so a firmware compiles only the scheme that it runs.

#![no_std]

mod curve25519;
mod double_odd;
mod group;
mod ibs;
mod p224;
#[cfg(feature = "seal")]
mod seal;
mod secret;

use core::hint::black_box;
use core::mem::MaybeUninit;

use oddcurve::Error;
use oddcurve::double_odd::{Do255e, Do255s, Jq255e, Jq255s};
use oddcurve::ristretto255::Ristretto255;

pub use secret::Secret;

/// The operations of one of the library's modules.
#[derive(Clone, Copy)]
pub struct Scheme {
    /// The module's path, with a hyphen for `::`.
    pub name: &'static str,
    /// Derives operands from the secret, in constant time, and hands each operation to the check.
    pub on_secrets: fn(&Secret, Check) -> Result<(), Error>,
    /// Runs the operations on public data, and returns whether their results are right. They may
    /// take any time, but the searches for panics and for stray vector calls need their code.
    pub on_public_data: Option<fn() -> Result<bool, Error>>,
}

impl Scheme {
    /// All of the library. A constant outside an `impl` would have this crate compile it all.
    pub const ALL: &[Self] = &[
        double_odd::jq255::<Jq255e>(),
        double_odd::jq255::<Jq255s>(),
        double_odd::do255::<Do255e, Jq255e>(),
        double_odd::do255::<Do255s, Jq255s>(),
        Self {
            name: "ed25519",
            on_secrets: curve25519::ed25519,
            on_public_data: Some(curve25519::ed25519_verification),
        },
        Self { name: "x25519", on_secrets: curve25519::x25519, on_public_data: None },
        Self {
            name: "ristretto255",
            on_secrets: curve25519::ristretto255,
            on_public_data: Some(curve25519::ristretto255_sums),
        },
        Self {
            name: "p224",
            on_secrets: p224::on_secrets,
            on_public_data: Some(p224::compression),
        },
        ibs::scheme::<Jq255e>("jq255e-ibs"),
        ibs::scheme::<Jq255s>("jq255s-ibs"),
        ibs::scheme::<Ristretto255>("ristretto255-ibs"),
        #[cfg(feature = "seal")]
        seal::jq255e(),
        #[cfg(feature = "seal")]
        seal::x25519(),
    ];

    /// The scheme of this name, which must exist.
    #[inline]
    pub const fn named(name: &str) -> Self {
        let mut i = 0;
        while !Self::ALL[i].name.as_bytes().eq_ignore_ascii_case(name.as_bytes()) {
            i += 1;
        }
        Self::ALL[i]
    }
}

/// Takes an operation's name, and runs the operation as often as it likes.
///
/// A name lists the functions that the operation calls, perhaps with a note:
/// `Scalar::add, sub, neg (note)`.
pub type Check<'a> = &'a mut dyn FnMut(&'static str, &dyn Operation);

/// A call whose operands are ready.
pub trait Operation {
    /// Makes the call, and drops its result. Returns the address at which its own frame ends: that
    /// has the operands and the result, as a user's function would.
    fn run(&self) -> usize;
}

impl<T, F: Fn() -> T> Operation for F {
    fn run(&self) -> usize {
        // Hidden, or the compiler could make this a tail call, after the frame is gone.
        let end = black_box(below_the_caller());
        black_box(&self());
        end
    }
}

/// The address of a variable in the frame right below the caller's.
#[inline(never)]
pub fn below_the_caller() -> usize {
    let variable = 0usize;
    // Nothing else may be in this frame, so the address is not hidden from the compiler.
    (&raw const variable).expose_provenance()
}

/// Hands each `"name" => call;` to a [`Check`]. The compiler can do none of a call's work earlier.
#[macro_export]
macro_rules! operations {
    ($check:ident; $($(#[$condition:meta])* $name:literal => $call:expr;)*) => {$(
        $(#[$condition])*
        // Inlined, so that the call's temporaries are in the frame of `Operation::run`.
        $check($name, core::hint::black_box(&core::convert::identity(#[inline(always)] || $call)));
    )*};
}

/// The bytes, with a length that the compiler does not know.
#[inline]
fn any_length(bytes: &[u8]) -> &[u8] {
    black_box(bytes)
}

type Sink<'a> = &'a mut dyn FnMut(&[u8]);

/// What the calls that sign in two passes read `data` through.
#[inline]
fn reader(data: &[u8]) -> impl FnMut(Sink) -> Result<(), Error> {
    #[inline(never)]
    move |sink| {
        // A reader may have a large buffer in its frame, and so call from far below the guard.
        let mut buffer =
            [MaybeUninit::<u8>::uninit(); if cfg!(feature = "hosted") { 20_000 } else { 0 }];
        sink(data);
        black_box(&mut buffer);
        Ok(())
    }
}

/// A batch of five items or fewer can go to the single calls, as all do on a microcontroller.
const ENOUGH: usize = if cfg!(feature = "hosted") { 6 } else { 2 };

/// The items over and over, until a batch has enough to take them together.
#[inline(always)]
fn enough<T: Copy, const N: usize>(items: [T; N]) -> [T; ENOUGH] {
    core::array::from_fn(|i| items[i % N])
}

/// The same for two groups of eight lanes, which multiples of the generator need to take chords.
#[inline(always)]
fn two_groups<T: Copy, const N: usize>(items: [T; N]) -> [T; if ENOUGH > 2 { 13 } else { 2 }] {
    core::array::from_fn(|i| items[i % N])
}

/// Runs a batch of which the compiler does not know the length.
#[inline(always)]
fn each<'a, T, R: Iterator>(items: &'a [T], batch: impl FnOnce(&'a [T]) -> R) {
    // Each result stays where the library put it: a move would be the caller's own copy.
    let mut results = batch(black_box(items));
    while black_box(&results.next()).is_some() {}
}

/// Whether `verdicts` accepts the data that was signed in every way that it tries, and other data
/// in none.
fn only_signed_data_passes<const N: usize>(verdicts: impl Fn(&[u8]) -> [bool; N]) -> bool {
    verdicts(any_length(SIGNED)) == [true; N] && verdicts(any_length(b"forged")) == [false; N]
}

const SIGNED: &[u8] = b"signed";
