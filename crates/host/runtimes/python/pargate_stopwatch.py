"""Measures where the time of a request goes. Reading the clock is slow, so the gate asks for this only now and then."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from time import perf_counter


@contextlib.contextmanager
def timing(methods: list[tuple[object, str, str]]) -> Iterator[dict[str, float]]:
    """Gives the seconds meanwhile, in all and by task. `methods` has an object, its method's name and its task."""
    seconds = {"copy": 0.0, "key": 0.0, "heuristic": 0.0}

    def timed(method: Callable[..., object], task: str) -> Callable[..., object]:
        def call(*arguments: object) -> object:
            started = perf_counter()
            result = method(*arguments)
            seconds[task] += perf_counter() - started
            return result

        return call

    originals = [getattr(owner, name) for owner, name, _ in methods]
    for (owner, name, task), original in zip(methods, originals):
        setattr(owner, name, original and timed(original, task))
    started = perf_counter()
    try:
        yield seconds
        seconds["total"] = perf_counter() - started
    finally:
        for (owner, name, _), original in zip(methods, originals):
            setattr(owner, name, original)
