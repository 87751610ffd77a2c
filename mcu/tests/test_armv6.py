"""The assembly of 32-bit Arm Linux, on an emulated ARM11. `.ci/long/portability` has the library."""

import hashlib
import random
import subprocess
from dataclasses import replace

import capstone as cs
import pytest
import test_field
import unicorn as uc
from operands import edges, extreme, inverses, worked_back
from test_field import SET, call_formulas, caller, check_arithmetic, check_products, encode
from unicorn import arm_const

from build import TARGETS
from meter import Meter
from recorder import MCU
from thumb import THUMB, CortexM4

[M4] = [build for build in test_field.BUILDS if build.core == "m4"]


class Arm11(CortexM4):
    """It only runs code: its cycle counts mean nothing."""

    instructions = replace(
        THUMB,
        unicorn=(uc.UC_ARCH_ARM, uc.UC_MODE_ARM),
        capstone=(cs.CS_ARCH_ARM, cs.CS_MODE_ARM),
        code_bit=0,
    )
    cpu_model = arm_const.UC_CPU_ARM_1176


@pytest.fixture(scope="module")
def arm11(tmp_path_factory):
    elf = tmp_path_factory.mktemp("armv6") / "elf"
    linking = f"-Clink-args=-T{MCU}/firmware/link.x --no-gc-sections"
    command = ["rustc", "--edition=2024", f"--target={TARGETS['m4']}", linking, "-o", str(elf)]
    subprocess.run([*command, MCU / "tests/armv6.rs"], check=True)
    return Meter(elf, Arm11())


@test_field.in_each_field
def test_arithmetic(arm11, m):
    rng, call = random.Random(m), caller(arm11)
    pairs = [(a, b) for a in edges(m) for b in edges(m)]
    pairs += [(extreme(rng, m), extreme(rng, m)) for _ in range(test_field.CASES)]
    check_arithmetic(call, m, pairs + inverses(m))
    check_products(call, m, [*pairs, *worked_back(rng, m)])
    assert call_formulas(arm11, m) == call_formulas(Meter(M4.build(), "m4"), m)


@pytest.mark.parametrize("width", [2, 3, 4])
def test_lookups(arm11, width):
    test_field.test_lookups(arm11, width)


def test_blake2s(arm11):
    start = bytes.fromhex("47e6086b85ae67bb72f36e3c3af54fa57f520e518c68059babd9831f19cde05b")
    block = random.Random(0).randbytes(64)
    state = arm11.run("oddcurve_blake2s_compress", start, block, 64, 0, SET)[1][0]
    assert state == hashlib.blake2s(block).digest()


def test_traces(arm11):
    """The routines with loops take the same path, to the same addresses, for any operands."""

    def traces(rng):
        a, table = encode(extreme(rng, 19)), rng.randbytes(96 * 8)
        calls = [
            arm11.call("oddcurve_invert_19", bytes(32), a, trace=True),
            arm11.call("oddcurve_legendre_19", a, trace=True),
            arm11.call("oddcurve_lookup3", bytes(96), table, 8, rng.randrange(9), trace=True),
        ]
        return tuple((call.code_hash, call.data_hash) for call in calls)

    assert len({traces(random.Random(seed)) for seed in range(8)}) == 1
