"""Looks into a game's states: the default key, the audit key, the paths of their parts, and their descriptions."""

from __future__ import annotations

import copyreg
import functools
import gc
from collections import deque
from collections.abc import Callable, Iterable
from enum import Enum
from itertools import chain
from types import FunctionType, MethodType, ModuleType

from pargate_misuse import MisuseError, Placeholder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_DEPTH = 100
SKETCH_DEPTH = 2
# In an audit key, a part's text that is longer than this is replaced by its hash.
MAX_PART_LENGTH = 100
# The audit key's cache is cleared when it holds more parts than this. Their keys are then computed again.
MAX_CACHED_PARTS = 50_000
# A longer list is described by its length alone.
MAX_DESCRIBED_ITEMS = 256
MAX_DESCRIBED_DEPTH = 8
MAX_DESCRIBED_NUMBER = 2**53
SCALAR_TYPES = frozenset([int, str, bool, float, bytes, type(None)])
LIST_TYPES = (list, tuple, set, frozenset, deque, bytearray)
IMMUTABLE_TYPES = (tuple, frozenset, type, Enum, Placeholder)
# A class with any of these decides for itself what its instances hold, or how they are copied.
SPECIAL_MEMBERS = frozenset(
    ["__call__", "__deepcopy__", "__getattr__", "__getattribute__", "__getnewargs__", "__getnewargs_ex__"]
    + ["__getstate__", "__new__", "__reduce__", "__reduce_ex__", "__setstate__"]
)
# The limit on the classes and the lists of field names whose analysis is cached.
MAX_CACHED_LAYOUTS = 1024
# These hold no part of a position.
CODE_TYPES = (type, FunctionType, MethodType, ModuleType, Placeholder)
DEFINE_KEY = (
    "define `key(state)`, which returns a string with everything that affects play; if that part changes in play and "
    "the module has `step`, set `replay = True` too"
)


class UnsupportedError(Exception):
    """A part of a state cannot be read. The message says what kind of part."""

    part: object


class NoTreeError(Exception):
    """A state has a reference cycle, or is too deep to be written as a tree."""


class DefaultKey:
    """Serializes states without loss, so that states that differ anywhere have different keys.

    A state is usually written as a tree. One that cannot be is written as a list of its objects, which refer to each
    other by their numbers in the list. With `shows_aliases`, so is one with a mutable object that occurs twice.
    """

    def __init__(self, shows_aliases: bool) -> None:
        self.shows_aliases = shows_aliases
        # If the first state is no tree, no time is spent on trying to write the others as one.
        self.is_first_a_tree: bool | None = None

    def of(self, state: object) -> str:
        try:
            tree = self.tree_of(state) if self.is_first_a_tree is not False else None
            if self.is_first_a_tree is None:
                self.is_first_a_tree = tree is not None
            return as_list(state) if tree is None else tree
        except UnsupportedError as error:
            unsupported = error.part
            path = path_to(state, lambda part: part is unsupported)
            place = f" at `{path}`" if path else ""
            raise MisuseError(f"the default key cannot show a state that holds {error}{place}", DEFINE_KEY) from None

    def tree_of(self, state: object) -> str | None:
        try:
            return as_unshared_tree(state, ({}, 0)) if self.shows_aliases else as_tree(state, ())
        except NoTreeError:
            return None


def as_tree(value: object, ancestors: tuple[int, ...]) -> str:
    if type(value) in SCALAR_TYPES:
        return repr(value)
    if id(value) in ancestors or len(ancestors) > MAX_DEPTH:
        raise NoTreeError
    return contents(value, as_tree, (*ancestors, id(value)))


def as_unshared_tree(value: object, context: tuple[dict[int, object], int]) -> str:
    if type(value) in SCALAR_TYPES:
        return repr(value)
    # `seen` also keeps each object alive, so that its id is not reused.
    seen, depth = context
    if id(value) in seen or depth > MAX_DEPTH:
        raise NoTreeError
    if not isinstance(value, IMMUTABLE_TYPES):
        seen[id(value)] = value
    return contents(value, as_unshared_tree, (seen, depth + 1))


def as_list(state: object) -> str:
    # The list also keeps each object alive, so that its id is not reused.
    objects = [state]
    numbers = {id(state): 0}

    def reference(value: object, _: None) -> str:
        if type(value) in SCALAR_TYPES:
            return repr(value)
        # Equal tuples may or may not be one object, and every cycle has a part that is no tuple.
        if isinstance(value, tuple):
            return contents(value, reference, None)
        if numbers.setdefault(id(value), len(objects)) == len(objects):
            objects.append(value)
        return f"@{numbers[id(value)]}"

    def in_order(value: object) -> object:
        # A set of objects has the order of their addresses, and their numbers should not depend on that.
        if type(value) is set or type(value) is frozenset:
            return ("set", *sorted(value, key=lambda item: sketch(item, SKETCH_DEPTH)))
        return value

    return "".join([f"#{contents(in_order(value), reference, None)}" for value in objects])


def sketch(value: object, depth: int) -> str:
    """Serializes the parts of a value that are at most `depth` deep."""
    if type(value) in SCALAR_TYPES:
        return repr(value)
    return "" if depth == 0 else f"({','.join([sketch(part, depth - 1) for _, part in fields_of(value)])})"


def contents(value: Any, write: Callable[[object, Any], str], context: object) -> str:
    """Serializes a value that is no scalar. `write` serializes each of its parts, and is given `context`.

    A part with only scalars in it is left to `repr`, which is many times as fast.
    """
    kind = type(value)
    if kind is tuple or kind is list:
        if are_scalars(value):
            return repr(list(value))
        return f"[{','.join([write(item, context) for item in value])}]"
    if is_plain_class(kind):
        fields = value.__dict__
        heading, names = layout_of(kind, *fields)
        return f"{heading}({','.join([write(fields[name], context) for name in names])})"
    if kind is set or kind is frozenset:
        texts = map(repr, value) if is_flat(value) else [write(item, context) for item in value]
        return f"set({','.join(sorted(texts))})"
    if kind is dict:
        if is_flat(value) and are_scalars(value.values()):
            return f"flat({','.join(sorted(map(repr, value.items())))})"
        entries = [f"{write(key, context)}:{write(part, context)}" for key, part in value.items()]
        return f"dict({','.join(sorted(entries))})"
    if isinstance(value, type):
        return f"{value.__module__}.{value.__qualname__}"
    if isinstance(value, Placeholder):
        return repr(value)
    if isinstance(value, Enum) and type(value._value_) in SCALAR_TYPES:
        return f"{kind.__qualname__}({value._value_!r})"
    return f"{kind.__qualname__}{write(pickled_parts(value), context)}"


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


@functools.lru_cache(MAX_CACHED_LAYOUTS)
def layout_of(kind: type, *names: str) -> tuple[str, list[str]]:
    """Returns the text that stands for a class and its instance's field names, and those names in order."""
    in_order = sorted(names, key=repr)
    return f"{kind.__qualname__}{in_order}", in_order


def pickled_parts(value: object) -> object:
    """Returns everything that pickle would save of an object, which is its whole state."""
    try:
        reduced = value.__reduce_ex__(2)
    except TypeError:
        raise unsupported(value, f"a {type(value).__name__}") from None
    if isinstance(reduced, str) or callable(value):
        raise unsupported(value, "a function")
    # After the constructor, `reduced` has its arguments, the object's state, and iterators over list and dict items.
    items = [None if iterator is None else list(iterator) for iterator in reduced[3:5]]
    return [reduced[1:3], items]


def unsupported(part: object, kind: str) -> UnsupportedError:
    error = UnsupportedError(kind)
    error.part = part
    return error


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


class AuditKey:
    """Computes a state's key for an audit, from everything that is visible in the state. This never fails.

    An audit only looks for a cheaper win, and proves nothing by finding none. Its key may therefore be a hash, and may
    assume that an object seen before is unchanged. So a part that all states share is only serialized once.
    """

    def __init__(self) -> None:
        # The cached key of each object, by id. The object is held too, so that its id is not reused.
        self.parts: dict[int, tuple[object, str]] = {}

    def of(self, state: object) -> str:
        if len(self.parts) > MAX_CACHED_PARTS:
            self.parts = {}
        return self.of_part(state, 0)

    def of_part(self, value: object, depth: int) -> str:
        if type(value) in SCALAR_TYPES:
            return repr(value)
        if id(value) not in self.parts:
            if depth > MAX_DEPTH:
                return "..."
            # A reference cycle that leads back to this object ends at this placeholder.
            self.parts[id(value)] = value, "^"
            text = self.contents(value, depth + 1)
            self.parts[id(value)] = value, text if len(text) <= MAX_PART_LENGTH else f"#{hash(text):x}"
        return self.parts[id(value)][1]

    def contents(self, value: object, depth: int) -> str:
        if isinstance(value, (FunctionType, ModuleType)):
            return value.__name__
        try:
            return contents(value, self.of_part, depth)
        except Exception:
            return type(value).__qualname__ + self.of_part(getattr(value, "__dict__", None), depth)
