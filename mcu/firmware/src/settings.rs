//! What shows a build's settings, and calls of fused routines as safe code could write them.

use oddcurve::hazmat::{Arithmetic, FieldElement, Formula, Portable, PrimeE};

type Elements<const N: usize> = [FieldElement<PrimeE>; N];

macro_rules! formulas {
    ($($type:ident $name:literal)*) => {$(
        struct $type;

        impl Formula for $type {
            const NAME: &'static str = $name;
        }
    )*};
}

formulas!(Quartic "quartic");
#[cfg(feature = "planted-mismatches")]
formulas!(Unknown "unknown");

fn call<F: Formula, const A: usize, const R: usize>(
    formula: F,
    a: &Elements<A>,
    result: &mut Elements<R>,
) {
    let unused = *result;
    *result = Portable::formula::<PrimeE, _, _, _, _>(formula, a, a, |_, _| unused);
}

entries! {
    fn backend_name(name: &mut [u8; 16]) {
        name.iter_mut().zip(oddcurve::backend_name().bytes()).for_each(|(to, byte)| *to = byte);
    }

    fn matching_call(a: &Elements<1>, result: &mut Elements<1>) {
        call(Quartic, a, result);
    }

    #[cfg(feature = "planted-mismatches")]
    fn mismatches(one: &mut Elements<1>, other: &Elements<1>, two: &mut Elements<2>) {
        call(Quartic, two, one);
        call(Quartic, one, two);
        call(Unknown, other, one);
        Portable::repeat_formula::<PrimeE, _, _, _>(Quartic, 1, one, other, |state, _| *state);
    }
}
