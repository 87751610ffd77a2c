"""X25519: each layout's step must equal that of RFC 7748, section 5, as a polynomial."""

from collections.abc import Callable
from functools import partial

from laws.ring import Coordinates, Element, Formula, Law, Ring, are_equal, require_law
from routines.contract import PRIMES

A24 = 121665


def _step(x1: Element, x2: Element, z2: Element, x3: Element, z3: Element) -> Coordinates:
    a, b, c, d = x2 + z2, x2 - z2, x3 + z3, x3 - z3
    aa, bb, da, cb = a * a, b * b, d * a, c * b
    e = aa - bb
    return aa * bb, e * (aa + A24 * e), (da + cb) ** 2, x1 * (da - cb) ** 2


def _sums(rung: Coordinates) -> list[Element]:
    x2, z2, x3, z3 = rung
    return [x2 + z2, x2 - z2, x3 + z3, x3 - z3]


def _one_lane(formula: Formula, u: Element, rung: Coordinates, swapped: Coordinates) -> bool:
    found = formula([*_sums(rung), *_sums(swapped)[:2], u])
    return are_equal(found, _sums(_step(u, *swapped)))


def _four_lanes(formula: Formula, u: Element, rung: Coordinates, swapped: Coordinates) -> bool:
    a, b, c, d = _sums(rung)
    a, b, d, c = formula([a, b, d, c, u.ring.constant(A24), u])
    return are_equal([a, b, c, d], _sums(_step(u, *swapped)))


def _three_lanes(formula: Formula, u: Element, rung: Coordinates, swapped: Coordinates) -> bool:
    idle = [u.ring.symbol() for _ in range(4)]
    return are_equal(formula([*rung, u, *idle]), _step(u, *swapped))


def _check(
    layout: Callable[[Formula, Element, Coordinates, Coordinates], bool],
    swaps: list[bool],
    formula: Formula,
) -> None:
    ring = Ring(PRIMES[19])
    u, *rung = (ring.symbol() for _ in range(5))
    for swap in swaps:
        require_law(layout(formula, u, rung, rung[2:] + rung[:2] if swap else rung))


LAWS: dict[str, Law] = {
    "ladder_step": partial(_check, _one_lane, [False, True]),
    "spread ladder double": partial(_check, _four_lanes, [False]),
    "spread ladder sum": partial(_check, _four_lanes, [True]),
    "trio ladder double": partial(_check, _three_lanes, [False]),
    "trio ladder sum": partial(_check, _three_lanes, [True]),
}
