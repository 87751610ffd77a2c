//! The backend in generated assembly. `build.rs` chooses the core.
//!
//! Every core offers the same routines, which `cargo xtask generate` writes. Any 256-bit integer
//! stands for its residue. The routines follow the C calling convention, so one that returns an
//! integer gets the place for it as its first argument. They touch only their operands and the stack
//! above sp, and use no FPU.

use core::mem::{offset_of, transmute};
use core::num::NonZeroU32;

use super::link::{self, field_routines, symbol};
use super::routines;
use crate::backend::contract::reducing_at_once;
use crate::backend::machine::machine;
use crate::backend::{Arithmetic, Backend, Elements, Formula, Mask, Prime, U256, Word, halt};

#[derive(Clone, Copy)]
pub struct Assembly;

machine!(Assembly, env!("ODDCURVE_CORE"));

/// A struct of our own would have to be copied into the pair that callers take.
type Halves = (U256, U256);
const _: () = assert!(size_of::<Halves>() == 64 && offset_of!(Halves, 0) == 0);

unsafe extern "C" {
    #[allow(improper_ctypes, reason = "the layout is checked above")]
    #[link_name = symbol!(oddcurve_mul_wide)]
    safe fn oddcurve_mul_wide(a: &U256, b: &U256) -> Halves;
    #[link_name = symbol!(oddcurve_select)]
    safe fn oddcurve_select(a: &U256, b: &U256, mask: Mask) -> U256;
    #[link_name = symbol!(oddcurve_swap_if)]
    safe fn oddcurve_swap_if(a: &mut U256, b: &mut U256, mask: Mask);
    #[link_name = symbol!(oddcurve_lookup2)]
    fn oddcurve_lookup2(table: *const Entry<2>, length: usize, index: Word) -> Entry<2>;
    #[link_name = symbol!(oddcurve_lookup3)]
    fn oddcurve_lookup3(table: *const Entry<3>, length: usize, index: Word) -> Entry<3>;
    #[link_name = symbol!(oddcurve_lookup4)]
    fn oddcurve_lookup4(table: *const Entry<4>, length: usize, index: Word) -> Entry<4>;
}

#[repr(C)]
struct Entry<const K: usize>([U256; K]);

type Lookup<const K: usize> = unsafe extern "C" fn(*const Entry<K>, usize, Word) -> Entry<K>;

/// The routine for entries of `K` integers.
const fn lookup_routine<const K: usize>() -> Lookup<K> {
    // SAFETY: in each arm the two types are the same, which the compiler cannot tell.
    unsafe {
        match K {
            2 => transmute::<Lookup<2>, Lookup<K>>(oddcurve_lookup2),
            3 => transmute::<Lookup<3>, Lookup<K>>(oddcurve_lookup3),
            4 => transmute::<Lookup<4>, Lookup<K>>(oddcurve_lookup4),
            _ => panic!("no lookup was generated for entries of this size"),
        }
    }
}

impl U256 {
    /// The low and high halves of the product.
    #[inline(always)]
    pub fn mul_wide(&self, other: &Self) -> (Self, Self) {
        oddcurve_mul_wide(self, other)
    }

    /// `a` if `mask` is set, else `b`.
    #[inline(always)]
    pub fn select(mask: Mask, a: &Self, b: &Self) -> Self {
        oddcurve_select(a, b, mask)
    }
}

/// `*place = make()`, with the value built in place. The compiler would build it elsewhere and copy
/// it, as it cannot tell that no routine has kept the address of `place`.
#[cfg(exact_guard)]
#[inline(always)]
pub fn overwrite<T: Copy, F: Fn() -> T>(place: &mut T, make: F) {
    extern "C" fn build<T, F: Fn() -> T>(make: &F) -> T {
        make()
    }
    const { assert!(size_of::<T>() > 32) };
    // SAFETY: a call by the C convention, which returns a value of this size through its first
    // argument. `make` cannot refer to `place`, which is borrowed here, and the old value needs no drop.
    unsafe {
        #[cfg(riscv32)]
        core::arch::asm!("call {}", sym build::<T, F>, in("a0") place, in("a1") &make, clobber_abi("C"));
        #[cfg(thumb)]
        core::arch::asm!(
            "bl {}", sym build::<T, F>, inout("r0") place => _, inout("r1") &make => _,
            // `clobber_abi` would also name d16 to d31, and draw a warning on a core with an FPU.
            out("r2") _, out("r3") _, out("r12") _, out("lr") _, out("d0") _, out("d1") _,
            out("d2") _, out("d3") _, out("d4") _, out("d5") _, out("d6") _, out("d7") _,
        );
    }
}

impl Assembly {
    field_routines! {
        pub fn canonical(a: &U256) -> U256;
        fn legendre(a: &U256) -> i32;
    }
}

impl Arithmetic for Assembly {
    reducing_at_once!();

    const FUSES: bool = true;

    field_routines! {
        fn add(a: &U256, b: &U256) -> U256;
        fn sub(a: &U256, b: &U256) -> U256;
        fn mul(a: &U256, b: &U256) -> U256;
        fn square(a: &U256) -> U256;
        fn square_times(a: &U256, count: u32) -> U256;
    }

    #[inline(always)]
    fn formula<P: Prime, F: Formula, X: Elements<Self>, Y: Elements<Self>, R: Elements<Self>>(
        _: F,
        a: &X,
        b: &Y,
        _: impl Fn(&X, &Y) -> R,
    ) -> R {
        let routine = const { routines::once::<P, F, X, Y, R>() };
        routine(a, b)
    }

    #[inline(always)]
    fn repeat_formula<P: Prime, F: Formula, X: Elements<Self>, Y: Elements<Self>>(
        _: F,
        count: u32,
        state: &mut X,
        b: &Y,
        _: impl Fn(&X, &Y) -> X,
    ) {
        let routine = const { routines::repeated::<P, F, X, Y>() };
        if let Some(count) = NonZeroU32::new(count) {
            routine(state, b, count);
        }
    }

    #[inline(always)]
    fn shift_lazy<P: Prime>(a: &U256, bits: u32) -> U256 {
        (0..bits).fold(*a, |a, _| Self::add::<P>(&a, &a))
    }
}

impl Backend for Assembly {
    type Mask = Mask;
    type Index = u8;

    field_routines! {
        fn negate_if(a: &U256, mask: Mask) -> U256;
        fn invert(a: &U256) -> U256;
    }

    #[inline(always)]
    fn select(mask: Mask, a: &U256, b: &U256) -> U256 {
        U256::select(mask, a, b)
    }

    #[inline(always)]
    fn swap_if(mask: Mask, a: &mut U256, b: &mut U256) {
        oddcurve_swap_if(a, b, mask);
    }

    #[inline(always)]
    fn lookup<const K: usize>(table: &[[U256; K]], index: u8) -> [U256; K] {
        let routine = const { lookup_routine::<K>() };
        if matches!(table.len(), 4 | 8 | 12 | 16) {
            // SAFETY: the routine reads that many entries, which it may take four at a time.
            return unsafe { routine(table.as_ptr().cast(), table.len(), Word::from(index)).0 };
        }
        if cfg!(tiny) {
            // It has no table of another size.
            halt();
        }
        let mut found = [U256::ZERO; K];
        for (i, entry) in table.iter().enumerate() {
            let wanted = Mask::from_zero(i as Word ^ Word::from(index));
            found.iter_mut().zip(entry).for_each(|(to, from)| *to = U256::select(wanted, from, to));
        }
        found
    }

    fn is_zero<P: Prime>(a: &U256) -> Mask {
        Self::canonical::<P>(a).is_zero()
    }

    fn is_odd<P: Prime>(a: &U256) -> Mask {
        Mask::from_low_bit(Self::canonical::<P>(a).0[0])
    }

    fn is_square<P: Prime>(a: &U256) -> Option<Mask> {
        Some(!Mask::from_high_bit(Self::legendre::<P>(a) as Word))
    }
}
