"""Every mode and every rule set means the same to each binding, and to the command if it has it."""

import pytest
from modes import CASES, MESSAGE, ODD_SIGNATURES, cases_of
from parties import BINDINGS, COMMAND, secret
from tables import DIGESTS, MODES, RULES, SIGNATURES


def test_no_mode_is_left_out():
    numbers = {*MODES.values(), *(number for number, *_ in DIGESTS.values())}
    assert {case.mode for case in CASES.values()} == numbers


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
