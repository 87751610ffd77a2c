//! The field 2^255 - 19 against fiat-crypto's, whose code comes with a machine-checked proof.

use fiat_crypto::curve25519_64::{
    fiat_25519_add, fiat_25519_carry, fiat_25519_carry_mul, fiat_25519_carry_scmul_121666,
    fiat_25519_carry_square, fiat_25519_from_bytes, fiat_25519_loose_field_element as Loose,
    fiat_25519_opp, fiat_25519_relax, fiat_25519_sub, fiat_25519_tight_field_element as Tight,
    fiat_25519_to_bytes,
};

use super::carries::hard_pairs;
use super::operands;
use crate::backend::testing::{Q, Simulator, TWO_LANES};
use crate::backend::{Machine, Pack, Portable, U256, dispatch};
use crate::field::Gf;

fn tight(operation: impl FnOnce(&mut Tight)) -> Tight {
    let mut result = Tight([0; 5]);
    operation(&mut result);
    result
}

fn loose(operation: impl FnOnce(&mut Loose)) -> Loose {
    let mut result = Loose([0; 5]);
    operation(&mut result);
    result
}

fn carried(operation: impl FnOnce(&mut Loose)) -> Tight {
    tight(|out| fiat_25519_carry(out, &loose(operation)))
}

/// fiat-crypto reads 255 bits. The next one is worth 19.
fn load(value: &U256) -> Tight {
    let low = tight(|out| fiat_25519_from_bytes(out, &value.low_bits(255).to_le_bytes()));
    let high = Tight([19 * u64::from(value.bit_at(255) == 1), 0, 0, 0, 0]);
    carried(|out| fiat_25519_add(out, &low, &high))
}

fn expected((a, b): &(U256, U256)) -> [[u8; 32]; 6] {
    let (a, b) = (&load(a), &load(b));
    let [x, y] = &[a, b].map(|value| loose(|out| fiat_25519_relax(out, value)));
    let results = [
        carried(|out| fiat_25519_add(out, a, b)),
        carried(|out| fiat_25519_sub(out, a, b)),
        carried(|out| fiat_25519_opp(out, a)),
        tight(|out| fiat_25519_carry_mul(out, x, y)),
        tight(|out| fiat_25519_carry_square(out, x)),
        tight(|out| fiat_25519_carry_scmul_121666(out, x)),
    ];
    results.map(|result| {
        let mut bytes = [0; 32];
        fiat_25519_to_bytes(&mut bytes, &result);
        bytes
    })
}

fn check<B: Pack<N>, const N: usize>(_: B, inputs: &[(U256, U256)]) {
    type P = Q<19>;
    for inputs in inputs.as_chunks::<N>().0 {
        let [a, b] = operands::<B, P, N>(inputs);
        let scaled = Gf::new(B::reduce::<P>(&B::mul_small_lazy::<P>(&a.0, 121666)));
        let results = [a + b, a - b, -a, a * b, a.square(), scaled].map(Gf::unpack::<N>);
        for (lane, pair) in inputs.iter().enumerate() {
            let actual = results.map(|lanes| Gf::<Portable, P>::new(lanes[lane]).to_bytes());
            assert_eq!(actual, expected(pair), "a = {:x?}, b = {:x?}", pair.0.0, pair.1.0);
        }
    }
}

#[test]
fn every_backend_agrees() {
    let inputs = &hard_pairs::<Q<19>>(4000);
    check(Portable, inputs);
    check::<_, 2>(TWO_LANES, inputs);
    check::<_, 8>(Simulator.points(), inputs);
    check::<_, 4>(Simulator.spread().0, inputs);
    dispatch!(|machine| check(machine.serial(), inputs));
    #[cfg(avx2)]
    if let Some(machine) = crate::backend::testing::avx2() {
        check::<_, 4>(machine.chains(), inputs);
    }
    #[cfg(ifma)]
    if let Some(machine) = crate::backend::testing::ifma() {
        check::<_, 8>(machine.points(), inputs);
        check::<_, 4>(machine.spread().0, inputs);
    }
}
