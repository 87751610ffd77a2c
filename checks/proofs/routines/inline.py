"""The contracts of the backends in inline assembly, as `backend/contract.rs` and `backend/p224.rs`
state them.

They compose. Any 256-bit integer is an element. A product that is left lazy is below 2^273, so a
combination of 32 is below 2^278 in magnitude. Lazy sums and shifts are exact that far, and
`reduce` takes all of it.
"""

from collections.abc import Callable
from dataclasses import replace

from routines.contract import P224, PRIMES, Contract, Number
from terms import Value

ELEMENT = Number("")
PRODUCT = Number("", 320, 0, 2**273 - 1)
COMBINATION = Number("", 320, -(2**278), 2**278 - 1)
EXACT = Number("", 320, -(2**319), 2**319 - 1)
P224_FACTOR = Number("", 256, 0, 2**15 * P224 - 1)
LIFTS = (2, 16, 20, 32)


def contracts(arguments: tuple[str, ...]) -> dict[str, Contract]:
    """By the names that the probe gives."""

    def contract(
        result: Number, operands: list[Number], value: Callable[..., Value], modulus: int
    ) -> Contract:
        placed = [
            replace(x, place=(register,) if x.bits < 256 else register)
            for x, register in zip([result, *operands], arguments, strict=False)
        ]
        return Contract(placed[0], tuple(placed[1:]), value, modulus)

    def montgomery(lift: int, count: int, value: Callable[..., Value]) -> Contract:
        result = Number("", 256, (lift - 2) * P224 + 1, (lift + 2) * P224 - 1)
        return replace(contract(result, [P224_FACTOR] * count, value, P224), scale=2**256)

    def shift(bits: int) -> Contract:
        return contract(EXACT, [COMBINATION], lambda a: a * (1 << bits), 0)

    one, two, small = [ELEMENT], [ELEMENT] * 2, Number("", 17, 0, 2**17 - 1)
    found = {
        "plus_p224": contract(ELEMENT, two, lambda a, b: a + b, 2**256),
        "minus_p224": contract(ELEMENT, two, lambda a, b: a - b, 2**256),
        "times2_p224": montgomery(2, 2, lambda a, b: a * b),
        "times_minus_times2_p224": montgomery(2, 4, lambda a, b, c, d: a * b - c * d),
        "times_minus_squared2_p224": montgomery(2, 3, lambda a, b, c: a * b - c * c),
        **{f"squared{lift}_p224": montgomery(lift, 1, lambda a: a * a) for lift in LIFTS},
    }
    for m, q in PRIMES.items():
        found |= {
            f"add_{m}": contract(ELEMENT, two, lambda a, b: a + b, q),
            f"sub_{m}": contract(ELEMENT, two, lambda a, b: a - b, q),
            f"mul_{m}": contract(ELEMENT, two, lambda a, b: a * b, q),
            f"square_{m}": contract(ELEMENT, one, lambda a: a * a, q),
            f"lazy_{m}": contract(PRODUCT, one, lambda a: a, 0),
            f"mul_lazy_{m}": contract(PRODUCT, two, lambda a, b: a * b, q),
            f"square_lazy_{m}": contract(PRODUCT, one, lambda a: a * a, q),
            f"mul_small_lazy_{m}": contract(PRODUCT, [ELEMENT, small], lambda a, k: a * k, 0),
            f"add_lazy_{m}": contract(EXACT, [COMBINATION] * 2, lambda a, b: a + b, 0),
            f"sub_lazy_{m}": contract(EXACT, [COMBINATION] * 2, lambda a, b: a - b, 0),
            **{f"shift_lazy{bits}_{m}": shift(bits) for bits in (1, 2, 3, 4)},
            f"reduce_{m}": contract(ELEMENT, [COMBINATION], lambda a: a, q),
        }
    return found
