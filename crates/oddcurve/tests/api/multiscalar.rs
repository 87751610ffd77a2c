//! Sums of products, at the sizes where the method changes.

use oddcurve::double_odd::{Element, Scalar, batch};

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
    for count in [0, 1, 2, 16, 17, 39, 40, 63, 64, 255, 256, 1024] {
        let (elements, mut scalars, sum) = products::<G>(count);
        assert_eq!(Element::multiscalar_mul_vartime(elements.iter().zip(&scalars)), sum, "{count}");
        if count <= 256 {
            scalars.fill(Scalar::ZERO);
            let sum = Element::multiscalar_mul_vartime(elements.iter().zip(&scalars));
            assert_eq!(sum, Element::IDENTITY, "{count}");
        }
    }
}

/// Points that all differ go by chords to the end. A repeated or opposite one stops those midway.
fn many_different_points<G: TestGroup>() {
    let mut rng = rng();
    for (count, repeats) in [(64, 0), (300, 0), (300, 4), (700, 0), (1500, 0), (4200, 0)] {
        let mut logarithms = Vec::from_iter((0..count).map(|_| random_scalar::<G>(&mut rng)));
        let mut scalars = Vec::from_iter((0..count).map(|_| random_scalar::<G>(&mut rng)));
        for i in 0..repeats {
            logarithms[i + 9] = if i % 2 == 0 { logarithms[i] } else { -logarithms[i] };
            scalars[i + 9] = scalars[i];
        }
        let elements = Vec::from_iter(batch::mul_base(&logarithms));
        let sum = Element::mul_base(&logarithms.iter().zip(&scalars).map(|(a, b)| a * b).sum());
        assert_eq!(Element::multiscalar_mul_vartime(elements.iter().zip(&scalars)), sum, "{count}");
    }
}

test_each_group!(constant_time, variable_time, many_different_points);
