from collections.abc import Iterable

from oddcurve._shapes import Items

from . import PreparedKey, Rules, SigningKey

__all__ = ["sign", "verify", "verify_all", "verify_prepared"]

def sign(key: SigningKey, messages: Items) -> list[bytes]: ...
def verify(
    keys: Items, messages: Items, signatures: Items, *, rules: Rules | None = None
) -> list[bool]: ...
def verify_all(
    keys: Items, messages: Items, signatures: Items, *, rules: Rules | None = None
) -> None: ...
def verify_prepared(
    key: PreparedKey | Iterable[PreparedKey],
    messages: Items,
    signatures: Items,
    *,
    rules: Rules | None = None,
) -> list[bool]: ...
