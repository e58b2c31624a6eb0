"""The statements that build, take apart, read and write one struct, enum or alias."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..rust import attributes, mentions
from ..rust.attributes import DEFAULT, MemberAttributes
from ..rust.index import identifier
from ..rust.model import Body, Field, Item, Type, Variant
from ..translate import library
from .paths import LENT_VALUE, Home
from .statements import ID, IN_JSON, LEAF, Plan, Statement, quoted


def add_statements(plan: Plan) -> None:
    for rust in plan.items():
        _ItemWriter(plan, rust).write()


class _ItemWriter:
    """Writes the statements for one struct, enum or alias, which they call ``__T``."""

    def __init__(self, plan: Plan, rust: Type) -> None:
        self._plan, self._rust = plan, rust
        self._item: Item = plan.translator.index.instance(rust)
        found = plan.paths.home_of(rust)
        assert found is not None
        self._home, self._path = found
        self._is_hand_written = rust.id in plan.hand_written
        self._cases: list[tuple[Variant | None, Body]] = [
            (variant, variant.body) for variant in self._item.variants
        ] or [(None, self._item.body)]

    def write(self) -> None:
        if self._item.kind == "alias":
            lines = self._alias()
        else:
            lines = [*self._type(), *self._members()]
        self._plan.statements += [
            Statement(self._home, f"{{ type __T = {self._path}; {line} }}")
            for line in lines
        ]
        outside = LENT_VALUE in self._path and self._plan.paths.spelled(
            self._rust, Home()
        )
        if outside:  # The crate may not compile with the lines above.
            code = f"__r.place::<{outside}>({quoted(self._rust.id)}){IN_JSON};"
            self._plan.statements.append(Statement(Home(), code))

    def _alias(self) -> list[str]:
        own = f'__r.place::<__T>("").alias({quoted(self._rust.id)}){IN_JSON};'
        return [*self._plan.held(self._item.target, f"__r.place::<__T>({ID})"), own]

    def _type(self) -> Iterator[str]:
        plan, item = self._plan, self._item
        place = f"__r.place::<__T>({plan.id_of(self._rust)})"
        can_build = self._can_build()
        yield "".join(
            [
                f"{place}{plan.marks(self._rust.id)}.with_default()",
                IN_JSON if self._rust in plan.translator.definitions else "",
                LEAF if self._is_hand_written or not can_build else "",
                ".public()" if all(f.is_public for f in item.fields) else "",
                ";",
            ]
        )
        for text in item.serde.proxies:
            index = plan.translator.index
            if proxy := mentions.converted_type(index, self._rust, item, text):
                yield from plan.held(proxy, f"__r.place::<{self._spelled(text)}>({ID})")
        if can_build:
            yield from (f"{place}{self._constructor(*case)};" for case in self._cases)
            if arms := self._arms():
                yield f"{place}.opened(|__v, __p| match __v {{ {arms} _ => {{}} }});"

    def _can_build(self) -> bool:
        item = self._item
        # A guard with made-up contents might delete a file or end a process as it is dropped.
        if item.has_drop or (item.kind == "enum" and not item.variants):
            return False
        is_closed = item.non_exhaustive and item.kind == "struct"
        is_closed |= any(variant.non_exhaustive for variant in item.variants)
        is_open = not is_closed and all(field.is_public for field in item.fields)
        return self._home.is_inside or is_open

    def _constructor(self, variant: Variant | None, body: Body) -> str:
        steps = "__b.enter(); "
        values = [f"{self._made(field)}?" for field in body.fields]
        if variant and variant.serde.has_functions and body.fields:
            steps += f"let {_bound(body)} = __b.field({quoted(variant.place)})?; "
            values = _bindings(body)
        translator = self._plan.translator
        if variant and any(translator.is_any_json(f.type) for f in body.fields):
            steps += "__b.holds_any_json(); "
        made = _spelled_with(variant, body, values)
        return f".constructor(|__b| {{ {steps}__s::Some({made}) }})"

    def _made(self, field: Field) -> str:
        if field.serde.has_functions or field.place in self._plan.hand_written:
            return f"__b.field({quoted(field.place)})"
        options = (field.type, *field.type.args[:1])
        if (
            field.serde.skip_serializing_if
            and [*map(library.key, options)] == ["std::Option"] * 2
        ):
            # serde writes Some(None) as null, and then reads that as the None that it skips.
            return "__b.make::<Option<Option<_>>>().map(|__v| __v.flatten().map(__s::Some))"
        return "__b.make()"

    def _arms(self) -> str:
        """Return the arms that take a value apart.

        A hand-written type shows its fields. One that is never read shows those that it
        skips, since no input could make it do that.
        """
        arms = []
        for number, (variant, body) in enumerate(self._cases):
            calls = f".variant({number})" if variant and self._is_hand_written else ""
            for field, name in zip(body.fields, _bindings(body), strict=True):
                if self._is_hand_written:
                    calls += f".field({quoted(field.name)}, {name})"
                elif not variant and self._shows_skipped(field):
                    key = quoted(self._written_key(field))
                    calls += f".if_skipped({key}, {quoted(field.place)}, {name})"
            if calls:
                pattern = _spelled_with(variant, body, _bindings(body))
                arms.append(f"{pattern} => {{ __p{calls}; }}")
        return " ".join(arms)

    def _shows_skipped(self, field: Field) -> bool:
        is_asked = field.place in self._plan.asked and not field.serde.flatten
        return is_asked and self._item.deserialize == "none"

    def _written_key(self, field: Field) -> str:
        rules = self._item.serde.rename_all
        return attributes.wire_names(
            field.name, field.serde.rename, rules, is_variant=False
        ).written

    def _members(self) -> Iterator[str]:
        for variant, body in self._cases:
            if variant and variant.serde.has_functions and self._home.is_inside:
                yield self._variant(variant)
            for field in body.fields:
                if field.is_public or self._home.is_inside:
                    yield from self._field(variant, field)

    def _field(self, variant: Variant | None, field: Field) -> Iterator[str]:
        plan, serde, name = self._plan, field.serde, identifier(field.name)
        pattern = f"{_path_of(variant)} {{ {name}: __x, .. }}"
        getter = (
            f"|__v: &__T| match __v {{ {pattern} => __x, _ => __s::other_variant() }}"
        )
        start = f"__r.type_of({ID}, {getter})"
        if serde.is_skipped and self._item.is_derived:
            yield start.replace(ID, '""') + ".with_default();"
            return
        is_hand_written = field.place in plan.hand_written
        is_recorded = is_hand_written or self._is_hand_written
        yield from plan.held(field.type, start, is_recorded=is_recorded)
        is_asked = field.place in plan.asked
        if not (is_asked or is_hand_written or serde.has_functions):
            return
        if serde.has_functions and not self._home.is_inside:
            return
        place = f"__r.field({quoted(field.place)}, {getter})"
        yield (
            f"{place}{plan.marks(field.place)}.constructor(|__b| __b.make())"
            f'{self._functions(serde, "__v, ")}.opened(|__v, __p| {{ __p.field("", __v); }});'
        )
        if is_asked and (default := self._default(field)):
            yield f"{place}{default};"
        if is_asked and serde.skip_serializing_if:
            yield f"{place}.skipped_if(|__v| {self._spelled(serde.skip_serializing_if)}(__v));"

    def _variant(self, variant: Variant) -> str:
        body = variant.body
        pattern = _spelled_with(variant, body, _bindings(body))
        getter = f"|__v: __T| match __v {{ {pattern} => {_bound(body)}, _ => __s::other_variant() }}"
        count = len(body.fields)
        made = _tuple(["__b.make()?"] * count)
        arguments = (
            "__v, " if count == 1 else "".join(f"&__v.{n}, " for n in range(count))
        )
        return (
            f"__r.variant({quoted(variant.place)}, {getter}){self._plan.marks(variant.place)}"
            f".constructor(|__b| __s::Some({made})){self._functions(variant.serde, arguments)}"
            '.opened(|__v, __p| { __p.field("", __v); });'
        )

    def _functions(self, serde: MemberAttributes, arguments: str) -> str:
        """Return the calls that let a member be read and written, as far as its holder does."""
        calls, item = "", self._item
        is_remote = item.serde.remote is not None
        if not serde.skip_deserializing and (item.deserialize != "none" or is_remote):
            read = serde.deserialize_with and self._spelled(serde.deserialize_with)
            calls += f".reader(|__d| {read}(__d))" if read else ".traced()"
        is_written = item.serialize != "none" or is_remote
        if serde.serialize_with and is_written and not serde.skip_serializing:
            write = self._spelled(serde.serialize_with)
            calls += f".writer(|__v, __w| {write}({arguments}__w))"
        elif not serde.has_functions or (is_written and not serde.skip_serializing):
            calls += ".recorded()"
        return calls

    def _default(self, field: Field) -> str:
        own, shared = field.serde.default, self._item.serde.default
        if own and own != DEFAULT:
            return f".default_from(|| {self._spelled(own)}())"
        if own or not shared:
            return ".with_default()"
        make = "__s::default" if shared == DEFAULT else self._spelled(shared)
        return f".default_from(|| {{ let __v: __T = {make}(); __v.{identifier(field.name)} }})"

    def _spelled(self, path: str) -> str:
        """Return a path from an attribute with the type's arguments for its parameters."""
        args = (self._plan.paths.spelled(arg, self._home) for arg in self._rust.args)
        names = {"Self": "__T", **dict(zip(self._item.parameters, args, strict=False))}
        return re.sub(r"\w+", lambda m: names.get(m[0]) or m[0], " ".join(path.split()))


def _path_of(variant: Variant | None) -> str:
    return f"__T::{identifier(variant.name)}" if variant else "__T"


def _spelled_with(variant: Variant | None, body: Body, values: list[str]) -> str:
    """Return a struct or a variant with these fields, as an expression or a pattern."""
    pairs = zip(body.fields, values, strict=True)
    fields = ", ".join(f"{identifier(field.name)}: {value}" for field, value in pairs)
    return f"{_path_of(variant)} {{ {fields} }}"


def _bindings(body: Body) -> list[str]:
    return [f"__x{number}" for number in range(len(body.fields))]


def _bound(body: Body) -> str:
    return _tuple(_bindings(body))


def _tuple(items: list[str]) -> str:
    """Return items as serde hands a variant's fields to a function: one stands alone."""
    return items[0] if len(items) == 1 else f"({', '.join(items)})"
