"""A check for each row of docs/languages.md. It takes a binding, and fails unless that does the job.

What it expects comes from the command, from integers, or from the reference's single calls.
"""

import hashlib
import itertools
from functools import cache

from modes import CASES, ODD_SIGNATURES, cases_of
from parties import COMMAND, REFERENCE, secret
from tables import EXCHANGE, GROUPS, IBS, RULES, SEALING, SIGNATURES

JOBS = {}

# More than a chunk.
COUNT = 35
PIECES = ["", "00ff", "61" * 200, "", "0d0a"]
WHOLE = "".join(PIECES)
INFO, AAD, CONTEXT = b"readings v1".hex(), b"header".hex(), b"replies".hex()
PLAINTEXTS = ["", *(f"{i:02x}" * 3 * i for i in range(1, COUNT))]


def job(title):
    return lambda check: JOBS.setdefault(title, check)


def expect(party, exchanges):
    """Each exchange is a request and the words of its answer."""
    requests, answers = zip(*exchanges, strict=True)
    for request, found, words in zip(requests, party.ask(requests), answers, strict=True):
        assert found.split() == [word or "-" for word in words], request[:2]


@cache
def reference(*request):
    [answer] = REFERENCE.ask([request])
    assert "error" not in answer, request
    return answer


def altered(word):
    return f"{word[:-2]}{int(word[-2:], 16) ^ 1:02x}"


def verdicts(*bad):
    return ["error" if i in bad else "ok" for i in range(COUNT)]


def flat(rows):
    return itertools.chain.from_iterable(rows)


def modes(*names):
    """Each scheme, with those of these modes that it has. Ed25519 is raw anyway."""
    for scheme in SIGNATURES:
        for name in cases_of(scheme):
            if name in (names or CASES) and (scheme, name) != ("ed25519", "raw"):
                yield scheme, secret(COMMAND, scheme), CASES[name]


def signature(scheme, key, data, case):
    return reference("sign-as", scheme, key, data, *case.words(), case.seed)


@job("Signatures, in every mode")
def signatures(party, cases=None):
    exchanges = []
    for scheme, key, case in cases or modes():
        public, good = reference("public", scheme, key), signature(scheme, key, case.data, case)
        exchanges += [
            (("public", scheme, key), [public]),
            (("sign-as", scheme, key, case.data, *case.words(), case.seed), [good]),
        ]
        for data, verdict in [(case.data, "ok"), (altered(case.data or "00"), "error")]:
            request = ("verify-as", scheme, public, data, good, *case.words(), "00")
            exchanges.append((request, [verdict]))
    expect(party, exchanges)


@job("Ed25519ph from a digest")
def ed25519ph_from_a_digest(party):
    signatures(party, list(modes("ph digest")))
    key, case = secret(party, "ed25519"), CASES["ph digest"]
    digest, mode = hashlib.sha512(bytes.fromhex(WHOLE)).hexdigest(), case.words()[0]
    whole = COMMAND.sign("ed25519", key, WHOLE, "--mode", "ed25519ph")
    answers = [(digest, whole), (digest[:64], "error")]
    expect(party, [(("sign-as", "ed25519", key, d, mode, "", ""), [a]) for d, a in answers])


@job("An Ed25519 key keeps its rules")
def kept_rules(party):
    exchanges = [
        (("verify-kept", "ed25519", a, "", r + "00" * 32, f"{number:02x}"), [verdict])
        for (a, r), valid in ODD_SIGNATURES.items()
        for number, rules in enumerate(RULES)
        for verdict in ["ok" if rules in valid else "error"]
    ]
    expect(party, exchanges)


def signing_of_pieces(verb, cases):
    for scheme, key, case in cases:
        request = (verb, scheme, key, *case.words(), case.seed, *PIECES)
        yield request, [signature(scheme, key, WHOLE, case)]


def reads_once(scheme, _, case):
    return case is not CASES["raw"] and (scheme != "ed25519" or case.mode == CASES["ph"].mode)


STREAMED = ("default", "seeded", "raw", "ctx", "ph", "ph with a context")


@job("Signing in pieces")
def signing_in_pieces(party):
    expect(party, signing_of_pieces("sign-pieces", (c for c in modes(*STREAMED) if reads_once(*c))))


@job("Signing in two passes")
def signing_in_two_passes(party):
    cases = (c for c in modes(*STREAMED) if not reads_once(*c))
    expect(party, signing_of_pieces("sign-passes", cases))


@job("Verifying in pieces")
def verifying_in_pieces(party):
    exchanges = []
    for scheme, key, case in modes(*STREAMED):
        public, good = reference("public", scheme, key), signature(scheme, key, WHOLE, case)
        request = ("verify-pieces", scheme, public, good, *case.words(), "00")
        exchanges += [((*request, *PIECES), ["ok"]), ((*request, *PIECES[:-1]), ["error"])]
    for (a, r), valid in ODD_SIGNATURES.items():
        for number, rules in enumerate(RULES):
            request = (
                "verify-pieces",
                "ed25519",
                a,
                r + "00" * 32,
                "00",
                "",
                f"{number:02x}",
                "00",
            )
            exchanges.append((request, ["ok" if rules in valid else "error"]))
    expect(party, exchanges)


BATCHED = (*STREAMED, "named", "sha256", "ph digest")


def messages(case):
    """They have a digest's length, if the mode takes one."""
    return [f"{i:02x}{case.data[2:]}" for i in range(COUNT)]


@job("Signing in batches")
def signing_in_batches(party):
    exchanges = []
    for scheme, key, case in modes(*BATCHED):
        request = ("sign-batch", scheme, key, *case.words(), case.seed, *messages(case))
        exchanges.append((request, [signature(scheme, key, m, case) for m in messages(case)]))
    expect(party, exchanges)


def batches_to_verify():
    """The words of a request, from its scheme on, and its verdicts. Every key is valid."""
    for scheme, _, case in modes(*BATCHED):
        keys = [secret(party, scheme) for party in (COMMAND, REFERENCE)]
        items = [
            [reference("public", scheme, key), data, signature(scheme, key, data, case)]
            for key, data in zip(itertools.cycle(keys), messages(case))
        ]
        items[1][0], items[31][1], items[33][2] = items[0][0], items[29][1], ""
        yield scheme, (*case.words(), "00", *flat(items)), verdicts(1, 31, 33)

    # Both rule sets take these keys.
    for rules in ("OpenSsl", "Zip215"):
        items = [(a, "", r + "00" * 32) for a, r in ODD_SIGNATURES]
        words = ("00", "", f"{RULES.index(rules):02x}", *flat(items))
        yield "ed25519", words, ["ok" if rules in ok else "error" for ok in ODD_SIGNATURES.values()]


@job("Verifying in batches")
def verifying_in_batches(party):
    expect(party, [(("verify-batch", s, *words), ok) for s, words, ok in batches_to_verify()])


@job("Prepared keys, many in a batch")
def prepared_keys(party):
    exchanges, first = [], {}
    for scheme, words, ok in batches_to_verify():
        exchanges.append((("verify-prepared", scheme, "01", *words), ok))
        first.setdefault(scheme, (words[:12], ok[:3]))
    # Larger tables take long to make, so they get three items.
    for scheme, (words, ok) in first.items():
        exchanges += [(("verify-prepared", scheme, size, *words), ok) for size in ("00", "02")]
    expect(party, exchanges)


def exchange_with_the_command(party, scheme):
    """The party's key, the command's public key, and the secret as the command has it."""
    key, theirs = secret(party, scheme), secret(COMMAND, scheme)
    shared = COMMAND.exchange(scheme, theirs, reference("exchange-public", scheme, key))
    return key, reference("exchange-public", scheme, theirs), shared


@job("Key exchange")
def key_exchange(party):
    for scheme in EXCHANGE:
        key, peer, shared = exchange_with_the_command(party, scheme)
        answers = [(peer, shared), ("00" * (len(peer) // 2), "error")]
        expect(party, [(("exchange", scheme, key, p), [answer]) for p, answer in answers])


@job("Key exchange in batches")
def key_exchange_in_batches(party):
    for scheme in EXCHANGE:
        key, peer, shared = exchange_with_the_command(party, scheme)
        peers = [peer, "00" * (len(peer) // 2), peer, ""] * 9
        expect(party, [(("exchange-batch", scheme, key, *peers), [shared, "error"] * 18)])


@job("Ed25519 keys to X25519")
def conversion(party):
    key = secret(party, "ed25519")
    scalar = int.from_bytes(hashlib.sha512(bytes.fromhex(key)).digest()[:32], "little")
    private = (scalar % 2**254 // 8 * 8 + 2**254).to_bytes(32, "little").hex()
    public = COMMAND.exchange_public("x25519", private)
    exchanges = [
        (("to-x25519", "ed25519", key), [private]),
        (("to-x25519-public", "ed25519", COMMAND.public("ed25519", key)), [public]),
        # The point whose y is 3 has order 8 L.
        (("to-x25519-public", "ed25519", "03" + "00" * 31), ["error"]),
    ]
    expect(party, exchanges)


def channels():
    """A scheme, and the words that start its requests to seal and to open, in each mode."""
    for scheme in SEALING:
        recipient, sender = (secret(party, scheme) for party in (COMMAND, REFERENCE))
        to, by = (reference("exchange-public", scheme, key) for key in (recipient, sender))
        yield (scheme, to, INFO, AAD, ""), (scheme, recipient, INFO, AAD, "")
        yield (scheme, to, "", "", sender), (scheme, recipient, "", "", by)
        yield (scheme, to, INFO, AAD, sender), (scheme, recipient, INFO, AAD, by)


@job("Sealed messages")
def sealed_messages(party):
    for sending, receiving in channels():
        for sealer, opener in [(party, REFERENCE), (REFERENCE, party)]:
            texts = PLAINTEXTS[0], PLAINTEXTS[-1]
            sealed = sealer.ask([("seal", *sending, text) for text in texts])
            exchanges = [(("open", *receiving, s), [t]) for s, t in zip(sealed, texts, strict=True)]
            exchanges.append((("open", *receiving, altered(sealed[1])), ["error"]))
            # Another info, another aad, and the other mode.
            for place, word in [(2, "00"), (3, "00"), (4, "" if receiving[4] else sending[1])]:
                wrong = (*receiving[:place], word, *receiving[place + 1 :])
                exchanges.append((("open", *wrong, sealed[1]), ["error"]))
            expect(opener, exchanges)


@job("Opening in batches")
def opening_in_batches(party):
    exchanges = []
    for sending, receiving in channels():
        sealed = [reference("seal", *sending, text) for text in PLAINTEXTS]
        sealed[1], sealed[32] = altered(sealed[1]), sealed[32][:40]
        texts = ["error" if i in (1, 32) else text for i, text in enumerate(PLAINTEXTS)]
        exchanges.append((("open-batch", *receiving, *sealed), texts))
    expect(party, exchanges)


@job("Frames and exported secrets")
def frames(party):
    for sending, receiving in channels():
        for sealer, opener in [(party, REFERENCE), (REFERENCE, party)]:
            [answer] = sealer.ask([("sealer", *sending, CONTEXT, *PLAINTEXTS[:3])])
            assert answer != "error"
            enc, exported, a, b, c = answer.split()
            # A frame that is repeated, early or altered does not use up a number.
            request = ("opener", *receiving, CONTEXT, enc, a, a, c, altered(b), b, c)
            texts = [PLAINTEXTS[0], *["error"] * 3, *PLAINTEXTS[1:3]]
            expect(opener, [(request, [exported, *texts])])


class Integers:
    """A group, with each element as its discrete logarithm."""

    def __init__(self, scheme):
        self.scheme, one = scheme, (1).to_bytes(32, "little").hex()
        minus_one = reference("scalars", scheme, one, one).split()[3]
        self.order = int.from_bytes(bytes.fromhex(minus_one), "little") + 1

    def scalar(self, k):
        return (k % self.order).to_bytes(32, "little").hex()

    def element(self, k):
        return reference("elements", self.scheme, *["00" * 32] * 2, self.scalar(k)).split()[4]


A, B, K = 3**200, 5**150, 7**100


@job("Group arithmetic")
def arithmetic(party):
    exchanges = []
    for g in map(Integers, GROUPS):
        scalars = A + B, A - B, A * B, -A, pow(A, -1, g.order)
        exchanges += [
            (("scalars", g.scheme, g.scalar(A), g.scalar(B)), map(g.scalar, scalars)),
            (("scalars", g.scheme, "ff" * 32, g.scalar(B)), ["error"]),
            (("elements", g.scheme, "ff" * 32, g.element(B), g.scalar(K)), ["error"]),
        ]
        for b in (B, A):
            request = ("elements", g.scheme, g.element(A), g.element(b), g.scalar(K))
            exchanges.append((request, map(g.element, (A + b, A - b, -A, K * A, K))))
    expect(party, exchanges)


@job("Sums of many products")
def sums(party):
    exchanges, terms = [], [(A * i, B + i) for i in range(COUNT)]
    for g in map(Integers, GROUPS):
        request = ("sum", g.scheme, *flat((g.element(a), g.scalar(k)) for a, k in terms))
        exchanges.append((request, [g.element(sum(a * k for a, k in terms))] * 2))
    expect(party, exchanges)


@job("Products in batches")
def products_in_batches(party):
    exchanges = []
    for g in map(Integers, GROUPS):
        elements = "ff" * 32, *(g.element(A * i) for i in range(COUNT))
        products = "error", *(g.element(K * A * i) for i in range(COUNT))
        exchanges.append((("mul-batch", g.scheme, g.scalar(K), *elements), products))
    expect(party, exchanges)


@job("Hashing to a group")
def hashing(party):
    requests = [("hash", s, *words) for s in GROUPS for words in [(INFO, WHOLE), ("54" * 300, "")]]
    exchanges = [(request, reference(*request).split()) for request in requests]
    expect(party, [*exchanges, (("hash", "ristretto255", "", WHOLE), ["error"])])


def authorities():
    """A scheme, a master key, its public key, and the keys of two identities."""
    for scheme in IBS:
        master = secret(COMMAND, scheme)
        keys = {name: reference("ibs-extract", scheme, master, name) for name in ("61", "62")}
        yield scheme, master, COMMAND.master_public(scheme, master), keys


@job("Identity-based signatures")
def identities(party):
    exchanges = []
    for scheme, master, public, keys in authorities():
        good = COMMAND.ibs_sign(scheme, public, "61", keys["61"], WHOLE)
        exchanges += [
            (("ibs-extract", scheme, master, "61"), [keys["61"]]),
            (("ibs-sign", scheme, public, "61", keys["61"], WHOLE), [good]),
            (("ibs-verify", scheme, public, "61", WHOLE, good), ["ok"]),
            (("ibs-verify", scheme, public, "62", WHOLE, good), ["error"]),
        ]
    expect(party, exchanges)


def batches_of_identities(verb):
    for scheme, _, public, keys in authorities():
        items = [
            [name, data, reference("ibs-sign", scheme, public, name, keys[name], data)]
            for name, data in zip(itertools.cycle(keys), PLAINTEXTS)
        ]
        items[1][0], items[32][1] = "61", ""
        yield (verb, scheme, public, *flat(items)), verdicts(1, 32)


@job("Identities in batches")
def identities_in_batches(party):
    expect(party, batches_of_identities("ibs-verify-batch"))


@job("Prepared devices")
def prepared_devices(party):
    expect(party, batches_of_identities("ibs-verify-devices"))


def key_files(verb, schemes, formats):
    for scheme, key_format in itertools.product(schemes, formats):
        key = secret(COMMAND, scheme)
        text = COMMAND.public_key_file(scheme, key, key_format)
        yield (verb, scheme, text.hex()), [reference("public", scheme, key)]
        yield (verb, scheme, text[: len(text) // 2].hex()), ["error"]


@job("The command's key files")
def labelled_lines(party):
    expect(party, key_files("line", SIGNATURES, ["text"]))


@job("Other tools' key files")
def other_key_files(party):
    expect(party, key_files("key-file", ["ed25519"], ["pem", "der", "jwk", "ssh", "minisign"]))
