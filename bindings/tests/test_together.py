"""Signatures and exchanged keys pass between any two of the command and the bindings."""

import itertools

import pytest
from parties import COMMAND, PARTIES, secret
from tables import EXCHANGE, IBS, SIGNATURES

DATA, OTHER_DATA = b"pay \x00\xff 10\r\n".hex(), b"pay \x00\xff 11\r\n".hex()
IDENTITY, OTHER_IDENTITY = "capteur-été".encode().hex(), b"capteur-ete".hex()


@pytest.mark.parametrize("scheme", SIGNATURES)
def test_signatures(scheme):
    requests = []
    for signer in PARTIES:
        key = secret(signer, scheme)
        public, signature = signer.ask([("public", scheme, key), ("sign", scheme, key, DATA)])
        requests += [("verify", scheme, public, data, signature) for data in (DATA, OTHER_DATA)]
    for verifier in PARTIES:
        assert verifier.ask(requests) == ["ok", "error"] * len(PARTIES), verifier.name


@pytest.mark.parametrize("scheme", EXCHANGE)
def test_exchanges(scheme):
    publics = [p.ask([("exchange-public", scheme, secret(p, scheme))])[0] for p in PARTIES]
    shared = [p.ask([("exchange", scheme, secret(p, scheme), q) for q in publics]) for p in PARTIES]
    pairs = list(itertools.combinations(range(len(PARTIES)), 2))
    assert [shared[a][b] for a, b in pairs] == [shared[b][a] for a, b in pairs]
    assert len({bytes.fromhex(shared[a][b]) for a, b in pairs}) == len(pairs)


@pytest.mark.parametrize("scheme", IBS)
def test_identity_based_signatures(scheme):
    master = secret(COMMAND, scheme)
    public = COMMAND.master_public(scheme, master)
    issued = {party.ask([("ibs-extract", scheme, master, IDENTITY)])[0] for party in PARTIES}
    assert len(issued) == 1
    request = ("ibs-sign", scheme, public, IDENTITY, issued.pop(), DATA)
    signatures = [signer.ask([request])[0] for signer in PARTIES]
    requests = [
        ("ibs-verify", scheme, public, identity, DATA, signature)
        for signature in signatures
        for identity in (IDENTITY, OTHER_IDENTITY)
    ]
    for verifier in PARTIES:
        assert verifier.ask(requests) == ["ok", "error"] * len(PARTIES), verifier.name
