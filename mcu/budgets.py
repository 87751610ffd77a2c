"""The recorded costs: CI holds the code to them, and the documentation quotes them."""

from __future__ import annotations

import json
from collections.abc import Iterator

from build import TABLES
from recorder import MCU
from schemes import SCHEMES, Figures

FILE = MCU / "budgets.json"
PAGE = MCU.parent / "docs/performance/cortex-m.md"
START, END = "<!-- From here on, written by mcu/measure.py --record. -->\n", "<!-- End. -->\n"
CORE_NAMES = {"m0plus": "M0+", "m4": "M4", "m33": "M33", "rv32": "RV32"}
# The meter is exact, but the folder of the checkout changes symbol names, and so the code's layout.
SLACK = 1.005
# Each target and limit is met with 2% to spare, since other callers compile a little differently.
ROOM = 0.98

# By "scheme core tables", then by "cycles", "stack" or "size", then by operation or "flash".
Costs = dict[str, dict[str, Figures]]


def load() -> Costs:
    """What was recorded last."""
    return json.loads(FILE.read_text()) if FILE.exists() else {}


def record(costs: Costs) -> None:
    """Make `costs` the budgets, and keep those that were not measured."""
    budgets = load()
    for build, kinds in costs.items():
        for kind, figures in kinds.items():
            budgets.setdefault(build, {}).setdefault(kind, {}).update(figures)
    FILE.write_text(json.dumps(dict(sorted(budgets.items())), indent=2) + "\n")
    PAGE.write_text(page(budgets))


def faults(costs: Costs, budgets: Costs) -> Iterator[str]:
    """Each figure that exceeds its budget, or leaves too little room under its target or limit."""
    for build, kinds in costs.items():
        name, core, tables = build.split()
        scheme = SCHEMES[name]
        targets = scheme.targets.get((core, tables), {})
        limits = {"cycles": targets, "stack": scheme.stack_limits, "size": targets}
        for kind, figures in kinds.items():
            for item, value in figures.items():
                budget = budgets.get(build, {}).get(kind, {}).get(item)
                subject = f"{build}: {item} {kind} is {value:,}"
                if budget is None:
                    yield f"{subject}, and has no budget"
                elif value > budget * SLACK:
                    yield f"{subject}, over its budget of {budget:,}"
                unmet = kind == "cycles" and (core, tables, item) in scheme.unmet
                limit = None if unmet else limits[kind].get(item)
                if limit and value > limit * ROOM:
                    yield f"{subject}, which is not 2% under its limit of {limit:,}"
    if PAGE.read_text() != page(budgets):
        yield f"{PAGE.name} does not show the budgets"


def table(name: str, budgets: Costs) -> Iterator[str]:
    """One scheme's section of the page."""
    scheme = SCHEMES[name]
    columns = [*scheme.operations, *scheme.sizes]
    yield f"\n### {name}\n\n| | {' | '.join(columns)} |\n| --- |{' --: |' * len(columns)}\n"

    def row(title: str, figures: Figures, stack: Figures) -> str:
        cells = [
            (f"{figures[c]:,}" if c in figures else "") + (f" ({stack[c]:,})" if c in stack else "")
            for c in columns
        ]
        return f"| {title} | {' | '.join(cells)} |\n"

    for core, title in CORE_NAMES.items():
        for tables in TABLES:
            if costs := budgets.get(f"{name} {core} {tables}"):
                yield row(
                    f"{title}, {tables} tables", costs["cycles"] | costs["size"], costs["stack"]
                )
        if core in scheme.records:
            yield row(f"*{title} record, {scheme.record_name}*", scheme.records[core], {})


def page(budgets: Costs) -> str:
    """The documentation page with these figures."""
    before, rest = PAGE.read_text().split(START)
    recorded = {build.split()[0] for build in budgets}
    lines = (line for name in SCHEMES if name in recorded for line in table(name, budgets))
    return before + START + "".join(lines) + "\n" + END + rest.split(END)[1]
