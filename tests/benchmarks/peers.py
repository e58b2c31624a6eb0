"""The same messages in each peer, declared as its own documentation recommends."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Literal

import msgspec
import orjson
import pydantic
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override
from cattrs.preconf.orjson import make_converter
from mashumaro import field_options
from mashumaro.codecs.orjson import ORJSONDecoder, ORJSONEncoder
from mashumaro.config import BaseConfig
from mashumaro.types import Discriminator

LESS_WORK = """\
No peer refuses a repeated field, nesting past 127, or a wrong value on encoding.
msgspec, mashumaro and cattrs read open enums as plain strings, and drop unknown keys
where we keep them in extra. The last two check no integer's range."""


class Role(StrEnum):
    USER = "user"
    ASSISTANT = "assistant"


State = StrEnum("State", "held released dropped")
Lane = StrEnum("Lane", "bridge stdin socket")
Cause = StrEnum("Cause", {name: name for name in ("mode-unknown", "mode-mismatch")})
Outcome = StrEnum("Outcome", "expired refused dropped discarded")
_OPEN = pydantic.Field(union_mode="left_to_right")


class PHold(pydantic.BaseModel, extra="allow", strict=True):
    type: Literal["system"]
    subtype: Literal["peer_message_hold"]
    state: Annotated[State | str, _OPEN]
    message_uuid: str | None = None
    lane: Annotated[Lane | str, _OPEN]
    from_: str = pydantic.Field(alias="from")
    from_name: str | None = None
    cause: Annotated[Cause | str, _OPEN] | None = None
    outcome: Annotated[Outcome | str, _OPEN] | None = None
    uuid: str
    session_id: str


class PText(pydantic.BaseModel, strict=True):
    type: Literal["text"]
    text: str


class PCall(pydantic.BaseModel, strict=True):
    type: Literal["call"]
    id: str
    name: str
    args: list[str]


class PResult(pydantic.BaseModel, strict=True):
    type: Literal["result"]
    id: str
    ok: bool
    content: "list[PBlock]"


PBlock = Annotated[PText | PCall | PResult, pydantic.Field(discriminator="type")]


class PUsage(pydantic.BaseModel, strict=True):
    input: int = pydantic.Field(ge=0, lt=2**32)
    output: int = pydantic.Field(ge=0, lt=2**32)
    cost: float


class PTurn(pydantic.BaseModel, strict=True):
    id: str
    role: Role
    blocks: list[PBlock]
    usage: PUsage
    note: str | None = None


class PTranscript(pydantic.BaseModel, strict=True):
    turns: list[PTurn]


class MHold(msgspec.Struct, kw_only=True, omit_defaults=True):
    type: Literal["system"]
    subtype: Literal["peer_message_hold"]
    state: str
    message_uuid: str | None = None
    lane: str
    from_: str = msgspec.field(name="from")
    from_name: str | None = None
    cause: str | None = None
    outcome: str | None = None
    uuid: str
    session_id: str


class MText(msgspec.Struct, tag="text"):
    text: str


class MCall(msgspec.Struct, tag="call"):
    id: str
    name: str
    args: list[str]


class MResult(msgspec.Struct, tag="result"):
    id: str
    ok: bool
    content: "list[MText | MCall | MResult]"


class MUsage(msgspec.Struct):
    input: Annotated[int, msgspec.Meta(ge=0, lt=2**32)]
    output: Annotated[int, msgspec.Meta(ge=0, lt=2**32)]
    cost: float


class MTurn(msgspec.Struct):
    id: str
    role: Role
    blocks: list[MText | MCall | MResult]
    usage: MUsage
    note: str | None = None


class MTranscript(msgspec.Struct):
    turns: list[MTurn]


_BY_TAG = Discriminator(field="type", include_supertypes=True)


@dataclass(slots=True, kw_only=True)
class Hold:
    type: Literal["system"]
    subtype: Literal["peer_message_hold"]
    state: str
    message_uuid: str | None = None
    lane: str
    from_: str = field(metadata=field_options(alias="from"))
    from_name: str | None = None
    cause: str | None = None
    outcome: str | None = None
    uuid: str
    session_id: str

    class Config(BaseConfig):
        omit_none = True
        serialize_by_alias = True


@dataclass(kw_only=True)
class Text:
    type: Literal["text"] = "text"
    text: str


@dataclass(kw_only=True)
class Call:
    type: Literal["call"] = "call"
    id: str
    name: str
    args: list[str]


@dataclass(kw_only=True)
class Result:
    type: Literal["result"] = "result"
    id: str
    ok: bool
    content: list[
        Annotated[Text | Call, _BY_TAG]
    ]  # Not recursive, which mashumaro's codecs cannot be.


@dataclass(slots=True)
class Usage:
    input: int
    output: int
    cost: float


@dataclass(slots=True)
class Turn:
    id: str
    role: Role
    blocks: list[Annotated[Text | Call | Result, _BY_TAG]]
    usage: Usage
    note: str | None = None


@dataclass(slots=True)
class Transcript:
    turns: list[Turn]


def codecs_for(message):
    """Return each peer's decoder and encoder for "hold", "turn" or "transcript"."""
    model, struct, plain = {
        "hold": (PHold, MHold, Hold),
        "turn": (PTurn, MTurn, Turn),
        "transcript": (PTranscript, MTranscript, Transcript),
    }[message]
    is_hold = message == "hold"
    cattrs = make_converter()
    renamed = {"from_": override(rename="from")}
    cattrs.register_structure_hook(
        Hold, make_dict_structure_fn(Hold, cattrs, **renamed)
    )
    cattrs.register_unstructure_hook(
        Hold,
        make_dict_unstructure_fn(Hold, cattrs, _cattrs_omit_if_default=True, **renamed),
    )
    structure = cattrs.get_structure_hook(plain)
    unstructure = cattrs.get_unstructure_hook(plain)
    return {
        "pydantic": (
            model.model_validate_json,
            lambda value: value.model_dump_json(by_alias=True, exclude_none=is_hold),
        ),
        "msgspec": (msgspec.json.Decoder(struct).decode, msgspec.json.Encoder().encode),
        "mashumaro": (
            ORJSONDecoder(plain).decode,
            ORJSONEncoder(plain).encode,
        ),
        "cattrs": (
            lambda text: structure(orjson.loads(text), plain),
            lambda value: orjson.dumps(unstructure(value)),
        ),
    }
