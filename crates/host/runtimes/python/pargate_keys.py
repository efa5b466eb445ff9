"""Computes the key of a state whose rules have no `key`, and the key for an audit."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from enum import Enum
from types import FunctionType, ModuleType

from pargate_inspect import MAX_CACHED_LAYOUTS, SCALAR_TYPES, are_scalars, fields_of, is_flat, is_plain_class, path_to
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
IMMUTABLE_TYPES = (tuple, frozenset, type, Enum, Placeholder)
DEFINE_KEY = (
    "define `key(state)`, which returns a string with everything that affects play; if that part changes in play and "
    "the module has `step`, set `replay = True` too"
)


class LeafWriters(dict):  # type: ignore[type-arg]
    """For each type, the function that serializes its values if they have no parts, and otherwise None."""

    def __missing__(self, kind: type) -> Callable[[Any], str] | None:
        if len(self) > MAX_CACHED_LAYOUTS:
            self.clear()
        writer: Callable[[Any], str] | None = repr if kind in SCALAR_TYPES else None
        if issubclass(kind, Enum) and are_scalars(member._value_ for member in kind.__members__.values()):
            writer = member_writer(name_of(kind))
        self[kind] = writer
        return writer


def member_writer(enum_name: str) -> Callable[[Enum], str]:
    return lambda member: f"{enum_name}({member._value_!r})"


def name_of(kind: type) -> str:
    """Names a class with its module, since two modules may each have a class of the same name."""
    return f"{kind.__module__}.{kind.__qualname__}"


leaf_writers = LeafWriters()


class UnsupportedError(Exception):
    """A part of a state cannot be read. The message says what kind of part."""

    part: object


class NoTreeError(Exception):
    """A state has a reference cycle, or is too deep to be written as a tree."""


def default_key(state: object, shows_aliases: bool = False) -> str:
    """Serializes a state without loss, so that states that differ anywhere have different keys.

    A state is usually written as a tree. One that cannot be is written as a list of its objects, which refer to each
    other by their numbers in the list. With `shows_aliases`, so is one with a mutable object that occurs twice.
    """
    try:
        try:
            return as_unshared_tree(state, ({}, 0)) if shows_aliases else as_tree(state, ())
        except NoTreeError:
            return as_list(state)
    except UnsupportedError as error:
        unsupported = error.part
        path = path_to(state, lambda part: part is unsupported)
        place = f" at `{path}`" if path else ""
        raise MisuseError(f"the default key cannot show a state that holds {error}{place}", DEFINE_KEY) from None


def key_with_aliases(state: object) -> str:
    return default_key(state, shows_aliases=True)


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
    kind: Any = type(value)
    if kind is tuple or kind is list:
        if are_scalars(value):
            return repr(list(value))
        return f"[{','.join(write_all(value, write, context))}]"
    if is_plain_class(kind):
        fields = value.__dict__
        heading, names = layout_of(kind, *fields)
        return f"{heading}({','.join(write_all(map(fields.get, names), write, context))})"
    if kind is set or kind is frozenset:
        texts = map(repr, value) if is_flat(value) else write_all(value, write, context)
        return f"set({','.join(sorted(texts))})"
    if kind is dict:
        if is_flat(value) and are_scalars(value.values()):
            return f"flat({','.join(sorted(map(repr, value.items())))})"
        entries = [f"{write(key, context)}:{write(part, context)}" for key, part in value.items()]
        return f"dict({','.join(sorted(entries))})"
    if isinstance(value, type):
        return name_of(value)
    if isinstance(value, Placeholder):
        return repr(value)
    if leaf := leaf_writers[kind]:
        return str(leaf(value))
    return f"{name_of(kind)}{write(pickled_parts(value), context)}"


def write_all(parts: Iterable[object], write: Callable[[object, Any], str], context: object) -> list[str]:
    """Serializes each part. Most are leaves, and calling `write` for those would double the time."""
    return [leaf(part) if (leaf := leaf_writers[type(part)]) else write(part, context) for part in parts]


@functools.lru_cache(MAX_CACHED_LAYOUTS)
def layout_of(kind: type, *names: str) -> tuple[str, list[str]]:
    """Returns the text that stands for a class and its instance's field names, and those names in order."""
    in_order = sorted(names, key=repr)
    return f"{name_of(kind)}{in_order}", in_order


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
