"""Random shapes that also have library types, sets, and the forms of hand-written Rust."""

import base64
import json
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from decimal import Decimal
from uuid import UUID

from serdewire.runtime import (
    FloatWithConstants,
    IntFlags,
    RawJson,
    StrWithConstants,
    precise,
    wire,
)
from tests.native.random_shapes import INTS, NAMES, STRINGS, PlainMaker, Sample

DAYS = "0001-01-01 1900-02-28 2000-02-29 2023-03-01 2024-12-31 9999-12-30 9999-12-31"
ODD_DAYS = "0000-01-01 1900-02-29 2024-13-01 2024-04-31 2024-1-1 20240101"
CLOCKS = "00:00:00 12:30:05 22:00:00 22:00:01 23:59:59 23:59:60 12:30:60"
ODD_CLOCKS = "24:00:00 12:60:00 12:30 1:2:3 12:30:00,5 12:30:00."
OFFSETS = "Z Z +00:00 -00:00 +05:30 -08:00 +23:59 -23:59 +00:01"
ODD_OFFSETS = "z UTC +0530 +05 +24:00 +05:60"
DECIMALS = f"0 -0 0.00 -0.0 1.0 1.00 19.90 -5 007 0.{'0' * 27}1 {2**96 - 1} 1e2 1.5E-3"
ODD_DECIMALS = f"{2**96} 0.{'0' * 28}1 1.{'0' * 40} +1 .5 5. 1_0 1e 1e99 0e-99 NaN -"
FLOATS = "inf -inf NaN infinity +1 .5 5. 1e5 1E-7 16777217.0000001 1e39 -0 1_0 0x1 nan"


class _Summer(tzinfo):
    def utcoffset(self, moment):
        return timedelta(hours=moment.month % 2)

    def dst(self, moment):
        return None


NOON = datetime(2024, 2, 29, 12)
ZONES = [UTC, timezone(timedelta(hours=-3)), timezone(timedelta(seconds=61)), _Summer()]
ODD_VALUES = [
    *(NOON.replace(tzinfo=zone) for zone in [None, *ZONES]),
    *(precise(NOON.replace(tzinfo=zone), nanosecond=5) for zone in [None, *ZONES]),
    *(datetime.min.replace(tzinfo=zone) for zone in ZONES),
    *(datetime.max.replace(tzinfo=zone) for zone in ZONES),
    *map(Decimal, ["1E+3", "-0", "0E-40", "1E-7", "NaN", "1E+40", "2.50"]),
    *[date.max, time(1, tzinfo=UTC), time(1, fold=1), timedelta(-1), timedelta.max],
    *[UUID(int=5), bytearray(b"a"), RawJson(" [1] "), RawJson("1 2"), RawJson("-0")],
    *[{"b", "a"}, frozenset([2, 1]), {1, "a"}, ["a", "a"], [2, 1, 2]],
]


class Maker(PlainMaker):
    def spoiled(self, value):
        if self.rng.random() < 0.06:
            return self.rng.choice(ODD_VALUES)
        if isinstance(value, set) and self.rng.random() < 0.5:
            value = sorted(value, key=repr)
        return super().spoiled(value)

    def _kinds(self, levels):
        kinds = [*super()._kinds(levels), self._library, self._constants]
        return kinds + ([self._set, self._custom] if levels > 0 else [self._library])

    def _word(self, usual, odd):
        return self.rng.choice((odd if self.rng.random() < 0.08 else usual).split())

    def _quoted(self, shape, content):
        return Sample(shape, lambda: self._dump(content()))

    def _clock(self):
        digits = "".join(self.rng.choices("0019", k=self.rng.choice([0, *range(11)])))
        return self._word(CLOCKS, ODD_CLOCKS) + (digits and f".{digits}")

    def _temporal(self):
        rng, word = self.rng, self._word
        crate = rng.choice(["chrono", "time", "jiff"])

        def naive():
            return word(DAYS, ODD_DAYS) + word("T", "t _") + self._clock()

        sample = rng.choice(
            [
                self._quoted(wire.Date(crate), lambda: word(DAYS, ODD_DAYS)),
                self._quoted(wire.Time(crate), self._clock),
                self._quoted(wire.NaiveDateTime(crate), naive),
                *[
                    self._quoted(
                        wire.DateTime(crate, utc=utc),
                        lambda: naive() + word(OFFSETS, ODD_OFFSETS),
                    )
                    for utc in (True, False)
                ],
            ]
        )
        is_exact = rng.random() < 0.2
        return (
            sample._replace(shape=wire.ExactTime(sample.shape)) if is_exact else sample
        )

    def _uuid(self):
        value = UUID(int=self.rng.getrandbits(self.rng.choice([1, 64, 128])))
        odd = f"{{{value}}} {value.urn} {value}0 g{str(value)[1:]} {value.hex}----"
        return self._word(f"{value} {value} {value.hex} {str(value).upper()}", odd)

    def _base64(self):
        data = self.rng.randbytes(self.rng.randrange(6))
        text = base64.b64encode(data, self.rng.choice([b"+/", b"-_"])).decode()
        return self.rng.choice([text, text, text.rstrip("="), text[:-1], text + "="])

    def _decimal(self):
        text = self._word(DECIMALS, ODD_DECIMALS)
        return self.rng.choice([f'"{text}"', f'"{text}"', text, self._number()])

    def _string_type(self):
        """Return a library type that may also be a map's key."""
        choose, quoted = self.rng.choice, self._quoted
        is_url_safe, is_padded = self.rng.choices([True, False], k=2)
        sample = choose(
            [
                *[self._temporal()] * 3,
                quoted(wire.Uuid(), self._uuid),
                quoted(
                    wire.Base64(url_safe=is_url_safe, padded=is_padded), self._base64
                ),
                Sample(choose([wire.Decimal, wire.ExactDecimal])(), self._decimal),
            ]
        )
        is_text = (
            self.rng.random() < 0.2 and type(sample.shape) is not wire.ExactDecimal
        )
        return sample._replace(shape=wire.AsText(sample.shape)) if is_text else sample

    def _library(self, _):
        choose = self.rng.choice

        def duration():
            seconds = choose([0, 5, 86_400 * 10**9 - 1, 86_400 * 10**9, 2**64 - 1])
            nanos = choose([0, 1, 5000, 10**9 - 1, 10**9])
            return self._object([("secs", str(seconds)), ("nanos", str(nanos))])

        def number():
            return choose([self._number(), self._word("0 1 -1 9", FLOATS)])

        displayed = wire.DisplayFromStr(choose([choose(INTS), wire.F32, wire.F64]))
        return choose(
            [
                *[self._string_type()] * 4,
                Sample(
                    choose([wire.Duration(), wire.ExactTime(wire.Duration())]), duration
                ),
                Sample(wire.RawValue(), lambda: f"[ {self._json()}]"),
                self._quoted(displayed, number),
            ]
        )

    def _constants(self, _):
        base, inner, values = self.rng.choice(
            [
                (IntFlags, self.rng.choice(INTS), [0, 1, 2, 300, -1]),
                (FloatWithConstants, self.rng.choice([wire.F32, wire.F64]), [0.1, 1]),
                (StrWithConstants, wire.STRING, NAMES),
            ]
        )
        cls = type("Named", (base,), {"__slots__": ()})
        cls.FIRST = cls(values[0])
        return self._one_of(wire.subclassed(cls, inner), values)

    def _key(self):
        sample = self.rng.choice(
            [self._string_type(), self._constants(0), self._choice(0)]
        )

        def key():
            text = sample.text()
            return json.loads(text) if text.startswith('"') else text

        return sample.shape, key

    def _entries(self, levels):
        rng = self.rng
        if rng.random() < 0.6:
            return super()._entries(levels)
        value, (key_shape, key) = self.sample(levels), self._key()
        cls, sort = (
            rng.choice([wire.Map, wire.Map, wire.DistinctMap]),
            rng.random() < 0.8,
        )
        shape = cls(value.shape, key=key_shape, sort=sort)
        if rng.random() < 0.2:
            shape = wire.PrefixedMap(value.shape, "a", sort=sort)
            key = lambda: rng.choice([*NAMES, "ab"])  # noqa: E731
        return shape, lambda: [
            (key(), self._noisy(value)) for _ in range(rng.randrange(4))
        ]

    def _array_of(self, shape, item, most=5):
        def text():
            return f"[{','.join(self._noisy(item) for _ in range(self.rng.randrange(most)))}]"

        return Sample(shape, text)

    def _set(self, levels):
        rng, item, sort = self.rng, self.sample(levels), self.rng.random() < 0.8
        classes = [wire.Set, wire.Set, wire.DistinctSet]
        if rng.random() < 0.25:
            key, value = self.sample(0), item
            classes = [wire.Pairs, wire.Pairs, wire.DistinctPairs]
            item = Sample(
                wire.Tuple(key.shape, value.shape),
                lambda: f"[{key.text()},{value.text()}]",
            )
        elif rng.random() < 0.4:
            item = rng.choice(
                [
                    self._string_type(),
                    self._choice(0),
                    self._one_of(wire.STRING, STRINGS),
                ]
            )
            return self._array_of(
                rng.choice(classes)(item.shape, sort=sort, as_set=True), item
            )
        return self._array_of(rng.choice(classes)(item.shape, sort=sort), item)

    def _custom(self, levels):
        rng, item, choice = self.rng, self.sample(levels), self._choice(0)
        small = self._one_of(wire.I32, [0, 0, 1, -1, 366, 1900, 2024, -(10**9)])
        rust, length = rng.choice(
            [("Date", 2), ("Duration", 2), ("UtcOffset", 3), ("OffsetDateTime", 9)]
        )
        times = wire.TimeTuple(wire.Array(wire.I32, length), rust)
        padded = wire.Tuple(wire.I32, wire.F32, wire.Option(wire.I32))
        holder = wire.Tuple(wire.U8, wire.Map(item.shape))
        kind = rng.choice(["string", "integer", "object"])
        forms = [rng.choice([True, None, "a", 1, [], {}]), [0, {}]], [
            kind,
            [7, {"k": None}],
            [1, "k"],
        ]
        respelled = rng.choice(
            [(wire.U8, ["string", 0, []]), (wire.STRING, ["integer", "", []])]
        )
        return rng.choice(
            [
                self._array_of(wire.TryFrom(wire.List(item.shape), chunks=2), item),
                self._one_of(wire.TryFrom(wire.STRING, excluded=["a", "é"]), NAMES),
                choice._replace(
                    shape=wire.SkipDeserializing(choice.shape, "a", 1, "b")
                ),
                Sample(
                    times, lambda: f"[{','.join(small.text() for _ in range(length))}]"
                ),
                self._array_of(
                    wire.TupleWithDefaults(padded, [1, None], skipped=rng.randrange(3)),
                    small,
                ),
                self._any_of(
                    wire.ShortForms(holder, *forms),
                    [item, self._one_of(None, [forms[0][0], [1, {}]])],
                ),
                self._one_of(
                    wire.ShortForms(*respelled), [1, 300, -1, "1", "+1", "01", "a"]
                ),
            ]
        )

    def _arranged(self, members, extra):
        """Flatten some fields as an Option, and move the map."""
        rng, start = self.rng, self.rng.randint(0, len(members))
        fields = members[start : start + 2]
        if rng.random() < 0.4 and fields and all(field.name for field in fields):
            members[start : start + 2] = [wire.FlattenedOption(*fields)]
        if extra and rng.random() < 0.3:
            members.insert(rng.randint(0, len(members)), wire.FlattenedMap())
        return members
