"""Looks into a game's states: the kinds of their parts, the paths of those, and their descriptions."""

from __future__ import annotations

import copyreg
import functools
import gc
from collections import deque
from collections.abc import Callable, Iterable
from itertools import chain
from types import FunctionType, MethodType, ModuleType

from pargate_misuse import Placeholder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A longer list is described by its length alone.
MAX_DESCRIBED_ITEMS = 256
MAX_DESCRIBED_DEPTH = 8
MAX_DESCRIBED_NUMBER = 2**53
SCALAR_TYPES = frozenset([int, str, bool, float, bytes, type(None)])
LIST_TYPES = (list, tuple, set, frozenset, deque, bytearray)
# A class with any of these decides for itself what its instances hold, or how they are copied.
SPECIAL_MEMBERS = frozenset(
    ["__call__", "__deepcopy__", "__getattr__", "__getattribute__", "__getnewargs__", "__getnewargs_ex__"]
    + ["__getstate__", "__new__", "__reduce__", "__reduce_ex__", "__setstate__"]
)
# The limit on the classes and the lists of field names whose analysis is cached.
MAX_CACHED_LAYOUTS = 1024
# These hold no part of a position.
CODE_TYPES = (type, FunctionType, MethodType, ModuleType, Placeholder)


def are_scalars(values: Iterable[object]) -> bool:
    return SCALAR_TYPES.issuperset(map(type, values))


def is_flat(values: Any) -> bool:
    """Whether a collection has only scalars, or only tuples of scalars. Nothing in it can then change."""
    return are_scalars(values) or set(map(type, values)) == {tuple} and are_scalars(chain.from_iterable(values))


@functools.lru_cache(MAX_CACHED_LAYOUTS)
def is_plain_class(kind: type) -> bool:
    """Whether an instance of the class is no more than its `__dict__`."""
    *classes, _ = kind.__mro__
    members = [vars(ancestor) for ancestor in classes]
    has_dict = any("__dict__" in own for own in members)
    if not has_dict or issubclass(kind, Placeholder) or kind in copyreg.dispatch_table:
        return False
    return all(SPECIAL_MEMBERS.isdisjoint(own) and not own.get("__slots__") for own in members)


def fields_of(value: object) -> list[tuple[object, object]]:
    """Returns the name or the index of each part of a value, with that part."""
    if isinstance(value, dict):
        return list(dict.items(value))
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return list(zip(value._fields, value))
    if isinstance(value, LIST_TYPES):
        return list(enumerate(value))
    if type(value) in SCALAR_TYPES or isinstance(value, CODE_TYPES):
        return []
    slots = [name for kind in type(value).__mro__ for name in getattr(kind, "__slots__", ())]
    return [*getattr(value, "__dict__", {}).items(), *((name, getattr(value, name, None)) for name in slots)]


def reachable_objects(root: object, ends: dict[int, object]) -> dict[int, object]:
    """Returns the objects that can be reached from a value by their ids, without going on from those in `ends`."""
    found = {id(root): root}
    pending = [root]
    for value in pending:
        for part in [] if id(value) in ends else gc.get_referents(value):
            if id(part) not in found and type(part) not in SCALAR_TYPES and not isinstance(part, CODE_TYPES):
                found[id(part)] = part
                pending.append(part)
    return found


def path_to(state: object, is_wanted: Callable[[object], bool]) -> str | None:
    """Returns the path of the nearest part of a state that is wanted, such as `boxes[0].x`."""
    pending: list[tuple[object, tuple[object, ...]]] = [(state, ())]
    seen = {id(state)}
    for value, steps in pending:
        if is_wanted(value):
            return path_of(steps)
        for step, part in fields_of(value):
            if id(part) not in seen:
                seen.add(id(part))
                pending.append((part, (*steps, step)))
    return None


def path_of(steps: Iterable[object]) -> str:
    return "".join(f".{step}" if isinstance(step, str) else f"[{step!r}]" for step in steps).lstrip(".")


def first_difference(one: object, other: object) -> str:
    """Returns the path of a field in which two states differ, or an empty string if their descriptions show none."""
    steps = []
    one, other = describe(one, set()), describe(other, set())
    while differing := [(mine, theirs) for mine, theirs in zip(fields_of(one), fields_of(other)) if mine != theirs]:
        (step, one), (_, other) = differing[0]
        steps.append(step)
    return path_of(steps)


def describe(value: object, seen: set[int], depth: int = 0) -> object:
    """Describes a state's fields as JSON, in which the gate looks for counters."""
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, (int, float)):
        return value if abs(value) < MAX_DESCRIBED_NUMBER else None
    # An object that has been met before is left out, which also ends every reference cycle.
    if id(value) in seen and not isinstance(value, tuple) or depth > MAX_DESCRIBED_DEPTH:
        return None
    seen.add(id(value))
    fields = fields_of(value)
    if len(fields) > MAX_DESCRIBED_ITEMS:
        return len(fields)
    if isinstance(value, LIST_TYPES) and not hasattr(value, "_fields"):
        return [describe(part, seen, depth + 1) for _, part in fields]
    return {str(name): describe(part, seen, depth + 1) for name, part in fields}
