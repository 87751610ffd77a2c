"""Reads the formulas that the probe recorded by running the library's generic code."""

import json
from pathlib import Path

from failure import Failure
from laws.check import Steps, symbols
from terms import Value


def read(path: Path) -> list[Steps]:
    values: list[Value] = []
    formulas: dict[Steps, None] = {}
    # The symbols since the last formula are the next one's inputs.
    inputs: list[int] = []
    for line in path.read_text().splitlines():
        value: Value = 0
        match json.loads(line):
            case "symbol", []:
                inputs.append(len(values))
                value = symbols(len(inputs))[-1]
            case "constant", digits:
                value = int(digits, 16)
            case "same", [a]:
                value = values[a]
            case "square", [a]:
                value = values[a] * values[a]
            case "add", [a, b]:
                value = values[a] + values[b]
            case "sub", [a, b]:
                value = values[a] - values[b]
            case "mul", [a, b]:
                value = values[a] * values[b]
            case "formula", m, name, given, outputs if given == inputs:
                formulas[Steps(m, name, len(inputs), tuple(values[i] for i in outputs))] = None
                inputs = []
            case _:
                raise Failure(f"the probe printed {line}")
        values.append(value)
    return list(formulas)
