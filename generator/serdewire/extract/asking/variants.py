"""Recognising an enum with hand-written impls, by how each of its variants is written."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

from ..rust import attributes
from ..rust.model import Item, Variant
from ..translate import enums
from ..translate.drafts import FormQuestion, Schema, annotate, record, tuple_of
from . import scalars
from .channels import UNSEEN, Channel, Reply, returns, same
from .examples import Examples, NoExample
from .literals import Literals

Make = Callable[[Variant, list[str]], Reply]
"""Builds a variant from its fields' JSON texts. The output is it and them, as written."""


def unit_enum(
    item: Item, make: Make, channel: Channel | None, literals: Literals
) -> Schema | None:
    """Return the schema of an enum that is written as one string or integer."""
    units = [variant for variant in item.variants if not variant.body.fields]
    others = [variant for variant in item.variants if variant.body.fields]
    if not units or len(others) > 1:
        return None
    values: list[tuple[Any, Variant | None]]
    replies = [make(variant, []) for variant in units]
    if any(reply.is_accepted for reply in replies):
        made = zip(replies, units, strict=True)
        values = [(r.output[0], variant) for r, variant in made if r.is_accepted]
    elif channel is not None:
        values = _tried_spellings(units, channel, literals)
    else:
        return None
    kinds = {type(value) for value, _ in values}
    if kinds not in ({str}, {int}):
        return None
    first = {value: (value, variant) for value, variant in reversed(values)}
    schema = enums.constants([first[value] for value in dict(values)])
    if kinds == {int}:
        return None if others else schema
    if channel is None:
        is_open = others and make(others[0], ['"qZ"']).output == ["qZ", ["qZ"]]
        opened = {"anyOf": [*schema.get("oneOf", [schema]), {"type": "string"}]}
        return opened if is_open else None if others else schema
    if others and not returns(channel, "qZ"):
        return None
    return scalars.spellings(channel, schema, list(dict(values)), literals)


def constant(value: Any) -> Schema | None:
    """Return the schema of one value, if that is a scalar or an object of scalars."""
    if isinstance(value, dict):
        members = {key: found for key in value if (found := constant(value[key]))}
        return record(members) if len(members) == len(value) else None
    if value is None:
        return {"type": "null"}
    return {"const": value} if isinstance(value, str | int) else None


def _tried_spellings(
    units: list[Variant], channel: Channel, literals: Literals
) -> list[tuple[Any, Variant | None]]:
    """Find the spellings of variants that cannot be built, by trying likely ones."""
    by_letters = {_letters(variant.name): variant for variant in units}
    texts = [*scalars.listed_names(channel), *literals.texts]
    if returns(channel, "qZ"):  # Every string comes back, so only the source can tell.
        texts = [text for text in texts if _letters(text) in by_letters]
        texts = list({_letters(text): text for text in reversed(texts)}.values())
    else:
        texts += [
            attributes.renamed(variant.name, rule, is_variant=True)
            for variant in units
            for rule in attributes.RENAME_RULES
        ]
        outputs = [(text, channel(text)) for text in texts]
        texts = [
            t if r.output is UNSEEN else r.output for t, r in outputs if r.is_accepted
        ]
        texts = [text for text in texts if isinstance(text, str)]
        if len(set(texts)) < len(units):
            return []
    found = [(text, by_letters.get(_letters(text))) for text in sorted(set(texts))]
    return sorted(
        found, key=lambda pair: units.index(pair[1]) if pair[1] else len(units)
    )


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).lower()


class DataEnum:
    """Works out the tagging of each variant by comparing it with the data that it holds.

    ``sorts_keys`` becomes true if a variant's keys come out sorted, as through a Value.
    """

    def __init__(self, question: FormQuestion, make: Make, examples: Examples) -> None:
        self._question, self._make, self._examples = question, make, examples
        self._tags: list[tuple[str, str]] = []
        self._tagging = ""
        self.sorts_keys = False

    def schema(self, channel: Channel | None) -> Schema | None:
        assert self._question.item is not None
        tagged: list[Schema] = []
        loose: list[Schema] = []
        for variant in self._question.item.variants:
            known_tags = len(self._tags)
            try:
                branch = self._branch(variant)
            except NoExample:
                return None
            if branch is None:
                return None
            is_tagged = len(self._tags) > known_tags
            (tagged if is_tagged else loose).append(enums.titled(branch, variant))
        for branch in loose:
            if channel and set(branch) <= {"title", "description"}:
                branch.update(self._catch_all(channel))
        may_overlap = loose or len(set(self._tags)) < len(self._tags)
        schema = {"anyOf" if may_overlap else "oneOf": tagged + loose}
        if not tagged and not loose:
            return None
        return annotate(schema, tagging=self._tagging) if self._tagging else schema

    def _catch_all(self, channel: Channel) -> Schema:
        """Narrow a variant that holds any JSON, if it is only for unknown tags."""
        keys = {key for key, _ in self._tags}
        if len(keys) != 1 or not self._tagging or channel({}).is_accepted:
            return {}
        self.sorts_keys = True
        known = list(dict.fromkeys(name for _, name in self._tags))
        tag = {"type": "string", "not": {"enum": known}}
        annotate(tag, try_from={"except": known})
        return {**record({keys.pop(): tag}), "additionalProperties": True}

    def _branch(self, variant: Variant) -> Schema | None:
        fields = variant.body.fields
        if any(field not in self._question.parts for field in fields):
            return None
        schemas = [self._question.parts[field] for field in fields]
        for depth in (2, 0):
            texts = [json.dumps(self._examples.of(schema, depth)) for schema in schemas]
            if (reply := self._make(variant, texts)).is_accepted:
                break
        else:
            return None
        whole, written = reply.output
        if not fields:
            return self._unit(whole)
        if variant.body.is_newtype:
            return self._around(whole, written[0], schemas[0])
        if variant.body.style == "tuple":
            return self._around(whole, written, tuple_of(schemas))
        for rule in (None, *attributes.RENAME_RULES):
            keys = [attributes.renamed(f.name, rule, is_variant=False) for f in fields]
            content = record(dict(zip(keys, schemas, strict=True)))
            found = self._around(whole, dict(zip(keys, written, strict=True)), content)
            if found is not None:
                return found
        return None

    def _unit(self, whole: Any) -> Schema | None:
        if isinstance(whole, str):
            self._tags.append(("", whole))
            return enums.tag_of(whole)
        if isinstance(whole, dict):
            return self._around(whole, {}, record({}, is_closed=not whole))
        return constant(whole)

    def _around(self, whole: Any, data: Any, content: Schema) -> Schema | None:
        """Return the schema of ``whole``, given that ``content`` is that of its data."""
        if same(whole, data):
            return dict(content) if "$ref" in content else content
        if not isinstance(whole, dict):
            return None
        holders = [key for key, value in whole.items() if same(value, data)]
        if len(whole) == 1 and holders:
            self._tags.append(("", holders[0]))
            return record({holders[0]: content}, is_closed=True)
        for key, name in whole.items():
            rest = {other: value for other, value in whole.items() if other != key}
            if not isinstance(name, str):
                continue
            if same(rest, data):
                self._tagging = self._tagging or "internal" * bool(data)
                self.sorts_keys |= json.dumps(whole) != json.dumps({key: name, **data})
                branch = {
                    **record({key: enums.tag_of(name)}),
                    **_as_part(content, key, name),
                }
            elif len(rest) == 1 and holders and holders[-1] != key:
                self._tagging = "adjacent"
                self.sorts_keys |= next(iter(whole)) != key
                branch = record({key: enums.tag_of(name), holders[-1]: content})
            else:
                continue
            self._tags.append((key, name))
            return branch
        return None


def _as_part(content: Schema, key: str, name: str) -> Schema:
    """Return the keywords that put a variant's data beside its tag."""
    if "properties" in content:
        return record({key: enums.tag_of(name), **content["properties"]})
    return (
        {"$ref": content["$ref"]}
        if "$ref" in content
        else {"additionalProperties": True}
    )
