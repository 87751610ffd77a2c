"""The batch calls of identity-based signatures. A key must be of the module's own scheme."""

from collections.abc import Iterable
from typing import Any

from typing_extensions import Buffer

from ._shapes import IdentityVerifier, Items, MasterPublicKey, PreparedDevice, UserKey

__all__ = ["sign", "verify", "verify_all", "verify_prepared", "verify_prepared_each"]

def sign(key: UserKey[Any], messages: Items, *, seed: Buffer | None = None) -> list[bytes]: ...
def verify(
    master: MasterPublicKey[Any, Any], identities: Items, messages: Items, signatures: Items
) -> list[bool]: ...
def verify_all(
    master: MasterPublicKey[Any, Any], identities: Items, messages: Items, signatures: Items
) -> None: ...
def verify_prepared(
    master: IdentityVerifier, identities: Items, messages: Items, signatures: Items
) -> list[bool]: ...
def verify_prepared_each(
    devices: PreparedDevice | Iterable[PreparedDevice], messages: Items, signatures: Items
) -> list[bool]: ...
