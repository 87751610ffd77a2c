//! P-224's decoders, in SEC 1's formats and in nistp224's, against big integers.

use num_bigint::BigUint;
use oddcurve::Error;
use oddcurve::p224::{ExchangeKey, batch, compress, decompress, nistp224, nistp224_56};

use super::input::{Input, integer, is_square, require, sized, to_bytes};

type Point = [BigUint; 2];

/// y^2 = x^3 - 3x + b modulo p, of order n.
struct Curve {
    p: BigUint,
    b: BigUint,
    n: BigUint,
    generator: Point,
}

fn reversed(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().rev().copied().collect()
}

fn big_endian(value: &BigUint) -> Vec<u8> {
    reversed(&to_bytes::<28>(value))
}

fn uncompressed([x, y]: &Point) -> Vec<u8> {
    [vec![4], big_endian(x), big_endian(y)].concat()
}

fn compressed([x, y]: &Point) -> Vec<u8> {
    [vec![2 + u8::from(y.bit(0))], big_endian(x)].concat()
}

impl Curve {
    fn new() -> Self {
        let [p, b, n, x, y] = [
            b"ffffffffffffffffffffffffffffffff000000000000000000000001",
            b"b4050a850c04b3abf54132565044b0b7d7bfd8ba270b39432355ffb4",
            b"ffffffffffffffffffffffffffff16a2e0b8f03e13dd29455c5c2a3d",
            b"b70e0cbd6bb4bf7f321390b94a03c1d356c21122343280d6115c1d21",
            b"bd376388b5f723fb4c22dfe6cd4375a05a07476444d5819985007e34",
        ]
        .map(|hex| BigUint::parse_bytes(hex, 16).unwrap());
        Self { p, b, n, generator: [x, y] }
    }

    fn cubic(&self, x: &BigUint) -> BigUint {
        ((x * x + &self.p - 3u8) * x + &self.b) % &self.p
    }

    fn point(&self, [x, y]: Point) -> Result<Point, Error> {
        require(x < self.p && y < self.p, Error::ElementOutOfRange)?;
        require(&y * &y % &self.p == self.cubic(&x), Error::NotOnCurve).map(|()| [x, y])
    }

    /// Euler's criterion says whether there is a point. The library finds its y, which is checked.
    fn lift(&self, x: BigUint, odd: bool) -> Result<Point, Error> {
        require(x < self.p, Error::ElementOutOfRange)?;
        require(is_square(&self.cubic(&x), &self.p), Error::NotOnCurve)?;
        let found = decompress(&compressed(&[x.clone(), odd.into()])).unwrap();
        let y = BigUint::from_bytes_be(&found[29..]);
        assert_eq!(y.bit(0), odd);
        Ok(self.point([x, y]).unwrap())
    }

    fn sec1(&self, bytes: &[u8]) -> Result<Point, Error> {
        let coordinate = |i: usize| BigUint::from_bytes_be(&bytes[1 + 28 * i..][..28]);
        match (bytes.first(), bytes.len()) {
            (Some(0), 1) => Err(Error::Identity),
            (Some(prefix @ (2 | 3)), 29) => self.lift(coordinate(0), *prefix == 3),
            (Some(4), 57) => self.point([0, 1].map(coordinate)),
            (Some(2 | 3), actual) => Err(Error::Length { expected: 29, actual }),
            (Some(4), actual) => Err(Error::Length { expected: 57, actual }),
            (_, 29 | 57) => Err(Error::UnknownPointFormat),
            (_, actual @ ..43) => Err(Error::Length { expected: 29, actual }),
            (_, actual) => Err(Error::Length { expected: 57, actual }),
        }
    }

    /// By chords and tangents, in projective coordinates. With k below n, no sum is exceptional.
    fn mul(&self, [px, py]: &Point, k: &BigUint) -> Result<Point, Error> {
        let (p, k) = (&self.p, k % &self.n);
        require(k != BigUint::ZERO, Error::ZeroKey)?;
        let minus = |a: BigUint, b: BigUint| (a + p - b % p) % p;
        // The sum with a point whose x is `other`/z, given the slope u/v.
        let third = |[x, y, z]: &[BigUint; 3], other: &BigUint, u: BigUint, v: BigUint| {
            let vv = &v * &v % p;
            let a = minus(&u * &u * z, &vv * (x + other));
            let vvv = &vv * &v % p;
            [&v * &a % p, minus(u * minus(vv * x, a), &vvv * y), vvv * z % p]
        };
        let mut sum = [px.clone(), py.clone(), 1u8.into()];
        for bit in (0..k.bits() - 1).rev() {
            let [x, y, z] = &sum;
            sum = third(&sum, x, minus(x * x, z * z) * 3u8, y * z * 2u8 % p);
            if k.bit(bit) {
                let [x, y, z] = &sum;
                sum = third(&sum, &(px * z), minus(py * z, y.clone()), minus(px * z, x.clone()));
            }
        }
        let inverse = sum[2].modinv(p).unwrap();
        Ok([&sum[0] * &inverse % p, &sum[1] * &inverse % p])
    }

    /// Little-endian coordinates of a point, which may have a special x, or else near misses.
    fn draw(&self, input: &mut Input) -> [Vec<u8>; 2] {
        let x = input.array::<28>();
        let point = self.lift(integer(&input.integer(&x, &self.p)), input.below(2) == 1);
        let point = point.unwrap_or_else(|_| self.generator.clone());
        point.map(|coordinate| input.integer(&to_bytes::<28>(&coordinate), &self.p))
    }
}

pub fn check(input: &mut Input) {
    if input.below(2) == 0 { sec1(input, &Curve::new()) } else { bernstein(input, &Curve::new()) }
}

fn sec1(input: &mut Input, curve: &Curve) {
    let secret = input.array::<28>();
    let secret = &reversed(&input.encoding(&secret, &curve.n));
    let (key, d) = (ExchangeKey::from_bytes(secret), &BigUint::from_bytes_be(secret));
    let expected = sized(secret).and_then(|array| {
        require(*d < curve.n, Error::ScalarOutOfRange)?;
        let public = curve.mul(&curve.generator, d)?;
        Ok((array, uncompressed(&public), compressed(&public)))
    });
    let encodings = |key: ExchangeKey| {
        (key.to_bytes(), key.public_key().to_vec(), key.compressed_public_key().to_vec())
    };
    input.expect(key.clone().map(encodings), expected);
    let Ok(key) = key else { return };

    let peers = Vec::from_iter((0..input.count()).map(|_| {
        let [x, y] = curve.draw(input).map(|coordinate| reversed(&coordinate));
        let (prefix, rest) = match input.below(2) {
            0 => (2 + y[27] % 2, x),
            _ => (4, [x, y].concat()),
        };
        let bytes = match input.below(32) {
            26..30 => [vec![input.below(8) as u8], rest].concat(),
            30 => vec![input.byte() % 4],
            _ => [vec![prefix], rest].concat(),
        };
        input.resized(bytes)
    }));
    let mut exchanged = batch::exchange(&key, &peers);
    for peer in &peers {
        let point = curve.sec1(peer);
        input.expect(decompress(peer).map(Vec::from), point.clone().map(|p| uncompressed(&p)));
        input.expect(compress(peer).map(Vec::from), point.clone().map(|p| compressed(&p)));
        let expected = point.and_then(|point| curve.mul(&point, d)).map(|[x, _]| big_endian(&x));
        input.expect(key.exchange(peer).map(|s| s.as_bytes().to_vec()), expected.clone());
        input.expect(exchanged.next().unwrap().map(|s| s.as_bytes().to_vec()), expected);
    }
}

fn bernstein(input: &mut Input, curve: &Curve) {
    let bias = (BigUint::from(1u8) << 224) - integer(&[136; 28]);
    for _ in 0..input.count() {
        // Variations cluster around the exponent that stands for n.
        let exponent = input.array::<28>();
        let exponent = input.integer(&exponent, &(&curve.n - &bias));
        let (k, exponent) = (&(integer(&exponent) + &bias), &sized(&reversed(&exponent)).unwrap());
        let [x, y] = &curve.draw(input);
        let product =
            |point| curve.mul(&point, k).map(|product| product.map(|c| to_bytes::<28>(&c)));

        let expected = curve.lift(integer(x), false).and_then(product).map(|[x, _]| x);
        input.expect(nistp224(&sized(x).unwrap(), exponent), expected);
        let expected =
            curve.point([integer(x), integer(y)]).and_then(product).map(|xy| xy.concat());
        let xy = &sized(&[&x[..], y].concat()).unwrap();
        input.expect(nistp224_56(xy, exponent).map(Vec::from), expected);
    }
}
