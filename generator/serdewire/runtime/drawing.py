"""Drawing valid values for hypothesis, which a package's ``strategies`` module passes in.

JSON is built to meet the validator's schema, so that hypothesis can shrink each part.
Rules such as ``not`` and ``oneOf`` cannot always be met in that way. So the value of each
named type is checked, and after a few misses one of its fixtures stands in for it.
"""

from __future__ import annotations

import json
from typing import Any
from urllib.parse import unquote

from .bundled import has_fixtures
from .codec import Codec
from .drawn_scalars import Applied, numbers, string
from .errors import steps_of
from .fixtures import Fixtures
from .package_codecs import PackageCodecs
from .patterns import matches
from .probes import written

_SIZE = 200.0  # About the most parts that a value has beside those that it must have.
_SHARE = 1.4  # A container gives each part at most its own size divided by this.
_MOST_ITEMS = 4  # Beyond those that an array or a map must have.
_TRIES = 3
_KINDS = ("null", "boolean", "integer", "number", "string", "array", "object")
_INTEGER_KEYS = {r"^\d+$": {"format": "uint64"}, r"^-?\d+$": {"format": "int64"}}
_SHAPING = frozenset({"with", "try_from", "from_str", "hand_written"})
# Beside a ``$ref``, these keywords leave the value to the type that it names.
_NEUTRAL = frozenset(
    {
        *("$ref", "$comment", "allOf", "anyOf", "oneOf", "default", "deprecated"),
        *("description", "examples", "readOnly", "title", "writeOnly", "x-serde"),
    }
)


class Drawing:
    """Makes the strategy of one codec's values. ``st`` is ``hypothesis.strategies``.

    ``size`` is how many parts a value may have. Below 1, it has only those that it must.
    """

    def __init__(self, st: Any, codecs: PackageCodecs, codec: Codec[Any]) -> None:
        self._st, self._codecs, self._codec = st, codecs, codec
        self._bundle, self._fixtures = codec.bundle, Fixtures(codecs)
        # Each part is a strategy of its own, which hypothesis can drop or move as a whole.
        self._part = st.composite(self._json)

    def strategy(self) -> Any:
        name, definitions = self._codec.name, self._bundle["$defs"]
        if name in definitions:
            schemas = [definitions[name]]
        else:  # An inline class is never null, though the property that holds it may be.
            schemas = [*map(self._target, self._bundle["x-classes"][name])]
            schemas.append({"type": _KINDS[1:]})
        self._codec.validate(None)  # Hypothesis would count the slow start against us.
        texts = self._st.composite(self._valid_text)(self._codec, schemas, _SIZE)
        return texts.map(self._codec.from_json)

    def _valid_text(
        self, draw: Any, codec: Codec[Any], schemas: list[Any], size: float
    ) -> str:
        """Return a text that validates, and that is written again just as it was read."""
        for _ in range(_TRIES):
            text = written(codec, json.dumps(draw(self._part(schemas, size))))
            is_stable = text and written(codec, text) == text
            if text and is_stable and not codec.validate(json.loads(text)):
                return text
        fixtures = self._fixtures.valid(codec.name) if has_fixtures(codec.name) else []
        return str(self._choose(draw, fixtures))

    def _choose(self, draw: Any, options: list[Any]) -> Any:
        """Return one of some options. If there is none, hypothesis tries another example."""
        return draw(self._st.sampled_from(options) if options else self._st.nothing())

    def _target(self, reference: str) -> Any:
        found: Any = self._bundle
        for step in steps_of(unquote(reference)):
            found = found[int(step) if isinstance(found, list) else step]
        return found

    def _json(self, draw: Any, schemas: list[Any], size: float) -> Any:
        applied = self._applied(draw, schemas, size, follows_references=False)
        references = applied.all("$ref")
        if len(references) == 1 and all(map(_is_neutral, applied.schemas)):
            name = unquote(references[0]).removeprefix("#/$defs/")
            if has_fixtures(name):
                return json.loads(self._named(draw, name, size))
        applied = self._applied(draw, applied.schemas, size, follows_references=True)
        return self._of_some_kind(draw, applied, size)

    def _named(self, draw: Any, name: str, size: float) -> str:
        schema = self._bundle["$defs"][name]
        if size < 1 and _refers(schema):  # This is what ends a recursive type.
            return str(self._choose(draw, self._fixtures.valid(name)[:1]))
        return self._valid_text(draw, self._codecs.named[name], [schema], size)

    def _applied(
        self, draw: Any, schemas: list[Any], size: float, *, follows_references: bool
    ) -> Applied:
        """Return the schemas, all that they include, and one branch of each union."""
        found: dict[int, dict[str, Any]] = {}
        pending, unions = list(schemas), list[list[Any]]()
        while pending or unions:
            if not pending:
                branches = unions.pop(0)
                if found.keys().isdisjoint(map(id, branches)):
                    kinds = _kinds(Applied(list(found.values())))
                    pending.append(self._choose(draw, _usable(branches, kinds, size)))
            elif isinstance(schema := pending.pop(), dict) and id(schema) not in found:
                found[id(schema)] = schema
                pending += schema.get("allOf", ())
                unions += [schema[key] for key in ("oneOf", "anyOf") if key in schema]
                if follows_references and "$ref" in schema:
                    pending.append(self._target(schema["$ref"]))
                if follows_references and "if" in schema:
                    met = [schema["if"], schema.get("then")]
                    pending += (
                        met if draw(self._st.booleans()) else [schema.get("else")]
                    )
        return Applied(list(found.values()))

    def _of_some_kind(self, draw: Any, applied: Applied, size: float) -> Any:
        st, lists = self._st, [[value] for value in applied.all("const")]
        lists += applied.all("enum")
        for schema in applied.schemas:  # Only Rust knows what else such a reader takes.
            serde = schema.get("x-serde", {})
            if serde.get("hand_written") or serde.get("from_str"):
                lists += [schema["examples"]] if schema.get("examples") else []
        kinds = _kinds(applied)
        if lists:
            values = [v for v in lists[0] if all(v in other for other in lists[1:])]
            usable = [v for v in values if v is not None or "null" in kinds]
            return self._choose(draw, usable)
        match self._choose(draw, kinds):
            case "boolean":
                return draw(st.booleans())
            case "integer" | "number" as kind:
                return draw(numbers(st, applied, is_integer=kind == "integer"))
            case "string":
                return string(st, draw, applied, self._bundle["x-patterns"])
            case "array":
                return self._array(draw, applied, size)
            case "object":
                return self._object(draw, applied, size)
        return None

    def _array(self, draw: Any, applied: Applied, size: float) -> list[Any]:
        least, most = applied.limits("Items")
        prefixes = applied.all("prefixItems")
        length = min(max(map(len, prefixes), default=0), most)
        size /= max(length, least, _MOST_ITEMS)
        leading = [[p[n] for p in prefixes if p[n:]] for n in range(length)]
        rest = applied.all("items") + applied.all("unevaluatedItems")
        leading += [[schema, *rest] for schema in applied.all("contains")]
        items = [draw(self._part(schemas, size)) for schemas in leading]
        if False not in rest:
            least = max(least - len(items), 0)
            most = max(least, min(most - len(items), least + _room(size)))
            key = json.dumps if True in applied.all("uniqueItems") else None
            item = self._part(rest, size)
            items += draw(
                self._st.lists(item, min_size=least, max_size=most, unique_by=key)
            )
        chunk = max(applied.checks("chunks"), default=1)
        return items + items[-1:] * (-len(items) % chunk)

    def _object(self, draw: Any, applied: Applied, size: float) -> dict[str, Any]:
        declared = {key: None for own in applied.all("properties") for key in own}
        keys = {key: None for own in applied.all("required") for key in own}
        optional = []
        for key in (key for key in declared if key not in keys):
            schemas = _members(applied, key, self._bundle["x-patterns"])
            # The validator does not ask for a key that Rust needs but never writes.
            if True in Applied(schemas).annotations("skip_serializing"):
                keys[key] = None
            elif False not in schemas:
                optional.append(key)
        if optional and size >= 1:
            chosen = self._st.lists(self._st.sampled_from(optional), unique=True)
            keys |= dict.fromkeys(draw(chosen))
        for needs in applied.all("dependentRequired"):
            keys |= {other: None for key in keys for other in needs.get(key, ())}
        keys |= dict.fromkeys(self._other_keys(draw, applied, len(keys), size))
        members, size = {}, size / max(len(keys), _SHARE)
        for key in keys:
            schemas = _members(applied, key, self._bundle["x-patterns"])
            [names, *_] = [*Applied(schemas).annotations("rename"), {}]
            members[names.get("deserialize", key)] = draw(self._part(schemas, size))
        return members

    def _other_keys(
        self, draw: Any, applied: Applied, count: int, size: float
    ) -> list[str]:
        """Return keys that no property declares, for an object that has ``count`` others."""
        rest = applied.all("additionalProperties") + applied.all(
            "unevaluatedProperties"
        )
        patterns = [p for own in applied.all("patternProperties") for p in own]
        is_open = False not in rest and (rest or not applied.all("properties"))
        if not (patterns or is_open):
            return []
        key: dict[str, Any] = {"type": "string"}
        if patterns:
            pattern = self._choose(draw, patterns)
            key |= _INTEGER_KEYS.get(pattern, {"pattern": pattern})
        if formats := applied.annotations("keys"):
            key["format"] = formats[0]
        least, most = (max(n - count, 0) for n in applied.limits("Properties"))
        most = max(least, min(most, least + _room(size)))
        names = self._part([key, *applied.all("propertyNames")], size)
        drawn = draw(
            self._st.lists(names, min_size=least, max_size=most, unique_by=str)
        )
        return list(map(str, drawn))


def _room(size: float) -> int:
    return _MOST_ITEMS if size >= 1 else 0


def _refers(schema: Any) -> bool:
    return '"$ref"' in json.dumps(schema)


def _is_neutral(schema: dict[str, Any]) -> bool:
    return _NEUTRAL.issuperset(schema) and _SHAPING.isdisjoint(
        schema.get("x-serde", ())
    )


def _kinds(applied: Applied) -> list[str]:
    """Return the JSON types that a value may have, the simplest first."""
    kinds: list[str] = list(_KINDS)
    for given in applied.all("type"):
        names = [given] if isinstance(given, str) else list(given)
        names += ["integer"] if "number" in names else []
        kinds = [kind for kind in kinds if kind in names]
    if "number" in kinds:
        kinds = [kind for kind in kinds if kind != "integer"]
        is_spelled = applied.annotations("with") or "decimal" in applied.all("format")
        if "string" in kinds and (is_spelled or applied.all("pattern")):
            kinds.remove("number")  # A decimal is written as text, and has its limits.
    if not applied.all("type") and applied.all("properties"):
        return ["object"]
    return kinds


def _usable(branches: list[Any], kinds: list[str], size: float) -> list[Any]:
    """Return the branches of a union that can be sent, with null first."""
    usable = []
    for branch in (branch for branch in branches if branch is not False):
        own = Applied([branch])
        is_unsent = True in own.annotations("skip_deserializing")
        has_kind = _kinds(Applied([branch, {"type": kinds}]))
        if has_kind and not is_unsent and "written" not in own.annotations("only"):
            usable.append(branch)
    usable.sort(key=lambda branch: Applied([branch]).all("type") != ["null"])
    return [b for b in usable if size >= 1 or not _refers(b)] or usable


def _members(applied: Applied, key: str, translations: dict[str, Any]) -> list[Any]:
    """Return the schemas that the value of one key must meet."""
    found = []
    for schema in applied.schemas:
        own = [schema["properties"][key]] if key in schema.get("properties", ()) else []
        for pattern, member in schema.get("patternProperties", {}).items():
            if translations[pattern] and matches(pattern, translations[pattern], key):
                own.append(member)
        found += own or [schema.get("additionalProperties", True)]
    return found
