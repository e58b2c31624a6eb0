"""``models.py``: the enums, dataclasses and type aliases that users program against."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from .. import ir
from ..common import graph
from ..table.codecs import Codecs
from . import literals, type_hints
from .constants import class_with_constants
from .defaults import default_argument, factory_argument
from .generics import GenericHints, arguments_key, in_order_of_parameters
from .lines import Class, Line, documented, line, make_class
from .mixins import Mixins
from .rendering import render
from .type_hints import Schema

_CHANGED_FIELD = "type: ignore[assignment, misc, unused-ignore]"
_LONGEST_UNION = 100  # Python's compiler recurses once for each ``|``.


def schemas(catalog: ir.Catalog) -> dict[str, list[Schema]]:
    """Return the normalised schema of each annotation, by the type that holds it."""
    found = {}
    for name, declaration in catalog.declarations.items():
        if declaration.is_class:
            found[name] = [
                _attribute(catalog, declaration, f) for f in declaration.fields
            ]
            if extra := declaration.struct and declaration.struct.extra:
                found[name].append(type_hints.normalised(catalog, extra))
        elif _is_alias(catalog, name):
            schema = type_hints.normalised(catalog, declaration.shape)
            shape = declaration.shape.plain
            if (
                name in catalog.generics.of
                and isinstance(shape, ir.Enum)
                and not shape.is_untagged
            ):
                schema = in_order_of_parameters(catalog.generics, name, schema)
            is_long = len(schema.get("anyOf", ())) > _LONGEST_UNION
            found[name] = schema["anyOf"] if is_long else [schema]
    for name, instance in catalog.generics.instances.items():
        arguments = [type_hints.normalised(catalog, a) for a in instance.arguments]
        found[arguments_key(name)] = arguments
    return found


def _attribute(catalog: ir.Catalog, owner: ir.Declaration, field: ir.Field) -> Schema:
    presence = field.presence
    may_be_none = "none" in (presence.missing, presence.skip) or _is_grouped(
        owner, field
    )
    may_be_none &= (owner.name, field.key) not in catalog.python.never_none
    shape = ir.Option(field.shape) if may_be_none else field.shape
    schema = type_hints.normalised(catalog, shape)
    return type_hints.or_unset(schema) if presence.missing == "unset" else schema


def _is_grouped(owner: ir.Declaration, field: ir.Field) -> bool:
    """Tell whether a field belongs to a flattened Option, which may be None as a whole."""
    return bool(owner.struct and owner.struct.group_of(field.key))


def module(codecs: Codecs, derived: Mapping[str, list[str]], mixins: Mixins) -> str:
    """Return the source, given the annotations that were derived from ``schemas``."""
    catalog, hints = codecs.catalog, GenericHints(codecs.catalog, derived)
    declarations, generics = catalog.declarations.values(), catalog.generics
    # Enums come first, since defaults use their members.
    classes = [
        _enum(d, d.shape.plain, catalog.python, mixins)
        for d in declarations
        if isinstance(d.shape.plain, ir.UnitEnum)
    ]
    classes += [
        class_with_constants(catalog, name, mixins)
        for name in sorted(catalog.constants.of)
    ]
    parents_first = sorted(declarations, key=lambda d: d.name in generics.instances)
    wrappers = _wrappers(catalog)
    classes += [
        _dataclass(codecs, d, derived[d.name], hints, mixins, d.name in wrappers)
        for d in parents_first
        if d.is_class
    ]
    variables = [
        line(f'{name} = typing.TypeVar("{name}")', catalog[name].doc, 0)
        for name in generics.parameters
    ]
    named = {
        n: list(map(hints.applied, derived[n]))
        for n in catalog.declarations
        if _is_alias(catalog, n)
    }
    aliases = list(_aliases(catalog, named))
    code = [cls.header for cls in classes]
    code += [own.code for cls in classes for own in cls.lines]
    code += [own.code for own in (*variables, *aliases)]
    # Aliases and arguments may be in quotes, so they are looked at as they were derived.
    quoted = [*named, *map(arguments_key, generics.instances)]
    code += [" ".join(derived[key]) for key in quoted]
    used = literals.names_in("\n".join(code))
    preamble = [*mixins.imports(), *variables]
    return render(
        "models.py", preamble=preamble, classes=classes, aliases=aliases, used=used
    )


def _wrappers(catalog: ir.Catalog) -> set[str]:
    """Return the variants that hold just one value, which a ``case`` takes by position."""
    found, declarations = set[str](), catalog.declarations.values()
    for shape in (shape for d in declarations for shape in d.shape.walk()):
        if isinstance(shape, ir.Enum) and isinstance(shape.tagging, ir.Adjacent):
            for variant in map(catalog.resolve, shape.leaves()):
                if isinstance(variant, ir.Struct):
                    keys = [f.key for f in variant.value_fields if not f.is_tag]
                    found.update(
                        [variant.name] if keys == [shape.tagging.content] else ()
                    )
        elif isinstance(shape, ir.DataVariant) and not catalog[shape.name].struct:
            found.add(shape.name)
    return found


def _is_alias(catalog: ir.Catalog, name: str) -> bool:
    declaration = catalog[name]
    if declaration.is_class or isinstance(declaration.shape.plain, ir.UnitEnum):
        return False
    return name not in catalog.constants.of and name not in catalog.generics.parameters


def _enum(
    declaration: ir.Declaration,
    shape: ir.UnitEnum,
    python: ir.PythonNames,
    mixins: Mixins,
) -> Class:
    name, members = shape.name, python.members[shape.name]
    base = "enum.StrEnum" if isinstance(shape.values[0], str) else "enum.IntEnum"
    header = mixins.header(name, "_runtime.OpenEnum" if shape.is_open else base)
    lines = [
        line(
            f"{members[value]} = {literals.value(value)}",
            documented(doc, (name, value) in python.deprecated),
        )
        for value, doc in zip(shape.values, shape.docs, strict=True)
    ]
    lines += [
        line(f"{alias} = {literals.value(value)}")
        for value, alias in python.member_aliases[name].items()
    ]
    return make_class(header, declaration.doc, lines, (name, None) in python.deprecated)


def _dataclass(
    codecs: Codecs,
    declaration: ir.Declaration,
    derived: list[str],
    generics: GenericHints,
    mixins: Mixins,
    is_wrapper: bool,
) -> Class:
    name, catalog = declaration.name, codecs.catalog
    attributes, deprecated = (
        catalog.python.attributes.get(name, {}),
        catalog.python.deprecated,
    )
    hints = list(map(generics.applied, derived))
    if hidden := type_hints.HIDEABLE.intersection(attributes.values()):
        hints = [type_hints.with_hidden_names(hint, hidden) for hint in hints]
    lines = []
    for position, field in enumerate(declaration.fields):
        hint = hints[position]
        if field.is_tag:
            ending = f"typing.ClassVar[{hint}] = {literals.value(field.tag_value)}"
        else:
            ending = hint + _assignment(codecs, declaration, field)
        doc = documented(field.doc, (name, field.key) in deprecated)
        lines.append(line(f"{attributes[field.key]}: {ending}", doc))
        if generics.changes_field(name, position):
            lines[-1] = lines[-1].with_comment(_CHANGED_FIELD)
    if declaration.struct and declaration.struct.extra:
        factory = factory_argument(catalog, name, "dict")
        code = f"extra: {hints[-1]} = dataclasses.field({factory})"
        lines.append(line(code, "Every key that no field takes."))
    if is_wrapper:
        [content] = (attributes[f.key] for f in declaration.fields if not f.is_tag)
        lines.append(line(f'__match_args__ = ("{content}",)'))
    options = ["frozen=True"] if catalog.frozen else []
    options += ["slots=True", "kw_only=True", "repr=False"]
    if generics.is_in_family(name):  # Their base class compares them.
        options += ["eq=False", "unsafe_hash=True"] if catalog.frozen else ["eq=False"]
    header = f"@dataclasses.dataclass({', '.join(options)})\n"
    header += mixins.header(name, generics.bases(name))
    return make_class(header, declaration.doc, lines, (name, None) in deprecated)


def _assignment(codecs: Codecs, owner: ir.Declaration, field: ir.Field) -> str:
    """Return what follows a field's annotation: its default, and whether it is shown."""
    presence, arguments = field.presence, []
    if presence.missing == "unset":
        arguments = ["default=_runtime.UNSET"]
    elif _is_grouped(owner, field):
        arguments = ["default=None"]
    elif presence.missing == "default":
        arguments = [default_argument(codecs, field, owner.name)]
    elif presence.missing == "none":
        arguments = [] if codecs.catalog.must_be_given(field) else ["default=None"]
    if field.skip_serializing:
        arguments.append("repr=False")
    if len(arguments) == 1 and arguments[0].startswith("default="):
        return f" = {arguments[0].removeprefix('default=')}"
    return f" = dataclasses.field({', '.join(arguments)})" if arguments else ""


def _aliases(catalog: ir.Catalog, derived: Mapping[str, list[str]]) -> Iterator[Line]:
    """Yield each alias after those that it names outside a container."""
    pending = dict.fromkeys(derived)
    groups = graph.components(
        pending, lambda name: [u for u in catalog.bare_uses(name) if u in pending]
    )
    for [name] in groups:
        hints = [type_hints.with_forward_references(h, pending) for h in derived[name]]
        hint = f"typing.Union[{', '.join(hints)}]" if hints[1:] else hints[0]
        if hint in catalog.generics.parameters:  # A bare TypeVar takes no argument.
            hint = f'typing.Annotated[{hint}, "{name}"]'
        code = f"{name}: typing.TypeAlias = {hint}"
        if name in catalog.newtypes:
            code = f'{name} = typing.NewType("{name}", {hint})'
        is_deprecated = (name, None) in catalog.python.deprecated
        alias = line(code, documented(catalog[name].doc, is_deprecated), 0)
        # ruff would have us write a long union with ``|``.
        yield alias.with_comment("noqa: UP007") if hints[1:] else alias
        del pending[name]
