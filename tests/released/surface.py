"""Describe everything that a program can depend on, and say what a later description has lost.

Record a release by running `python -m tests.released.record` in its checkout.
"""

import ast
import importlib
import inspect
import pkgutil

from typer.main import get_command

from adapters.console.json_lines import JsonRequest
from adapters.web import Address, WebChat
from adapters.web.wire import AdminAction, Credentials, PageRequest
from bot.cli import app
from bot.features import build_catalogue
from bot.ops import health, metrics
from bot.ops.settings import Settings

PACKAGES = ("adapters", "bot", "engine")
REQUESTS = {"console": JsonRequest, "socket": PageRequest, "enter": Credentials, "manage": AdminAction}


def python_names():
    """Give how each public function, class and method is called, by `module:name`."""
    names = {}
    for module in _public_modules():
        for name, thing in vars(module).items():
            defined_here = getattr(thing, "__module__", None) == module.__name__
            if name.startswith("_") or not defined_here:
                continue
            if inspect.isfunction(thing) or inspect.isclass(thing):
                names[f"{module.__name__}:{name}"] = call_of(thing)
            for method in _methods_of(thing):
                names[f"{module.__name__}:{name}.{method}"] = call_of(getattr(thing, method))
    return names


def constants():
    """List the other public names that each module assigns, such as limits and type aliases."""
    found = {}
    for module in _public_modules():
        statements = ast.parse(inspect.getsource(module)).body
        names = [
            node.id
            for statement in statements
            if isinstance(statement, ast.Assign | ast.AnnAssign)
            for target in getattr(statement, "targets", None) or [statement.target]
            for node in ast.walk(target)
            if isinstance(node, ast.Name) and node.id != "log" and len(node.id) > 1 and node.id[0] != "_"
        ]
        if names:
            found[module.__name__] = names
    return found


def _public_modules():
    for package in PACKAGES:
        for found in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
            if "._" not in found.name and ".compat" not in found.name:
                yield importlib.import_module(found.name)


def _methods_of(thing):
    if not inspect.isclass(thing):
        return []
    return [
        name
        for name, member in vars(thing).items()
        if not name.startswith(("_", "model_"))
        and (inspect.isfunction(member) or isinstance(member, property | classmethod | staticmethod))
    ]


def call_of(thing):
    """Write a signature as words: `a b? * c` takes a, perhaps b, and c by name only. None has no signature."""
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return None
    words = []
    for parameter in parameters:
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        if parameter.kind == parameter.KEYWORD_ONLY and "*" not in words:
            words.append("*")
        words.append(parameter.name + ("" if parameter.default is parameter.empty else "?"))
    return " ".join(words)


def find(name):
    module, _, path = name.partition(":")
    thing = importlib.import_module(module)
    for part in path.split("."):
        thing = getattr(thing, part)
    return thing


def broken_call(thing, released):
    """Say why some call that a release took would now fail or mean something else, or give None."""
    if released is None or call_of(thing) is None:
        return None
    signature = inspect.signature(thing)
    in_order, _, by_name = (part.split() for part in released.partition("*"))
    needed = [word for word in in_order + by_name if not word.endswith("?")]
    in_order = [word.rstrip("?") for word in in_order]
    by_name = [word.rstrip("?") for word in by_name]
    try:
        bound = signature.bind(*in_order, **{name: name for name in by_name})
        if any(bound.arguments.get(name) != name for name in in_order):
            return "takes its arguments in another order"
        # What could only ever be passed by position still is.
        unnamed = [name for name in in_order if signature.parameters[name].kind.name == "POSITIONAL_ONLY"]
        signature.bind(*unnamed, **{name: name for name in needed if name not in unnamed})
    except TypeError as error:
        return str(error)
    return None


def chat_commands():
    """Give every command and button, with its options in order."""
    return {
        name: {"typed": bool(entry.summary), "options": [_option(each) for each in entry.parameters]}
        for name, entry in build_catalogue().entries.items()
    }


def _option(parameter):
    return {
        "name": parameter.name,
        "kind": parameter.kind,
        "required": parameter.required,
        "choices": list(parameter.choices),
        "range": [parameter.minimum or 0, parameter.maximum or 10**9],
    }


def broken_command(now, released):
    """Say why something that could be typed for a command no longer can, or give None."""
    if now is None or (released["typed"] and not now["typed"]):
        return "is gone"
    count = len(released["options"])
    if [each["name"] for each in now["options"][:count]] != [each["name"] for each in released["options"]]:
        return "has lost an option, or has them in another order"
    if any(each["required"] for each in now["options"][count:]):
        return "needs a new option"
    for new, old in zip(now["options"], released["options"], strict=False):
        if _is_narrower(new, old):
            return f"takes less for {old['name']}"
    return None


def _is_narrower(new, old):
    return (
        new["kind"] != old["kind"]
        or (new["required"] and not old["required"])
        or (new["choices"] and not (old["choices"] and set(old["choices"]) <= set(new["choices"])))
        or new["range"][0] > old["range"][0]
        or new["range"][1] < old["range"][1]
    )


def fixed_words():
    """List the flags, settings, routes, metrics and JSON request fields."""
    routes = [*WebChat(["Classroom"], [], Address("", ()), print).routes(), *health.routes(None)]
    return sorted(
        {
            *_flags(get_command(app), "recess"),
            *(f"setting {name.upper()}" for name in Settings.model_fields),
            *(f"route {route.method} {route.path}" for route in routes if "/static/" not in route.path),
            *(f"metric {family.name}" for family in metrics.REGISTRY.collect() if "recess" in family.name),
            *(word for name, model in REQUESTS.items() for word in _request_fields(name, model)),
        }
    )


def _flags(command, path):
    yield path
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for position, argument in enumerate(arguments, 1):
        yield f"{path} argument {position} {argument.name}"
    for parameter in command.params:
        if parameter not in arguments:
            yield from (f"{path} {flag}" for flag in (*parameter.opts, *parameter.secondary_opts))
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from _flags(subcommand, f"{path} {name}")


def _request_fields(name, model):
    for field, schema in model.model_json_schema()["properties"].items():
        yield f"{name} request {field}"
        yield from (f"{name} request {field}={value}" for value in schema.get("enum", ()))


def fields_of(value, path=""):
    """Name every field in a JSON answer, such as `.messages.controls.id`. Scores are keyed by player."""
    if isinstance(value, list):
        return {field for item in value for field in fields_of(item, path)}
    if isinstance(value, dict) and not path.endswith(".scores"):
        return {path, *(field for key, item in value.items() for field in fields_of(item, f"{path}.{key}"))}
    return {path}
