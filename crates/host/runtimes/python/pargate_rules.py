"""Loads a rules module, and picks the rules out of what it defines."""

from __future__ import annotations

import copy
import functools
import importlib.util
import os
import sys
from types import FunctionType, MethodType, ModuleType

from pargate_misuse import HOST_FOLDER, MisuseError, show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The Python name of each function, by its name in the protocol.
FUNCTIONS = {name: name for name in ["start", "moves", "won", "key", "draw", "levels", "uses", "estimate"]}
FUNCTIONS["lowerBound"] = "lower_bound"


class Rules:
    """The module's functions. Each function of a state has the level already bound, if it takes one."""

    def __init__(self, module: ModuleType) -> None:
        self.module = module
        # The level that the functions get as their last argument.
        self.level: object = None
        self.exports = [name for name, own_name in FUNCTIONS.items() if callable(getattr(module, own_name, None))]
        for name in ["key", "lowerBound", "levels"]:
            if name not in self.exports and getattr(module, FUNCTIONS[name], None) is not None:
                raise MisuseError(f"it defines `{FUNCTIONS[name]}`, which must be a function")
        self.moves = self.bind("moves")
        self.won = self.bind("won")
        self.key = self.bind("key")
        self.draw = self.bind("draw")
        self.lower_bound = self.bind("lower_bound")
        self.estimate = self.bind("estimate")
        self.uses = self.bind("uses", 3)
        self.step: Any = None
        self.inputs: Any = None
        self.copy: Any = None
        self.replay = False
        # A module with `moves` may use the other names for its own helpers.
        if not self.moves and ("start" in self.exports or "levels" not in self.exports):
            self.bind_step()

    def bind(self, name: str, leading: int = 1) -> Any:
        """Returns the module's function of `leading` arguments and the level as one without the level, or None."""
        function = getattr(self.module, name, None)
        if not callable(function):
            return None
        if not takes_level(function, leading - 1):
            return function
        return lambda *arguments: function(*arguments, self.level)

    def bind_step(self) -> None:
        inputs = getattr(self.module, "inputs", None)
        self.step = self.bind("step", 2)
        if inputs is None and self.step is None:
            return
        if inputs is None:
            raise MisuseError("it defines `step` without `inputs`, which names a player's actions")
        if self.step is None:
            raise MisuseError("it defines `inputs` without `step(state, input)`, which plays one")
        replay = getattr(self.module, "replay", False)
        if not isinstance(replay, bool):
            raise MisuseError(f"`replay` must be True or False, and is {show(replay)}")
        if replay and not self.key:
            raise MisuseError("it sets `replay` without `key`, which must describe the position")
        self.replay = replay
        self.inputs = self.bind("inputs") or (lambda _: inputs)
        # `from copy import copy` gives a module that name for a copy that is too shallow.
        self.copy = None if getattr(self.module, "copy", None) is copy.copy else self.bind("copy")
        self.exports += ["step", "moves", *(name for name in ["copy", "replay"] if getattr(self, name))]


def takes_level(function: object, given: int = 0) -> bool:
    """Whether the function takes the level: a second parameter that is required or is named `level`.

    `given` counts the leading parameters that are already bound. This avoids the `inspect` module, which takes as long
    to import as Python takes to start, and whose imports the game's own modules may shadow.
    """
    if isinstance(function, MethodType):
        return takes_level(function.__func__, given + 1)
    if isinstance(function, functools.partial):
        return takes_level(function.func, given + len(function.args))
    if hasattr(function, "__wrapped__"):
        return takes_level(function.__wrapped__, given)
    if not isinstance(function, FunctionType):
        call = type(function).__call__
        return isinstance(call, FunctionType) and takes_level(call, given + 1)
    names = function.__code__.co_varnames[: function.__code__.co_argcount]
    required = len(names) - len(function.__defaults__ or ())
    return required > given + 1 or names[given + 1 : given + 2] == ("level",)


def load(path: str) -> ModuleType:
    """Imports the module, as part of its package if it has one, with its folder and the working folder on the path."""
    root, name = os.path.split(os.path.splitext(path)[0])
    sys.path[:] = [root, os.getcwd(), *(folder for folder in sys.path if folder != HOST_FOLDER)]
    while os.path.isfile(os.path.join(root, "__init__.py")):
        root, package = os.path.split(root)
        name = f"{package}.{name}"
    sys.path.append(root)
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise MisuseError("it is not a Python module")
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(name, module)
    spec.loader.exec_module(module)
    return module
