//! A machine is a processor as the engine sees it: a backend for each of its roles.

use super::{Column, Lanes, Mask, Prime, Reader, Serial, U256, Word};

/// A role that has nothing better gets the serial backend. Compiled routines are keyed on a role's
/// type, so machines that share a backend share its code.
pub trait Machine: Copy {
    /// What `backend_name` returns, and `--cfg oddcurve_backend` takes.
    const NAME: &'static str;
    /// Whether points are kept in vectors, which takes several times the stack.
    #[cfg_attr(exact_guard, allow(dead_code))]
    const IS_WIDE: bool = false;

    /// One value.
    type Serial: Serial;
    /// One value on which much is computed, in a formula or a root, so that it pays to convert it.
    type Single: Lanes<1>;
    /// One point [`Across`](super::Across) lanes.
    type Spread: Copy;
    /// A point in each lane: [`Points`] and [`Powers`].
    type Points: Copy;
    /// Long runs of products in each lane, as in roots and ladders: [`Lanes`] and [`Powers`].
    type Chains: Copy;
    /// One Montgomery ladder: as `Spread`, or a [`Trio`](super::lanes::mul32::Trio).
    type Ladder: Copy;

    fn serial(self) -> Self::Serial;
    fn single(self) -> Self::Single;
    fn spread(self) -> Self::Spread;
    fn points(self) -> Self::Points;
    fn chains(self) -> Self::Chains;
    #[cfg_attr(not(feature = "x25519"), allow(dead_code))]
    fn ladder(self) -> Self::Ladder;
}

/// Lanes for whole protocols, which also look up the generator's multiples and hash.
pub trait Points<const N: usize>: Lanes<N> {
    /// Each lane's own entry from one shared table, all of which is read.
    fn lookup_column<P: Prime>(table: &Column, index: Self::Index) -> Self::Limbs;

    /// The 32-byte BLAKE2s digests of sixteen inputs, if the lanes can hash.
    #[inline(always)]
    fn blake2s(self, _: &mut [Reader<'_>; 16]) -> Option<[[u8; 32]; 16]> {
        None
    }

    /// The same for SHA-512, with each digest in two halves.
    #[cfg(feature = "ed25519")]
    #[inline(always)]
    fn sha512(self, _: &mut [Reader<'_>; 8]) -> Option<[[[u8; 32]; 2]; 8]> {
        None
    }
}

/// Lanes that can raise to a power.
pub trait Powers: Copy {
    /// These lanes, or twice as many if one chain of squarings would leave the multiplier idle.
    type ForPowers: Copy;

    fn for_powers(self) -> Self::ForPowers;
}

impl<B: Serial> Points<1> for B {
    fn lookup_column<P: Prime>(table: &Column, index: u8) -> U256 {
        (0..Column::ENTRIES).fold(U256::ZERO, |found, position| {
            let wanted = Mask::from_zero(position as Word ^ Word::from(index));
            B::select(wanted, &table.get(position), &found)
        })
    }
}

impl<B: Serial> Powers for B {
    type ForPowers = Self;

    #[inline(always)]
    fn for_powers(self) -> Self {
        self
    }
}

/// Implements [`Machine`], given the type and the token of each role, or of a backend that takes all.
/// The ladder's come after a semicolon, or else are those of `Spread`.
macro_rules! machine {
    ($backend:ty, $name:expr) => {
        machine!($backend, $name, |all| Self = all, Self = all, Self = all, Self = all);
    };
    (
        $machine:ty, $name:expr, $(wide: $wide:literal,)? $(single: $single:ty = $e:expr,)?
        |$this:ident|
        $serial:ty = $a:expr, $spread:ty = $b:expr, $points:ty = $c:expr, $chains:ty = $d:expr $(,)?
    ) => {
        machine!(
            $machine, $name, $(wide: $wide,)? $(single: $single = $e,)? |$this|
            $serial = $a, $spread = $b, $points = $c, $chains = $d; $spread = $b
        );
    };
    (
        $machine:ty, $name:expr, $(wide: $wide:literal,)? $(single: $single:ty = $e:expr,)?
        |$this:ident|
        $serial:ty = $a:expr, $spread:ty = $b:expr, $points:ty = $c:expr, $chains:ty = $d:expr;
        $ladder:ty = $f:expr
    ) => {
        impl $crate::backend::Machine for $machine {
            const NAME: &'static str = $name;
            $(const IS_WIDE: bool = $wide;)?

            machine!(@role $this, Serial serial $serial = $a);
            machine!(@single $this, $($single = $e,)? $serial = $a,);
            machine!(@role $this, Spread spread $spread = $b);
            machine!(@role $this, Points points $points = $c);
            machine!(@role $this, Chains chains $chains = $d);
            machine!(@role $this, Ladder ladder $ladder = $f);
        }
    };
    // The first that is given.
    (@single $this:ident, $type:ty = $token:expr, $($others:tt)*) => {
        machine!(@role $this, Single single $type = $token);
    };
    (@role $this:ident, $role:ident $method:ident $type:ty = $token:expr) => {
        type $role = $type;

        #[inline(always)]
        fn $method(self) -> $type {
            #[allow(unused_variables)]
            let $this = self;
            $token
        }
    };
}
pub(super) use machine;
