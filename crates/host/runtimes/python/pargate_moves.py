"""Plays a level by a module that defines `moves`."""

from __future__ import annotations

import contextlib
import gc
import itertools
import sys
from collections.abc import Callable, Iterable
from types import FrameType, FunctionType

from pargate_inspect import SCALAR_TYPES
from pargate_misuse import MisuseError, show
from pargate_observer import MAX_COST, Observer, Position, Reply

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

STATE_CHANGED = (
    "a state was changed after it was made: `moves` must copy all that it changes, and `key` must leave out any cache"
)
USE_STEP = "if the game changes its state in place, define `inputs` and `step` in place of `moves`"
# A level's first FIRST_PROBES expansions are probed. After that, only those with a move back to the same key are, up to
# MAX_PROBES in all.
FIRST_PROBES = 3
MAX_PROBES = 16
# A probe computes the state's key at each line of `moves`, and stops once those keys total about this many characters.
PROBE_CHARACTERS = 20_000
# Each line counts as this many more characters, which limits the lines for a short key.
PROBE_CHARACTERS_PER_LINE = 20
# The number of objects that `mutable_part_ids` visits.
MAX_PARTS = 300


class MovesPlayer:
    def __init__(self, observer: Observer, probes: bool) -> None:
        """`probes` says whether to check that `moves` does not change a state and then undo the change."""
        self.observer = observer
        self.probe_count = 0 if probes else MAX_PROBES

    def first(self, state: object) -> Position:
        return self.observer.position(state, self.observer.key(state, self.observer.own_key(state)))

    def expand(self, parent: Position, reply: Reply, paid: int | None, only: list[str] | None) -> int:
        """Adds a position's moves to the reply, and returns how many were omitted as repeats.

        `paid` is the cost of reaching the position, or None if the gate wants every move. `only` has the names of the
        moves that the gate needs, or is None if it needs them all.
        """
        observer = self.observer
        first = len(reply.positions)
        omitted = 0
        if observer.is_exact:
            observer.key(parent.state, parent.key)
        # Each move is observed as soon as it is yielded, before a generator can change its state again.
        for move in self.list_moves(parent.state):
            cost = checked_cost(move)
            if only and move[0] not in only:
                continue
            state = move[1]
            key = observer.key(state, observer.own_key(state))
            is_sent = reply.is_wanted(key, paid, cost)
            # A move to a different state with the same key is always sent, since it may show that the key omits
            # something.
            if key == parent.key:
                is_sent = paid is None or state is not parent.state and not observer.is_audit
            if is_sent:
                reply.add(move[0], observer.position(state, key), cost)
            else:
                omitted += 1
        # A generator may yield while the parent's state has a change that it has yet to undo, so `uses` waits for it.
        if observer.names_mechanics:
            for name, successor in zip(reply.names[first:], reply.positions[first:]):
                successor.uses = observer.mechanics(parent.state, name, successor.state)
        self.check_unchanged(parent)
        if self.probe_count < MAX_PROBES:
            self.probe(parent, reply.positions[first:])
        return omitted

    def follow(self, parent: Position, names: list[str], reply: Reply) -> None:
        """Plays the moves with these names, and adds each to the reply. Stops before a move that is illegal."""
        for name in names:
            found = None
            for move in self.list_moves(parent.state):
                cost = checked_cost(move)
                if found is None and move[0] == name:
                    found = self.first(move[1]), cost
            if found is not None and self.observer.names_mechanics:
                found[0].uses = self.observer.mechanics(parent.state, name, found[0].state)
            self.check_unchanged(parent)
            if found is None:
                return
            parent, cost = found
            reply.add(name, parent, cost)

    def list_moves(self, state: object) -> Iterable[Any]:
        moves = self.observer.rules.moves(state)
        if not isinstance(moves, Iterable) or isinstance(moves, (str, dict)):
            raise MisuseError(f"`moves` must return a list of (name, next), and returned {show(moves)}")
        return moves

    def check_unchanged(self, position: Position) -> None:
        if not self.observer.is_audit and self.observer.own_key(position.state) != position.key:
            raise MisuseError(STATE_CHANGED, USE_STEP)

    def probe(self, parent: Position, successors: list[Position]) -> None:
        """Detects `moves` making a move in place and then undoing it.

        That leaves the state as it was, but also undoes every next state that shares a part with it. The probe lists
        the moves again, and at each line checks their keys.
        """
        keys = [successor.key for successor in successors]
        if self.probe_count >= FIRST_PROBES and parent.key not in keys:
            return
        self.probe_count += 1
        states = [successor.state for successor in successors]
        if mutable_part_ids([parent.state]).isdisjoint(mutable_part_ids(states)):
            return
        key_of = self.observer.own_key

        def has_changed() -> bool:
            return key_of(parent.state) != parent.key and [key_of(state) for state in states] != keys

        max_lines = PROBE_CHARACTERS // (len(parent.key) + PROBE_CHARACTERS_PER_LINE)
        if changes_during(lambda: list(self.list_moves(parent.state)), has_changed, max_lines):
            raise MisuseError(STATE_CHANGED, USE_STEP)


def checked_cost(move: Any) -> int:
    """Checks a move's shape, and returns its cost."""
    is_sized = isinstance(move, (tuple, list)) and 2 <= len(move) <= 3
    if not is_sized or not isinstance(move[0], str) or move[1] is None:
        shape = "(name, next) or (name, next, cost) with a string as its name"
        raise MisuseError(f"a move must be {shape}, not {show(move)}")
    if len(move) == 2:
        return 1
    cost = move[2]
    if isinstance(cost, (int, float)) and not isinstance(cost, bool) and 0 <= cost <= MAX_COST and cost == int(cost):
        return int(cost)
    raise MisuseError(f"a cost must be a whole number from 0 to {MAX_COST}, and {show(move[0])} costs {show(cost)}")


def mutable_part_ids(values: Iterable[object]) -> set[int]:
    """Returns the ids of the mutable objects among the first MAX_PARTS that are reachable from `values`."""
    found = set()
    pending = list(values)
    for value in itertools.islice(pending, MAX_PARTS):
        if type(value) not in SCALAR_TYPES and not isinstance(value, (type, FunctionType)):
            pending += [part for part in gc.get_referents(value) if type(part) not in SCALAR_TYPES]
            if not isinstance(value, (tuple, frozenset)):
                found.add(id(value))
    return found


def changes_during(run: Callable[[], object], has_changed: Callable[[], bool], lines: int) -> bool:
    """Calls `run` under a tracer, and returns whether `has_changed` was true at any of its first `lines` lines."""
    saw_change = False

    def trace(_frame: FrameType, _event: str, _argument: object) -> object:
        nonlocal saw_change, lines
        lines -= 1
        # The module's `key` may raise on a state that is half changed.
        with contextlib.suppress(Exception):
            saw_change = saw_change or has_changed()
        if saw_change or lines <= 0:
            sys.settrace(None)
        return trace

    sys.settrace(trace)  # type: ignore[arg-type]
    try:
        run()
    finally:
        sys.settrace(None)
    return saw_change
