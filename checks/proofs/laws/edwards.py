"""edwards25519: -x^2 + y^2 = 1 + d x^2 y^2, with the law of RFC 8032, section 3.

A point is (X : Y : Z : T), with x y = T/Z.
"""

from collections.abc import Callable
from functools import partial

from failure import require
from laws.ring import Coordinates, Formula, Law, Ring, are_equal, is_multiple, require_law, scaled
from routines.contract import PRIMES

PRIME = PRIMES[19]
D = -121665 * pow(121666, -1, PRIME) % PRIME


def _general(ring: Ring) -> Coordinates:
    x, y = ring.symbol(), ring.symbol()
    ring.assume(x * x * y * y, (y * y - x * x - 1) * pow(D, -1, PRIME))
    return x, y, ring.constant(1), x * y


def _add(p: Coordinates, q: Coordinates) -> Coordinates:
    """Of points with Z = 1."""
    (x1, y1, *_), (x2, y2, *_) = p, q
    k = D * x1 * x2 * y1 * y2
    return _from_sum([x1 * y2 + x2 * y1, 1 - k, 1 + k, y1 * y2 + x1 * x2])


def _from_sum(p: Coordinates) -> Coordinates:
    """x = E/G and y = H/F."""
    e, f, g, h = p
    return e * f, g * h, f * g, e * h


def _to_sum(p: Coordinates) -> Coordinates:
    f, g = p[0].ring.unit(), p[0].ring.unit()
    return p[0] * g, f, g, p[1] * f


def _niels(p: Coordinates) -> Coordinates:
    return p[1] + p[0], p[1] - p[0], 2 * D * p[3]


def _cached(p: Coordinates) -> Coordinates:
    return [*_niels(p), p[2]]


def _negated(p: Coordinates) -> Coordinates:
    return -p[0], p[1], p[2], -p[3]


# From a formula and two general points: what it gives, and what it should.
Case = Callable[[Formula, Coordinates, Coordinates], tuple[Coordinates, Coordinates]]

FUSED: dict[str, Case] = {
    "add": lambda f, p, q: (_from_sum(f([*scaled(p), *scaled(_cached(q))])), _add(p, q)),
    "add_affine": lambda f, p, q: (_from_sum(f([*scaled(p), *_niels(q)])), _add(p, q)),
    "sum_add": lambda f, p, q: (_from_sum(f([*_to_sum(p), *scaled(_cached(q))])), _add(p, q)),
    "sum_add_affine": lambda f, p, q: (_from_sum(f([*_to_sum(p), *_niels(q)])), _add(p, q)),
    "double": lambda f, p, _: (_from_sum(f(scaled(p))), _add(p, p)),
    "sum_double": lambda f, p, _: (_from_sum(f(_to_sum(p))), _add(p, p)),
    "extend": lambda f, p, _: (f(_to_sum(p)), p),
    "cache": lambda f, p, _: (f([*scaled(p), 2 * D * p[2]]), _cached(p)),
}
# What the multiplication methods call, with a point in a lane or across four.
LAYOUT: dict[str, Case] = {
    "add": lambda f, p, q: (f([*scaled(p), *scaled(q)]), _add(p, q)),
    "double": lambda f, p, _: (f(scaled(p)), _add(p, p)),
    "to_sum": lambda f, p, _: (f(scaled(p)), p),
    "row_to_sum": lambda f, p, _: (f(_niels(p)), p),
    "plus": lambda f, p, _: (f(scaled(p)), p),
    "minus": lambda f, p, _: (f(scaled(p)), _negated(p)),
    "plus row": lambda f, p, q: (f([*scaled(p), *_niels(q)]), _add(p, q)),
    "minus row": lambda f, p, q: (f([*scaled(p), *_niels(q)]), _add(p, _negated(q))),
}


def _check(case: Case, formula: Formula) -> None:
    # As -1 is a square too, the law's denominators are then never zero.
    require(pow(D, PRIME // 2, PRIME) == PRIME - 1, "d is a square")
    ring = Ring(PRIME)
    require_law(is_multiple(*case(formula, _general(ring), _general(ring))))


def _to_summand(formula: Formula) -> None:
    point = scaled(p := _general(Ring(PRIME)))
    require_law(are_equal(formula([*point, p[2] / point[2]]), _niels(p)))


_LAYOUTS = {
    f"{kind} {name}": case for kind in ("points", "spread") for name, case in LAYOUT.items()
}
LAWS: dict[str, Law] = {name: partial(_check, case) for name, case in (FUSED | _LAYOUTS).items()}
LAWS["to_summand"] = _to_summand
