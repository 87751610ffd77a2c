"""What a batch returns if an item can fail on its own."""

from typing import NoReturn, TypeVar

_T = TypeVar("_T")


class Outcomes(list[_T]):
    """A list with no truth value, as a plain one would be true even if every item failed."""

    __slots__ = ()

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "a batch has one result for each item, and no truth value: "
            "use all(results), verify_all, len(results) or list(results)"
        )

    # pprint tests the truth of a list that has the usual __repr__.
    def __repr__(self) -> str:
        return super().__repr__()
