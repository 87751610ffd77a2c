"""Secrets must not change which instructions run, nor which addresses they touch."""

import random
from contextlib import nullcontext

import capstone as cs
import pytest
from conftest import ALL, on_builds

from build import demangle
from recorder import recording

# The time of these depends on their operands: of all on a Cortex-M3, of division on any core.
LONG_MULTIPLIES = ("umull", "smull", "umlal", "smlal", "umaal")
DIVISIONS = ("udiv", "sdiv")

# Keccak's buffer divides the length of its input, which is public, by the size of a block.
PUBLIC_ARITHMETIC = "absorb_u64_le"

# Pairs of integers a and b. The scalar and the key are a - b.
RANDOM = random.Random(1)
SECRETS = [
    (RANDOM.getrandbits(256) | 1 << 8, RANDOM.getrandbits(256)),
    (0, 0),  # The scalar 0, the key 1 and the identity.
    (1 << 128, (1 << 128) + 1),  # The scalar and key r - 1, and a scalar with an empty lower half.
    (2**256 - 1, 1 << 255),  # Bytes that exceed every modulus.
]


def trace(meter, function, operands, with_data):
    data = recording(meter.cpu, "on_access") if with_data else nullcontext()
    with recording(meter.cpu, "on_block") as blocks, data as accesses:
        meter.run(function, operands)
    return blocks, accesses


def place(meter, address):
    return f"{address:#x} in {demangle(meter.function_at(address))}"


def first_difference(a, b):
    return next((i for i, (x, y) in enumerate(zip(a, b)) if x != y), min(len(a), len(b)))


def findings(meter, function, samples, data_samples, forbidden):
    """What is wrong with an operation, by kind. The first samples have their data traced too."""
    found = {}
    blocks, accesses = trace(meter, function, samples[0], True)
    for i, operands in enumerate(samples[1:], 1):
        other_blocks, other_accesses = trace(meter, function, operands, i < data_samples)
        if blocks != other_blocks:
            last = blocks[first_difference(blocks, other_blocks) - 1 & ~1]
            found["branch"] = f"at the end of the block at {place(meter, last >> 32)}"
        elif other_accesses is not None and accesses != other_accesses:
            index = first_difference(accesses, other_accesses)
            found["address"] = f"access {index}, to {accesses[index] >> 16:#x}"

    decoder = cs.Cs(cs.CS_ARCH_ARM, cs.CS_MODE_THUMB | cs.CS_MODE_MCLASS)
    for start, size in (divmod(block, 1 << 32) for block in set(blocks[::2])):
        code = list(decoder.disasm_lite(bytes(meter.cpu.mem_read(start, size)), start))
        assert sum(length for _, length, _, _ in code) == size
        for address, _, name, _ in code:
            if name.startswith(forbidden) and PUBLIC_ARITHMETIC not in meter.function_at(address):
                found["instruction"] = f"{name} at {place(meter, address)}"
    return found


@on_builds()
def test_traces(firmware, meter):
    samples = [
        meter.run("load_operands", bytes(4096), *(n.to_bytes(32, "little") for n in pair))[1][0]
        for pair in SECRETS
    ]
    forbidden = DIVISIONS + (LONG_MULTIPLIES if firmware.core == "m3" else ())
    # Logging data accesses makes the ARMv6-M code ten times slower to emulate.
    thorough = ALL or firmware.core == "m4" or firmware.scheme == "jq255e"

    def check(function):
        return findings(meter, function, samples, len(samples) if thorough else 2, forbidden)

    assert list(check("leak_branch")) == ["branch"]
    assert list(check("leak_address")) == ["address"]
    if firmware.core == "m3":
        assert check("leak_long_multiply")["instruction"].startswith(LONG_MULTIPLIES)
        assert check("leak_division")["instruction"].startswith(DIVISIONS)

    operations = [name for name in meter.symbols if name.startswith("secret_")]
    assert operations
    if leaks := [f"{name}: {found}" for name in operations if (found := check(name))]:
        pytest.fail("\n".join(leaks), pytrace=False)
