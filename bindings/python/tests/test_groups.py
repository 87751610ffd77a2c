import random

import pytest
from oddcurve import InvalidInputError


def test_operators_agree_with_integers(group):
    Scalar, Element, G = group.Scalar, group.Element, group.Element.GENERATOR
    order = int.from_bytes((-Scalar.ONE).to_bytes(), "little") + 1
    rng = random.Random(1)
    for _ in range(10):
        x, y = rng.getrandbits(512), -rng.getrandbits(100)
        a, b = Scalar.from_uniform_bytes(x.to_bytes(64, "little")), Scalar(y)
        cases = [(a + b, x + y), (a - b, x - y), (a * b, x * y), (-a, -x), (5 - a, 5 - x)]
        cases += [(5 + a, 5 + x), (a - 5, x - 5), (5 * a, 5 * x), (a.invert(), pow(x, -1, order))]
        for scalar, integer in cases:
            assert scalar.to_bytes() == (integer % order).to_bytes(32, "little")
        P, Q = a * G, G * y
        assert P + Q == Element.mul_base(a + b) != P - Q
        assert P - Q == P + -Q
        assert P.double() == 2 * P
        assert Element.multiscalar_mul([P, Q], [b, 3]) == P * b + 3 * Q
        assert Element.multiscalar_mul_vartime(iter([P, Q]), (b, 3)) == P * b + 3 * Q
    assert (G * order).is_identity() and not G.is_identity()
    assert Scalar.from_bytes_reduced(order.to_bytes(32, "little")).is_zero()
    assert Scalar(order) == Scalar.ZERO != Scalar.ONE
    assert Scalar.ZERO == 0 and order + 1 == Scalar.ONE != 0
    assert Scalar.ONE not in (G, "1", None)
    assert Element.multiscalar_mul([], []) == Element.IDENTITY


def test_refusals(group):
    G = group.Element.GENERATOR
    with pytest.raises(InvalidInputError, match="identity"):
        group.Element.from_bytes_non_identity(bytes(32))
    with pytest.raises(InvalidInputError, match="not below the group's order"):
        group.Scalar.from_bytes(b"\xff" * 32)
    with pytest.raises(ValueError, match="has 1 items and the next has 2"):
        group.Element.multiscalar_mul([G], [1, 2])
    for wrong in (lambda: G * G, lambda: G * 1.5, lambda: G + 1, lambda: hash(group.Scalar(1))):
        with pytest.raises(TypeError):
            wrong()


def test_domains_are_independent(double_odd):
    for kind in (double_odd.Element, double_odd.Scalar):
        pairs = [(b"a", b"b"), (b"b", b"a"), (b"ab", b"")]
        assert len({kind.hash_with_domain(*pair).to_bytes() for pair in pairs}) == 3
