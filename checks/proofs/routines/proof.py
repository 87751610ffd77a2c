"""Runs a routine on unknown operands, and proves its contract."""

from dataclasses import dataclass, replace

from backends import Backend
from failure import require
from processors.base import RETURN, STACK, Processor
from prover.translation import Proof
from routines.contract import Call, Constant, Contract, Number
from terms import Value, join, low, signed, unknown

# Where the result and the operands lie.
PLACES = [0x7000_A000 + 0x400 * i for i in range(5)]
# The stack that a routine may use, below its pointer, and above it if the caller lends some.
FRAME = 0x400

_PROVED: set[object] = set()


@dataclass(frozen=True)
class Run:
    contract: Contract
    before: Processor
    after: Processor
    result: Value
    expected: Value

    def kept(self) -> set[str]:
        """The registers that the routine leaves as they were."""
        return {r for r, value in self.before.registers.items() if self.after.get(r) == value}

    def borrowed(self) -> int:
        """How many bytes of its caller's stack the routine may change."""
        top = max((a for a in self.after.written if a < STACK + FRAME), default=0)
        return max(0, top + self.after.size - STACK)


def execute(backend: Backend, name: str, call: Call) -> Run:
    cpu, contract = backend.processor(backend.program), backend.contracts[name]
    if isinstance(contract.result.place, str):
        cpu.put(contract.result.place, PLACES[0])
    constants = iter(call.constants)
    operands: list[Value] = []
    for i, operand in enumerate(contract.operands):
        if isinstance(operand, Constant):
            operands.append(next(constants))
            cpu.put(operand.register, operands[-1])
            continue
        if call.top_bit is not None:
            operand = replace(
                operand, least=call.top_bit << 255, most=(call.top_bit + 1 << 255) - 1
            )
        if i in call.overwritten:
            operands.append(_lay_out(cpu, operand, "abcd"[call.overwritten[0]], PLACES[0]))
        else:
            operands.append(_lay_out(cpu, operand, "abcd"[i], PLACES[1 + i]))
    cpu.link(RETURN)

    cpu.pc = backend.routines[name]
    before = cpu.copy()
    cpu.run()
    run = Run(contract, before, cpu, _read(cpu, contract.result), contract.value(*operands))

    in_memory = contract.result.bits // 8 if isinstance(contract.result.place, str) else 0
    require_tidy(before, cpu, range(PLACES[0], PLACES[0] + in_memory), contract.is_entry)
    return run


def prove(run: Run) -> None:
    contract = run.contract
    difference = contract.scale * run.result - run.expected
    bounds = contract.result.least, contract.result.most
    # Routines that differ only in how they move their words give the very same terms.
    claim = difference, contract.modulus, run.result, bounds
    if claim not in _PROVED:
        proof = Proof([difference, run.result])
        proof.require_multiple(difference, contract.modulus)
        proof.require_within(run.result, *bounds)
        _PROVED.add(claim)


def require_tidy(before: Processor, after: Processor, result: range, is_entry: bool) -> None:
    """Nothing has changed but the result, the stack and the registers that may."""
    stack = range(STACK - FRAME, STACK if is_entry else STACK + FRAME)
    require(all(a in result or a in stack for a in after.written), "it writes outside its result")
    require(after.get("sp") == STACK, "it moves the stack pointer")
    for register in after.SAVED if is_entry else []:
        require(after.get(register) == before.get(register), f"it changes {register}")


def _lay_out(cpu: Processor, number: Number, name: str, address: int) -> Value:
    """Gives the routine an unknown operand. Its bounds are rounded out to those of its top word."""
    count = -(-number.bits // cpu.BITS)
    below = cpu.BITS * (count - 1)
    values = [unknown(f"{name}{i}", 0, cpu.ones) for i in range(count - 1)]
    values.append(unknown(f"{name}{count - 1}", number.least >> below, number.most >> below))
    words = [low(value, cpu.BITS) for value in values]
    if isinstance(number.place, str):
        cpu.put(number.place, address)
        cpu.memory |= {address + cpu.size * i: word for i, word in enumerate(words)}
    else:
        for register, word in zip(number.place, words, strict=True):
            cpu.put(register, word)
    return join(values, cpu.BITS)


def _read(cpu: Processor, number: Number) -> Value:
    if isinstance(number.place, str):
        words = [cpu.load(PLACES[0] + i) for i in range(0, number.bits // 8, cpu.size)]
    else:
        words = [cpu.get(register) for register in number.place]
    if number.least < 0:
        words[-1] = signed(words[-1], cpu.BITS)
    return join(words, cpu.BITS)
