"""Looks inside a game's states and functions, which may be any value."""

from __future__ import annotations

import sys
from collections.abc import Callable
from types import CodeType, FrameType

# Deeper than this is taken for a circle.
MAX_DEPTH = 100
PLAIN = frozenset([int, str, bool, float, bytes, type(None)])


class Misuse(Exception):
    """The module does not keep to its contract. The message says it all, so there is no stack to show."""


def unshown(part: str) -> Misuse:
    return Misuse(f"the default key cannot show a state that holds {part}: define `key(state)`")


def default_key(value: object, depth: int = 0) -> str:
    """The value much as JSON with sorted keys, but whole: two that differ anywhere have different keys."""
    if type(value) in PLAIN:
        return repr(value)
    if depth > MAX_DEPTH:
        raise unshown(f"a circle, or over {MAX_DEPTH} layers of objects")
    depth += 1
    if type(value) is tuple or type(value) is list:
        return f"[{','.join([default_key(item, depth) for item in value])}]"
    if type(value) is set or type(value) is frozenset:
        return f"set({','.join(sorted([default_key(item, depth) for item in value]))})"
    if type(value) is dict:
        return f"dict({','.join(sorted([default_key(item, depth) for item in value.items()]))})"
    if isinstance(value, type):
        return f"{value.__module__}.{value.__qualname__}"
    return f"{type(value).__qualname__}{default_key(parts_of(value), depth)}"


def parts_of(value: object) -> object:
    """All that pickle would save of an object, which is all of it."""
    try:
        recipe = value.__reduce_ex__(2)
    except TypeError:
        raise unshown(f"a {type(value).__name__}") from None
    if isinstance(recipe, str) or callable(value):
        raise unshown("a function")
    items = [None if iterator is None else list(iterator) for iterator in recipe[3:5]]
    return [recipe[1:3], items]


def takes_level(function: Callable[..., object]) -> bool:
    """Whether it has a second parameter that is required, or is called `level`."""
    code = getattr(function, "__code__", None)
    if isinstance(code, CodeType) and code.co_argcount == 1 and not hasattr(function, "__wrapped__"):
        return False
    # Not at the top, since it takes as long to import as Python takes to start.
    import inspect

    try:
        second = list(inspect.signature(function).parameters.values())[1]
    except (IndexError, ValueError):
        return False
    is_positional = second.kind in (second.POSITIONAL_ONLY, second.POSITIONAL_OR_KEYWORD)
    return is_positional and (second.default is second.empty or second.name == "level")


def changes_meanwhile(look: Callable[[], str], run: Callable[[], object]) -> bool:
    """Whether what `look` sees is different at any line of `run`."""
    before = look()
    has_changed = False

    def trace(_frame: FrameType, _event: str, _argument: object) -> object:
        nonlocal has_changed
        has_changed = has_changed or look() != before
        return trace

    sys.settrace(trace)  # type: ignore[arg-type]
    try:
        run()
    finally:
        sys.settrace(None)
    return has_changed
