"""Plays a level by a module that defines `inputs` and `step`.

A state comes about in one of two ways. *By replay*, the host calls `start` and then steps that one state through the
inputs, as a player would. *By copy*, it steps a copy of the parent's state. Replay is the reference: a module that does
not ask for it gets copies, and a sample of those is compared with replays.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable
from types import CoroutineType, GeneratorType

from pargate_copy import deep_copy
from pargate_inspect import SCALAR_TYPES, fields_of, first_difference, reachable_objects
from pargate_keys import AuditKey
from pargate_misuse import MisuseError, show, warnings
from pargate_observer import Observer, Position, Reply, is_false
from pargate_uses import ReplayedUses

TYPE_CHECKING = False
if TYPE_CHECKING:
    Successors = list[tuple[str, Position]]

USE_REPLAY = (
    "a copy cannot take along a closure, a generator or a global: set `replay = True` and define a `key`, so that each "
    "state is rebuilt from `start`"
)
RESET_IN_START = "`start` must reset everything that play depends on, and play must not depend on chance or the clock"
FALSE_AFTER_CHANGE = (
    "`step` returned false after it had changed the key, and the search took that input for illegal; if the game's "
    "result means something else, do not return it"
)

# Comparing one move with a replay costs a step for each input on the way there. The player has credit for so many
# steps at first, which covers a small level, and earns more with each expansion.
FIRST_CREDIT = 30_000
CREDIT_PER_EXPANSION = 2
# Calling `start` counts as this many steps.
COST_OF_START = 10


class StepPlayer:
    def __init__(self, observer: Observer, restart: Callable[[], object]) -> None:
        """`restart` calls `start` again, on a fresh level that it gives to the rules."""
        self.observer = observer
        self.rules = observer.rules
        self.restart = restart
        self.credit = FIRST_CREDIT
        # The objects that are not part of any one state, such as the game's tile types, by their ids. Two states that
        # were built separately can share nothing else. They are not copied, since the game may compare them with `is`.
        self.constants: dict[int, object] = {}
        # What the last default copy has in place of each of its original's objects, by their ids.
        self.last_copies: dict[int, object] = {}

    def first(self, state: object) -> Position:
        # A later request may ask for keys to be compared with those of these first states, which may be gone by then.
        self.observer.is_exact = self.rules.key is not None and not self.observer.is_audit
        if self.rules.replay:
            return self.observe(state, None)
        if type(state) in SCALAR_TYPES or type(state) is dict and not state:
            raise MisuseError(f"`step` must change its state, and {show(state)} has nothing to change", USE_REPLAY)
        first = self.observe(state, None)
        second = self.restart()
        if self.observer.own_key(second) != first.own_key:
            field = first_difference(state, second)
            message = "`start` gave another position the second time" + (f", with another `{field}`" if field else "")
            raise MisuseError(
                message, f"define a `key` that leaves out any id, time or random decoration; {RESET_IN_START}"
            )
        if second is state:
            # A game that has one object for its state resets that object in each `start`.
            first.state = self.copy(state)
        else:
            self.learn_constants(state, second)
            first.state = second
        return first

    def expand(self, parent: Position, reply: Reply, paid: int | None, only: list[str] | None) -> int:
        """Adds a position's moves to the reply, and returns how many were omitted as repeats."""
        omitted = 0
        find_successors = self.by_replay if self.rules.replay else self.by_checked_copy
        for name, successor in find_successors(parent, only):
            # An input that leaves the key as it was is always sent, since it may show that the key omits something.
            may_show_omission = successor.key == parent.key and not self.observer.is_audit
            if may_show_omission or reply.is_wanted(successor.key, paid, 1):
                reply.add(name, successor, 1)
            else:
                omitted += 1
        return omitted

    def follow(self, start: Position, names: list[str], reply: Reply) -> None:
        """Plays the inputs with these names, and adds each to the reply. Stops before an input that is no move."""
        played = [start]
        for name in names:
            parent = played[-1]
            moves = self.in_place(parent, name) if self.rules.replay else self.by_copy(parent, [name])
            if not moves or moves[0][1].key == parent.key and not self.observer.is_audit:
                break
            played.append(moves[0][1])
            reply.add(name, played[-1], 1)
        if self.rules.replay or not names:
            return
        # The route is played again without a copy, so that a solution is one that the real game accepts.
        level = self.rules.level
        state = self.restart()
        for name, expected in zip(names, played[1:]):
            is_legal = not is_false(self.rules.step(state, name))
            is_same = self.observer.own_key(state) == expected.own_key and self.observer.won(state) == expected.won
            if not is_legal or not is_same:
                raise self.copy_error(f"plays {show(name)} differently from the original")
        self.rules.level = level

    def in_place(self, parent: Position, name: str) -> Successors:
        # `uses` needs the state from before the move too, which a move in place would destroy.
        if self.observer.names_mechanics:
            return self.by_replay(parent, [name])
        return self.play(parent, parent.state, name) if self.inputs(parent.state, [name]) else []

    def by_replay(self, parent: Position, only: list[str] | None = None) -> Successors:
        level = self.rules.level
        successors = []
        first = self.rebuild(parent)
        for index, name in enumerate(self.inputs(first, only)):
            successors += self.play(parent, first if index == 0 else self.rebuild(parent), name)
        if self.observer.names_mechanics:
            ReplayedUses(self.observer, self.rebuild).add_to(parent, successors)
        # Each replay had a level of its own, and the copies get back the one that they have had so far.
        self.rules.level = level
        return successors

    def rebuild(self, position: Position) -> object:
        state = self.restart()
        for name in inputs_of(position):
            self.rules.step(state, name)
        if self.observer.own_key(state) == position.own_key:
            return state
        cure = RESET_IN_START if self.rules.replay else f"{RESET_IN_START}; also, {USE_REPLAY}"
        raise MisuseError("the same inputs led to another position the second time", cure)

    def by_copy(self, parent: Position, only: list[str] | None = None) -> Successors:
        successors = []
        try:
            for name in self.inputs(parent.state, only):
                successors += self.play_on_copy(parent, name)
            if self.observer.own_key(parent.state) == parent.own_key:
                return successors
        except MemoryError:
            raise
        except Exception as error:
            # If the original raises too, that is the error to report.
            self.by_replay(parent)
            raise self.copy_error(f"fails where the original does not ({error})") from None
        raise self.copy_error("shares a part with the original, so `step` changed both")

    def play_on_copy(self, parent: Position, name: str) -> Successors:
        state = self.copy(parent.state)
        if self.repeat_last_step(parent):
            state = self.copy(parent.state)
        played = self.play(parent, state, name)
        for _, successor in played:
            if self.observer.names_mechanics:
                successor.uses = self.observer.mechanics(parent.state, name, successor.state)
            if not self.rules.copy:
                successor.source = parent.state, list(self.last_copies.values())
        return played

    def repeat_last_step(self, position: Position) -> bool:
        """Learns any constant that its last input has put into a state, which must be the last one that was copied.

        If that input added any object, the state is made a second time. Returns whether it was.
        """
        if position.source is None:
            return False
        before, old_parts = position.source
        position.source = None
        if self.last_copies.keys() <= set(map(id, old_parts)) | self.constants.keys():
            return False
        twin = self.copy(before)
        self.rules.step(twin, position.route[0])
        self.learn_constants(position.state, twin)
        return True

    def by_checked_copy(self, parent: Position, only: list[str] | None) -> Successors:
        # Only a handover names its inputs, and the process that first played them has sampled them.
        if only:
            return self.by_copy(parent, only)
        self.credit += CREDIT_PER_EXPANSION
        copied = self.by_copy(parent)
        if self.observer.is_audit or self.credit < 0:
            return copied
        self.credit -= max(len(copied), 1) * (depth_of(parent) + COST_OF_START)
        if summary(copied) != summary(self.by_replay(parent)):
            raise self.copy_error("plays differently from the original")
        return copied

    def play(self, parent: Position, state: object, name: str) -> Successors:
        """Plays an input on a state that equals the parent's. The list has no successor if the input is illegal."""
        result = self.rules.step(state, name)
        if is_false(result):
            # The rules may raise on a state that is in the middle of a move.
            with contextlib.suppress(Exception):
                if self.observer.own_key(state) != parent.own_key:
                    warnings.add(FALSE_AFTER_CHANGE)
            return []
        if isinstance(result, (CoroutineType, GeneratorType)):
            result.close()
            raise MisuseError("`step` must play its input before it returns, so it cannot be `async` or yield")
        successor = self.observe(state, (name, parent.route, depth_of(parent) + 1))
        is_new_state = successor.own_key == parent.own_key and is_other_state(result, state)
        if is_new_state and self.observer.own_key(result) != successor.own_key:
            cure = "for a game that returns each next state, define `moves` in place of `inputs` and `step`"
            raise MisuseError("`step` must change its state, and returned a new one instead", cure)
        return [(name, successor)]

    def observe(self, state: object, route: object) -> Position:
        observer = self.observer
        own_key = observer.own_key(state)
        # The audit key assumes that the objects which it has seen never change, and here they do.
        observer.audit_key = AuditKey()
        position = observer.position(state, observer.key(state, own_key))
        position.own_key = own_key
        position.route = route
        position.source = None
        return position

    def inputs(self, state: object, only: list[str] | None) -> list[str]:
        inputs = self.rules.inputs(state)
        if isinstance(inputs, Iterable) and not isinstance(inputs, str):
            names = list(inputs)
            if all(isinstance(name, str) for name in names):
                return names if only is None else [name for name in names if name in only]
        raise MisuseError(f"`inputs` must be a list of strings, or a function that returns one, not {show(inputs)}")

    def copy(self, state: object) -> object:
        if self.rules.copy:
            return self.rules.copy(state)
        self.last_copies = dict(self.constants)
        return deep_copy(state, self.last_copies)

    def copy_error(self, fault: str) -> MisuseError:
        cure = f"`copy` must copy all that `step` uses, and {USE_REPLAY}" if self.rules.copy else USE_REPLAY
        return MisuseError(f"a copy of the state {fault}", cure)

    def learn_constants(self, one: object, other: object) -> None:
        if not self.rules.copy:
            parts = reachable_objects(one, self.constants)
            shared = {key: part for key, part in reachable_objects(other, parts).items() if key in parts}
            # Copies share every tuple of scalars anyway, and there is no end to those.
            self.constants |= {key: part for key, part in shared.items() if not isinstance(part, (tuple, frozenset))}


def depth_of(position: Position) -> int:
    """Returns the length of a position's route, which is its last input, the route before that, and this number."""
    return 0 if position.route is None else int(position.route[2])


def inputs_of(position: Position) -> list[str]:
    """Returns the inputs that lead to a position."""
    names = []
    route = position.route
    while route is not None:
        name, route, _ = route
        names.append(name)
    return names[::-1]


def summary(successors: Successors) -> list[tuple[str, bool, str, list[str]]]:
    return sorted((name, after.won, after.key, getattr(after, "uses", [])) for name, after in successors)


def is_other_state(value: object, state: object) -> bool:
    """Whether a value has the class and the fields of a state, without being that state."""
    if value is state or type(value) is not type(state) or type(value) in SCALAR_TYPES:
        return False
    return {name for name, _ in fields_of(value)} == {name for name, _ in fields_of(state)}
