"""Values for keyword arguments. The schemes' modules export them."""

from __future__ import annotations

from dataclasses import dataclass

from ._tables import KnownHashes, Rules

__all__ = ["HashName", "Rules"]


@dataclass(frozen=True)
class HashName(KnownHashes):
    """The hash function that made a digest. Only jq255e and jq255s name the BLAKE functions."""

    _name: str
    _is_custom: bool = False

    @staticmethod
    def custom(name: str) -> HashName:
        """Another function, by its literal name: in do255, an object identifier."""
        return HashName(name, _is_custom=True)


for _constant in KnownHashes.__annotations__:
    setattr(HashName, _constant, HashName(_constant.lower()))
