"""The curves y^2 = x (x^2 + a x + b), as the Jacobi quartics e^2 = b' u^4 + a' u^2 + 1.

A point is (E : Z : U : T), with u^2 = T/Z. An element of the group is a pair of points, (e, u) and
(-e, -u), and either may stand for it.
"""

from collections.abc import Callable
from functools import partial

from failure import require
from laws.ring import (
    Coordinates,
    Element,
    Formula,
    Law,
    Ring,
    are_equal,
    is_multiple,
    is_proportional,
    require_law,
    scaled,
)
from laws.weierstrass import chord


class Curve:
    """A curve with two general points, `p` and `q`."""

    def __init__(self, prime: int, a: int, b_prime: int) -> None:
        self.ring, self.a, self.a_prime, self.b_prime = Ring(prime), a, -2 * a, b_prime
        # Then the law's denominator, 1 - b' u1^2 u2^2, is never zero.
        require(pow(b_prime, prime // 2, prime) == prime - 1, "b' is a square")
        self.p, self.q = self.point(self.ring.symbol()), self.point(self.ring.symbol())

    def point(self, u: Element) -> Coordinates:
        e = self.ring.symbol()
        self.ring.assume(e * e, self.quartic(u))
        return e, self.ring.constant(1), u, u * u

    def cubic(self, x: Element) -> Element:
        b = self.ring.constant(self.a * self.a - self.b_prime, 4)
        return x * (x * x + self.a * x + b)

    def zeta(self, p: Coordinates) -> Coordinates:
        """If a = 0, (e, u) goes to (e, i u), where i is the even square root of -1."""
        prime = self.ring.prime
        i = pow(self.b_prime, prime // 4, prime)
        return p[0], p[1], p[2] * (prime - i if i % 2 else i), -p[3]

    def quartic(self, u: Element) -> Element:
        return self.b_prime * u**4 + self.a_prime * u**2 + 1

    def add(self, p: Coordinates, q: Coordinates) -> Coordinates:
        """The law of the Jacobi quartic. `summand` shows that it is that of chords."""
        (e1, z1, u1, t1), (e2, z2, u2, t2) = p, q
        zz, tt, uu = z1 * z2, self.b_prime * t1 * t2, u1 * u2
        e = (zz + tt) * (e1 * e2 + self.a_prime * uu) + 2 * self.b_prime * uu * (t1 * z2 + t2 * z1)
        return from_sum([e, zz - tt, e1 * u2 + e2 * u1])

    def to_jacobian(self, p: Coordinates) -> Coordinates:
        e, w, u = p[0], self.ring.unit(), p[2]
        return w * w * (e + 1 - self.a * u * u), w, w * u

    def from_jacobian(self, p: Coordinates) -> Coordinates:
        twice_x, w, j = p
        return twice_x - w * w + self.a * j * j, w * w, w * j, j * j


CurveLaw = Callable[[Curve, Formula], None]


def affine(p: Coordinates) -> Coordinates:
    return p[0], p[2]


def to_sum(p: Coordinates) -> Coordinates:
    d = p[0].ring.unit()
    return p[0] * d * d, d, p[2] * d


def from_sum(p: Coordinates) -> Coordinates:
    e, d, f = p
    return e, d * d, d * f, f * f


def negated(p: Coordinates) -> Coordinates:
    return p[0], p[1], -p[2], p[3]


def require_element(
    found: Coordinates,
    expected: Coordinates,
    agree: Callable[[Coordinates, Coordinates], bool] = is_multiple,
) -> None:
    e, z, u, t = expected
    require_law(agree(found, expected) or agree(found, (-e, z, -u, t)))


def laws(prime: int, a: int, b_prime: int) -> dict[str, Law]:
    found: dict[str, CurveLaw] = {
        "add": lambda c, f: require_element(
            from_sum(f([*scaled(c.p), *scaled(c.q)])), c.add(c.p, c.q)
        ),
        "add_affine": lambda c, f: require_element(
            from_sum(f([*scaled(c.p), *affine(c.q)])), c.add(c.p, c.q)
        ),
        "sum_add_affine": lambda c, f: require_element(
            from_sum(f([*to_sum(c.p), *affine(c.q)])), c.add(c.p, c.q)
        ),
        "double": lambda c, f: _doubles(c, f(scaled(c.p))),
        "double_sum": lambda c, f: _doubles(c, f(to_sum(c.p))),
        "double_jacobian": lambda c, f: _doubles(c, f(c.to_jacobian(c.p))),
        "extend": lambda c, f: require_element(f(to_sum(c.p)), c.p),
        "leave_jacobian": lambda c, f: require_element(f(c.to_jacobian(c.p)), c.p),
        "quartic": lambda c, f: require_law(are_equal(f([c.p[2], c.p[1]]), [c.p[0] ** 2])),
        "ladder_step": _ladder_step,
        "ladder_recover": _ladder_recover,
        "summand": _summand,
        "to_summand": _to_summand,
        "chords": _chords,
    }
    for layout in ("points", "spread"):
        found |= {f"{layout} {name}": law for name, law in LAYOUT.items()}
    if a == 0:
        found |= ENDOMORPHISM

    def on_new_curve(law: CurveLaw, formula: Formula) -> None:
        law(Curve(prime, a, b_prime), formula)

    return {name: partial(on_new_curve, law) for name, law in found.items()}


# What the multiplication methods call, with a point in a lane or across four.
LAYOUT: dict[str, CurveLaw] = {
    "add": lambda c, f: require_element(f([*scaled(c.p), *scaled(c.q)]), c.add(c.p, c.q)),
    "double": lambda c, f: require_element(f(scaled(c.p)), c.add(c.p, c.p)),
    "to_sum": lambda c, f: require_element(f(scaled(c.p)), c.p),
    "row_to_sum": lambda c, f: require_element(f(affine(c.p)), c.p),
    "plus": lambda c, f: require_element(f(scaled(c.p)), c.p),
    "minus": lambda c, f: require_element(f(scaled(c.p)), negated(c.p)),
    "plus row": lambda c, f: require_element(f([*scaled(c.p), *affine(c.q)]), c.add(c.p, c.q)),
    "minus row": lambda c, f: require_element(
        f([*scaled(c.p), *affine(c.q)]), c.add(c.p, negated(c.q))
    ),
}
ENDOMORPHISM: dict[str, CurveLaw] = {
    "isogenies": lambda c, f: _isogenies(c, f),
    "points zeta": lambda c, f: require_element(f(scaled(c.p)), c.zeta(c.p)),
    "spread zeta": lambda c, f: require_element(f(scaled(c.p)), c.zeta(c.p)),
    "plus turned row": lambda c, f: require_element(f(affine(c.p)), c.zeta(c.p)),
    "minus turned row": lambda c, f: require_element(f(affine(c.p)), negated(c.zeta(c.p))),
}


def _doubles(c: Curve, jacobian: Coordinates) -> None:
    require_element(c.from_jacobian(jacobian), c.add(c.p, c.p))


def _isogenies(c: Curve, formula: Formula) -> None:
    """From 2P, whose X is a square b^2, to 4P. The fourth lane is squared twice."""
    (e, z, u, _), base = scaled(c.p), c.ring.symbol()
    w, j = 2 * z * z - e * e, 2 * e * u
    next_w, next_b, next_j, power, halfway = formula([w, e * e, j, base])
    twice = from_sum([-halfway, w, j])
    require_element(twice, c.add(c.p, c.p))
    found = c.from_jacobian([2 * next_b * next_b, next_w, next_j])
    require_element(found, c.add(twice, twice))
    require_law(are_equal([power], [base**4]))


def _fraction(p: Coordinates) -> Coordinates:
    return p[3], p[1]


def _ladder_step(c: Curve, formula: Formula) -> None:
    second = c.add(c.p, c.q)
    found = formula([*scaled(_fraction(c.p)), *scaled(_fraction(second)), c.q[3]])
    require_law(is_multiple(found[:2], _fraction(c.add(c.p, c.p))))
    require_law(is_proportional(found[2:], _fraction(c.add(c.p, second))))


def _ladder_recover(c: Curve, formula: Formula) -> None:
    pair = [*scaled(_fraction(c.p)), *scaled(_fraction(c.add(c.p, c.q)))]
    found = c.from_jacobian(formula([*pair, *affine(c.q)]))
    require_element(found, c.add(c.p, c.p), is_proportional)


def _apart(ring: Ring) -> tuple[Coordinates, Coordinates]:
    """Two pairs (x, y) whose x differ."""
    x = ring.symbol()
    return (x, ring.symbol()), (x + ring.unit(), ring.symbol())


def _summand(c: Curve, formula: Formula) -> None:
    """The change from (x, y) has u = x/y, and takes a chord's sum to the quartic's."""
    p, q = _apart(c.ring)
    for x, y in p, q:
        c.ring.assume(y * y, c.cubic(x))
    (x, y), (e, z, u, t) = p, formula(p)
    quartic = c.b_prime * t * t + c.a_prime * t * z + z * z
    require_law(are_equal([e * e, u * u, u * y], [quartic, t * z, x * z]))
    require_element(formula(chord(p, q, c.a)), c.add(formula(p), formula(q)), is_proportional)


def _to_summand(c: Curve, formula: Formula) -> None:
    """The way back, for any point but the two of the neutral element."""
    point = scaled(p := c.point(c.ring.unit()))
    x, y = formula([*point, c.ring.constant(1, 2) / point[3]])
    e, _, u, t = p
    require_law(are_equal([y * y, u * y, 2 * t * x], [c.cubic(x), x, 1 + e - c.a * t]))


def _chords(c: Curve, formula: Formula) -> None:
    (p, q), (r, s) = _apart(c.ring), _apart(c.ring)
    runs = (q[0] - p[0]) * (s[0] - r[0])
    found = formula([*p, *q, *r, *s, c.ring.constant(1) / runs])
    require_law(are_equal(found, [*chord(p, q, c.a), *chord(r, s, c.a), runs]))
