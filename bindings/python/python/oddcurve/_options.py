"""Values for keyword arguments. The package and the schemes' modules export them."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from ._tables import KnownHashes, Rules

__all__ = ["HashName", "Rules", "Table"]


class Table(Enum):
    """How much memory a prepared key spends on speed. All sizes give the same verdicts."""

    SMALL = "Small"
    """2 KiB in jq255: for very many keys, or for keys that verify only a few signatures."""
    MEDIUM = "Medium"
    """16 KiB in jq255: what `prepare` gives."""
    LARGE = "Large"
    """160 KiB in jq255: for a few keys that verify most signatures."""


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
