"""The assembly against Python's integers, on inputs that drive each carry both ways."""

import random

import capstone as cs
import pytest
from operands import WORDS, edges, extreme, worked_back
from unicorn import arm_const as arm

from build import Firmware
from meter import BUFFER_BASE, STACK_BASE, STACK_SIZE, Meter
from recorder import recording

CASES = 150
REGISTERS = [getattr(arm, f"UC_ARM_REG_R{i}") for i in range(12)]
SET = 2**32 - 1
# How the recorder has seen the carry flag.
CLEAR, BOTH = 1, 3

# The Cortex-M3 runs the same assembly as the Cortex-M0+.
BUILDS = [Firmware("jq255e", core, "small", ("assembly",)) for core in ("m0plus", "m4")]
on_each_core = pytest.mark.parametrize("firmware", BUILDS, ids=str)
in_each_field = pytest.mark.parametrize("m", [18651, 3957, 19])

# Each core's largest factor in a step of a fused formula.
LARGEST_FACTOR = {"m0plus": 2**16 - 1, "m4": 2**15 - 1}
# The carries that stay clear. In the Cortex-M0+'s product, the first sum of the reduction is at most
# (2^16 - 1) 2m + (4m + 3) m, which needs a larger m than ours to reach 2^32.
NEVER_SET = {"m0plus": ["m0_square+70"], "m4": []}


def encode(*numbers):
    return b"".join(n.to_bytes(32, "little") for n in numbers)


def decode(data):
    return int.from_bytes(data, "little")


def caller(meter):
    """Calls a routine on a dirty stack, and checks that it restores the registers it must."""
    rng, saved = random.Random(0), REGISTERS[4:]

    def call(name, *arguments):
        before = [rng.getrandbits(32) for _ in saved]
        for register, value in zip(saved, before):
            meter.cpu.reg_write(register, value)
        meter.cpu.mem_write(STACK_BASE + STACK_SIZE - 1024, rng.randbytes(1024))
        result = meter.run(f"oddcurve_{name}", *arguments)
        assert [meter.cpu.reg_read(register) for register in saved] == before, name
        assert meter.cpu.reg_read(arm.UC_ARM_REG_SP) == STACK_BASE + STACK_SIZE - 8, name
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


def carries(meter, core, m):
    """The address and the place of each instruction for this field that reads the carry flag."""
    decoder = cs.Cs(cs.CS_ARCH_ARM, cs.CS_MODE_THUMB | cs.CS_MODE_MCLASS)
    for name, start, size in meter.functions:
        field = name.rpartition("_")[2]
        in_field = field == str(m) or not (field.isdigit() or field.startswith("lookup"))
        if name.startswith("oddcurve_") and in_field:
            routine = name.removeprefix("oddcurve_").removesuffix(f"_{m}")
            code = decoder.disasm_lite(bytes(meter.cpu.mem_read(start, size)), start)
            for address, length, mnemonic, _ in code:
                # ARMv6-M has no long forms of these, so there they are constants after the code.
                adds = mnemonic.startswith(("adc", "sbc")) and (length == 2 or core == "m4")
                if adds:
                    yield address, f"{routine}+{address - start}"


@on_each_core
@in_each_field
def test_arithmetic(firmware, meter, m):
    rng, call = random.Random(m), caller(meter)
    pairs = [(a, b) for a in edges(m) for b in edges(m)]
    pairs += [(extreme(rng, m), extreme(rng, m)) for _ in range(CASES)]
    products = [(extreme(rng, m), extreme(rng, m)) for _ in range(4 * CASES)]
    steps, largest = m4_steps if firmware.core == "m4" else m0_steps, LARGEST_FACTOR[firmware.core]
    with recording(meter.cpu, "on_carry") as seen:
        check_arithmetic(call, m, pairs)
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
    """The two cores' routines come from separate compilers, and share no arithmetic."""
    m0, m4 = (call_formulas(Meter(build.build(), build.core), m) for build in BUILDS)
    assert m0 == m4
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
