//! The backends with four lanes, in software and on this processor.

use num_bigint::BigInt;

use super::{check, lazy, operands, ring};
use crate::backend::testing::{FOUR_LANES, Q, Simulator, big, modulo, pairs};
use crate::backend::{Machine, Mask, Mix, Modulus, Portable, Prime, Quad};
use crate::field::{Gf, Lazy};

fn across_lanes<B: Quad, P: Prime>(_: B) {
    const MIX: Mix = Mix::new([&[(1, 7), (4, 0), (-1, 1), (-16, 5)], &[(-2, 2)], &[], &[(1, 3)]]);
    for inputs in pairs(&P::VALUE, 400).as_chunks::<4>().0 {
        let [a, b] = operands::<B, P, 4>(inputs);
        let x = |lane: usize| big(if lane < 4 { &inputs[lane].0 } else { &inputs[lane - 4].1 });
        let is = |actual: Gf<B, P>, expected: [BigInt; 4]| {
            let actual = actual.unpack().map(|lane| big(&Portable::canonical::<P>(&lane)));
            assert_eq!(actual, expected.map(|lane| modulo(&lane, &big(&P::VALUE))));
        };
        is(a.permute_with(b, [6, 0, 3, 4]), [6, 0, 3, 4].map(x));
        let mixed = [x(7) + 4 * x(0) - x(1) - 16 * x(5), -2 * x(2), 0.into(), x(3)];
        is(a.lazy().mix_with(b.lazy(), &MIX).reduce(), mixed);
        let scaled = Lazy::new(B::scale::<P>(&a.0, [131071, 0, 1, 121666]));
        is(scaled.reduce(), [131071 * x(0), 0.into(), x(2), 121666 * x(3)]);

        let reduce = |sum| Lazy::<B, P>::new(sum).reduce();
        let table @ [first, second] = &[a.lazy().0, b.lazy().0];
        check(inputs, reduce(B::select(!Mask::FALSE, first, second)), |a, _| a.clone());
        check(inputs, reduce(B::select(Mask::FALSE, first, second)), |_, b| b.clone());
        for index in [0, 1, 2, 255] {
            let found = reduce(B::lookup(table, index, &a.mul_lazy(b).0));
            check(inputs, found, |a, b| {
                [a, b].get(usize::from(index)).map_or(a * b, |&x| x.clone())
            });
        }
    }
}

#[test]
fn matches_big_integers() {
    fn on<B: Quad, P: Prime>(backend: B) {
        ring::<B, P, 4>(backend);
        lazy::<B, P, 4>(backend);
        across_lanes::<B, P>(backend);
    }
    fn on_each_prime<B: Quad>(backend: B) {
        on::<B, Q<18651>>(backend);
        on::<B, Q<3957>>(backend);
        on::<B, Q<19>>(backend);
    }
    on_each_prime(Simulator.spread().0);
    on_each_prime(FOUR_LANES);
    #[cfg(avx2)]
    if let Some(machine) = crate::backend::testing::avx2() {
        on_each_prime(machine.chains());
    }
    #[cfg(ifma)]
    if let Some(machine) = crate::backend::testing::ifma() {
        on_each_prime(machine.spread().0);
    }
}
