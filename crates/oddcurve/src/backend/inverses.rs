//! Many inverses for the price of one, by Montgomery's trick.

use super::{Backend, Bounded, Pack, Prime, Serial, U256, routine};

/// Inverts up to `MOST` values in place. A zero stays zero and does not affect the others.
#[inline(always)]
pub fn invert_each<B: Backend, P: Prime, const MOST: usize>(values: &mut Bounded<B::Limbs, MOST>) {
    routine!(B, {
        let (zero, one) = (B::splat::<P>(&U256::ZERO), B::splat::<P>(&U256::ONE));
        // For each value: whether it is zero, and the product of the nonzero ones before it.
        let mut before = Bounded::<_, MOST>::new();
        let mut product = one;
        for value in values.iter_mut() {
            let is_zero = B::is_zero::<P>(value);
            *value = B::select(is_zero, &one, value);
            before.push((is_zero, product));
            product = B::mul::<P>(&product, value);
        }
        let mut inverse = B::invert::<P>(&product);
        for (value, (is_zero, before)) in values.iter_mut().zip(&before).rev() {
            let own = B::mul::<P>(&inverse, before);
            inverse = B::mul::<P>(&inverse, value);
            *value = B::select(*is_zero, &zero, &own);
        }
    });
}

/// Inverts each lane, with one call of a serial backend's `invert`. The products form a tree, so
/// that most need not wait for each other.
pub fn invert_lanes<B: Backend + Pack<N>, S: Serial, P: Prime, const N: usize>(
    a: &B::Limbs,
    invert: fn(&U256) -> U256,
) -> B::Limbs {
    // Node i is the product of the nodes 2i and 2i + 1.
    let mut tree = [[U256::ZERO; N]; 2];
    let is_zero = routine!(B, {
        let is_zero = B::is_zero::<P>(a);
        tree[1] = B::unpack::<P>(&B::select(is_zero, &B::splat::<P>(&U256::ONE), a));
        is_zero
    });
    let nodes = tree.as_flattened_mut();
    for i in (1..N).rev() {
        nodes[i] = S::mul::<P>(&nodes[2 * i], &nodes[2 * i + 1]);
    }
    nodes[1] = invert(&nodes[1]);
    for i in 1..N {
        let [left, right] = [nodes[2 * i], nodes[2 * i + 1]];
        nodes[2 * i] = S::mul::<P>(&nodes[i], &right);
        nodes[2 * i + 1] = S::mul::<P>(&nodes[i], &left);
    }
    routine!(B, B::select(is_zero, &B::splat::<P>(&U256::ZERO), &B::pack::<P>(tree[1])))
}
