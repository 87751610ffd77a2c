"""The code must work when the linker sends calls through veneers, as it does from flash to RAM.

A veneer may change r12 and the condition flags, at any branch with a relocation for long branches
(AAPCS32, "Use of IP by the linker"). On ARMv6-M it also pushes two registers.
"""

import random
import struct
from collections import defaultdict
from typing import Any

import unicorn as uc
from elftools.elf.elffile import ELFFile
from elftools.elf.enums import ENUM_RELOC_TYPE_ARM
from operands import extreme
from test_field import call_formulas, caller, check_arithmetic, check_products, on_cortex_m
from unicorn import arm_const as arm

from schemes import MAIN, SCHEMES
from workloads import Workloads

LONG_BRANCHES = {ENUM_RELOC_TYPE_ARM[f"R_ARM_THM_{name}"] for name in ("CALL", "JUMP24", "JUMP19")}
FIELDS = (18651, 3957, 19)
# How often each call must be made, so that a flag is all but sure to have been changed.
CROSSINGS = 24
# Far more than any call here takes. A spoilt loop might never end.
BLOCK_LIMIT = 10**7


def long_branches(firmware):
    with open(firmware.build(), "rb") as file:
        section: Any = ELFFile(file).get_section_by_name(".rel.text")
        relocations = section.iter_relocations()
        return {r["r_offset"] for r in relocations if r["r_info_type"] in LONG_BRANCHES}


def add_veneers(meter, branches):
    """From now on, acts as a veneer at each of the branches. Lists where each one has led."""
    taken: dict[int, list[int]] = defaultdict(list)
    rng, entries = random.Random(12), set(meter.symbols.values())
    end = blocks = 0

    def on_block(cpu, address, size, _):
        nonlocal end, blocks
        # A conditional branch that is not taken meets no veneer.
        if end - 4 in branches and (address != end or address | 1 in entries):
            taken[end - 4].append(address)
            cpu.reg_write(arm.UC_ARM_REG_R12, rng.getrandbits(32))
            cpu.reg_write(arm.UC_ARM_REG_APSR_NZCV, rng.getrandbits(4) << 28)
            cpu.mem_write(cpu.reg_read(arm.UC_ARM_REG_SP) - 8, rng.randbytes(8))
        end, blocks = address + size, blocks + 1
        if blocks > BLOCK_LIMIT:
            cpu.emu_stop()

    meter.cpu.hook_add(uc.UC_HOOK_BLOCK, on_block)
    meter.cpu.ctl_flush_tb()
    return taken


@on_cortex_m
def test_planted_call(firmware, meter):
    def found():
        results = (meter.run("planted_call", bytes(8))[1][0] for _ in range(200))
        r12, status = zip(*(struct.unpack("<II", result) for result in results))
        return len(set(r12)), len({word >> 28 for word in status})

    assert found() == (1, 1)
    add_veneers(meter, long_branches(firmware))
    assert found() == (200, 16)


@on_cortex_m
def test_calls_within_the_assembly(firmware, meter):
    formulas = [call_formulas(meter, m) for m in FIELDS]
    branches = long_branches(firmware)
    taken = add_veneers(meter, branches)
    assert [call_formulas(meter, m) for m in FIELDS] == formulas
    for m in FIELDS:
        rng, call = random.Random(m), caller(meter)
        pairs = [(rng.getrandbits(256), extreme(rng, m)) for _ in range(CROSSINGS)]
        check_arithmetic(call, m, pairs)
        check_products(call, m, pairs)

    ours = [at for at in branches if meter.function_at(at).startswith("oddcurve_")]
    assert len(ours) > 300
    assert [meter.function_at(at) for at in ours if len(taken[at]) < CROSSINGS] == []


@on_cortex_m
def test_calls_from_rust(firmware, meter):
    """These include the one in inline assembly."""
    workloads = Workloads(meter, SCHEMES[firmware.scheme])
    operations = [name for name in MAIN if name != "verify"]  # Signing verifies its result.

    def results():
        return [workloads.run(name)[0].buffers[0] for name in operations]

    expected = results()
    taken = add_veneers(meter, long_branches(firmware))
    assert results() == expected
    assert any("overwrite" in meter.function_at(targets[0]) for targets in taken.values())
