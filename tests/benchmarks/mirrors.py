"""A generated package's types as msgspec's and pydantic's, with the same annotations."""

import dataclasses
import sys
import typing
from functools import partial
from types import ModuleType, UnionType

import msgspec
import pydantic


class _Mirror:
    """Declares each dataclass again with ``make``, in a module where their names resolve."""

    def __init__(self, root, make):
        self._module = ModuleType(f"{root.__module__}_{make.__name__}")
        sys.modules[self._module.__name__] = self._module
        self._classes = [root]
        for cls in self._classes:  # The list grows as annotations name further classes.
            made = make(cls.__name__, list(self._fields(cls)), self._module.__name__)
            setattr(self._module, cls.__name__, made)
        self.root = getattr(self._module, root.__name__)

    def _fields(self, cls):
        keys = {field.name: field.key for field in cls._codec._shape.members}
        namespace = vars(sys.modules[cls.__module__])
        for field in dataclasses.fields(cls):
            annotation = self._annotation(eval(field.type, namespace))
            yield field.name, keys[field.name], annotation, field.default

    def _annotation(self, hint):
        origin, parts = typing.get_origin(hint), typing.get_args(hint)
        if dataclasses.is_dataclass(hint):
            self._classes += [] if hint in self._classes else [hint]
            return typing.ForwardRef(hint.__name__)
        if origin in (UnionType, typing.Union):
            if list["Json"] in parts:  # noqa: F821
                return typing.Any
            origin = typing.Union
        return origin[tuple(map(self._annotation, parts))] if origin else hint


def _default(value):
    return {} if value is dataclasses.MISSING else {"default": value}


def _struct(name, fields, module):
    fields = [
        (attribute, annotation, msgspec.field(name=key, **_default(default)))
        for attribute, key, annotation, default in fields
    ]
    return msgspec.defstruct(name, fields, module=module, kw_only=True)


def _model(name, fields, module):
    fields = {
        attribute: (annotation, pydantic.Field(alias=key, **_default(default)))
        for attribute, key, annotation, default in fields
    }
    return pydantic.create_model(name, __module__=module, **fields)


def pydantic_model(cls):
    model = _Mirror(cls, _model).root
    model.model_rebuild()
    return model


def steps_of(cls):
    """Return each library's functions for decode, encode, from_dict and to_dict."""
    struct, model = _Mirror(cls, _struct).root, pydantic_model(cls)
    return {
        "ours": (cls.from_json, cls.to_json_bytes, cls.from_dict, cls.to_dict),
        "msgspec": (
            msgspec.json.Decoder(struct).decode,
            msgspec.json.Encoder().encode,
            partial(msgspec.convert, type=struct),
            msgspec.to_builtins,
        ),
        "pydantic": (
            model.model_validate_json,
            partial(model.model_dump_json, by_alias=True),
            model.model_validate,
            partial(model.model_dump, by_alias=True, mode="json"),
        ),
    }
