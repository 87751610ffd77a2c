"""The routine that clears after an operation, and the check of how deep it clears."""

from operator import attrgetter

import pytest
import unicorn as uc
from test_field import on_each_core

from guards import CLEAR, guards, shortfall
from meter import STACK_TOP
from schemes import SCHEMES
from workloads import Workloads

SECRET = 0x5EC2E700
# The routine's argument leaves out the bytes that it pushes.
PUSHED = {"m0plus": 16, "m4": 16, "rv32": 0}


@on_each_core
@pytest.mark.parametrize("depth", [72, 80, 128, 136, 1520])
def test_clearing_while_interrupted(firmware, meter, depth):
    """Before each instruction, an interrupt pushes the scratch registers."""
    if firmware.core == "rv32":
        depth &= -16
    sp, scratch, preserved = attrgetter("sp", "scratch", "preserved")(meter.instructions)
    cpu, around = meter.cpu, depth + 256

    def interrupt(*_):
        frame = b"".join(cpu.reg_read(register).to_bytes(4, "little") for register in scratch)
        cpu.mem_write(cpu.reg_read(sp) - len(frame), frame)

    [clear] = [name for name in meter.symbols if CLEAR in name]

    def stack_after_clearing():
        cpu.mem_write(STACK_TOP - around, b"\xff" * (around + 8))
        for register in scratch + preserved:
            cpu.reg_write(register, SECRET + register)
        meter.run(clear, depth - PUSHED[firmware.core])
        assert [cpu.reg_read(register) for register in scratch] == [0] * len(scratch)
        assert all(cpu.reg_read(register) == SECRET + register for register in preserved)
        assert cpu.reg_read(sp) == STACK_TOP
        return bytes(cpu.mem_read(STACK_TOP - around, around + 8))

    assert stack_after_clearing() == b"\xff" * 256 + bytes(depth) + b"\xff" * 8
    cpu.hook_add(uc.UC_HOOK_CODE, interrupt)
    cpu.ctl_flush_tb()
    assert SECRET.to_bytes(4, "little")[1:] not in stack_after_clearing()


@on_each_core
def test_a_shallow_guard_is_found(firmware, meter):
    [call] = Workloads(meter, SCHEMES[firmware.scheme]).run("sign")
    [(used, cleared)] = guards(meter, call.blocks, call.stack_pointers)
    assert 1024 < used <= cleared

    def shorten(cpu, *_):
        cpu.reg_write(meter.instructions.arguments[0], 1024 - PUSHED[firmware.core])

    [start] = [at for name, at, _ in meter.functions if CLEAR in name]
    meter.cpu.hook_add(uc.UC_HOOK_CODE, shorten, None, start, start)
    [call] = Workloads(meter, SCHEMES[firmware.scheme]).run("sign")
    expected = f"uses {used} bytes, and its guard clears 1024"
    assert shortfall(meter, call.blocks, call.stack_pointers) == expected
