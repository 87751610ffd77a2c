"""A case of each mode, and the signatures on which the rule sets differ."""

import hashlib
from typing import NamedTuple

from tables import DIGESTS, MODES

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
        return self.mode.to_bytes(1 + self.mode // 256).hex(), self.label.encode().hex()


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
    "ph digest": Case(MODES["Ed25519phDigest"], "orders", hashlib.sha512(MESSAGE).hexdigest()),
    "named": Case(MODES["DigestNamed"], "1.2.3", "d16e57"),
    **{label: digest_case(label) for label in DIGESTS},
}


def cases_of(scheme):
    if scheme == "ed25519":
        return ["default", "raw", "ctx", "ph", "ph digest", "ph with a context"]
    digests = [label for label, (*_, in_do255) in DIGESTS.items() if in_do255 or "jq" in scheme]
    return ["default", "raw", "seeded", "named", *digests]


IDENTITY, UNREDUCED_IDENTITY, ORDER_TWO = f"01{'00' * 31}", f"ee{'ff' * 30}7f", f"ec{'ff' * 30}7f"

# A key and a commitment, which with S = 0 are a signature of anything under just these rules.
ODD_SIGNATURES = {
    (IDENTITY, IDENTITY): {"OpenSsl", "Rfc8032", "Zip215"},
    (UNREDUCED_IDENTITY, IDENTITY): {"OpenSsl", "Zip215"},
    (IDENTITY, ORDER_TWO): {"Rfc8032", "Zip215"},
}
