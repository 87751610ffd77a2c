"""Every cell of the table in docs/languages.md is true."""

import re
from functools import cache
from pathlib import Path

import pytest
from jobs import JOBS
from parties import BINDINGS

ROOT = Path(__file__).parents[2]

# Where each language's calls must appear: for a binding, in the peer that does the jobs.
SOURCES = {
    "Rust": ["crates/oddcurve/src/**/*.rs", "crates/formats/src/**/*.rs"],
    "C": ["bindings/c/tests/peer.c"],
    "Go": ["bindings/go/internal/peer/*.go"],
    "Python": ["bindings/python/tests/peer.py"],
    "JavaScript": ["bindings/wasm/tests/peer.js"],
}


def cells():
    lines = (ROOT / "docs/languages.md").read_text("utf-8").splitlines()
    (_, *languages), _, *rows = (line[2:-2].split(" | ") for line in lines if line.startswith("|"))
    assert languages == [*SOURCES]
    assert [title for title, *_ in rows] == [*JOBS]
    for title, *row in rows:
        for language, cell in zip(languages, row, strict=True):
            yield pytest.param(title, language, cell, id=f"{title}: {language}")


@cache
def source(language):
    paths = (path for pattern in SOURCES[language] for path in ROOT.glob(pattern))
    return "".join(path.read_text("utf-8") for path in paths)


def appears(language, call):
    if language == "Rust":
        return re.search(rf"\b(fn|pub struct) {call.split('::')[-1]}\b", source(language))
    prefix = "(?i:oddcurve_)" if language == "C" else ""
    return re.search(rf"\b{prefix}{re.escape(call)}\b", source(language))


@pytest.mark.parametrize(("title", "language", "cell"), [*cells()])
def test_cell(title, language, cell):
    binding = next((party for party in BINDINGS if party.name == language.lower()), None)
    if cell == "no":
        with pytest.raises(AssertionError):
            JOBS[title](binding)
        return
    calls = re.findall("`(.*?)`", cell)
    assert calls and [call for call in calls if not appears(language, call)] == []
    if language != "Rust":
        JOBS[title](binding)
