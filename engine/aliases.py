"""Serving released names from their new homes, so that a program written against any release keeps working.

Each package's `compat` lists its old names in an `Aliases`, which is a module finder. A module that has gone is
made up when it is imported. One that is still there gains its old names just after it has been loaded. So the
rest of the tree holds no old name, and the type checker, which cannot see them, rejects any use of one.
"""

import inspect
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial, wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from types import CodeType, FunctionType, ModuleType
from typing import Any


@dataclass(frozen=True, eq=False)
class Aliases(MetaPathFinder):
    """One package's old names. Places are written as `module:name`.

    Attributes:
        gone: Each module that no longer exists, with the modules to search for its names.
        moved_out: Each module that still exists, with the modules to search for the names that have left it.
        names: Where to find what has been renamed, or now needs a wrapper.
        members: For `module:Class.member`, the member's new name, or the place of a method or property for it.
        arguments: The new name of each argument that has been renamed. It applies to the functions of modules
            that have gone, and to the functions and methods of those in `arguments_in`.
    """

    gone: Mapping[str, Sequence[str]] = field(default_factory=dict)
    moved_out: Mapping[str, Sequence[str]] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    members: Mapping[str, str] = field(default_factory=dict)
    arguments: Mapping[str, str] = field(default_factory=dict)
    arguments_in: Collection[str] = ()

    def install(self) -> None:
        sys.meta_path.insert(0, self)

    def find_spec(
        self, fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname in self.gone:
            is_package = any(other.startswith(f"{fullname}.") for other in self.gone)
            return ModuleSpec(fullname, _GoneLoader(self), is_package=is_package)
        if fullname not in _living_modules(self):
            return None
        spec = PathFinder.find_spec(fullname, path)
        if spec and spec.loader:
            load = spec.loader.exec_module
            spec.loader.exec_module = partial(self._load_and_extend, load)  # type: ignore[method-assign]
        return spec

    def home_of(self, module: str, name: str) -> tuple[ModuleType, str]:
        """Give the module that now holds an old name, and what it calls it. Raises AttributeError."""
        if place := self.names.get(f"{module}:{name}"):
            home, _, new_name = place.partition(":")
            return import_module(home), new_name
        if not name.startswith("__"):
            for home in self.gone.get(module) or self.moved_out.get(module, ()):
                if name in vars(import_module(home)):
                    return import_module(home), name
        raise AttributeError(f"module {module!r} has no attribute {name!r}")

    def look_up(self, module: str, name: str) -> Any:
        return _with_old_arguments(self, getattr(*self.home_of(module, name)))

    def _load_and_extend(self, load: Callable[[ModuleType], None], module: ModuleType) -> None:
        load(module)
        vars(module)["__getattr__"] = partial(self.look_up, module.__name__)
        if module.__name__ in self.arguments_in:
            self._accept_old_arguments(module, module.__name__)
        for place, now in self.members.items():
            home, _, path = place.partition(":")
            if home == module.__name__:
                class_name, member = path.split(".")
                setattr(getattr(module, class_name), member, _Wrapper(now) if ":" in now else _renamed(now))

    def _accept_old_arguments(self, owner: ModuleType | type, module: str) -> None:
        for name, thing in list(vars(owner).items()):
            is_public = name == "__init__" or not name.startswith("_")
            if not is_public or getattr(thing, "__module__", None) != module:
                continue
            if isinstance(thing, type) and isinstance(owner, ModuleType):
                self._accept_old_arguments(thing, module)
            elif (wrapped := _with_old_arguments(self, thing)) is not thing:
                setattr(owner, name, wrapped)


@cache
def _living_modules(aliases: Aliases) -> set[str]:
    """List the modules that still exist, and have old names to gain."""
    places = (*aliases.names, *aliases.members, *aliases.moved_out, *aliases.arguments_in)
    return {place.partition(":")[0] for place in places}


class _GoneModule(ModuleType):
    """A module that has gone. Setting one of its names, such as a limit, takes effect as it used to."""

    def __init__(self, name: str, aliases: Aliases) -> None:
        super().__init__(name)
        vars(self).update(_aliases=aliases, _originals={})

    def __getattr__(self, name: str) -> Any:
        return self._aliases.look_up(self.__name__, name)

    def __setattr__(self, name: str, value: Any) -> None:
        is_submodule = f"{self.__name__}.{name}" in self._aliases.gone
        if is_submodule or name in vars(self) or name.startswith("__") or not hasattr(self, name):
            super().__setattr__(name, value)
            return
        home, new_name = self._aliases.home_of(self.__name__, name)
        self._originals.setdefault(name, getattr(home, new_name))
        setattr(home, new_name, value)

    def __delattr__(self, name: str) -> None:
        """Undo a setting, since this is how `mock.patch` undoes one of a name that is not the module's own."""
        if name in self._originals:
            home, new_name = self._aliases.home_of(self.__name__, name)
            setattr(home, new_name, self._originals.pop(name))
        else:
            super().__delattr__(name)


class _GoneLoader(Loader):
    """Makes up a module that has gone."""

    def __init__(self, aliases: Aliases) -> None:
        self._aliases = aliases

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _GoneModule(spec.name, self._aliases)

    def exec_module(self, module: ModuleType) -> None:
        """Do nothing, since each name is looked up when it is asked for."""

    def get_code(self, name: str) -> CodeType | None:
        """Let `python -m` run a module by its old name."""
        spec: Any = find_spec(self._aliases.gone[name][0])
        code: CodeType | None = spec.loader.get_code(spec.name)
        return code


class _Wrapper:
    """A method or property that is written in `compat`, and is not imported until it is used."""

    def __init__(self, place: str) -> None:
        self._module, _, self._name = place.partition(":")

    def __get__(self, instance: Any, owner: type) -> Any:
        return getattr(import_module(self._module), self._name).__get__(instance, owner)


def _renamed(name: str) -> property:
    return property(lambda self: getattr(self, name), lambda self, value: setattr(self, name, value))


def _with_old_arguments(aliases: Aliases, thing: Any) -> Any:
    """Wrap a function that has a renamed argument, so that it takes either name. Leave anything else alone."""
    if not isinstance(thing, FunctionType):
        return thing
    code = thing.__code__
    own = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    renamed = tuple((old, new) for old, new in aliases.arguments.items() if new in own)
    return _wrapped(thing, renamed) if renamed else thing


@cache
def _wrapped(function: Callable[..., Any], renamed: tuple[tuple[str, str], ...]) -> Callable[..., Any]:
    new_names = dict(renamed)
    old_names = {new: old for old, new in renamed}

    def call(*args: Any, **kwargs: Any) -> Any:
        if not kwargs:
            return function(*args)
        return function(*args, **{new_names.get(name, name): value for name, value in kwargs.items()})

    async def call_and_wait(*args: Any, **kwargs: Any) -> Any:
        return await call(*args, **kwargs)

    wrapper: Any = wraps(function)(call_and_wait if inspect.iscoroutinefunction(function) else call)
    signature = inspect.signature(function)
    parameters = [each.replace(name=old_names.get(name, name)) for name, each in signature.parameters.items()]
    wrapper.__signature__ = signature.replace(parameters=parameters)
    return wrapper  # type: ignore[no-any-return]
