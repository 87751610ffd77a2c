//! What the double-odd groups and ristretto255 have in common.

/// a - b and a, which are equal for some samples.
macro_rules! scalars {
    ($secret:expr, $Scalar:ty) => {{
        let [a, b] = $secret.halves().map(<$Scalar>::from_bytes_reduced);
        [a - b, a]
    }};
}

/// The operations on scalars and elements that no encoding or hash function affects.
macro_rules! arithmetic {
    ($secret:ident, $check:ident, $Scalar:ty, $Element:ty) => {{
        use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};
        use zeroize::Zeroize;

        let [a, _] = $secret.halves();
        let [j, k] = $crate::group::scalars!($secret, $Scalar);
        let [p, q] = [&j, &k].map(<$Element>::mul_base);
        let (encoded, choice) = (j.to_bytes(), Choice::from(a[0] & 1));
        let integer = u128::from_le_bytes(core::array::from_fn(|i| a[i]));
        operations! { $check;
            "Element::mul_base" => <$Element>::mul_base(&j);
            "Element::mul" => q * j;
            "Element::mul_assign" => {
                let mut product = q;
                product *= j;
                product
            };
            "Element::multiscalar_mul" =>
                <$Element>::multiscalar_mul(black_box(&[(&p, &k), (&q, &j)][..]).iter().copied());
            "Element::add, sub, sum" => (p + q, p - q, [p, q, p].iter().sum::<$Element>());
            "Element::neg" => -p;
            "Element::add_assign, sub_assign" => {
                let (mut sum, mut difference) = (p, p);
                sum += q;
                difference -= q;
                (sum, difference)
            };
            "Element::double, double_times" => (p.double(), p.double_times(black_box(5)));
            "Element::ct_eq, eq, is_identity" => (p.ct_eq(&q), p == q, p.is_identity());
            "Element::conditional_select" => <$Element>::conditional_select(&p, &q, choice);

            "batch::mul" => each(&enough([q]), |elements| batch::mul(&j, elements));
            "batch::mul_each" => each(&enough([(p, &k), (q, &j)]), |all| batch::mul_each(all.iter().copied()));
            "batch::mul_base" => each(&enough([j, k]), batch::mul_base);
            "batch::invert" => each(&enough([j, k]), batch::invert);

            "Scalar::from_bytes" => <$Scalar>::from_bytes(any_length(&encoded));
            "Scalar::from_bytes_reduced" => <$Scalar>::from_bytes_reduced(a);
            "Scalar::from_uniform_bytes" => <$Scalar>::from_uniform_bytes(&$secret.0);
            "Scalar::from" => (<$Scalar>::from(integer), <$Scalar>::from(integer as u64));
            "Scalar::to_bytes" => j.to_bytes();
            // A result that is held across a call may be in a register that the callee saves.
            "Scalar::add, sub, neg" => (j + k, j - k, -j);
            "Scalar::mul" => j * k;
            "Scalar::add_assign, sub_assign, mul_assign" => {
                let mut all = [j; 3];
                all[0] += k;
                all[1] -= k;
                all[2] *= k;
                all
            };
            "Scalar::sum" => [j, k].iter().sum::<$Scalar>();
            "Scalar::product" => [j, k].iter().product::<$Scalar>();
            "Scalar::invert" => j.invert();
            "Scalar::ct_eq, eq, is_zero" => (j.ct_eq(&k), j == k, j.is_zero());
            "Scalar::conditional_select" => <$Scalar>::conditional_select(&j, &k, choice);
            "Scalar::zeroize (and an element)" => black_box(&mut (j, p)).zeroize();
        }
    }};
}

/// Whether the variable-time sums are right.
macro_rules! public_sums {
    ($Scalar:ty, $Element:ty) => {{
        let k = <$Scalar>::from_uniform_bytes(&black_box(Secret::random(4)).0);
        let p = <$Element>::mul_base(&k);
        // The method depends on the number of products, which is a long job for an emulator.
        let counts: &[u64] = if cfg!(feature = "hosted") { &[2, 256] } else { &[2] };
        p.mul_add_base_vartime(&k, &k) == p * k + p
            && black_box(counts).iter().all(|&count| {
                let products = core::iter::repeat_n((&p, &k), count as usize);
                <$Element>::multiscalar_mul_vartime(products) == p * (k * <$Scalar>::from(count))
            })
    }};
}

pub(crate) use {arithmetic, public_sums, scalars};
