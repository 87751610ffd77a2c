"""Every mode and every rule set means the same to each binding, and to the command if it has it."""

import hashlib
from typing import NamedTuple

import pytest
from parties import PARTIES, secret
from tables import DIGESTS, MODES, RULES, SIGNATURES

COMMAND, *BINDINGS = PARTIES

# The command hashes a message itself. hashlib lacks BLAKE3, whose digest of this one is well known.
MESSAGE = b""
BLAKE3 = "af1349b9f5f9a1a6a0404dea36dcc9499bcb25c9adc112b7cc9a93cae41f3262"


class Case(NamedTuple):
    mode: int
    label: str = ""
    data: str = MESSAGE.hex()
    seed: str = ""
    in_command: str | None = None

    def words(self):
        return f"{self.mode:02x}", self.label.encode().hex()


def digest_case(label):
    name = label.replace("-", "_")
    digest = BLAKE3 if label == "blake3" else hashlib.new(name, MESSAGE).hexdigest()
    return Case(DIGESTS[label][0], label, digest, in_command=label)


CASES = {
    "default": Case(MODES["Default"]),
    "raw": Case(MODES["Raw"], in_command="raw"),
    "seeded": Case(MODES["Default"], seed="5eed"),
    "ctx": Case(MODES["Ed25519ctx"], "invoices"),
    "ph": Case(MODES["Ed25519ph"], in_command="ed25519ph"),
    "ph with a context": Case(MODES["Ed25519ph"], "invoices"),
    "named": Case(MODES["DigestNamed"], "1.2.3", "d16e57"),
    **{label: digest_case(label) for label in DIGESTS},
}


def cases_of(scheme):
    if scheme == "ed25519":
        return ["default", "raw", "ctx", "ph", "ph with a context"]
    digests = [label for label, (*_, in_do255) in DIGESTS.items() if in_do255 or "jq" in scheme]
    return ["default", "raw", "seeded", "named", *digests]


def test_no_mode_is_left_out():
    # A request has one byte for the mode, so it cannot name Ed25519phDigest.
    numbers = {*MODES.values(), *(number for number, *_ in DIGESTS.values())}
    assert {case.mode for case in CASES.values()} == numbers - {MODES["Ed25519phDigest"]}


@pytest.mark.parametrize("scheme", SIGNATURES)
def test_modes(scheme):
    key, own = secret(COMMAND, scheme), cases_of(scheme)
    public = COMMAND.public(scheme, key)
    requests = [("sign-as", scheme, key, c.data, *c.words(), c.seed) for c in CASES.values()]
    signatures = dict(zip(CASES, BINDINGS[0].ask(requests), strict=True))
    assert {name for name in CASES if signatures[name] != "error"} == set(own)
    # Only the default mode has a second name: raw, or that of its hash function.
    assert len({signatures[name] for name in own}) == len(own) - 1

    for party in BINDINGS:
        # Ed25519 is raw anyway, so these two give it no such option.
        no_raw = scheme == "ed25519" and party.name in ("javascript", "python")
        names = [name for name in own if not (no_raw and name == "raw")]
        signing, verifying = [], []
        for name in names:
            case, other = CASES[name], own[-1] if name != own[-1] else own[-2]
            signing.append(("sign-as", scheme, key, case.data, *case.words(), case.seed))
            for signature in (signatures[name], signatures[other]):
                verifying.append(
                    ("verify-as", scheme, public, case.data, signature, *case.words(), "00")
                )
        assert party.ask(signing) == [signatures[name] for name in names], party.name
        assert party.ask(verifying) == ["ok", "error"] * len(names), party.name

    for name in own:
        if mode := CASES[name].in_command:
            signature = COMMAND.sign(scheme, key, MESSAGE.hex(), "--mode", mode)
            assert signature == signatures[name], name
            assert COMMAND.verify(scheme, public, MESSAGE.hex(), signature, "--mode", mode) == "ok"


IDENTITY, UNREDUCED_IDENTITY, ORDER_TWO = f"01{'00' * 31}", f"ee{'ff' * 30}7f", f"ec{'ff' * 30}7f"

# A key and a commitment, which with S = 0 are a signature of anything under just these rules.
ODD_SIGNATURES = {
    (IDENTITY, IDENTITY): {"OpenSsl", "Rfc8032", "Zip215"},
    (UNREDUCED_IDENTITY, IDENTITY): {"OpenSsl", "Zip215"},
    (IDENTITY, ORDER_TWO): {"Rfc8032", "Zip215"},
}


@pytest.mark.parametrize("party", BINDINGS, ids=lambda party: party.name)
def test_rules(party):
    key = secret(COMMAND, "ed25519")
    requests, expected = [], []
    for case in (CASES[name] for name in ("default", "ctx", "ph")):
        public, honest = party.ask(
            [("public", "ed25519", key), ("sign-as", "ed25519", key, "", *case.words(), "")]
        )
        signed = {(a, r + "00" * 32): valid for (a, r), valid in ODD_SIGNATURES.items()}
        for (a, signature), valid in {**signed, (public, honest): RULES}.items():
            for number, rules in enumerate(RULES):
                request = ("verify-as", "ed25519", a, "", signature, *case.words(), f"{number:02x}")
                requests.append(request)
                expected.append("ok" if rules in valid else "error")
    assert party.ask(requests) == expected
