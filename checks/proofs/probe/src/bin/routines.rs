//! Compiles each field routine of the serial backend as a function, and prints where it is.
//!
//! A line has the machine, the routine and its address. Each function writes its result through its
//! first argument, and holds nothing but the library's own code.

use oddcurve::hazmat::proofs::{Montgomery, Visitor, visit_serial};
use oddcurve::hazmat::{Arithmetic, Prime, Prime25519, PrimeE, PrimeS, U256};

/// `show!(machine, "name", [generics] [their values], |arguments| -> Result { call })`.
macro_rules! show {
    (
        $machine:ident, $name:expr, [$($parameter:tt)*] [$($value:tt)*],
        |$($argument:ident: $type:ty),*| -> $result:ty { $call:expr }
    ) => {{
        extern "C" fn routine<$($parameter)*>(out: &mut $result, $($argument: $type),*) {
            *out = $call;
        }
        println!("{} {} {:p}", $machine, $name, routine::<$($value)*> as *const ());
    }};
}

fn field<B: Arithmetic, P: Prime>(machine: &str) {
    macro_rules! routine {
        ($name:ident $(: $bits:literal)?, |$($argument:ident: $type:ty),*| -> $result:ty) => {
            show!(
                machine, format!("{}_{}", concat!(stringify!($name) $(, $bits)?), P::M),
                [B: Arithmetic, P: Prime] [B, P],
                |$($argument: $type),*| -> $result { B::$name::<P>($($argument,)* $($bits)?) }
            )
        };
    }
    routine!(add, |a: &B::Limbs, b: &B::Limbs| -> B::Limbs);
    routine!(sub, |a: &B::Limbs, b: &B::Limbs| -> B::Limbs);
    routine!(mul, |a: &B::Limbs, b: &B::Limbs| -> B::Limbs);
    routine!(square, |a: &B::Limbs| -> B::Limbs);
    routine!(mul_lazy, |a: &B::Limbs, b: &B::Limbs| -> B::Lazy);
    routine!(square_lazy, |a: &B::Limbs| -> B::Lazy);
    routine!(mul_small_lazy, |a: &B::Limbs, factor: u32| -> B::Lazy);
    routine!(add_lazy, |a: &B::Lazy, b: &B::Lazy| -> B::Lazy);
    routine!(sub_lazy, |a: &B::Lazy, b: &B::Lazy| -> B::Lazy);
    routine!(shift_lazy: 1, |a: &B::Lazy| -> B::Lazy);
    routine!(shift_lazy: 2, |a: &B::Lazy| -> B::Lazy);
    routine!(shift_lazy: 3, |a: &B::Lazy| -> B::Lazy);
    routine!(shift_lazy: 4, |a: &B::Lazy| -> B::Lazy);
    routine!(reduce, |a: &B::Lazy| -> B::Limbs);
    show!(machine, format!("lazy_{}", P::M), [B: Arithmetic] [B], |a: &B::Limbs| -> B::Lazy { B::lazy(a) });
}

fn p224<B: Montgomery>(machine: &str) {
    macro_rules! routine {
        ($name:ident $(: $lift:literal)?, |$($argument:ident),*|) => {
            show!(
                machine, concat!(stringify!($name), $($lift,)? "_p224"), [B: Montgomery] [B],
                |$($argument: &U256),*| -> U256 { B::$name$(::<$lift>)?($($argument),*) }
            )
        };
    }
    routine!(plus, |a, b|);
    routine!(minus, |a, b|);
    routine!(times: 2, |a, b|);
    routine!(squared: 2, |a|);
    routine!(squared: 16, |a|);
    routine!(squared: 20, |a|);
    routine!(squared: 32, |a|);
    routine!(times_minus_times: 2, |a, b, c, d|);
    routine!(times_minus_squared: 2, |a, b, c|);
}

struct Show;

impl Visitor for Show {
    fn visit<B: Montgomery>(self, machine: &str) {
        field::<B, Prime25519>(machine);
        field::<B, PrimeS>(machine);
        field::<B, PrimeE>(machine);
        p224::<B>(machine);
    }
}

fn main() {
    visit_serial(Show);
}
