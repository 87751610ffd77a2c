"""The schemes that are measured, with the published records and this project's targets."""

from __future__ import annotations

from dataclasses import dataclass, field

MAIN = ("keygen", "sign", "verify", "exchange")
GROUP = ("mul", "mul_base")
SEALING = ("seal", "seal_as_sender", "open", "seal_frame")
KIB = 1024

# Figures by operation, in cycles; "flash" and "verifier_flash" are in bytes.
Figures = dict[str, int]


def thousands(*cycles: int, **others: int) -> Figures:
    """Figures for the main operations, given in thousands of cycles."""
    return {name: 1000 * count for name, count in zip(MAIN, cycles)} | others


@dataclass(frozen=True)
class Scheme:
    """`records` are by core, and `targets` by core and table size."""

    operations: tuple[str, ...]
    signature_size: int = 0
    record_name: str = ""
    records: dict[str, Figures] = field(default_factory=dict)
    targets: dict[tuple[str, str], Figures] = field(default_factory=dict)
    stack_limits: Figures = field(default_factory=dict)
    sizes: tuple[str, ...] = ("flash",)
    # The core, table size and operation of each target that is not yet met with room to spare.
    unmet: tuple[tuple[str, str, str], ...] = ()


# Thomas Pornin's assembly, measured on boards: https://doubleodd.group/benchmarks.html
DO255E = {
    "m0plus": dict(zip(MAIN + GROUP, (1422257, 1502127, 3255070, 2616600, 2192130, 1363789)))
    | {"flash": 25204},
    "m4": dict(zip(MAIN + GROUP, (270235, 316991, 558732, 492927, 385869, 243046)))
    | {"flash": 20775},
}
DO255S = {"m0plus": thousands(1573, 1653, 3747, 3591), "m4": thousands(298, 345, 701, 655)}
# Thomas Pornin's x25519-cm0, and Emil Lenngren's X25519-Cortex-M4 without the FPU.
X25519 = {"m0plus": {"exchange": 3229983}, "m4": {"exchange": 548873}}

DOUBLE_ODD = (*MAIN, "verify_in_pieces", "exchange_by_ladder", *GROUP)
STACK_LIMITS = dict.fromkeys(DOUBLE_ODD, 2 * KIB) | {"exchange_by_ladder": KIB}
# With Keccak's state, a verifier of pieces has no limit, and the ladder a higher one.
DO255_STACK_LIMITS = dict.fromkeys(MAIN + GROUP + ("exchange_by_ladder",), 2 * KIB)

SCHEMES = {
    "jq255e": Scheme(
        DOUBLE_ODD,
        signature_size=48,
        record_name="do255e",
        records=DO255E,
        targets={
            ("m0plus", "large"): thousands(800, 820, 2300, 2500, flash=48 * KIB),
            ("m0plus", "small"): thousands(980, 1000, 2500, 2580, flash=20 * KIB),
            ("m4", "large"): thousands(175, 185, 360, 440, flash=48 * KIB),
            ("m4", "small"): thousands(200, 210, 400, 465, flash=20 * KIB),
            ("m33", "large"): thousands(185, 195, 360, 450, flash=48 * KIB),
            ("rv32", "large"): thousands(400, 420, 900, 1100, flash=56 * KIB),
        },
        unmet=(("rv32", "large", "verify"), ("rv32", "large", "exchange")),
        stack_limits=STACK_LIMITS,
    ),
    "jq255s": Scheme(
        DOUBLE_ODD,
        signature_size=48,
        record_name="do255s",
        records=DO255S,
        targets={
            ("m0plus", "large"): thousands(920, 940, 2600, 3500),
            ("m4", "large"): thousands(200, 210, 420, 620),
        },
        stack_limits=STACK_LIMITS,
    ),
    "do255e": Scheme(
        DOUBLE_ODD,
        signature_size=64,
        record_name="do255e",
        records=DO255E,
        stack_limits=DO255_STACK_LIMITS,
    ),
    "do255s": Scheme(
        DOUBLE_ODD,
        signature_size=64,
        record_name="do255s",
        records=DO255S,
        stack_limits=DO255_STACK_LIMITS,
    ),
    # Its flash is that of a firmware with X25519 too.
    "ed25519": Scheme(
        ("keygen", "sign", "verify", "verify_in_pieces"),
        signature_size=64,
        targets={
            ("m0plus", "small"): thousands(950, 1000, 3600, flash=26 * KIB),
            ("m4", "large"): thousands(195, 220, 560, flash=60 * KIB),
            ("m4", "small"): thousands(230, 255, 620, flash=26 * KIB, verifier_flash=13 * KIB),
            ("m33", "large"): thousands(205, 230, 580, flash=60 * KIB),
            ("rv32", "large"): thousands(420, 460, 1600, flash=68 * KIB),
        },
        stack_limits=STACK_LIMITS,
        sizes=("flash", "verifier_flash"),
    ),
    "x25519": Scheme(
        ("keygen", "exchange"),
        record_name="X25519",
        records=X25519,
        targets={
            ("m0plus", "small"): {"exchange": 2_900_000},
            ("m4", "large"): {"exchange": 535_000},
            ("m4", "small"): {"exchange": 535_000},
            ("m33", "large"): {"exchange": 545_000},
            ("rv32", "large"): {"exchange": 1_400_000},
        },
        stack_limits=STACK_LIMITS,
    ),
    "ristretto255": Scheme(GROUP, stack_limits=STACK_LIMITS),
    "jq255e-ibs": Scheme(
        ("keygen", "sign", "verify"),
        signature_size=96,
        targets={("m4", "large"): {"sign": 230_000, "verify": 700_000}},
        stack_limits={"sign": 3 * KIB, "verify": 3 * KIB},
    ),
    # Their flash is that of a firmware with keygen, exchange and seal.
    "jq255e-seal": Scheme(SEALING, stack_limits=dict.fromkeys(SEALING, 3 * KIB)),
    "x25519-seal": Scheme(SEALING, stack_limits=dict.fromkeys(SEALING, 3 * KIB)),
    # These are tested, but not measured.
    "jq255s-ibs": Scheme(()),
    "ristretto255-ibs": Scheme(()),
    "p224": Scheme(()),
}
