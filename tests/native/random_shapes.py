"""Random shapes, each with inputs and values that nearly fit it.

Names and numbers come from small pools, so that variants overlap and keys collide.
"""

import dataclasses
import enum
import json
import struct
from collections import OrderedDict
from collections.abc import Callable
from typing import Any, NamedTuple

from serdewire.runtime import UNSET, Model, OpenEnum, wire
from serdewire.runtime.errors import WireError
from serdewire.runtime.parsing import parse

NAMES = ["a", "b", "c", "d", "é", 'q"', "a_long_name_of_many_letters", ""]
STRINGS = [
    *NAMES,
    "1",
    "-1",
    "01",
    "\n\x00\x7f",
    "😀 \\ €",
    "café au lait " * 3,
    "x" * 16,
]
INTEGERS = [
    s * 2**n + d for n in (0, 8, 53, 63, 64, 127, 128) for s in (1, -1) for d in (-1, 0)
]
NUMBERS = "-0 -0.0 0.0 1.0 0.1 1e2 1E-7 1e16 3.5e38 1e400 16777217 7.038531e-26".split()
NUMBERS += [
    "1e-400",
    "5e-324",
    "0.123456789012345678",
    "1.000000000000000000",
    "9" * 45,
]
BROKEN = [
    "",
    "nul",
    "01",
    "1.",
    "-",
    '"\\ud800"',
    '"\\x"',
    '"\t"',
    "[1,]",
    '{"a"}',
    "NaN",
]
INTS = [wire.U8, wire.I8, wire.I64, wire.U64, wire.I128, wire.U128, wire.NonZero(-9, 9)]


class Sample(NamedTuple):
    """A shape, and a function that returns JSON text which it mostly takes."""

    shape: Any
    text: Callable[[], str]


class PlainMaker:
    def __init__(self, rng):
        self.rng, self.noise = rng, 0.0

    def input(self, sample):
        self.noise = self.rng.choice([0, 0, 0.03, 0.15])
        text, self.noise = self._noisy(sample), 0.0
        return text

    def sample(self, levels=3):
        return self.rng.choice(self._kinds(levels))(levels - 1)

    def _kinds(self, levels):
        kinds = [self._scalar, self._choice]
        if levels > 0:
            kinds += [self._sequence, self._map, self._struct, self._struct]
            kinds += [self._option, self._untagged, self._tagged, self._external]
        return kinds

    def spoiled(self, value):
        """Return a decoded value with some parts replaced, as a careless caller might."""
        rng = self.rng
        if rng.random() < 0.15:
            odd = [None, UNSET, True, -0.0, float("nan"), 10**400, "\ud800", b"", ()]
            odd += [OrderedDict(b=1, a=2), {1: 2}, {"b": 1, "a": [2]}, _Text("a"), [1]]
            return rng.choice(rng.choice([odd, STRINGS, INTEGERS]))
        if isinstance(value, list | tuple):
            return rng.choice([list, tuple])(map(self.spoiled, value))
        if isinstance(value, dict):
            items = {key: self.spoiled(item) for key, item in value.items()}
            return items | ({rng.choice(NAMES): 1} if rng.random() < 0.1 else {})
        if dataclasses.is_dataclass(value):
            cls = type(value)
            copy = object.__new__(
                type("Sub", (cls,), {}) if rng.random() < 0.1 else cls
            )
            for field in dataclasses.fields(value):
                if rng.random() < 0.98:
                    item = self.spoiled(getattr(value, field.name, None))
                    object.__setattr__(copy, field.name, item)
            return copy
        return (
            value.value
            if isinstance(value, enum.Enum) and rng.random() < 0.3
            else value
        )

    def _noisy(self, sample):
        if self.rng.random() < self.noise:
            return self.rng.choice(BROKEN) if self.rng.random() < 0.2 else self._json()
        return sample.text()

    def _dump(self, value):
        return json.dumps(value, ensure_ascii=self.rng.random() < 0.3)

    def _object(self, members):
        rng, members = self.rng, list(members)
        if rng.random() < self.noise * 2:
            members.append(rng.choice([*members, (rng.choice(NAMES), self._json())]))
        if members and rng.random() < self.noise:
            members.pop(rng.randrange(len(members)))
        if rng.random() < 0.5:
            rng.shuffle(members)
        colon, comma = rng.choice([":,", ":,", (" : ", "\n, ")])
        return "{" + comma.join(self._dump(k) + colon + v for k, v in members) + "}"

    def _number(self):
        rng = self.rng
        layout = rng.choice("fd")
        [number] = struct.unpack(layout, rng.randbytes(struct.calcsize(layout)))
        short = round(rng.uniform(-99, 99), rng.randrange(17))
        return str(
            rng.choice([number, short, rng.choice(NUMBERS), rng.choice(INTEGERS)])
        )

    def _json(self, levels=2):
        rng = self.rng
        kind, some = rng.randrange(5 if levels else 3), range(rng.randrange(3))
        if kind == 3:
            return f"[{','.join(self._json(levels - 1) for _ in some)}]"
        if kind == 4:
            return self._object(
                (rng.choice(NAMES), self._json(levels - 1)) for _ in some
            )
        pool = [None, True, False, 1, 2] if kind else STRINGS
        return self._number() if kind == 2 else self._dump(rng.choice(pool))

    def _one_of(self, shape, values):
        return Sample(shape, lambda: self._dump(self.rng.choice(values)))

    def _scalar(self, _):
        choose, one_of = self.rng.choice, self._one_of
        return choose(
            [
                one_of(wire.STRING, STRINGS),
                one_of(wire.Whole(choose(INTS)), [0, 1, 1.0, 1.5]),
                one_of(choose(INTS), [0, 1, 2, choose(INTEGERS)]),
                Sample(choose([wire.F32, wire.F64, wire.NUMBER]), self._number),
                Sample(
                    choose([wire.JSON, wire.JSON_IN_ORDER, wire.EXACT_JSON]), self._json
                ),
                choose([one_of(wire.NULL, [None]), one_of(wire.BOOL, [True, False])]),
                one_of(wire.CHAR, NAMES),
            ]
        )

    def _choice(self, _):
        rng = self.rng
        base = rng.choice([enum.StrEnum, OpenEnum, enum.IntEnum, None])
        if base is None:
            values = rng.sample(["a", "1", 1, 10, True, False], 2)
            return self._one_of(wire.Literal(*values), values)
        values = rng.sample([0, 1, -1, 10] if base is enum.IntEnum else NAMES, 4)
        shape = wire.UnitEnum(
            base("Choice", {"A": values[0], "B": values[1]}),
            aliases=rng.choice([None, {values[2]: values[0]}]),
            other=rng.choice([None, values[1]]),
        )
        return self._one_of(shape, values[:2] * 3 + values)

    def _option(self, levels):
        inner = self.sample(levels)
        return Sample(
            wire.Option(inner.shape), lambda: self.rng.choice(["null", inner.text()])
        )

    def _sequence(self, levels):
        items = [self.sample(levels) for _ in range(self.rng.randint(1, 2))]
        if len(items) == 2:
            shape = wire.Tuple(*(item.shape for item in items))
            return Sample(shape, lambda: f"[{','.join(map(self._noisy, items))}]")
        return Sample(
            wire.List(items[0].shape),
            lambda: f"[{' ,'.join(map(self._noisy, items * self.rng.randrange(3)))} ]",
        )

    def _entries(self, levels):
        rng, value = self.rng, self.sample(levels)
        named = wire.UnitEnum(enum.StrEnum("Key", {"B": "b", "A": "a"}))
        key, keys = rng.choice(
            [(wire.STRING, STRINGS)] * 2
            + [
                (named, "ab"),
                (rng.choice(INTS), ["0", "2", "10", "-1", "-0", str(2**64)]),
            ]
        )
        shape = wire.Map(value.shape, key=key, sort=rng.random() < 0.7)
        return shape, lambda: [
            (rng.choice(keys), self._noisy(value)) for _ in range(rng.randrange(3))
        ]

    def _map(self, levels):
        shape, entries = self._entries(levels)
        return Sample(shape, lambda: self._object(entries()))

    def _class(self, names):
        slots = self.rng.random() < 0.8
        return dataclasses.make_dataclass(
            f"Made{self.rng.randrange(4)}", names, bases=(Model,), slots=slots
        )

    def _field(self, key, name, sample, aliases):
        rng = self.rng
        try:
            usual = parse(sample.text())
            sample.shape.encode(sample.shape.decode(usual))
        except WireError:
            usual = None
        choices = [{}, {}, {"missing": "none", "skip": "none"}, {"skip": "empty"}]
        choices += [{"missing": "unset", "skip": "unset"}, {"skip": "always"}]
        if usual is not None:
            choices += [{"default": usual, "skip": s} for s in ("never", "default")]
            choices += [{"skip": "equal", "skipped": usual}]
        options = rng.choice(choices)
        return wire.Field(key, sample.shape, name=name, aliases=aliases, **options)

    def _struct(self, levels, tag=None, tags=()):
        """``tags`` are the values that inputs give the key "t", if the struct has a tag."""
        rng = self.rng
        alias, *keys = rng.sample(NAMES, rng.randint(1, 4))
        samples = [self.sample(levels) for _ in keys]
        fields = [
            self._field(key, f"f{at}", sample, [] if at else [alias])
            for at, (key, sample) in enumerate(zip(keys, samples, strict=True))
        ]
        members, names = list(fields), [field.name for field in fields]
        if tags:
            field = wire.Tag("t", tag, optional=rng.random() < 0.2)
            members.insert(rng.choice([0, 0, len(members)]), field)
        extra, entries = self._entries(0) if rng.random() < 0.3 else (None, list)
        members = self._arranged(members, extra)
        cls = self._class([*names, "extra"] if extra else names)
        denies = not extra and rng.random() < 0.3

        def text():
            found = [("t", self._dump(rng.choice(tags)))] if tags else []
            for field, sample in zip(fields, samples, strict=True):
                if field.missing == "refuse" or rng.random() < 0.6:
                    found += [
                        (rng.choice([field.key, *field.aliases]), self._noisy(sample))
                    ]
            return self._object(found + entries())

        return Sample(
            wire.Struct(cls, *members, extra=extra, deny_unknown_fields=denies), text
        )

    def _arranged(self, members, extra):
        return members

    def _any_of(self, shape, samples):
        return Sample(shape, lambda: self.rng.choice(samples).text())

    def _untagged(self, levels):
        variants = [self.sample(levels) for _ in range(3)]
        cls = self.rng.choice([wire.Untagged] * 4 + [wire.BestVariant, wire.LeastLoss])
        return self._any_of(cls("E", *(v.shape for v in variants)), variants)

    def _tagged(self, levels):
        rng = self.rng
        a, b, alias, unknown = rng.sample(rng.choice([NAMES, NAMES, [0, 1, 10, -1]]), 4)
        first = self._struct(levels, a, [a, a, alias])
        second = self._struct(levels, b, [b, b, unknown])
        if rng.random() < 0.2:
            both = [second, self._struct(levels, b, [b])]
            second = self._any_of(wire.Untagged("B", *(s.shape for s in both)), both)
        if rng.random() < 0.1:
            first = first._replace(shape=wire.SkipDeserializing(first.shape))
        by_tag, other = {a: first.shape, b: second.shape}, rng.choice([None, b])
        shape = wire.Tagged("E", "t", by_tag, aliases={alias: a}, other=other)
        return self._any_of(shape, [first, second])

    def _external(self, levels):
        rng = self.rng
        unit, wrapped, braced, alias = names = rng.sample(NAMES, 4)
        inner, body = self.sample(levels), self._struct(levels)
        field = wire.Field(wrapped, inner.shape, name="value")
        wrapper = wire.Struct(
            self._class(["value"]), field, deny_unknown_fields=rng.random() < 0.8
        )
        shape = wire.ExternallyTagged(
            "E",
            {unit: wire.UnitVariant(self._class([]), unit)},
            {wrapped: wrapper, braced: wire.StructVariant(braced, body.shape)},
            aliases={alias: rng.choice(names[:3])},
            other=rng.choice([None, unit]),
        )

        def keyed(name, sample):
            keys = [name, name, alias]
            return Sample(
                None, lambda: self._object([(rng.choice(keys), sample.text())])
            )

        units = self._one_of(None, [unit, unit, *NAMES[:2], alias])
        return self._any_of(shape, [units, keyed(wrapped, inner), keyed(braced, body)])


class _Text(str):
    pass
