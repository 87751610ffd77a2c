"""Everything that is checked of one backend. Each method returns what it has to report."""

import itertools
from collections import Counter
from functools import partial

import faults
import inventory
from backends import GENERATED, Backend
from failure import about, fails, require
from faults import FAULTS
from laws.check import require_its_law
from processors.emulator import Emulator
from routines import fused
from routines.contract import PRIMES, Call, Constant, Contract
from routines.proof import Run, execute, prove

# Where faults are planted unless they are planted everywhere, and how many of each kind.
PLANTED, EACH = ["add_18651", "sub_18651", "square_18651", "mul_18651"], 2


class Checks:
    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self.runs: dict[tuple[str, Call], Run] = {}
        self.followed: set[str] = set()
        self.signatures = fused.signatures(inventory.SOURCE / "backend/fused/signatures.rs")

    def prove(self, name: str, call: Call) -> Run:
        if (name, call) not in self.runs:
            with about(name if call == Call() else f"{name}, {call}"):
                require(name in self.backend.routines, "there is no such routine")
                run = execute(self.backend, name, call)
                prove(run)
            self.runs[name, call] = run
        return self.runs[name, call]

    def entries(self) -> str:
        contracts = {name: c for name, c in self.backend.contracts.items() if c.is_entry}
        for name, contract in contracts.items():
            for call in _calls(contract):
                self.prove(name, call)
        return f"{len(contracts)} field routines are proved"

    def formulas(self) -> str:
        if self.backend.name not in GENERATED:
            return ""
        earlier = len(self.runs)
        for signature in self.signatures:
            with about(signature.symbol):
                require_its_law(fused.formula(self.backend, self.prove, signature))
            self.followed.add(signature.symbol)
        for m in PRIMES:
            with about(f"square_times_{m}"):
                fused.require_square_times(self.backend, self.prove, m)
            self.followed.add(f"square_times_{m}")
        count, uses = len(self.signatures), len(self.runs) - earlier
        return f"{count} fused routines keep their laws, by {uses} proofs of inner routines"

    def completeness(self) -> str:
        proved = {name for name, _ in self.runs} | self.followed
        inventory.require_complete(self.backend, proved, set(self.backend.program.instructions))
        return ""

    def meanings(self) -> str:
        program = self.backend.program
        emulator = Emulator(self.backend.processor, program)
        for example in program.examples.values():
            with about(f"`{program.instruction(example.pc)}`"):
                emulator.compare_instruction(example)
        for name, run in {name: run for (name, _), run in self.runs.items()}.items():
            with about(name):
                emulator.compare(run.before, run.after)
        return (
            f"Unicorn agrees on those routines, and on {len(program.examples)} forms of instruction"
        )

    def faults(self, everywhere: bool) -> str:
        """Plants each kind of fault near the end of some routines, or all over one field's."""
        runs = {name: (call, run) for (name, call), run in self.runs.items()}
        names = [name for name in runs if name.endswith(("_18651", "_p224", "mul_wide"))]
        refused, harmless = Counter[str](), 0
        tried: set[tuple[str, int]] = set()
        for name, kind in itertools.product(names if everywhere else PLANTED, FAULTS):
            (call, run), enough = runs[name], refused[kind] + EACH
            for address in reversed(run.after.trace):
                if (kind, address) not in tried and (everywhere or refused[kind] < enough):
                    tried.add((kind, address))
                    verdict = faults.try_one(self.backend, name, call, kind, address)
                    refused[kind] += verdict == "refused"
                    harmless += verdict == "harmless"
        require(all(refused[kind] for kind in FAULTS), "some kind of fault is never refused")
        counts = ", ".join(f"{count} wrong {kind}" for kind, count in refused.items())
        return f"planted faults are refused ({counts}), and {harmless} are proved harmless"

    def wrong_calls(self) -> str:
        if self.backend.name not in GENERATED:
            return ""
        refused = 0
        for signature in self.signatures:
            if wrong := faults.with_wrong_call(self.backend, signature.symbol, signature.m):
                steps = fused.formula(wrong, self.prove, signature)
                require(
                    fails(partial(require_its_law, steps)),
                    f"{signature.symbol} is proved with a wrong call",
                )
                refused += 1
        require(refused > 0, "no wrong call could be planted")
        return f"{refused} wrong calls in fused routines are refused"


def _calls(contract: Contract) -> list[Call]:
    """Each way in which Rust may call an entry. It never gives a result an operand's place."""
    constants = itertools.product(*(x.values for x in contract.operands if isinstance(x, Constant)))
    top_bits = [0, 1] if contract.by_top_bit else [None]
    return [Call(values, top_bit=bit) for values in constants for bit in top_bits]
