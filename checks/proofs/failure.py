"""How every check says no."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Failure(Exception):
    """Something was not shown. It may be false, or only beyond this checker."""


def require(condition: bool, reason: str) -> None:
    if not condition:
        raise Failure(reason)


def fails(check: Callable[[], None]) -> bool:
    try:
        check()
    except Failure:
        return True
    return False


@contextmanager
def about(subject: str) -> Iterator[None]:
    """Names the subject of any failure within."""
    try:
        yield
    except Failure as failure:
        raise Failure(f"{subject}: {failure}") from None
