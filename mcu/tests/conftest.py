"""The builds that the tests run on."""

import os
from itertools import product

import pytest

from build import EMULATED, TABLES, TARGETS, Firmware
from meter import Meter
from schemes import SCHEMES

# Core, tables and opt-level. Every build costs seconds, so the schemes share these out among them.
M0_Z, M3_S, M4_3 = ("m0plus", "small", "z"), ("m3", "small", "s"), ("m4", "large", "3")
M0_3, M3_3, M4_S = ("m0plus", "large", "3"), ("m3", "large", "3"), ("m4", "small", "s")
M0_S, M33_S = ("m0plus", "small", "s"), ("m33", "large", "s")
RV_S, RV_3 = ("rv32", "large", "s"), ("rv32imc", "small", "3")
# Each scheme has a build at "s", the level at which no panic is linked.
MATRIX = {
    "jq255e": [M0_3, M0_Z, M3_3, M4_3, M4_S, M33_S, RV_S],
    "jq255s": [M0_Z, M4_S],
    "do255e": [M3_S],
    "do255s": [M4_S],
    "ed25519": [M3_S, RV_S],
    "x25519": [M0_Z, M4_S, RV_3],
    "ristretto255": [M4_S],
    "p224": [M3_S, M4_3],
    "jq255e-ibs": [M3_S],
    "jq255s-ibs": [M4_S],
    "ristretto255-ibs": [M4_S],
    "jq255e-seal": [M0_S],
    "x25519-seal": [M4_S],
}
ALL = bool(os.environ.get("ODDCURVE_MCU_ALL"))
BUILDS = [
    Firmware(scheme, core, tables, ("checks",), level)
    for scheme in SCHEMES
    for core, tables, level in dict.fromkeys(MATRIX[scheme] + [RV_S] * ALL)
]

# What ODDCURVE_MCU_ALL=1 traces too: each scheme at each level, with and without LTO. Cores and
# table sizes take turns, so that a scheme meets each pair of them. RV32 has turns of its own.
OTHER_COMPILATIONS = [
    Firmware(scheme, core, TABLES[turn % 2], ("checks",), level, lto)
    for start, scheme in enumerate(SCHEMES)
    for turn, (level, lto) in enumerate(product("23s", (True, False)), start)
    for core in [list(TARGETS)[turn % 3]] + ["rv32imc"] * (turn % 3 == start // 3 % 3)
    # The library refuses that build.
    if not (core == "m3" and scheme.endswith("-seal"))
]
TRACED = list(dict.fromkeys(BUILDS + OTHER_COMPILATIONS * ALL))


def on_builds(condition=lambda firmware: True, among=BUILDS):
    """Run a test on each build that meets the condition."""
    return pytest.mark.parametrize("firmware", list(filter(condition, among)), ids=str)


@pytest.fixture
def meter(firmware):
    return Meter(firmware.build(), EMULATED[firmware.core])
