"""Asks the rules about a state, checks their answers, and collects those into a reply."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping

from pargate_inspect import describe
from pargate_keys import AuditKey, default_key, key_with_aliases
from pargate_misuse import MisuseError, Placeholder, show
from pargate_rules import Rules
from pargate_stubs import check_for_poison, usage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_COST = 0xFFFFFFFF
# JSON has no infinity, so an estimate is kept below this.
MAX_ESTIMATE = 1e30


class Position:
    """A state with the rules' answers about it, from when it was made."""

    __slots__ = (
        "bound",
        "description",
        "estimate",
        "frame",
        "key",
        "own_key",
        "route",
        "source",
        "state",
        "uses",
        "won",
    )

    state: Any
    # The key to send, which in an audit is the audit key.
    key: str
    won: bool
    # These five are only set if the gate asks for them.
    bound: int
    estimate: float
    uses: list[str]
    frame: list[str]
    description: object
    # Only the step player sets these three.
    own_key: str
    route: Any
    # The parent's state and the objects of the copy of it, until the position's constants have been learned.
    source: tuple[object, list[object]] | None


class Observer:
    def __init__(self, rules: Rules, is_audit: bool, uses_bound: bool) -> None:
        self.rules = rules
        self.is_audit = is_audit
        self.uses_bound = uses_bound and rules.lower_bound is not None
        self.uses_estimate = False
        self.names_mechanics = False
        self.draws = False
        self.describes = False
        # A move in place changes both occurrences of a part. A module's own copy need not keep what is shared.
        self.rules_key = rules.key or (key_with_aliases if rules.step and not rules.copy else default_key)
        self.audit_key = AuditKey()
        # Whether the gate asks for the comparison, and states that share a key have so far shared an audit key too.
        self.is_exact = False
        # The audit key for each key, while the two are compared.
        self.audit_keys: dict[str, str] = {}

    def own_key(self, state: object) -> str:
        """Returns the rules' key, or else the default key."""
        key = self.rules_key(state)
        if not isinstance(key, str):
            raise MisuseError(f"`key` must return a string, and returned {show(key)}")
        return key

    def key(self, state: object, own_key: str) -> str:
        """Returns the key to send."""
        if self.is_exact:
            key_in_audit = self.audit_key.of(state)
            self.is_exact = self.audit_keys.setdefault(own_key, key_in_audit) == key_in_audit
        # The module's key may include data that the host cannot see, such as a closure's variables.
        return f"{own_key}|{self.audit_key.of(state)}" if self.is_audit else own_key

    def won(self, state: object) -> bool:
        won = self.rules.won(state)
        if not is_boolean(won):
            raise MisuseError(f"`won` must return True or False, and returned {show(won)}")
        return bool(won)

    def position(self, state: object, key: str) -> Position:
        if usage.converted or usage.read:
            check_for_poison(state, key, is_default_key=self.rules.key is None or self.is_audit)
        position = Position()
        position.state = state
        position.key = key
        position.won = self.won(state)
        if self.uses_bound:
            position.bound = self.bound(state)
        if self.uses_estimate:
            position.estimate = self.estimate(state)
        if self.draws:
            position.frame = self.frame(state)
        if self.describes:
            position.description = describe(state, set())
        return position

    def bound(self, state: object) -> int:
        return int(checked_number("lower_bound", self.rules.lower_bound(state), 0, MAX_COST))

    def estimate(self, state: object) -> float:
        return checked_number("estimate", self.rules.estimate(state), -MAX_ESTIMATE, MAX_ESTIMATE)

    def mechanics(self, state: object, name: str, successor: object) -> list[str]:
        """Returns the mechanics of the move from `state` to `successor`, sorted since a set has no fixed order."""
        answer = self.rules.uses(state, name, successor)
        if answer is None or is_false(answer):
            return []
        if isinstance(answer, str):
            return [answer] if answer else []
        # A dict's keys would count even where their values are false.
        if isinstance(answer, Iterable) and not isinstance(answer, (Mapping, Placeholder)):
            names = list(answer)
            if all(isinstance(mechanic, str) for mechanic in names):
                return sorted(names)
        raise MisuseError(f"`uses` must return a list of strings, and returned {show(answer)}")

    def frame(self, state: object) -> list[str]:
        drawn = self.rules.draw(state) if self.rules.draw else []
        rows = None
        if isinstance(drawn, str):
            rows = drawn.split("\n")
        elif isinstance(drawn, Iterable):
            rows = list(drawn)
        if rows is None or not all(isinstance(row, str) for row in rows):
            raise MisuseError(f"`draw` must return a list of strings, and returned {show(drawn)}")
        return rows


def checked_number(function: str, answer: Any, lowest: float, highest: float) -> float:
    """Returns what a function has answered as the nearest number in a range."""
    try:
        if not isinstance(answer, Placeholder) and not math.isnan(number := min(max(answer, lowest), highest)):
            return float(number)
    except (TypeError, ValueError):
        pass
    raise MisuseError(f"`{function}` must return a number, and returned {show(answer)}")


def is_boolean(value: object) -> bool:
    # NumPy has booleans of its own.
    return type(value).__name__ in ("bool", "bool_")


def is_false(value: object) -> bool:
    return is_boolean(value) and not value


class Reply:
    """The positions of one reply, each with the move that leads to it."""

    def __init__(self, sent_costs: dict[str, int]) -> None:
        # The least total cost at which each key has been sent.
        self.sent_costs = sent_costs
        self.positions: list[Position] = []
        self.names: list[str] = []
        self.costs: list[int] = []

    def add(self, name: str, position: Position, cost: int) -> None:
        self.names.append(name)
        self.positions.append(position)
        self.costs.append(cost)

    def is_wanted(self, key: str, paid: int | None, cost: int) -> bool:
        """Whether the gate wants every move, or has not been sent `key` as cheaply. Records it unless it is free."""
        if paid is None:
            return True
        least = self.sent_costs.get(key)
        if least is not None and least <= paid + cost:
            return False
        if cost > 0:
            self.sent_costs[key] = paid + cost
        return True

    def columns(self, observer: Observer) -> dict[str, object]:
        positions = self.positions
        return {
            "names": self.names,
            "keys": [position.key for position in positions],
            "won": [place for place, position in enumerate(positions) if position.won],
            "costs": self.costs,
            "bounds": [position.bound for position in positions] if observer.uses_bound else None,
            "estimates": [position.estimate for position in positions] if observer.uses_estimate else None,
            "uses": [getattr(position, "uses", []) for position in positions] if observer.names_mechanics else None,
            "frames": [position.frame for position in positions] if observer.draws else [],
            "descriptions": [position.description for position in positions] if observer.describes else [],
        }
