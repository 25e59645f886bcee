"""Visitors' threads take turns. Left to compete for the interpreter, they all finish later, and one long story
slows everyone. Outside a turn, as on the command line, `paced` changes nothing."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event, Lock
from time import monotonic
from typing import TypeVar

T = TypeVar("T")
SLICE = 0.01  # seconds, after which long work lets those who wait go first
PATIENCE = 0.04  # seconds, after which the next one starts anyway, so that no thread can hold up the rest


class _Ticket:
    def __init__(self) -> None:
        self.begun, self.ended, self.since = Event(), Event(), 0.0


_last: _Ticket | None = None  # the end of the queue
_joining = Lock()
_mine: ContextVar[_Ticket | None] = ContextVar("ticket", default=None)


def _queue_up() -> None:
    global _last
    ticket = _Ticket()
    with _joining:
        ahead, _last = _last, ticket
    _mine.set(ticket)
    if ahead:
        ahead.begun.wait()
        ahead.ended.wait(PATIENCE)
    ticket.since = monotonic()
    ticket.begun.set()


@contextmanager
def turn() -> Iterator[None]:
    if _mine.get():
        yield
        return
    _queue_up()
    try:
        yield
    finally:
        if ticket := _mine.get():
            ticket.ended.set()
        _mine.set(None)


def paced(items: Iterable[T]) -> Iterable[T]:
    """For a loop that grows with a visitor's input: between items, it goes to the back of the queue now and then."""
    return _giving_way(items) if _mine.get() else items


def _giving_way(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        if (ticket := _mine.get()) and ticket is not _last and monotonic() - ticket.since > SLICE:
            ticket.ended.set()
            _queue_up()
        yield item
