"""The assembly against Python's integers, on inputs that drive each carry both ways."""

import random
import re

import pytest
from operands import WORDS, edges, extreme, inverses, worked_back

from addresses import address_registers
from build import Firmware
from meter import BUFFER_BASE, STACK_TOP, Meter
from thumb import THUMB

CASES = 150
REGISTERS = [THUMB.register(f"r{i}") for i in range(12)]
SET = 2**32 - 1
# How the recorder has seen the carry flag.
CLEAR, BOTH = 1, 3

# The Cortex-M3 runs the same assembly as the Cortex-M0+.
BUILDS = [Firmware("jq255e", core, "small", ("assembly",)) for core in ("m0plus", "m4", "rv32")]
on_each_core = pytest.mark.parametrize("firmware", BUILDS, ids=str)
on_cortex_m = pytest.mark.parametrize("firmware", BUILDS[:2], ids=str)
in_each_field = pytest.mark.parametrize("m", [18651, 3957, 19])

# Each core's largest factor in a step of a fused formula.
LARGEST_FACTOR = {"m0plus": 2**16 - 1, "m4": 2**15 - 1, "rv32": 2**15 - 1}
# The carries that stay clear. In the Cortex-M0+'s product, the first sum of the reduction is at most
# (2^16 - 1) 2m + (4m + 3) m, which needs a larger m than ours to reach 2^32.
NEVER_SET = {"m0plus": ["m0_square+70"], "m4": [], "rv32": []}

RV32_TERM = r"(?:_(plus|minus))?_(k?)(a|x|zero)"
RV32_SUM = re.compile(rf"oddcurve_acc(?P<terms>(?:{RV32_TERM})+)_(?P<m>\d+)")


def encode(*numbers):
    return b"".join(n.to_bytes(32, "little") for n in numbers)


def decode(data):
    return int.from_bytes(data, "little")


def caller(meter):
    """Calls a routine on a dirty stack, and checks that it restores the registers it must."""
    rng, saved = random.Random(0), meter.instructions.preserved

    def call(name, *arguments):
        before = [rng.getrandbits(32) for _ in saved]
        for register, value in zip(saved, before):
            meter.cpu.reg_write(register, value)
        meter.cpu.mem_write(STACK_TOP - 1024, rng.randbytes(1024))
        result = meter.run(f"oddcurve_{name}", *arguments)
        assert [meter.cpu.reg_read(register) for register in saved] == before, name
        assert meter.cpu.reg_read(meter.instructions.sp) == STACK_TOP, name
        return result

    return call


def check_arithmetic(call, m, pairs):
    q = 2**255 - m
    for i, (a, b) in enumerate(pairs):
        for name, operands, expected in [
            ("add", [encode(b)], a + b),
            ("sub", [encode(b)], a - b),
            ("square_times", [i % 4], a**2 ** (i % 4)),
            ("negate_if", [SET], -a),
            ("negate_if", [0], a),
            ("mul", [encode(b)], a * b),
        ]:
            # Every other time, the result overwrites the first operand.
            first = [encode(a), BUFFER_BASE] if i % 2 else [encode(b), encode(a)]
            result = decode(call(f"{name}_{m}", *first, *operands)[1][0])
            assert result % q == expected % q, (name, hex(a), hex(b))
    for a in dict.fromkeys(a for a, _ in pairs):
        inverse = decode(call(f"invert_{m}", encode(a), BUFFER_BASE)[1][0])
        assert inverse % q == (pow(a, -1, q) if a % q else 0), hex(a)
        assert decode(call(f"canonical_{m}", bytes(32), encode(a))[1][0]) == a % q
        symbol = {0: 0, 1: 1, q - 1: SET}[pow(a, q // 2, q)]
        assert call(f"legendre_{m}", encode(a))[0] == symbol, hex(a)


def check_products(call, m, pairs):
    q = 2**255 - m
    for a, b in pairs:
        product = decode(call(f"mul_{m}", bytes(32), encode(a), encode(b))[1][0])
        square = decode(call(f"square_{m}", bytes(32), encode(a))[1][0])
        whole = decode(call("mul_wide", bytes(64), encode(a), encode(b))[1][0])
        assert (product % q, square % q, whole) == (a * b % q, a * a % q, a * b), (hex(a), hex(b))


def m0_steps(meter, m, a, b, c, k):
    """The steps that only fused formulas take, with their results and the expected ones."""
    for name, last, expected in [
        ("add_two", encode(c), a + b + c),
        ("sub_two", encode(c), a - b - c),
        ("multiple", k, k * b),
        ("add_multiple", k, a + k * b),
        ("sub_multiple", k, a - k * b),
    ]:
        buffers = meter.run(f"oddcurve_m0_{name}_{m}", bytes(32), encode(a), encode(b), last)[1]
        yield name, decode(buffers[0]), expected


def m4_steps(meter, m, a, b, _, k):
    """The same on the Cortex-M4: a is in r0-r7, r8 points to b, and r9 is the factor."""
    for name, factor, expected in [
        ("add_scaled", k, a + k * b),
        ("sub_scaled", k, a - k * b),
        ("sub_from", k, b - a),
        ("negate", k, -a),
        ("scale", k, k * a),
        ("scale_wide", 4 * k + 3, (4 * k + 3) * a),
    ]:
        meter.cpu.mem_write(BUFFER_BASE, encode(b))
        values = [a >> shift & SET for shift in WORDS] + [BUFFER_BASE, factor]
        for register, value in zip(REGISTERS, values):
            meter.cpu.reg_write(register, value)
        meter.run(f"oddcurve_acc_{name}_{m}")
        yield name, sum(meter.cpu.reg_read(r) << n for r, n in zip(REGISTERS, WORDS)), expected


def rv32_steps(meter, m, a, b, c, k):
    """The same on RV32, where each kind of sum has a routine whose name spells it out."""
    accumulator = [
        meter.instructions.register(r) for r in ["t0", "t1", "t2", "t3", "t4", "t5", "t6", "a7"]
    ]
    operands = [meter.instructions.register(r) for r in ["a2", "s0", "s1", "a6", "s4", "s5", "s6"]]
    for symbol in meter.symbols:
        if not (name := RV32_SUM.fullmatch(symbol)) or int(name["m"]) != m:
            continue
        in_memory, factors = [b, c, b ^ c], [k, k // 2, 3, 2]
        meter.cpu.mem_write(BUFFER_BASE, encode(*in_memory))
        values = [a >> shift & SET for shift in WORDS] + [BUFFER_BASE + 32 * i for i in range(3)]
        for register, value in zip(accumulator + operands, values + factors):
            meter.cpu.reg_write(register, value)
        meter.run(symbol)
        expected = 0
        for sign, scaled, term in re.findall(RV32_TERM, name["terms"]):
            value = in_memory.pop(0) if term == "x" else a * (term == "a")
            expected += (-1 if sign == "minus" else 1) * (factors.pop(0) if scaled else 1) * value
        yield symbol, sum(meter.cpu.reg_read(r) << n for r, n in zip(accumulator, WORDS)), expected


STEPS = {"m0plus": m0_steps, "m4": m4_steps, "rv32": rv32_steps}


def carries(meter, core, m):
    """The address and the place of each instruction for this field that reads or finds a carry."""
    for name, start, size in meter.functions:
        field = name.rpartition("_")[2]
        in_field = field == str(m) or not (field.isdigit() or field.startswith("lookup"))
        if name.startswith("oddcurve_") and in_field:
            routine = name.removeprefix("oddcurve_").removesuffix(f"_{m}")
            for address, length, mnemonic, _ in meter.disassemble(start, size):
                # ARMv6-M has no long forms of these, so there they are constants after the code.
                adds = mnemonic.startswith(("adc", "sbc")) and (length == 2 or core == "m4")
                if adds or mnemonic == "sltu":
                    yield address, f"{routine}+{address - start}"


@on_each_core
@in_each_field
def test_arithmetic(firmware, meter, m):
    rng, call = random.Random(m), caller(meter)
    pairs = [(a, b) for a in edges(m) for b in edges(m)]
    pairs += [(extreme(rng, m), extreme(rng, m)) for _ in range(CASES)]
    products = [(extreme(rng, m), extreme(rng, m)) for _ in range(4 * CASES)]
    steps, largest = STEPS[firmware.core], LARGEST_FACTOR[firmware.core]
    comparisons = address_registers(firmware.build(), meter.instructions, ("sltu",))
    with meter.recording("on_carry", comparisons) as seen:
        check_arithmetic(call, m, pairs + inverses(m))
        check_products(call, m, [*pairs, *products, *worked_back(rng, m)])
        for a, b in [*pairs, *products]:
            c, k = extreme(rng, m), rng.choice([1, 2, 16, largest, rng.randint(1, largest)])
            for name, result, expected in steps(meter, m, a, b, c, k):
                assert (result - expected) % (2**255 - m) == 0, (name, hex(a), hex(b), hex(c), k)
        call_formulas(meter, m)

    places = dict(carries(meter, firmware.core, m))
    assert len(places) > 50
    one_way = {place: seen[at // 2] for at, place in places.items() if seen[at // 2] != BOTH}
    assert one_way == dict.fromkeys(NEVER_SET[firmware.core], CLEAR)


def call_formulas(meter, m):
    """What each of the field's fused formulas makes of extreme operands, modulo q."""
    rng, call, results = random.Random(m), caller(meter), {}
    prefix, suffix = "oddcurve_fused_", f"_{m}"
    for symbol in sorted(s for s in meter.symbols if s.startswith(prefix) and s.endswith(suffix)):
        name = symbol.removeprefix("oddcurve_")
        in_place = any(word in name for word in ("double_jacobian", "step", "fused_sum"))
        for case in range(CASES // 3):
            a, b = (encode(*(extreme(rng, m) for _ in range(4))) for _ in range(2))
            arguments = (a, b, 1 + case % 2) if in_place else (bytes(128), a, b)
            result = call(name, *arguments)[1][0]
            results[name, case] = [decode(result[i:][:32]) % (2**255 - m) for i in (0, 32, 64, 96)]
    return results


@in_each_field
def test_fused_formulas(m):
    """The cores' routines come from separate compilers, and share no arithmetic."""
    m0, m4, rv32 = (call_formulas(Meter(build.build(), build.core), m) for build in BUILDS)
    assert m0 == m4 == rv32
    assert sum(map(any, m0.values())) > len(m0) // 2


@on_each_core
@pytest.mark.parametrize("width", [2, 3, 4])
def test_lookups(meter, width):
    rng, call = random.Random(width), caller(meter)
    for length in (4, 8, 12, 16):
        table = [rng.randbytes(32 * width) for _ in range(length)]
        for index in [*range(length + 1), 255]:
            dirty = rng.randbytes(32 * width)
            found = call(f"lookup{width}", dirty, b"".join(table), length, index)[1][0]
            assert found == (table[index] if index < length else bytes(32 * width))
