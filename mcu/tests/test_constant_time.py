"""Secrets must not change which instructions run, which addresses they touch, or what is left."""

import re
import struct
from functools import cache

import pytest
from conftest import BUILDS, MATRIX, TRACED, on_builds

from addresses import address_registers
from build import demangle
from guards import shortfall
from residue import remains
from thumb import THUMB

# On a Cortex-M3 the time of these depends on their operands, as that of a division does on any core.
LONG_MULTIPLIES = ("umull", "smull", "umlal", "smlal", "umaal")

# In a few places such an instruction may run, if its operands are the same for all secrets. Keccak's
# buffer divides a public length by the size of a block, in whichever of these it is inlined. So does
# a `zip` of chunks in sealing, where it is not inlined.
PUBLIC_ARITHMETIC = re.compile("_u64_le|Shake|Sha3|finalize_xof_into|NoCoerce.*size")
# And this operation has a step in variable time, on the master public key.
PARTLY_PUBLIC = "UserKey::from_bytes"

# How many of the list's sample secrets are compared.
SAMPLES = 4


def traces(meter, function, sample, watched):
    """The name of each operation, its blocks, their stack pointers and data addresses, and what it
    leaves on the stack."""
    with remains(meter) as left, meter.recording("on_instruction", watched) as log:
        succeeded, [names] = meter.run(function, bytes(1024), sample)
    assert succeeded
    blocks, stack, data = log[::3], log[1::3], log[2::3]
    mark = next(block for block in set(blocks) if block >> 32 == meter.symbols["mark"] & ~1)
    end = 0
    for (address, length), dead in zip(struct.iter_unpack("<II", names), left):
        start = blocks.index(mark, end) + 1
        end = blocks.index(mark, start) + 1
        name = meter.cpu.mem_read(address, length).decode()
        yield name, blocks[start:end], stack[start:end], data[start:end], dead
    assert mark not in blocks[end:]


def place(meter, address):
    return f"{address:#x} in {demangle(meter.function_at(address))}"


def first_difference(a, b):
    return next(i for i, (x, y) in enumerate(zip(a, b)) if x != y)


def findings(meter, function, forbidden, watched, fitted=True):
    """What is wrong with each operation, by kind. The stack is searched if the guards are `fitted`."""

    @cache
    def forbidden_in(block):
        start, size = divmod(block, 1 << 32)
        code = meter.disassemble(start, size)
        assert sum(length for _, length, _, _ in code) == size
        return [
            f"{name} at {place(meter, address)}"
            for address, _, name, _ in code
            if name.startswith(forbidden)
            and not PUBLIC_ARITHMETIC.search(meter.function_at(address))
        ]

    references = list(traces(meter, function, 0, watched))
    found: dict[str, dict[str, str]] = {name: {} for name, *_ in references}
    assert len(found) == len(references) > 0
    for name, blocks, stack, *_ in references:
        if fitted and (short := shortfall(meter, blocks, stack)):
            found[name]["guard"] = short
        for instruction in (i for block in set(blocks) for i in forbidden_in(block)):
            if not name.startswith(PARTLY_PUBLIC):
                found[name]["instruction"] = instruction

    for sample in range(1, SAMPLES):
        others = traces(meter, function, sample, watched)
        for (name, *reference, dead), (_, *other, other_dead) in zip(
            references, others, strict=True
        ):
            # A public key differs with the secret, and may be left anywhere.
            if (
                fitted
                and not name.endswith("(public)")
                and (residue := dead.difference(other_dead))
            ):
                found[name]["residue"] = residue
            for kind, ours, theirs in zip(("branch", "address", "address"), reference, other):
                if ours != theirs:
                    # Each entry tells of the block before it.
                    block = reference[0][first_difference(ours, theirs) - 1]
                    found[name][kind] = f"in the block at {place(meter, block >> 32)}"
                    break
    return found


@on_builds(among=TRACED)
def test_traces(firmware, meter):
    divisions = meter.instructions.divisions
    forbidden = divisions + (LONG_MULTIPLIES if firmware.core == "m3" else ())
    watched = address_registers(firmware.build(), meter.instructions, forbidden)

    planted = findings(meter, "planted_leaks", forbidden, watched)
    assert list(planted["key on the stack"]) == ["residue"]
    for kinds in planted.values():
        kinds.pop("residue", None)
    assert list(planted["branch"]) == ["branch"]
    indexed = ["index", "store"]
    if meter.instructions is THUMB:
        indexed += ["load multiple"]
        indexed += ["conditional load", "conditional move"] * (firmware.core != "m0plus")
    for name in indexed:
        assert list(planted[name]) == ["address"], name
    if firmware.core != "m0plus":
        assert planted["division"]["instruction"].startswith(divisions)
    if firmware.core == "m3":
        assert planted["long multiply"]["instruction"].startswith(LONG_MULTIPLIES)
        assert "address" in planted["long multiply"]

    found = findings(meter, "on_secrets", forbidden, watched, fitted=firmware in BUILDS)
    if leaks := [f"{name}: {kinds}" for name, kinds in found.items() if kinds]:
        pytest.fail("\n".join(leaks), pytrace=False)


@on_builds(among=TRACED)
def test_public_data(firmware, meter):
    assert meter.run("on_public_data")[0]
    # Each scheme of the list has a build. Sealed messages are listed only where they are built.
    listed = (s for s in MATRIX if not s.endswith("-seal") or firmware.scheme.endswith("-seal"))
    assert meter.run("scheme_count")[0] == sum(bool(MATRIX[scheme]) for scheme in listed)
