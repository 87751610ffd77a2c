//! The three-lane ladder. It is generic over a vector, not a field, so its source file is compiled
//! here against symbols that have the names of the library's types.

#[allow(dead_code, reason = "only its step is run")]
#[path = "../../../../../../crates/oddcurve/src/curve/montgomery/trio.rs"]
mod ladder;

use oddcurve::hazmat::proofs::{Listener, Mask};
use oddcurve::hazmat::{Prime, Prime25519, U256};

use crate::symbols::Symbols;
use backend::{Products, Trio};

const A24: u32 = 121665;
type Fraction = [U256; 2];

fn doubles_sum(_: &U256) -> [Mask; 0] {
    unreachable!("only a step is run")
}

pub fn recite() {
    let pack = |lanes| Products::<(), Prime25519>::pack(Trio(()), lanes);
    for (name, doubles_sum) in [("double", Mask::FALSE), ("sum", !Mask::FALSE)] {
        // The lanes that hold nothing get symbols too, which must not reach the result.
        Symbols::hear(
            Prime25519::M,
            &["trio", "ladder", name],
            |[x2, z2, x3, z3, u, a, b, c, d]| {
                let rung = [pack([x2, x3, a]), pack([z2, z3, b])];
                let [x, z] = ladder::step(rung, doubles_sum, pack([c, u, d])).map(Products::unpack);
                [x[0], z[0], x[1], z[1]]
            },
        );
    }
}

pub mod curve {
    pub mod edwards {
        pub type Edwards = oddcurve::hazmat::Prime25519;
    }
}

pub mod backend {
    use std::marker::PhantomData;
    use std::ops::{Add, Mul, Sub};

    use oddcurve::hazmat::{Arithmetic, Prime};
    pub use oddcurve::hazmat::{U256, proofs::Mask};

    use crate::lanes::{Lanes, permute};
    use crate::symbols::integer;

    pub trait ThreeLanes: Copy {
        fn routine<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
    }
    impl ThreeLanes for () {}

    #[derive(Clone, Copy)]
    pub struct Trio<V>(pub V);

    #[derive(Clone, Copy)]
    pub struct Products<V, P>([U256; 3], PhantomData<(V, P)>);
    pub type Factors<V, P> = Products<V, P>;

    impl<V: Copy, P: Prime> Products<V, P> {
        fn new(lanes: [U256; 3]) -> Self {
            Self(lanes, PhantomData)
        }

        pub fn pack(_: Trio<V>, lanes: [U256; 3]) -> Self {
            Self::new(lanes)
        }

        pub fn unpack(self) -> [U256; 3] {
            self.0
        }

        pub fn factors(self) -> Self {
            self
        }

        pub fn permute_with(self, other: Self, from: [u8; 3]) -> Self {
            Self::new(permute(&self.0, &other.0, from))
        }

        pub fn permute(self, from: [u8; 3]) -> Self {
            self.permute_with(self, from)
        }

        pub fn select(mask: Mask, a: Self, b: Self) -> Self {
            if mask.is_set_vartime() { a } else { b }
        }

        pub fn square(self) -> Self {
            self * self
        }

        pub fn mul_small(self, factor: u32) -> Self {
            self * Self::new([integer(factor); 3])
        }
    }

    macro_rules! operators {
        ($($trait:ident $method:ident),*) => {$(
            impl<V: Copy, P: Prime> $trait for Products<V, P> {
                type Output = Self;

                fn $method(self, other: Self) -> Self {
                    Self::new(Lanes::<3>::$method::<P>(&self.0, &other.0))
                }
            }
        )*};
    }
    operators!(Add add, Sub sub, Mul mul);
}
