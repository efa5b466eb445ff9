"""Makes *stubs*: inert objects that take the place of the imports that `stubs` names.

A stub takes any call and any assignment, and each of its attributes is another stub. Arithmetic on it gives a *poison
value*, which lets drawing code run, and is an error in a state or a key. To check that no stub has decided anything
else, the gate runs further processes, in which every stub stands for an ordinary number instead.
"""

from __future__ import annotations

import builtins
import io
import math
import opcode
import operator
import os
import re
import sys
from collections.abc import Callable, Iterator
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType

from pargate_inspect import path_to
from pargate_misuse import MisuseError, Placeholder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MARKER = re.compile("(?:<stub |the stub `)(.*?)[>`]")
NAN_TEXT = re.compile(r"\bnan\b")
# A stub's attributes have its name once that is this long, so that an endless chain of them takes no memory.
MAX_NAME_LENGTH = 150
MAX_CONVERTED = 50
# One call of the game that uses stubs this often is in a loop that waits for one of them to change.
MAX_USES_IN_CALL = 1_000_000
# No int is a poison value, so a stub gives this one. Halving it still leaves something to divide by.
INTEGER = 2
# In the process whose stubs stand for this number, they are also false, and equal to everything.
CONTRARY_VALUE = 1


class Usage:
    """What the game has done with its stubs."""

    def __init__(self) -> None:
        # The number that every stub stands for, or None if they give poison values.
        self.value: int | None = None
        self.is_playing = False
        # The imports that have been read during play.
        self.read: set[str] = set()
        # The names of the stubs that have given a value, as a set that keeps their order.
        self.converted: dict[str, None] = {}
        self.last_converted = ""
        self.conversions = 0
        self.uses_in_call = 0
        self.is_unsent = False

    def take(self) -> dict[str, list[str]] | None:
        """Returns the usage for a reply, if it has changed since the last call."""
        was_unsent, self.is_unsent = self.is_unsent, False
        return {"read": sorted(self.read), "converted": list(self.converted)} if was_unsent else None

    def use(self, stub: Stub) -> None:
        if self.is_playing and stub._root not in self.read:
            self.read.add(stub._root)
            self.is_unsent = True
        self.uses_in_call += 1
        if self.uses_in_call >= MAX_USES_IN_CALL:
            self.uses_in_call = 0
            cure = 'if that is its main loop, put it under `if __name__ == "__main__":`'
            raise MisuseError(f"the game is in a loop that never ends, which uses {stub!r}", cure)

    def convert(self, stub: Stub) -> int | None:
        """Records that a stub gives a value, and returns the number that it stands for."""
        self.use(stub)
        self.conversions += 1
        self.last_converted = stub._name
        if stub._name not in self.converted and len(self.converted) < MAX_CONVERTED:
            self.converted[stub._name] = None
            self.is_unsent = True
        return self.value


usage = Usage()


class Stub(Placeholder):
    _name: str
    _root: str
    _members: dict[str, Any]

    def __init__(self, name: str, root: str) -> None:
        """`name` is the way that the game got this stub, and `root` is the import that it came from."""
        vars(self).update(_name=name, _root=root, _members={})

    def _member(self, suffix: str, kind: type[Stub] | None = None) -> Any:
        usage.use(self)
        if suffix not in self._members:
            name = self._name + suffix
            is_too_long = len(name) > MAX_NAME_LENGTH
            self._members[suffix] = self if is_too_long else (kind or type(self))(name, self._root)
        return self._members[suffix]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self._member(f".{name}")

    def __setattr__(self, name: str, value: object) -> None:
        # A stub forgets what is assigned to it, because any of its methods might have changed that since. It only keeps
        # a function or a class, and only if no call gave the stub.
        if callable(value) and "(" not in self._name:
            self._members[f".{name}"] = value

    def __call__(self, *_arguments: object, **_keywords: object) -> Any:
        # Two calls may give different things, so they must not give one object, which would always equal itself.
        usage.use(self)
        return type(self)(self._name if len(self._name) > MAX_NAME_LENGTH else f"{self._name}()", self._root)

    def __getitem__(self, _: object) -> Any:
        return self._member("[]")

    def __setitem__(self, _key: object, _value: object) -> None:
        usage.use(self)

    def __enter__(self) -> Stub:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def __mro_entries__(self, _: object) -> tuple[type, ...]:
        """Gives the base of a class that extends this stub."""

        def inherited(_: object, name: str) -> object:
            if name.startswith("_"):
                raise AttributeError(name)
            return getattr(self, name)

        methods = {"__init__": lambda *_, **__: None, "__getattr__": inherited}
        return (type("StubBase", (), methods),)

    def __instancecheck__(self, _: object) -> bool:
        return False

    def __deepcopy__(self, _: object) -> Stub:
        return self

    def __copy__(self) -> Stub:
        return self

    def __repr__(self) -> str:
        return f"the stub `{self._name}`"

    def __str__(self) -> str:
        return str(usage.convert(self) or f"<stub {self._name}>")

    def __format__(self, _: str) -> str:
        return str(self)

    def __bool__(self) -> bool:
        return usage.convert(self) != CONTRARY_VALUE

    def __float__(self) -> float:
        return float(usage.convert(self) or math.nan)

    def __index__(self) -> int:
        return usage.convert(self) or INTEGER

    def __len__(self) -> int:
        return usage.convert(self) or 0

    def __contains__(self, _: object) -> bool:
        return not self

    def __iter__(self) -> Iterator[object]:
        # A statement such as `width, height = size` needs as many items as it has names.
        caller = sys._getframe(1)
        instruction, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        if instruction != opcode.opmap["UNPACK_SEQUENCE"]:
            count = 0 if usage.convert(self) is None else 1
        return iter([self._member(f"[{index}]") for index in range(count)])

    def __eq__(self, other: object) -> bool:
        if other is None or isinstance(other, Stub) and self._is_constant() and other._is_constant():
            return self is other
        value = usage.convert(self)
        return value == CONTRARY_VALUE or value is not None and not isinstance(other, Stub) and value == other

    def __hash__(self) -> int:
        # Stubs that are all equal must have one hash.
        return id(self) if self._is_constant() or usage.convert(self) != CONTRARY_VALUE else 0

    def _is_constant(self) -> bool:
        """Whether this is a constant such as `pygame.K_UP`, which differs from every other one."""
        return "(" not in self._name and not isinstance(self, Poison)


class Poison(Stub):
    """The result of arithmetic on a stub. It differs from other stubs only in being an error in a state."""

    def __repr__(self) -> str:
        return f"a value from the stub `{self._name}`"


def arithmetic(operation: Callable[..., object], is_reflected: bool = False) -> Callable[..., object]:
    def method(stub: Stub, *others: object) -> object:
        value = usage.convert(stub)
        if value is not None and all(isinstance(other, (int, float, Stub)) for other in others):
            numbers = [value if isinstance(other, Stub) else other for other in others]
            return operation(*numbers, value) if is_reflected else operation(value, *numbers)
        return stub._member("", Poison)

    return method


def comparison(operation: Callable[[Any, Any], object]) -> Callable[[Stub, object], object]:
    def method(stub: Stub, other: object) -> object:
        value = usage.convert(stub)
        return value is not None and operation(value, other if isinstance(other, (int, float)) else value)

    return method


def add_operators() -> None:
    for name in ["add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "and", "or", "xor", "lshift", "rshift"]:
        operation = getattr(operator, f"__{name}__")
        setattr(Stub, f"__{name}__", arithmetic(operation))
        setattr(Stub, f"__r{name}__", arithmetic(operation, is_reflected=True))
    for name in ["neg", "pos", "invert", "abs", "round", "floor", "ceil"]:
        setattr(Stub, f"__{name}__", arithmetic(getattr(int, f"__{name}__")))
    for name in ["lt", "le", "gt", "ge"]:
        setattr(Stub, f"__{name}__", comparison(getattr(operator, name)))


class StubModule(ModuleType):
    """A module whose attributes are stubs."""

    def __getattr__(self, name: str) -> object:
        if name == "__all__":
            return undefined_constants(sys._getframe(1))
        return getattr(stub_of_module(self.__name__), name)

    def __setattr__(self, name: str, value: object) -> None:
        # Importing a submodule assigns it here, where it would hide a class or a function of the same name.
        if not isinstance(value, StubModule):
            super().__setattr__(name, value)


def undefined_constants(importer: Any) -> list[str]:
    """Returns the names for a `from stub import *`: those with a capital that the importer uses and does not have."""
    names: set[str] = set()
    codes = [importer.f_code]
    for code in codes:
        names.update(code.co_names)
        codes += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    known = {*importer.f_globals, *vars(builtins)}
    return sorted(name for name in names - known if name.lower() != name)


roots: dict[str, Stub] = {}


def stub_of_module(name: str) -> Any:
    """Returns the stub behind a module. `pygame.locals` gives the same constants as `pygame` does."""
    root, *steps = name.removesuffix(".locals").removesuffix(".constants").split(".")
    if root not in roots:
        roots[root] = Stub(root, root)
    stub = roots[root]
    for step in steps:
        stub = getattr(stub, step)
    return stub


class StubImporter:
    """Finds and loads the modules that `stubs` names, and every module inside them."""

    def __init__(self, names: list[str]) -> None:
        self.prefixes = tuple(f"{name}." for name in names)

    def find_spec(self, name: str, _path: object, _target: object = None) -> ModuleSpec | None:
        loader: Any = self
        return ModuleSpec(name, loader, is_package=True) if f"{name}.".startswith(self.prefixes) else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return StubModule(spec.name)

    def exec_module(self, _: ModuleType) -> None:
        pass


def install(names: list[str], value: int | None) -> None:
    """Makes the imports with these names give stubs, which stand for `value` if there is one."""
    usage.value = value
    if names:
        add_operators()
        sys.meta_path.insert(0, StubImporter(names))


def begin_play(has_stubs: bool) -> None:
    """Marks the end of loading. From then on, a game with stubs cannot overwrite its player's scores or saved games."""
    usage.is_playing = True
    real_open = io.open

    def open_without_saving(file: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
        if isinstance(file, int) or set(mode).isdisjoint("wax"):
            return real_open(file, mode, *arguments, **keywords)
        usage.use(Stub("open", "open"))
        return real_open(os.devnull, mode.replace("x", "w"), *arguments, **keywords)

    if has_stubs:
        vars(builtins)["open"] = vars(io)["open"] = open_without_saving


def is_poison(value: object) -> bool:
    if isinstance(value, str):
        return "<stub " in value
    return isinstance(value, Poison) or isinstance(value, float) and math.isnan(value)


def check_for_poison(state: object, key: str, is_default_key: bool) -> None:
    """Raises if a state or its key holds a poison value. Only the default key may show a stub itself."""
    found: list[object] = []

    def record(value: object) -> bool:
        found[:] = [value]
        return is_poison(value)

    path = path_to(state, record) if usage.converted else None
    if path is not None:
        where, value = f"the state's `{path}`" if path else "the state", found[0]
    elif is_poison(key) or usage.converted and NAN_TEXT.search(key) or not is_default_key and "the stub `" in key:
        where, value = "the key", key
    else:
        return
    marker = MARKER.search(value) if isinstance(value, str) else None
    name = value._name if isinstance(value, Stub) else marker and marker[1]
    source = f"the stub `{name}`" if name else f"a stub, such as `{usage.last_converted}`"
    cure = "a stub has no real value, so have the module give the game the real one, or overwrite that field"
    raise MisuseError(f"{where} holds a value from {source}", cure)
