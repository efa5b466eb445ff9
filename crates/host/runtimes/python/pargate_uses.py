"""Calls `uses` for a game that plays in place, where a move destroys the state from before it.

../README.md describes how that state is made again, and when it is withheld.
"""

from __future__ import annotations

import contextlib
import copy
import gc
from collections.abc import Callable

from pargate_inspect import CODE_TYPES, SCALAR_TYPES, reachable_objects
from pargate_keys import AuditKey
from pargate_misuse import MisuseError
from pargate_observer import Observer, Position

NO_EARLIER_STATE = "`uses` reads the state from before the move, but the move may have changed that state too"
DEFINE_COPY = "define `copy(state)`, which returns as plain data all that `uses` needs of that state"
PLAIN_TYPES = SCALAR_TYPES | {dict, list, tuple, set, frozenset, bytearray}


def refuse(*_arguments: object) -> bool:
    raise MisuseError(NO_EARLIER_STATE, DEFINE_COPY)


READS = ["getattribute", "getitem", "iter", "len", "contains", "call", "bool", "hash", "repr", "eq", "lt", "gt"]
# This takes the place of a state that cannot be trusted. Reading it is an error.
WITHHELD = type("Withheld", (), {f"__{name}__": refuse for name in READS})()


class ReplayedUses:
    def __init__(self, observer: Observer, rebuild: Callable[[Position], object]) -> None:
        """`rebuild` makes a position's state from `start`."""
        self.observer = observer
        self.rules = observer.rules
        self.rebuild = rebuild

    def add_to(self, parent: Position, successors: list[tuple[str, Position]]) -> None:
        """Gives each successor the mechanics of its move."""
        spare = self.rebuild(parent)
        text = AuditKey().of(spare)
        parts = {} if isinstance(spare, CODE_TYPES) else reachable_objects(spare, {})
        texts = texts_of(parts)
        for name, successor in successors:
            before = spare
            state = self.rebuild(parent)
            self.rules.step(state, name)
            if not self.is_intact(spare, text, parent):
                before, state = self.play_after_copy(parent, name, unchanged_parts(parts, texts))
            successor.uses = self.observer.mechanics(before, name, state)

    def play_after_copy(self, parent: Position, name: str, unchanged: dict[int, object]) -> tuple[object, object]:
        """Returns a copy from before an input, or else WITHHELD, and the state after it.

        The copy shares the parts in `unchanged`, since the game may compare them with `is`.
        """
        state = self.rebuild(parent)
        before = self.rules.copy(state) if self.rules.copy else copy_if_possible(state, unchanged)
        text = None if before is WITHHELD else AuditKey().of(before)
        self.rules.step(state, name)
        return before if text is not None and self.is_intact(before, text, parent) else WITHHELD, state

    def is_intact(self, state: object, text: str, parent: Position) -> bool:
        """Whether a state from before a move, whose text was then `text`, still shows the position `parent`."""
        if AuditKey().of(state) != text:
            return False
        # The key may raise on a copy that is incomplete.
        with contextlib.suppress(Exception):
            return is_plain_data(state) or self.observer.own_key(state) == parent.own_key
        return False


def texts_of(parts: dict[int, object]) -> dict[int, str]:
    """Returns a text of all that is visible in each object, by its id."""
    audit_key = AuditKey()
    return {key: audit_key.of(part) for key, part in parts.items()}


def unchanged_parts(parts: dict[int, object], texts: dict[int, str]) -> dict[int, object]:
    """Returns the parts that still have their texts.

    A text ends at a reference cycle, so a part that leads to a changed one counts as changed too.
    """
    changed = {key: parts[key] for key, text in texts_of(parts).items() if text != texts[key]}
    return {key: part for key, part in parts.items() if changed.keys().isdisjoint(reachable_objects(part, changed))}


def copy_if_possible(state: object, shared: dict[int, object]) -> object:
    # `deepcopy` leaves alone whatever its memo has, and raises on a part such as a module or a generator.
    with contextlib.suppress(Exception):
        return copy.deepcopy(state, shared)
    return WITHHELD


def is_plain_data(state: object) -> bool:
    """Whether a state has no code, through which it could read a variable outside itself."""
    if type(state) not in PLAIN_TYPES:
        return False
    return all(type(part) in PLAIN_TYPES for part in gc.get_referents(*reachable_objects(state, {}).values()))
