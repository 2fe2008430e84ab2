"""Has mypy check the names and types of the fields that `table.but(status=...)` and its like are given.

Python's types cannot say "any of this class's fields", so each such method is declared as taking anything, and
this plugin gives it a true signature wherever it is called.
"""

from collections.abc import Callable

from mypy.nodes import ARG_NAMED_OPT, ARG_STAR2, TypeInfo, Var
from mypy.plugin import MethodSigContext, Plugin
from mypy.types import FunctionLike, Instance, Type, TypeVarType, get_proper_type

FROZEN = "engine.frozen.Frozen"
FIELD_OF = "engine.frozen.FieldOf"


class FieldChanges(Plugin):
    """The plugin."""

    def get_method_signature_hook(self, fullname: str) -> Callable[[MethodSigContext], FunctionLike] | None:
        if fullname.endswith(".but"):
            return _own_fields
        if fullname.startswith(("engine.", "bot.")):
            return _named_fields
        return None


def _named_fields(call: MethodSigContext) -> FunctionLike:
    """Deal with a method that passes its changes on, and says where: `**changes: FieldOf[Player]`."""
    signature = call.default_signature
    last = get_proper_type(signature.arg_types[-1]) if signature.is_kw_arg else None
    if isinstance(last, Instance) and last.type.fullname == FIELD_OF:
        model = get_proper_type(last.args[0])
        if isinstance(model, Instance):
            return _taking_fields(call, model.type)
    return signature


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
