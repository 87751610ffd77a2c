//! Sums of products, at the sizes where the method changes.

use oddcurve::double_odd::{Element, Scalar};

use crate::support::*;

/// `count` products of small multiples of G, the identity and repeats among them, and their sum.
fn products<G: TestGroup>(count: usize) -> (Vec<Element<G>>, Vec<Scalar<G>>, Element<G>) {
    let (edges, mut rng) = (edge_scalars::<G>(), rng());
    let pool: Vec<_> = (0..20u64).map(|i| Scalar::<G>::from(i * i)).collect();
    let pool: Vec<_> =
        pool.iter().flat_map(|&k| [k, -k]).map(|k| (k, Element::mul_base(&k))).collect();
    let (logarithms, elements): (Vec<_>, Vec<_>) =
        (0..count).map(|_| pool[rng.usize(..pool.len())]).unzip();
    let scalar =
        |_| if rng.bool() { edges[rng.usize(..edges.len())] } else { random_scalar(&mut rng) };
    let scalars: Vec<_> = (0..count).map(scalar).collect();
    let sum = logarithms.iter().zip(&scalars).map(|(a, b): (&Scalar<G>, _)| a * b).sum();
    (elements, scalars, Element::mul_base(&sum))
}

fn constant_time<G: TestGroup>() {
    for count in [0, 1, 2, 7, 8, 9, 16, 17, 50] {
        let (elements, scalars, sum) = products::<G>(count);
        assert_eq!(Element::multiscalar_mul(elements.iter().zip(&scalars)), sum, "{count}");
    }
}

fn variable_time<G: TestGroup>() {
    for count in [0, 1, 2, 16, 17, 39, 40, 100, 255, 256, 1024] {
        let (elements, mut scalars, sum) = products::<G>(count);
        assert_eq!(Element::multiscalar_mul_vartime(elements.iter().zip(&scalars)), sum, "{count}");
        if count <= 256 {
            scalars.fill(Scalar::ZERO);
            let sum = Element::multiscalar_mul_vartime(elements.iter().zip(&scalars));
            assert_eq!(sum, Element::IDENTITY, "{count}");
        }
    }
}

test_each_group!(constant_time, variable_time);
