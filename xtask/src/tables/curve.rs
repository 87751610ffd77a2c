//! Affine arithmetic with big integers. It shares nothing with the library, whose tests therefore
//! check the tables as the tables check the library.

use num_bigint::BigInt;

/// A curve modulo q, with a generator of order r.
pub struct Curve {
    pub name: &'static str,
    /// The attribute that leaves the curve's tables out of builds that lack it.
    pub condition: &'static str,
    q: BigInt,
    r: BigInt,
    shape: Shape,
    pub generator: Point,
    /// What the endomorphism multiplies by, if there is one.
    pub mu: Option<BigInt>,
}

enum Shape {
    /// e^2 = b u^4 + a u^2 + 1.
    Quartic { a: BigInt, b: BigInt },
    /// -x^2 + y^2 = 1 + d x^2 y^2.
    Edwards { d: BigInt },
}

/// (e, u) or (y, x): in both, the identity is (1, 0) and negation changes the second's sign.
#[derive(Clone)]
pub struct Point(BigInt, BigInt);

/// A table entry's coordinates, in 32 little-endian bytes each.
pub type Row = Vec<[u8; 32]>;

fn integer(decimal: &str) -> BigInt {
    decimal.parse().expect("a decimal constant")
}

pub fn two_to(exponent: usize) -> BigInt {
    BigInt::from(1) << exponent
}

impl Curve {
    pub fn all() -> [Self; 3] {
        let e = Self {
            name: "e",
            condition: "",
            q: two_to(255) - 18651,
            r: two_to(254) - integer("131528281291764213006042413802501683931"),
            shape: Shape::Quartic { a: 0.into(), b: 8.into() },
            generator: Point(3.into(), 1.into()),
            mu: Some(integer(
                "23076176648693837106500022901799924463072024427516564762134831823525232195341",
            )),
        };
        let generator_e =
            "6929650852805837546485348833751579670837850621479164143703164723313568683024";
        let s = Self {
            name: "s",
            condition: "",
            q: two_to(255) - 3957,
            r: two_to(254) + integer("56904135270672826811114353017034461895"),
            shape: Shape::Quartic { a: 2.into(), b: (-1).into() },
            generator: Point(integer(generator_e), 3.into()),
            mu: None,
        };
        let q: BigInt = two_to(255) - 19;
        let inverse = |n: u32| BigInt::from(n).modinv(&q).expect("q is prime");
        let base_x =
            "15112221349535400772501151409588531511454012693041857206046113283949847762202";
        let edwards = Self {
            name: "edwards",
            condition: "#[cfg(curve25519)]\n",
            r: two_to(252) + integer("27742317777372353535851937790883648493"),
            shape: Shape::Edwards { d: -121665 * inverse(121666) % &q },
            generator: Point(4 * inverse(5) % &q, integer(base_x)),
            mu: None,
            q,
        };
        [e, s, edwards]
    }

    fn reduce(&self, x: BigInt) -> BigInt {
        (x % &self.q + &self.q) % &self.q
    }

    pub fn add(&self, Point(e1, u1): &Point, Point(e2, u2): &Point) -> Point {
        let inverse = |x| self.reduce(x).modinv(&self.q).expect("the laws are complete");
        let (m, cross) = (u1 * u2, e1 * u2 + e2 * u1);
        let (first, second) = match &self.shape {
            Shape::Quartic { a, b } => {
                let bmm = b * &m * &m;
                let scale = inverse(1 - &bmm);
                let e = (1 + bmm) * (e1 * e2 + a * &m) + 2 * b * m * (u1 * u1 + u2 * u2);
                (e * &scale * &scale, cross * scale)
            }
            Shape::Edwards { d } => {
                let t = d * &m * e1 * e2;
                ((e1 * e2 + m) * inverse(1 - &t), cross * inverse(1 + t))
            }
        };
        Point(self.reduce(first), self.reduce(second))
    }

    pub fn neg(&self, p: &Point) -> Point {
        Point(p.0.clone(), self.reduce(-&p.1))
    }

    /// k P, for k >= 0.
    pub fn mul(&self, p: &Point, k: &BigInt) -> Point {
        let mut product = Point(1.into(), 0.into());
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

    pub fn row(&self, Point(e, u): &Point) -> Row {
        self.to_bytes(match &self.shape {
            Shape::Quartic { .. } => vec![e.clone(), u.clone()],
            Shape::Edwards { d } => vec![e + u, e - u, 2 * d * e * u],
        })
    }

    pub fn has_chords(&self) -> bool {
        matches!(self.shape, Shape::Quartic { .. })
    }

    /// The entry for sums in bulk. That of a quartic is (x, y) on its Weierstrass curve.
    pub fn summand(&self, point @ Point(e, u): &Point) -> Row {
        let Shape::Quartic { a, .. } = &self.shape else { return self.row(point) };
        let inverse = self.reduce(4 * u * u).modinv(&self.q).expect("no entry is neutral");
        let x: BigInt = (2 + 2 * e + a * u * u) * &inverse;
        self.to_bytes(vec![x.clone(), 4 * x * u * inverse])
    }

    fn to_bytes(&self, coordinates: Vec<BigInt>) -> Row {
        let bytes = |x| {
            let bytes = self.reduce(x).to_bytes_le().1;
            std::array::from_fn(|i| bytes.get(i).copied().unwrap_or(0))
        };
        coordinates.into_iter().map(bytes).collect()
    }
}
