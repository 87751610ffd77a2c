"""Runs the routines that only move elements and call field routines, to find what they compute.

Each call is replaced by its contract, which is first proved for just that use. An element is eight
words about which nothing is known but that together they stand for some residue.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from backends import Backend
from failure import Failure, require
from laws.check import Steps, symbols
from processors.base import RETURN, STACK, public
from routines.contract import PRIMES, Call, Constant, Number
from routines.proof import FRAME, PLACES, Run, require_tidy
from terms import Value, unknown

# Proves a routine for a call.
Prover = Callable[[str, Call], Run]

# A loop is followed for these counts. Its body has one path, whatever the count.
COUNTS = (1, 2, 3)


@dataclass(frozen=True)
class Signature:
    name: str
    m: int
    symbol: str
    repeats: bool
    # The elements in its two operands, and in its result.
    sizes: tuple[int, ...]


def signatures(path: Path) -> list[Signature]:
    """From `signatures.rs`, by which the library calls the routines."""
    line = r'"(\w+)" (\d+) oddcurve_(\w+) (Once|Repeated)\((\d+), (\d+)\) -> (\d+);'
    return [
        Signature(name, int(m), symbol, kind == "Repeated", tuple(map(int, sizes)))
        for name, m, symbol, kind, *sizes in re.findall(line, path.read_text())
    ]


class _Caller:
    def __init__(self, backend: Backend, prove: Prover, m: int) -> None:
        self.backend, self.prove, self.modulus = backend, prove, PRIMES[m]
        self.cpu = backend.processor(backend.program)
        self._residues: dict[tuple[Value, ...], Value] = {}

    def run(self, name: str, arguments: list[int], result: int) -> list[Value]:
        """Returns the `result` elements at the first argument."""
        cpu, routines = self.cpu, self.backend.routines
        for register, argument in zip(cpu.ARGUMENTS, arguments, strict=False):
            cpu.put(register, argument)
        cpu.link(RETURN)
        cpu.pc, cpu.written = routines[name], set()
        before = cpu.copy()
        inner = [r for r, c in self.backend.contracts.items() if r in routines and not c.is_entry]
        cpu.run({routines[routine]: partial(self._call, routine) for routine in inner})
        place = range(arguments[0], arguments[0] + 32 * result)
        require_tidy(before, cpu, place, is_entry=True)
        return [self._read(address) for address in place[::32]]

    def lay_out(self, address: int, residues: list[Value]) -> None:
        for i, residue in enumerate(residues):
            self._write(address + 32 * i, residue)

    def _call(self, name: str) -> None:
        cpu, contract = self.cpu, self.backend.contracts[name]
        require(contract.modulus == self.modulus, f"it calls {name}, of another field")
        result = self._locate(contract.result)
        places = {
            i: self._locate(x) for i, x in enumerate(contract.operands) if isinstance(x, Number)
        }
        constants = {
            i: public(cpu.get(x.register))
            for i, x in enumerate(contract.operands)
            if isinstance(x, Constant)
        }
        addresses = {i: place for i, place in places.items() if isinstance(place, int)}
        overwritten = tuple(i for i, address in addresses.items() if address == result)
        proved = self.prove(name, Call(tuple(constants.values()), overwritten))

        # The proof had its operands apart from the result and from the routine's stack.
        lost = range(STACK - 2 * FRAME, public(cpu.get("sp")) + proved.borrowed(), 4)
        require(
            all(place not in lost for place in [*addresses.values(), result]),
            "an element lies in a callee's stack",
        )
        if isinstance(result, int):
            require(
                all(a == result or abs(a - result) >= 32 for a in addresses.values()),
                "elements overlap in part",
            )

        operands = constants | {i: self._read(place) for i, place in places.items()}
        cpu.return_from_call()
        cpu.flags = {}
        for register in cpu.registers.keys() - proved.kept():
            cpu.put(register, unknown(f"{register} after {len(self._residues)}", 0, cpu.ones))
        cpu.memory = {address: word for address, word in cpu.memory.items() if address not in lost}
        cpu.written.add(lost[-1])
        self._write(result, contract.value(*(operands[i] for i in sorted(operands))))

    def _locate(self, number: Number) -> int | tuple[str, ...]:
        return public(self.cpu.get(number.place)) if isinstance(number.place, str) else number.place

    def _read(self, place: int | tuple[str, ...]) -> Value:
        if isinstance(place, int):
            words = tuple(self.cpu.load(place + 4 * i) for i in range(8))
        else:
            words = tuple(map(self.cpu.get, place))
        if words not in self._residues:
            raise Failure("it uses words that are not one element")
        return self._residues[words]

    def _write(self, place: int | tuple[str, ...], residue: Value) -> None:
        words = [unknown(f"word {i} of {len(self._residues)}", 0, self.cpu.ones) for i in range(8)]
        self._residues[tuple(words)] = residue
        for i, word in enumerate(words):
            if isinstance(place, int):
                self.cpu.store(place + 4 * i, word)
            else:
                self.cpu.put(place[i], word)


def formula(backend: Backend, prove: Prover, signature: Signature) -> Steps:
    """What a fused routine computes. One that repeats must apply that as often as it is told."""
    first, second, result = signature.sizes
    inputs = symbols(first + second)

    def run(state: list[Value], count: int) -> list[Value]:
        caller = _Caller(backend, prove, signature.m)
        caller.lay_out(PLACES[1], state)
        caller.lay_out(PLACES[2], inputs[first:])
        arguments = [*PLACES[1:3], count] if signature.repeats else PLACES[:3]
        return caller.run(signature.symbol, arguments, result)

    once = state = run(inputs[:first], 1)
    for count in COUNTS[1:] if signature.repeats else []:
        state = run(state, 1)
        require(run(inputs[:first], count) == state, f"it does not repeat {count} times")
    return Steps(signature.m, signature.name, len(inputs), tuple(once))


def require_square_times(backend: Backend, prove: Prover, m: int) -> None:
    (power,) = inputs = symbols(1)
    for count in (0, *COUNTS):
        caller = _Caller(backend, prove, m)
        caller.lay_out(PLACES[1], inputs)
        found = caller.run(f"square_times_{m}", [*PLACES[:2], count], 1)
        require(found == [power], f"it does not square {count} times")
        power *= power
