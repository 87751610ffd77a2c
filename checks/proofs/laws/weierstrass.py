"""The chord and tangent law, and the formulas of P-224: y^2 = x^3 - 3x + b.

The library holds X = x Z^2 and V = 2 y Z^3. Each law also says what the new Z is a multiple of, so
that the formula's exceptions are exactly those of the chords that it takes.
"""

from laws.ring import Coordinates, Element, Formula, Law, Ring, are_equal, is_multiple, require_law
from routines.contract import P224


def _third_point(p: Coordinates, x2: Element, slope: Element, a2: int) -> Coordinates:
    x3 = slope * slope - a2 - p[0] - x2
    return x3, slope * (p[0] - x3) - p[1]


def chord(p: Coordinates, q: Coordinates, a2: int = 0) -> Coordinates:
    """The sum on y^2 = x^3 + a2 x^2 + a4 x + a6, of points whose x differ by a unit."""
    return _third_point(p, q[0], (q[1] - p[1]) / (q[0] - p[0]), a2)


def _pair(p: Coordinates, z: Element) -> Coordinates:
    return p[0] * z**2, 2 * p[1] * z**3


def _require_point(found: Coordinates, expected: Coordinates, denominator: Element) -> None:
    require_law(
        is_multiple(found[2:], [denominator]) and are_equal(found[:2], _pair(expected, found[2]))
    )


def _general() -> tuple[Coordinates, Coordinates, Element, Element]:
    """Two points whose x differ, a Z, and 1."""
    ring = Ring(P224)
    x = ring.symbol()
    return (x, ring.symbol()), (x + ring.unit(), ring.symbol()), ring.unit(), ring.constant(1)


def _double(formula: Formula) -> None:
    ring = Ring(P224)
    x, y, z = ring.symbol(), ring.unit(), ring.unit()
    tangent = _third_point((x, y), x, (3 * x * x - 3) / (2 * y), 0)
    _require_point(formula([*_pair((x, y), z), z]), tangent, y)


def _add_affine(formula: Formula) -> None:
    p, q, z, one = _general()
    _require_point(formula([*_pair(p, z), z, *_pair(q, one)]), chord(p, q), one)


def _double_and_add(formula: Formula) -> None:
    p, p_plus_q, z, one = _general()
    q = chord(p_plus_q, (p[0], -p[1]))
    found = formula([*_pair(p, z), z, *_pair(q, one)])
    _require_point(found, chord(p_plus_q, p), (q[0] - p[0]) ** 3)


def _add_and_rescale(formula: Formula) -> None:
    p, q, z, one = _general()
    x3, v3, x1, v1, ratio = formula([*_pair(p, z), *_pair(q, z)])
    _require_point([x3, v3, z * ratio], chord(p, q), one)
    _require_point([x1, v1, z * ratio], p, one)


LAWS: dict[str, Law] = {
    "double": _double,
    "add_affine": _add_affine,
    "double_and_add": _double_and_add,
    "add_and_rescale": _add_and_rescale,
}
