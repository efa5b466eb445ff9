"""Builds a level as the game's own loader would give it, from the typed form that the gate sends.

A level in a source file may have parts that the gate cannot evaluate, such as functions. Those become stand-ins, which
are errors only if the module reads or calls them.
"""

from __future__ import annotations

import datetime
from collections.abc import Callable, Iterator, MutableMapping

from pargate_misuse import MisuseError, Placeholder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

COLLECTIONS: dict[str, Callable[[Iterator[object]], object]] = {"tuple": tuple, "set": set, "frozenset": frozenset}

# The errors from the module using a stand-in, which count even if the module caught them.
read_errors: list[MisuseError] = []


class StandIn(Placeholder):
    """Replaces a part that the gate cannot evaluate. A function's stand-in may be copied and tested for, not called."""

    def __init__(self, error: str, is_function: bool) -> None:
        self.error = error
        self.is_function = is_function

    def __call__(self, *_arguments: object, **_keywords: object) -> NoReturn:
        read_errors.append(MisuseError(self.error))
        raise read_errors[-1]

    def __repr__(self) -> str:
        return "a part of the level that cannot be passed"

    def __reduce__(self) -> tuple[object, ...]:
        return StandIn, (self.error, self.is_function)


class GuardedDict(dict):  # type: ignore[type-arg]
    """A dict that raises when an unreadable value is read. Every way to read a value goes through `__getitem__`."""

    def __getitem__(self, key: object) -> object:
        value = super().__getitem__(key)
        return value() if isinstance(value, StandIn) and not value.is_function else value

    def __iter__(self) -> Iterator[object]:
        # Overriding `__iter__` stops `dict(level)` and `**level` from bypassing `__getitem__`.
        return super().__iter__()

    def __reduce__(self) -> tuple[object, ...]:
        return GuardedDict, (list(dict.items(self)),)

    def copy(self) -> GuardedDict:
        return GuardedDict(dict.items(self))

    def pop(self, key: object, *default: object) -> object:
        if key in self:
            # Reading the value raises if it is unreadable.
            self[key]
        return super().pop(key, *default)

    get = MutableMapping.get  # type: ignore[assignment]
    items = MutableMapping.items  # type: ignore[assignment]
    values = MutableMapping.values  # type: ignore[assignment]
    popitem = MutableMapping.popitem
    setdefault = MutableMapping.setdefault


def build(value: Any) -> object:
    """Builds a value from its typed form, in which all but lists and scalars are dicts with a `type`."""
    if isinstance(value, list):
        return [build(item) for item in value]
    if not isinstance(value, dict):
        return value
    kind = value["type"]
    if kind in ("object", "map"):
        entries = [(build(key), build(part)) for key, part in value["entries"]]
        is_guarded = any(isinstance(part, StandIn) and not part.is_function for _, part in entries)
        return GuardedDict(entries) if is_guarded else dict(entries)
    if kind in COLLECTIONS:
        return COLLECTIONS[kind](build(item) for item in value["items"])
    if kind == "float":
        return float(value["text"])
    if kind == "date":
        return parse_date(value["text"])
    return None if kind == "undefined" else StandIn(value["error"], kind == "function")


def parse_date(text: str) -> object:
    for kind in (datetime.date, datetime.datetime, datetime.time):
        try:
            return kind.fromisoformat(text.replace("Z", "+00:00"))
        except ValueError:
            continue
    return text
