//! Sums of products fit a thread of 128 KiB, which is musl's default. They are the deepest calls,
//! and the only ones whose stack depends on `alloc`, so CI builds this program without it too.
//! `oddcurve-ct stack` measures every other call.

use oddcurve::jq255e::{Element, Scalar};

#[test]
fn sums_of_products() {
    let sums = std::thread::Builder::new().stack_size(128 << 10).spawn(|| {
        let k = Scalar::from_uniform_bytes(&[7; 64]);
        let p = Element::mul_base(&k);
        for count in [2, 16, 400] {
            let products = std::iter::repeat_n((&p, &k), count);
            let sum = p * (k * Scalar::from(count as u64));
            assert_eq!(Element::multiscalar_mul_vartime(products.clone()), sum);
            assert_eq!(Element::multiscalar_mul(products), sum);
        }
    });
    sums.unwrap().join().unwrap();
}
