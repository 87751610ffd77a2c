"""Fast elliptic-curve signatures, key exchange, sealed messages and group arithmetic.

Each scheme is a module. Choose jq255e, the fastest, unless a peer needs another.
"""

from ._errors import BadSignatureError, CannotOpenError, Error, InvalidInputError
from ._native import Opener, Sealer, Signer, Verifier, __version__, backend_name, dump_key, load_key
from ._options import Table

# isort: split
# Importing the extension has made these modules.
from . import do255e, do255s, ed25519, jq255e, jq255s, p224, ristretto255, x25519

__all__ = [
    "BadSignatureError",
    "CannotOpenError",
    "Error",
    "InvalidInputError",
    "Opener",
    "Sealer",
    "Signer",
    "Table",
    "Verifier",
    "__version__",
    "backend_name",
    "do255e",
    "do255s",
    "dump_key",
    "ed25519",
    "jq255e",
    "jq255s",
    "load_key",
    "p224",
    "ristretto255",
    "x25519",
]
