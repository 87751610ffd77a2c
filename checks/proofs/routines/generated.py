"""The contracts of the backends in generated assembly.

They compose, as each takes any 256-bit integers and yields one. The inner routines follow no C
convention: the fused formulas call them.
"""

from collections.abc import Callable

from routines.contract import PRIMES, Constant, Contract, Number
from terms import Value

# The name of an inner routine, its operands, and its value.
Inner = dict[str, tuple[list[Number | Constant], Callable[..., Value]]]


def entries(arguments: tuple[str, ...]) -> dict[str, Contract]:
    """What Rust calls, on every core."""
    out, a, b = map(Number, arguments[:3])
    mask = Constant(arguments[2], (0, 2**32 - 1))
    # P-224 and the scalars are compiled Rust around this product.
    wide = Number(arguments[0], 512, 0, 2**512 - 1)
    found = {"mul_wide": Contract(wide, (a, b), lambda a, b: a * b, 0)}
    for m, q in PRIMES.items():
        found |= {
            f"add_{m}": Contract(out, (a, b), lambda a, b: a + b, q),
            f"sub_{m}": Contract(out, (a, b), lambda a, b: a - b, q),
            f"mul_{m}": Contract(out, (a, b), lambda a, b: a * b, q),
            f"square_{m}": Contract(out, (a,), lambda a: a * a, q),
            f"negate_if_{m}": Contract(out, (a, mask), lambda a, mask: -a if mask else a, q),
            f"canonical_{m}": Contract(
                Number(out.place, most=q - 1), (a,), lambda a: a, q, by_top_bit=True
            ),
        }
    return found


def _for_each_field(prefix: str, result: Number, inner: Inner) -> dict[str, Contract]:
    return {
        f"{prefix}_{name}_{m}": Contract(result, tuple(operands), value, q, is_entry=False)
        for name, (operands, value) in inner.items()
        for m, q in PRIMES.items()
    }


def cortex_m0() -> dict[str, Contract]:
    a, b, c, k = Number("r1"), Number("r2"), Number("r3"), Constant("r3")
    inner: Inner = {
        "mul": ([a, b], lambda a, b: a * b),
        "square": ([a], lambda a: a * a),
        "add": ([a, b], lambda a, b: a + b),
        "sub": ([a, b], lambda a, b: a - b),
        "add_two": ([a, b, c], lambda a, b, c: a + b + c),
        "sub_two": ([a, b, c], lambda a, b, c: a - b - c),
        "multiple": ([b, k], lambda b, k: k * b),
        "add_multiple": ([a, b, k], lambda a, b, k: a + k * b),
        "sub_multiple": ([a, b, k], lambda a, b, k: a - k * b),
    }
    return _for_each_field("m0", Number("r0"), inner)


def cortex_m4() -> dict[str, Contract]:
    a, x, k = Number(tuple(f"r{i}" for i in range(8))), Number("r8"), Constant("r9")
    inner: Inner = {
        "mul": ([a, x], lambda a, x: a * x),
        "square": ([a], lambda a: a * a),
        "sub": ([a, x], lambda a, x: a - x),
        "sub_from": ([a, x], lambda a, x: x - a),
        "add_scaled": ([a, x, k], lambda a, x, k: a + k * x),
        "sub_scaled": ([a, x, k], lambda a, x, k: a - k * x),
        "negate": ([a], lambda a: -a),
        "scale": ([a, k], lambda a, k: k * a),
        "scale_wide": ([a, k], lambda a, k: k * a),
    }
    return _for_each_field("acc", a, inner)


def riscv32() -> dict[str, Contract]:
    a = Number((*(f"t{i}" for i in range(7)), "a7"))
    x, y, k = Number("a2"), Number("s0"), Constant("a6")
    inner: Inner = {
        "mul": ([a, Number("a5")], lambda a, x: a * x),
        "square": ([a], lambda a: a * a),
        "ka": ([a, k], lambda a, k: k * a),
        "a_plus_x": ([a, x], lambda a, x: a + x),
        "a_minus_x": ([a, x], lambda a, x: a - x),
        "x_minus_a": ([a, x], lambda a, x: x - a),
        "a_plus_kx": ([a, x, k], lambda a, x, k: a + k * x),
        "a_minus_kx": ([a, x, k], lambda a, x, k: a - k * x),
        "x_plus_ka": ([a, x, k], lambda a, x, k: x + k * a),
        "x_minus_ka": ([a, x, k], lambda a, x, k: x - k * a),
        "a_minus_x_minus_x": ([a, x, y], lambda a, x, y: a - x - y),
        "x_minus_a_minus_x": ([a, x, y], lambda a, x, y: x - a - y),
    }
    return _for_each_field("acc", a, inner)
