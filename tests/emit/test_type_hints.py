"""The annotations that datamodel-code-generator derives for nested containers."""

from itertools import product

from serdewire import ir
from serdewire.emit import type_hints

LEAVES = {
    "str": ir.Str(),
    'typing.Literal["x", 1]': ir.Literal(("x", 1)),
    "Json": ir.Json(),
    "tuple[()]": ir.Tuple(()),
    "set[bool]": ir.List(ir.Bool(), "sorted"),
    "set[tuple[bool]]": ir.List(ir.Tuple((ir.Bool(),)), "sorted"),
    "set[uuid.UUID | None]": ir.List(ir.Option(ir.LibraryType("uuid::Uuid")), "sorted"),
    "datetime.datetime": ir.LibraryType("jiff::Timestamp"),
    "datetime.timedelta": ir.LibraryType("std::time::Duration"),
    "decimal.Decimal": ir.LibraryType("rust_decimal::Decimal"),
    "uuid.UUID": ir.LibraryType("uuid::Uuid"),
    "bytes": ir.LibraryType("Base64"),
}
CONTAINERS = {
    "list[{0}]": ir.List,
    "list[{0} | float]": lambda s: ir.List(
        ir.Enum(ir.Untagged(), (ir.Variant(None, s), ir.Variant(None, ir.Float(64))))
    ),
    "tuple[{0}]": lambda s: ir.Tuple((s,)),
    "tuple[{0}, {0}]": lambda s: ir.Tuple((s, s)),
    "tuple[int | None, {0}]": lambda s: ir.Tuple((ir.Option(ir.Int(0, 9)), s)),
    "dict[str, {0}]": lambda s: ir.Map(ir.Str(), s),
    "dict[int, {0}]": lambda s: ir.Map(ir.Int(0, 9), s),
}


def test_every_container_holds_every_other_without_a_name_of_its_own():
    shapes = dict(LEAVES)
    for _ in range(2):
        shapes |= {
            outer.format(inner): CONTAINERS[outer](shapes[inner])
            for outer, inner in product(CONTAINERS, shapes)
        }
    catalog = ir.Catalog({}, ir.PythonNames(), rich_types=True)
    schemas = [type_hints.normalised(catalog, shape) for shape in shapes.values()]
    assert type_hints.derive(schemas) == list(shapes)
