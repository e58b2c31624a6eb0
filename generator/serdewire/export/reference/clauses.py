"""Any schema as an English clause, such as "``state`` is ``"held"`` or absent"."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from ...schemas.dialects import DOCUMENTATION, type_names
from ...schemas.xserde import KEYWORD
from .markup import code, link, listing, literal, sentence
from .subjects import Subject
from .subschemas import Schema, Subschemas, named_type
from .type_words import limit

_DEEPEST = 5
_NO_CLAUSE = DOCUMENTATION | {KEYWORD, "default", "then", "else"}
_NO_CLAUSE |= {"minContains", "maxContains"}
_TYPE_WORDS = {
    "null": "null",
    "integer": "an integer",
    "array": "an array",
    "object": "an object",
}


class Clauses:
    def __init__(self, subschemas: Subschemas) -> None:
        self._subschemas = subschemas

    def whole(self, schema: Any, subject: Subject) -> Markup:
        return _joined(self.each(schema, subject) or [subject.be("anything")], "and")

    def each(self, schema: Any, subject: Subject) -> list[Markup]:
        """Return clauses that all hold for the values that meet a schema."""
        if isinstance(schema, bool):
            return [] if schema else [subject.be("absent")]
        if subject.depth > _DEEPEST:
            return [_quoted(schema, subject)]
        present = {*subject.present, *schema.get("required", ())}
        inner = replace(subject, depth=subject.depth + 1, present=present)
        found = list(self._keys(schema, inner, subject.present))
        for keyword in _keywords_with_clauses(schema, subject):
            if keyword not in ("properties", "required"):
                found += self.of_keyword(schema, keyword, inner)
        return found

    def _keys(
        self, schema: Schema, subject: Subject, known: Collection[str]
    ) -> Iterator[Markup]:
        properties = schema.get("properties", {})
        for key in dict.fromkeys([*schema.get("required", ()), *properties]):
            member, own = properties.get(key, True), subject.key(key)
            clauses = self.each(member, own)
            is_simple = len(clauses) == 1 and clauses[0].startswith(own.be(""))
            if key not in subject.present and clauses and member is not False:
                if is_simple and clauses[0].startswith(own.be("other than ")):
                    yield clauses[0].replace(own.be(""), own.be("absent or "), 1)
                elif is_simple:
                    yield clauses[0] + " or absent"
                else:
                    either = [own.be("absent"), _joined(clauses, "and")]
                    yield _joined(either, "or")
                continue
            if key in subject.present and key not in known:
                if is_simple and subject.demands:
                    clauses = [
                        clauses[0].replace(own.be(""), own.be("present and "), 1)
                    ]
                elif not is_simple:
                    yield own.be("present")
            yield from clauses

    def of_keyword(
        self, schema: Schema, keyword: str, subject: Subject
    ) -> list[Markup]:
        """Return the clauses for one keyword. One that has no words is quoted."""
        value = schema[keyword]
        match keyword:
            case "$ref" | "allOf" | "anyOf" | "oneOf":
                return self._of_parts(keyword, value, subject)
            case "not":
                return self._negations(value, subject)
            case "if":
                return self._branches(schema, subject)
            case "dependentRequired" | "dependentSchemas":
                return [
                    self._dependency(key, rule, subject) for key, rule in value.items()
                ]
            case "propertyNames" | "patternProperties" | "additionalProperties":
                return self._of_members(schema, keyword, subject)
            case "items" | "prefixItems":
                return self._of_items(schema, keyword, subject)
            case "unevaluatedItems" | "unevaluatedProperties":
                noun = "item" if keyword == "unevaluatedItems" else "key"
                rest = sentence("each {} that the schema does not describe", noun)
                return self.each(value, subject.part(rest))
            case "contains":
                return [self._containing(schema, subject)]
        return _of_assertion(keyword, value, subject)

    def _of_parts(self, keyword: str, value: Any, subject: Subject) -> list[Markup]:
        """Return the clauses for a keyword that applies other schemas to the same value."""
        if keyword == "$ref":
            if name := named_type(value):
                return [subject.be(Markup("a valid ") + link(name))]
            return self.each(self._subschemas.at(value), subject)
        if keyword == "allOf":
            return [clause for part in value for clause in self.each(part, subject)]
        options = (self.whole(part, subject.as_statement) for part in value)
        count = "at least" if keyword == "anyOf" else "exactly"
        verb = "must hold" if subject.demands else "holds"
        text = Markup("; ").join(options)
        return [sentence("{} one of these {}: [{}]", count, verb, text)]

    def _of_members(
        self, schema: Schema, keyword: str, subject: Subject
    ) -> list[Markup]:
        """Return the clauses for a keyword about keys that it does not list by name."""
        value = schema[keyword]
        if keyword == "propertyNames":
            return self.each(value, subject.member("each key"))
        if keyword == "patternProperties":
            return [
                clause
                for pattern, member in value.items()
                for clause in self.each(member, _matching(pattern, subject))
            ]
        # The meaning of additionalProperties depends on its neighbours.
        patterns = schema.get("patternProperties", ())
        if value is False and patterns:
            return [_only_keys(schema, subject)]
        known = [*map(code, schema.get("properties", ()))]
        known += [Markup("those that match ") + code(p) for p in patterns]
        others = sentence(" but {}", listing(known)) if known else ""
        return self.each(
            value, subject.part(sentence("the value of each key{}", others))
        )

    def _of_items(self, schema: Schema, keyword: str, subject: Subject) -> list[Markup]:
        if "prefixItems" not in schema:
            return self.each(schema["items"], subject.member("each item"))
        if keyword == "items":
            return []  # The clauses of prefixItems cover the later items too.
        parts = [(f"item {n}", item) for n, item in enumerate(schema[keyword], 1)]
        parts.append(("each later item", schema.get("items", True)))
        return [
            clause
            for name, item in parts
            for clause in self.each(item, subject.member(name))
        ]

    def _negations(self, schema: Any, subject: Subject) -> list[Markup]:
        """Return the clauses for ``not``. Forbidden values of one key share a clause."""
        is_union = _keywords_with_clauses(schema, subject) == ["anyOf"]
        branches = schema["anyOf"] if is_union else [schema]
        picked = [_picked_values(branch, subject) for branch in branches]
        keys = {key for key, _ in picked}
        if len(keys) == 1 and (key := keys.pop()) is not None:
            values = [value for _, some in picked for value in some]
            return self.each({"properties": {key: {"not": {"enum": values}}}}, subject)
        return [self._negation(branch, subject) for branch in branches]

    def _negation(self, schema: Any, subject: Subject) -> Markup:
        keywords = set(_keywords_with_clauses(schema, subject))
        if not keywords:
            return subject.be("anything" if schema is False else "absent")
        if keywords == {"required"} and schema["required"]:
            keys = [subject.key(key).words for key in schema["required"]]
            some = sentence("at least one of {}", listing(keys))
            return subject.part(some if keys[1:] else keys[0]).be("absent")
        if len(keywords) == 1 and keywords <= {"const", "enum", "type"}:
            [keyword] = keywords
            return subject.be(
                Markup("other than ") + _alternatives(keyword, schema[keyword])
            )
        verb = "must not be" if subject.demands else "is not"
        clause = _bracketed(self.whole(schema, subject.as_statement))
        return sentence("it {} so that {}", verb, clause)

    def _branches(self, schema: Schema, subject: Subject) -> list[Markup]:
        test = self.whole(schema["if"], subject.as_statement)
        return [
            sentence("{} {}, {}", word, test, _joined(clauses, "and"))
            for word, keyword in (("if", "then"), ("unless", "else"))
            if (clauses := self.each(schema.get(keyword, True), subject))
        ]

    def _dependency(self, key: str, rule: Any, subject: Subject) -> Markup:
        schema = {"required": rule} if isinstance(rule, list) else rule
        then = self.whole(schema, replace(subject, present={*subject.present, key}))
        return sentence("if {}, {}", subject.as_statement.key(key).be("present"), then)

    def _containing(self, schema: Schema, subject: Subject) -> Markup:
        least, most = schema.get("minContains", 1), schema.get("maxContains")
        count = f"at least {least}" if most is None else f"{least} to {most}"
        noun = "item" if count == "at least 1" else "items"
        item = subject.as_statement.part(Markup("the item"))
        test = self.whole(schema["contains"], item)
        return subject.have(sentence("{} {} where {}", count, noun, test))


def _of_assertion(keyword: str, value: Any, subject: Subject) -> list[Markup]:
    """Return the clauses for a keyword that holds no schema."""
    if keyword in ("const", "enum", "type"):
        return [subject.be(_alternatives(keyword, value))]
    if keyword == "pattern":
        return [subject.be(Markup("a match for ") + code(value))]
    if keyword == "uniqueItems" and not value:
        return []
    if bound := limit(keyword, value):
        is_count = keyword[3:] in ("Length", "Items", "Properties")
        return [subject.have(bound) if is_count else subject.be(bound)]
    return [_quoted({keyword: value}, subject)]


def _keywords_with_clauses(schema: Any, subject: Subject) -> list[str]:
    """Return the keywords of a schema that add something to its clauses."""
    if not isinstance(schema, dict):
        return []
    is_known_object = subject.is_object and schema.get("type") == "object"
    is_type_implied = "const" in schema or is_known_object
    no_clause = _NO_CLAUSE | {"type"} if is_type_implied else _NO_CLAUSE
    return [keyword for keyword in schema if keyword not in no_clause]


def _picked_values(schema: Any, subject: Subject) -> tuple[str | None, list[Any]]:
    """Return a key and its values, if a schema says only that the key has one of them."""
    if set(_keywords_with_clauses(schema, subject)) == {"properties", "required"}:
        keys = list(schema["properties"])
        if len(keys) == 1 and schema["required"] == keys:
            member = schema["properties"][keys[0]]
            match _keywords_with_clauses(member, subject.key(keys[0])):
                case ["const"]:
                    return keys[0], [member["const"]]
                case ["enum"]:
                    return keys[0], member["enum"]
    return None, []


def _only_keys(schema: Schema, subject: Subject) -> Markup:
    allowed = [*map(code, schema.get("properties", ()))]
    allowed += [Markup("a match for ") + code(p) for p in schema["patternProperties"]]
    return subject.member("each key").be(listing(allowed, "or"))


def _matching(pattern: str, subject: Subject) -> Subject:
    return subject.part(
        sentence("the value of each key that matches {}", code(pattern))
    )


def _alternatives(keyword: str, value: Any) -> Markup:
    if keyword == "type":
        words = (_TYPE_WORDS.get(name, f"a {name}") for name in type_names(value))
        return listing(map(Markup, words), "or")
    values = [value] if keyword == "const" else value
    return listing(map(literal, values), "or") if values else Markup("absent")


def _quoted(schema: Schema, subject: Subject) -> Markup:
    return subject.be(Markup("valid under the schema ") + literal(schema))


def _joined(clauses: list[Markup], word: str) -> Markup:
    """Join clauses, with brackets around any that is itself joined from others."""
    if len(clauses) == 1:
        return clauses[0]
    return Markup(f", {word} ").join(map(_bracketed, clauses))


def _bracketed(clause: Markup) -> Markup:
    is_joined = ", and " in clause or ", or " in clause
    has_parts = is_joined or clause.startswith(("if ", "unless ", "it "))
    return sentence("({})", clause) if has_parts else clause
