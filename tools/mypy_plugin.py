"""Has mypy check the names and types of the fields that `table.but(status=...)` and its like are given.

Python's types cannot say "any of this class's fields", so each such method is declared as taking anything, and
this plugin gives it a true signature wherever it is called.
"""

from collections.abc import Callable
from functools import partial

from mypy.nodes import ARG_NAMED_OPT, ARG_STAR2, TypeInfo, Var
from mypy.plugin import MethodSigContext, Plugin
from mypy.types import FunctionLike, Instance, Type, TypeVarType, get_proper_type

FROZEN = "engine.frozen.Frozen"

# The methods that pass their changes on to `but`, and the class whose fields those are.
PASSED_ON = {
    "engine.games.baron.state.State.with_pilot": "engine.games.baron.state.Pilot",
    "engine.games.baron.state.State.with_sky": "engine.games.baron.state.Sky",
    "engine.games.brew.state.State.with_hero": "engine.games.brew.state.Hero",
    "engine.games.brew.state.State.with_turn": "engine.games.brew.state.Turn",
    "engine.table.model.Table.with_player": "engine.table.model.Player",
    "engine.table.update.TableUpdate.change": "engine.table.model.Table",
    "engine.table.update.TableUpdate.change_player": "engine.table.model.Player",
}


class FieldChanges(Plugin):
    """The plugin."""

    def get_method_signature_hook(self, fullname: str) -> Callable[[MethodSigContext], FunctionLike] | None:
        if fullname.endswith(".but"):
            return _own_fields
        if fullname in PASSED_ON:
            model = self.lookup_fully_qualified(PASSED_ON[fullname])
            if not (model and isinstance(model.node, TypeInfo)):
                raise LookupError(f"{PASSED_ON[fullname]} has moved")
            return partial(_taking_fields, model=model.node)
        return None


def _own_fields(call: MethodSigContext) -> FunctionLike:
    receiver = get_proper_type(call.type)
    if isinstance(receiver, TypeVarType):
        receiver = get_proper_type(receiver.upper_bound)
    if isinstance(receiver, Instance) and receiver.type.has_base(FROZEN):
        return _taking_fields(call, receiver.type)
    return call.default_signature


def _taking_fields(call: MethodSigContext, model: TypeInfo) -> FunctionLike:
    """Replace `**changes` with an optional keyword for each of a model's fields."""
    signature = call.default_signature
    fixed = signature.arg_kinds.index(ARG_STAR2)
    fields = _fields(model)
    return signature.copy_modified(
        arg_names=[*signature.arg_names[:fixed], *fields],
        arg_types=[*signature.arg_types[:fixed], *fields.values()],
        arg_kinds=[*signature.arg_kinds[:fixed], *[ARG_NAMED_OPT] * len(fields)],
    )


def _fields(model: TypeInfo) -> dict[str, Type]:
    fields = {}
    for base in reversed(model.mro):
        if base.fullname == FROZEN or not base.has_base(FROZEN):
            continue
        for name, symbol in base.names.items():
            field = symbol.node
            if isinstance(field, Var) and field.type and not (field.is_classvar or name.startswith("_")):
                fields[name] = field.type
    return fields


def plugin(_version: str) -> type[Plugin]:
    return FieldChanges
