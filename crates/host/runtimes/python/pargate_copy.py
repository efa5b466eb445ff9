"""Copies a state deeply. The result is that of `copy.deepcopy`, with a faster way for the commonest parts."""

from __future__ import annotations

import copy
from enum import Enum

from pargate_inspect import SCALAR_TYPES, are_scalars, is_flat, is_plain_class

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def deep_copy(value: Any, memo: dict[int, object]) -> object:
    """`memo` has the copy of each object so far by its id, as for `deepcopy`. A constant is there as its own copy."""
    if id(value) in memo:
        return memo[id(value)]
    kind: Any = type(value)
    if kind is list:
        items = memo[id(value)] = value.copy()
        if not are_scalars(value):
            items[:] = [item if type(item) in SCALAR_TYPES else deep_copy(item, memo) for item in value]
        return items
    if kind is dict and is_flat(value):
        entries = memo[id(value)] = value.copy()
        copy_values(entries, memo)
        return entries
    if kind is set and is_flat(value):
        return memo.setdefault(id(value), value.copy())
    if kind in (tuple, frozenset) and is_flat(value):
        return value
    if is_plain_class(kind):
        instance = memo[id(value)] = object.__new__(kind)
        fields = instance.__dict__
        fields.update(value.__dict__)
        copy_values(fields, memo)
        return instance
    return value if isinstance(value, Enum) else copy.deepcopy(value, memo)


def copy_values(entries: dict[Any, object], memo: dict[int, object]) -> None:
    """Replaces each value of a shallow copy by its deep copy."""
    for name, part in entries.items():
        if type(part) not in SCALAR_TYPES:
            entries[name] = deep_copy(part, memo)
