"""Caches that visitors share must be bounded in bytes, not only in entries."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


def cache_by_size(longest: int, short: int = 8192, long: int = 0) -> Callable[[Function], Function]:
    """Keep the results of `short` calls whose first argument is at most `longest` long, and of `long` other calls."""

    def decorate(function: Function) -> Function:
        for_short, for_long = lru_cache(short)(function), lru_cache(long)(function)

        @wraps(function)
        def call(first: Any, *rest: Any) -> Any:
            return (for_short if len(first) <= longest else for_long)(first, *rest)

        return cast(Function, call)

    return decorate
