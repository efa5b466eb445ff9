"""Runs a game's Python rules module for the gate, over the protocol of docs/protocol.md.

../README.md describes what every host does, and the terms that they share.
"""

from __future__ import annotations

import gc
import itertools
import json
import math
import os
import sys
from collections.abc import Callable, Iterable, Mapping

# Python does not search a script's own folder under PYTHONSAFEPATH, `-P` or `-I`.
sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))

import pargate_stubs
from pargate_level import build, read_errors
from pargate_misuse import HOST_FOLDER, MisuseError, show, warnings
from pargate_moves import MovesPlayer
from pargate_observer import Observer, Position, Reply
from pargate_rules import Rules, load
from pargate_steps import StepPlayer
from pargate_stopwatch import timing
from pargate_stubs import usage

# This stands in for `typing.TYPE_CHECKING`, so that the host does not import `typing` when it runs.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PROTOCOL = 1
# The limit on the keys that are remembered as sent. Forgetting them only means that some moves are sent again.
MAX_SENT_KEYS = 500_000
# The cycle collector runs after this many new objects. At Python's own threshold, it examines each state several times
# while the state waits to be expanded, which takes a fifth of a fast game's time.
GC_THRESHOLD = 10_000
COPY_LEVEL = "the game has changed a level that `levels()` returned, so have `start` give it a copy to play on"

encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Server:
    """Answers the gate's requests."""

    # The player of the last `play` request.
    player: MovesPlayer | StepPlayer

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.listed_levels: list[tuple[object, str]] | None = None
        self.reply = Reply({})
        # The positions that the gate has asked to keep, by slot.
        self.kept: dict[int, Position] = {}
        # How many slots of an `expand` request are done.
        self.slots_done: int | None = None

    def progress(self) -> int:
        """Returns the number of moves or slots of this request that are done, which an error reports as `at`."""
        return max(len(self.reply.positions) - 1, 0) if self.slots_done is None else self.slots_done

    def answer(self, request: dict[str, Any]) -> dict[str, object]:
        try:
            if request["op"] == "expand":
                return self.timed_expand(request) if request.get("timed") else self.expand(request)
            if request["op"] == "play":
                return self.play(request)
            looked_up = [names_at(level, request["lookup"]) for level, _ in self.levels() if "lookup" in request]
            return {"levels": [json.loads(text) for _, text in self.levels()], "looked_up": looked_up}
        except MemoryError:
            os.write(2, b"out of memory\n")
            os._exit(1)
        except BaseException as error:
            reply = error_reply(error) | {"at": self.progress()}
            return reply | {"help": COPY_LEVEL} if self.has_changed_listed_level() else reply

    def has_changed_listed_level(self) -> bool:
        try:
            return any(json.dumps(to_json_value(level)) != text for level, text in self.listed_levels or [])
        except RecursionError:
            return True

    def levels(self) -> list[tuple[object, str]]:
        if self.listed_levels is None:
            levels = self.rules.module.levels()
            if not isinstance(levels, Iterable) or isinstance(levels, (str, dict)):
                raise MisuseError(f"`levels` must return a list, and returned {show(levels)}")
            self.listed_levels = [(level, json.dumps(to_json_value(level))) for level in levels]
        return self.listed_levels

    def level_source(self, request: dict[str, Any]) -> Callable[[], object]:
        """Returns a function that gives the level to play.

        One from a file is new each time, since a game may play on the level itself. One from `levels` is the module's
        original object, since JSON may have lost part of it.
        """
        if "place" not in request and "typed" in request:
            return lambda: build(request["typed"])
        if "place" not in request and self.rules.step:
            # Parsing is many times as fast as `deepcopy`.
            text = json.dumps(request["level"])
            return lambda: json.loads(text)
        if "place" not in request:
            return lambda: request["level"]
        own = self.levels()[request["place"] :]
        if not own or json.loads(own[0][1]) != request["level"]:
            raise MisuseError("`levels` answered differently the second time")
        return lambda: own[0][0]

    def play(self, request: dict[str, Any]) -> dict[str, object]:
        self.slots_done = None
        self.kept = {}
        self.reply = Reply({})
        rules = self.rules
        observer = Observer(rules, is_audit=not request["key"], uses_bound=request["bound"])
        observer.uses_estimate = request.get("estimate", False)
        observer.names_mechanics = request.get("uses", False)
        observer.draws = request["draw"]
        observer.describes = request.get("describe", False)
        new_level = self.level_source(request)

        def start() -> object:
            usage.uses_in_call = 0
            rules.level = new_level()
            return rules.module.start(rules.level)

        conversions_before = usage.conversions
        try:
            state = start()
        except Exception as error:
            # An error that a stub may have caused says nothing about the level.
            if isinstance(error, MemoryError) or usage.conversions > conversions_before:
                raise
            return error_reply(error) | {"refused": True}
        # Under `replay`, the game may keep its whole state to itself.
        if state is None and not rules.replay:
            raise MisuseError("`start` must return the first state, and returned None")

        # An audit or a replay needs no probes, because the main search has made them.
        probes = not observer.is_audit and not request["moves"]
        self.player = StepPlayer(observer, start) if rules.step else MovesPlayer(observer, probes)
        first = self.player.first(state)
        self.reply.add("", first, 1)
        self.player.follow(first, request["moves"], self.reply)
        columns = self.reply.columns(observer)
        observer.draws = False
        observer.describes = False
        return columns

    def timed_expand(self, request: dict[str, Any]) -> dict[str, object]:
        methods: list[tuple[object, str, str]] = [(self.player.observer, "rules_key", "key")]
        methods += [(self.rules, "lower_bound", "heuristic"), (self.rules, "estimate", "heuristic")]
        methods += [(self.player, "copy", "copy")] if self.rules.step else []
        with timing(methods) as seconds:
            reply = self.expand(request)
        return reply | {"seconds": seconds}

    def expand(self, request: dict[str, Any]) -> dict[str, object]:
        for place, slot in request["keep"]:
            self.kept[slot] = self.reply.positions[place]
        sent_costs = self.reply.sent_costs
        self.reply = Reply(sent_costs if len(sent_costs) <= MAX_SENT_KEYS else {})
        observer = self.player.observer
        observer.is_exact = request.get("compare", False)
        counts: list[int] = []
        omitted = []
        for slot, paid, only in itertools.zip_longest(request["slots"], request["paid"], request.get("only", [])):
            self.slots_done = len(counts)
            usage.uses_in_call = 0
            first = len(self.reply.positions)
            omitted.append(self.player.expand(self.kept[slot], self.reply, paid, only))
            counts.append(len(self.reply.positions) - first)
        return self.reply.columns(observer) | {"counts": counts, "omitted": omitted, "exact": observer.is_exact}


def names_at(level: object, path: list[str]) -> object:
    """Returns the string or the strings at a path in a level, None if nothing is there, and otherwise True."""
    value = level
    for step in path:
        value = value.get(step) if isinstance(value, Mapping) else getattr(value, step, None)
    if value is None or isinstance(value, str):
        return value
    items = list(value) if isinstance(value, Iterable) and not isinstance(value, Mapping) else [value]
    names = [item for item in items if isinstance(item, str)]
    return sorted(names) if len(names) == len(items) else True


def to_json_value(value: object) -> object:
    """Converts a level to what JSON can hold. A named tuple or an object becomes a dict of its public fields."""
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, pargate_stubs.Stub):
        return None
    if isinstance(value, dict):
        return {str(name): to_json_value(part) for name, part in value.items()}
    if isinstance(value, (list, tuple)) and not hasattr(value, "_fields"):
        return [to_json_value(part) for part in value]
    if isinstance(value, (set, frozenset)):
        return sorted((to_json_value(part) for part in value), key=json.dumps)
    names = getattr(value, "_fields", None) or getattr(value, "__dict__", None) or getattr(value, "__slots__", [])
    return {name: to_json_value(getattr(value, name, None)) for name in names if not name.startswith("_")}


def error_reply(error: BaseException) -> dict[str, object]:
    """Turns an exception into an error reply, whose stack has only the game's own frames."""
    if isinstance(error, MisuseError):
        return {"error": str(error), "help": error.cure}
    # This avoids `traceback`, since the game's own modules may shadow the standard modules that it imports.
    stack = []
    step = error.__traceback__
    while step is not None:
        code = step.tb_frame.f_code
        if not code.co_filename.startswith((HOST_FOLDER, "<frozen")):
            stack.append(f"at {code.co_name} ({code.co_filename}:{step.tb_lineno})")
        step = step.tb_next
    message = f"{type(error).__name__}: {error}"
    if isinstance(error, SystemExit):
        message = f"the module ended its process with the status {error.code}"
    return {"error": message, "stack": "\n".join(reversed(stack)), "help": cure_for(error)}


def cure_for(error: BaseException) -> str | None:
    if isinstance(error, ModuleNotFoundError) and error.name:
        package = error.name.split(".")[0]
        return f'install it, or if it only draws or plays sound, add "{package}" to `stubs` in pargate.toml'
    if usage.converted:
        stub = usage.last_converted
        return f"the cause may be a stub that was used as a value, such as `{stub}`, since it has no real one"
    return None


def serve(path: str) -> None:
    # Move the gate's two pipes out of the module's reach. Its stdin is empty, and what it prints goes to stderr.
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def send(reply: dict[str, object]) -> None:
        while warnings:
            replies.write(f"@pargate-warning {warnings.pop()}\n".encode())
        replies.write(f"\n@pargate {encode(reply | {'stubs': usage.take()})}\n".encode())
        replies.flush()

    gc.set_threshold(GC_THRESHOLD)
    with open(os.path.join(HOST_FOLDER, "setup.json"), encoding="utf-8") as file:
        setup = json.load(file)
    pargate_stubs.install(setup["stubs"], setup.get("stubValue"))
    try:
        server = Server(Rules(load(path)))
    except BaseException as error:
        send(error_reply(error))
        return
    pargate_stubs.begin_play(has_stubs=bool(setup["stubs"]))
    send({"protocol": PROTOCOL, "exports": server.rules.exports})
    for line in requests:
        reply = server.answer(json.loads(line.decode()))
        send(error_reply(read_errors[0]) | {"at": server.progress()} if read_errors else reply)


if __name__ == "__main__":
    serve(sys.argv.pop())
