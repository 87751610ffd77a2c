"""Wrong instructions, which are planted to see that a proof can fail."""

import random
import re
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import partial
from math import gcd
from typing import Literal

from backends import Backend
from failure import Failure, fails, require
from processors.emulator import pick
from processors.program import REGISTER, Instruction
from routines.contract import Call
from routines.proof import Run, execute, prove
from terms import evaluate, reachable

Fault = Callable[[Instruction], Instruction | None]

CARRYING = {
    "adc": "add",
    "sbc": "sub",
    "sbb": "sub",
    "adcx": "add",
    "adox": "add",
    "umaal": "umull",
}


def wrong_carry(instruction: Instruction) -> Instruction | None:
    """A carry is not taken in, or on RV32 not found."""
    name = instruction.mnemonic.removesuffix(".w")
    if name == "sltu":
        return replace(instruction, mnemonic="mv", operands=(instruction.operands[0], "zero"))
    stem = name.removesuffix("s")
    return (
        replace(instruction, mnemonic=name.replace(stem, CARRYING[stem]))
        if stem in CARRYING
        else None
    )


def wrong_constant(instruction: Instruction) -> Instruction | None:
    """An immediate is 1 more, or a constant from a literal pool is another."""
    *others, last = instruction.operands or [""]
    if last.startswith("[pc"):
        return replace(instruction, mnemonic="mov", operands=(*others, "#1"))
    number = re.fullmatch(r"(#?)(-?(0x[0-9a-f]+|\d+))", last)
    if not number or instruction.mnemonic.removeprefix("c.")[0] in "bj":
        return None
    return replace(instruction, operands=(*others, f"{number[1]}{int(number[2], 0) + 1}"))


def wrong_register(instruction: Instruction) -> Instruction | None:
    """The last register is replaced by the first."""
    operands = instruction.operands
    is_register = len(operands) > 1 and all(re.fullmatch(REGISTER, x) for x in operands)
    other = next((x for x in operands if x != operands[-1]), None) if is_register else None
    return replace(instruction, operands=(*operands[:-1], other)) if other else None


FAULTS: dict[str, Fault] = {
    "carries": wrong_carry,
    "constants": wrong_constant,
    "registers": wrong_register,
}


def _planted(backend: Backend, address: int, wrong: Instruction) -> Backend:
    program = copy(backend.program)
    program.instructions = program.instructions | {address: wrong}
    program.examples = dict(program.examples)
    return replace(backend, program=program)


def with_wrong_call(backend: Backend, name: str, m: int) -> Backend | None:
    """The backend in which a fused routine's first product, if it has one, is a square."""
    routines, address = backend.routines, backend.routines[name]
    prefix = "m0" if f"m0_mul_{m}" in routines else "acc"
    product, square = routines[f"{prefix}_mul_{m}"], routines[f"{prefix}_square_{m}"]
    end = min(at for at in routines.values() if at > address)
    while address < end and (call := backend.program.instructions.get(address)):
        if call.mnemonic in ("bl", "jal", "c.jal"):
            # Arm shows the target, and RV32 the distance to it.
            sign, number = call.operands[-1].rpartition("#")[1:]
            if int(number, 0) + (0 if sign else address) == product:
                target = f"{sign}{int(number, 0) + square - product}"
                return _planted(backend, address, replace(call, operands=(target,)))
        address += len(call.code)
    return None


def try_one(
    backend: Backend, name: str, call: Call, kind: str, address: int
) -> Literal["refused", "harmless"] | None:
    """The prover's verdict on a routine with one fault, if the fault gets as far as the prover.

    A fault may be harmless, as is a lost carry that is always zero. So one that the prover accepts
    must give right results on extreme numbers.
    """
    right = backend.program.instruction(address)
    wrong = FAULTS[kind](right)
    if wrong is None:
        return None
    try:
        run = execute(_planted(backend, address, wrong), name, call)
    except Failure:
        return None
    if fails(partial(prove, run)):
        return "refused"
    require(_is_right_on_numbers(run), f"{name} is proved with `{wrong}` in place of `{right}`")
    return "harmless"


def _is_right_on_numbers(run: Run) -> bool:
    contract, source, roots = run.contract, random.Random(0), [run.result, run.expected]
    inputs = [term for term in reachable(roots) if term.kind == "input"]
    for _ in range(50):
        result, expected = evaluate(roots, {x: pick(source, x) for x in inputs})
        error = contract.scale * result - expected
        if gcd(error, contract.modulus) != contract.modulus:
            return False
        if not contract.result.least <= result <= contract.result.most:
            return False
    return True
