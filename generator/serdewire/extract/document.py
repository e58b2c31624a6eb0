"""From settled drafts to the text of one schema file."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from ..common import graph
from ..runtime.errors import step
from ..schemas.xserde import KEYWORD
from .generics import generic_of
from .naming import definition_names
from .roots import Roots
from .rust.model import OPAQUE, Type
from .translate import Translator
from .translate.drafts import (
    Schema,
    annotate,
    branches_of,
    is_hand_written,
    mark_hand_written,
    parts,
    references,
    serde_keys,
)
from .translate.library import opaque_string

MARK = "Written by `serdewire extract`"
_FIRST = ("title", "description", "deprecated", "$comment", "$ref", "type", "format")
_LAST = ("default", "examples", KEYWORD)
_WIDTH = 88


class Document:
    """The definitions that some roots use, by name.

    ``pointers`` has the place of each draft that is in it, by the draft's id, and
    ``drafts`` has the draft at each place. ``about_the_crate`` are the file's own
    ``x-serde`` keys.
    """

    def __init__(
        self,
        translator: Translator,
        roots: Roots,
        crate: str,
        about_the_crate: Schema | None = None,
    ):
        self._drafts = drafts = translator.definitions

        def held(types: Iterable[Type]) -> list[Type]:
            return graph.reachable(types, lambda rust: references(drafts[rust]))

        used = held(roots.types)
        first = held(rust for rust in roots.types if rust not in roots.added)
        generics = {generic_of(translator.index, rust) or OPAQUE for rust in used}
        self.names = definition_names(used, first, generics)
        self.pointers: dict[int, str] = {}
        self.drafts: dict[str, Schema] = {}
        self.schema: Schema = {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "$comment": f"{MARK} from the crate {crate}. Put changes in an overlay.",
            **({KEYWORD: about_the_crate} if about_the_crate else {}),
            "$defs": {
                name: self._finished(drafts[rust], f"/$defs{step(name)}")
                for rust, name in sorted(self.names.items(), key=lambda pair: pair[1])
            },
        }

    def with_alias(self, draft: Schema) -> str:
        """Return the pointer of a definition for a draft, which is added if there is none."""
        pointer = self.pointers[id(draft)]
        if pointer.count("/") == 2:
            return pointer
        name = f"Place{graph.digest(pointer)}"
        self.schema["$defs"][name] = {"$ref": f"#{quote(pointer, safe='/$')}"}
        return f"/$defs/{name}"

    def text(self) -> str:
        return _layout(self.schema, 0, 0) + "\n"

    def _finished(self, draft: Schema, pointer: str) -> Schema:
        self.pointers.setdefault(id(draft), pointer)
        self.drafts[pointer] = draft
        schema = self._with_json_keys(draft)
        inner = list(parts(schema))
        schema = {
            k: v.copy() if isinstance(v, dict | list) else v for k, v in schema.items()
        }
        for keys, part in inner:
            holder: Any = schema if len(keys) == 1 else schema[str(keys[0])]
            holder[keys[-1]] = self._finished(part, pointer + "".join(map(step, keys)))
        for keyword in ("additionalProperties", "unevaluatedProperties"):
            if schema.get(keyword) == {} and "properties" in schema:
                schema[keyword] = True
        if "prefixItems" in schema:
            _mark_optional_items(schema)
        if "$ref" in schema:
            schema["$ref"] = f"#/$defs/{quote(self.names[schema['$ref']])}"
        self._name_generics(serde_keys(schema))
        for keyword in ("required", KEYWORD):
            if not schema.get(keyword, True):
                del schema[keyword]
        middle = [key for key in schema if key not in _FIRST + _LAST]
        return {key: schema[key] for key in (*_FIRST, *middle, *_LAST) if key in schema}

    def _name_generics(self, keys: Schema) -> None:
        if "parameters" in keys:
            keys["parameters"] = [self.names[rust] for rust in keys["parameters"]]
        if "instance_of" in keys:
            keys["instance_of"] = self.names[keys["instance_of"]]

    def _with_json_keys(self, draft: Schema) -> Schema:
        """Spell a map's keys as JSON has them, where Rust's are not strings."""
        keys = draft.get("propertyNames", {})
        while "$ref" in keys:
            keys = self._drafts[keys["$ref"]]
        kinds = {
            part.get("type")
            for part in keys.get("oneOf", [keys])
            if isinstance(part.get("type"), str)
        }
        schema = (
            {**draft, KEYWORD: dict(draft[KEYWORD])} if KEYWORD in draft else {**draft}
        )
        if is_hand_written(keys) and not _has_plain_keys(keys):
            # Only the examples are known to be keys, whatever their JSON type elsewhere.
            known = (e for e in keys.get("examples", ()) if type(e) in (str, int))
            schema["propertyNames"] = opaque_string(
                list(dict.fromkeys(map(str, known)))
            )
        elif kinds and kinds <= {"null", "array", "object"}:
            del schema["propertyNames"]  # serde_json has no key for such a value.
            schema["maxProperties"] = 0
            mark_hand_written(schema, [{}])
        elif kinds == {"boolean"}:
            schema["propertyNames"] = {"enum": ["false", "true"]}
        elif kinds == {"number"}:
            schema["propertyNames"] = {"pattern": r"^-?\d+\.\d+$"}
        elif kinds == {"integer"} and "format" not in keys:  # An enum of numbers.
            numbers = keys.get("enum") or [
                p["const"] for p in keys.get("oneOf", [keys])
            ]
            schema["propertyNames"] = {"enum": list(map(str, numbers))}
        elif kinds == {"integer"}:
            del schema["propertyNames"]
            pattern = r"^\d+$" if keys["format"].startswith("u") else r"^-?\d+$"
            schema["patternProperties"] = {pattern: schema.pop("additionalProperties")}
            schema["additionalProperties"] = False
            annotate(schema, keys=keys["format"])
        return schema


def _has_plain_keys(keys: Schema) -> bool:
    """Tell whether a hand-written type has just one form as a key: a string or an integer."""
    forms = (b for b in branches_of(keys) if "deserialize_with" not in serde_keys(b))
    kinds = {part.get("type") for form in forms for part in form.get("oneOf", [form])}
    return kinds == {"string"} or (kinds == {"integer"} and "anyOf" not in keys)


def _mark_optional_items(schema: Schema) -> None:
    """Let a tuple end before its last items, as far as their defaults are known."""
    is_optional = is_skipped = True
    for index, item in reversed(list(enumerate(schema["prefixItems"]))):
        keys = item.pop(KEYWORD, {})
        is_optional &= "default" in item
        is_skipped &= keys.pop("skip_serializing_if", None) is not None and is_optional
        for key in ("dynamic_default", "double_option", "refuse_missing"):
            keys.pop(key, None)
        if is_optional:
            schema["minItems"], keys["default"] = index, item.pop("default")
        annotate(
            item, **keys, **{"skip_serializing_if": "default"} if is_skipped else {}
        )


def _layout(value: Any, indent: int, taken: int) -> str:
    """Return JSON in which whatever fits on one line stands on one."""
    line = json.dumps(value, ensure_ascii=False)
    if (
        not value
        or not isinstance(value, dict | list)
        or indent + taken + len(line) < _WIDTH
    ):
        return line
    if isinstance(value, dict):
        labels = [json.dumps(key, ensure_ascii=False) + ": " for key in value]
        members, ends = list(value.values()), "{}"
    else:
        labels, members, ends = [""] * len(value), value, "[]"
    lines = [
        " " * (indent + 2) + key + _layout(item, indent + 2, len(key))
        for key, item in zip(labels, members, strict=True)
    ]
    return ends[0] + "\n" + ",\n".join(lines) + "\n" + " " * indent + ends[1]
