//! Affine arithmetic on the double-odd quartics, with big integers. It shares nothing with the
//! library, whose tests therefore check the tables as the tables check the library.

use num_bigint::{BigInt, BigUint};

/// e^2 = b' u^4 + a' u^2 + 1 modulo q, with a group of order r.
pub struct Curve {
    pub name: &'static str,
    q: BigInt,
    r: BigInt,
    a: BigInt,
    b: BigInt,
    pub generator: Point,
}

#[derive(Clone)]
pub struct Point {
    e: BigInt,
    u: BigInt,
}

fn integer(decimal: &str) -> BigInt {
    decimal.parse().expect("a decimal constant")
}

pub fn two_to(exponent: usize) -> BigInt {
    BigInt::from(1) << exponent
}

impl Curve {
    pub fn all() -> [Self; 2] {
        let e = Self {
            name: "e",
            q: two_to(255) - 18651,
            r: two_to(254) - integer("131528281291764213006042413802501683931"),
            a: 0.into(),
            b: 8.into(),
            generator: Point { e: 3.into(), u: 1.into() },
        };
        let generator_e =
            "6929650852805837546485348833751579670837850621479164143703164723313568683024";
        let s = Self {
            name: "s",
            q: two_to(255) - 3957,
            r: two_to(254) + integer("56904135270672826811114353017034461895"),
            a: 2.into(),
            b: (-1).into(),
            generator: Point { e: integer(generator_e), u: 3.into() },
        };
        [e, s]
    }

    fn reduce(&self, x: BigInt) -> BigInt {
        (x % &self.q + &self.q) % &self.q
    }

    pub fn add(&self, p1: &Point, p2: &Point) -> Point {
        let m = &p1.u * &p2.u;
        let bmm = &self.b * &m * &m;
        let inverse = self.reduce(1 - &bmm).modinv(&self.q).expect("the law is complete");
        let e = (1 + bmm) * (&p1.e * &p2.e + &self.a * &m)
            + 2 * &self.b * m * (&p1.u * &p1.u + &p2.u * &p2.u);
        let u = &p1.e * &p2.u + &p2.e * &p1.u;
        Point { e: self.reduce(e * &inverse * &inverse), u: self.reduce(u * inverse) }
    }

    pub fn neg(&self, p: &Point) -> Point {
        Point { e: p.e.clone(), u: self.reduce(-&p.u) }
    }

    /// k P, for k >= 0.
    pub fn mul(&self, p: &Point, k: &BigInt) -> Point {
        let mut product = Point { e: 1.into(), u: 0.into() };
        for bit in (0..k.bits()).rev() {
            product = self.add(&product, &product);
            if k.bit(bit) {
                product = self.add(&product, p);
            }
        }
        product
    }

    pub fn half(&self, p: &Point) -> Point {
        self.mul(p, &((&self.r + 1) / 2))
    }
}

impl Point {
    /// e, then u, in 32 little-endian bytes each.
    pub fn to_bytes(&self) -> Vec<u8> {
        let bytes = |x: &BigUint| {
            let mut bytes = x.to_bytes_le();
            bytes.resize(32, 0);
            bytes
        };
        [bytes(self.e.magnitude()), bytes(self.u.magnitude())].concat()
    }
}
