"""The small messages, and a schema for the turn and the transcript."""

import json
from random import Random


def _struct(required, **properties):
    return {"type": "object", "properties": properties, "required": required.split()}


def _variant(tag, required, **properties):
    return _struct(f"type {required}", type={"const": tag}, **properties)


def _list(name):
    return {"type": "array", "items": {"$ref": f"#/$defs/{name}"}}


TEXT, COUNT = {"type": "string"}, {"type": "integer", "format": "uint32"}
SCHEMA = {
    "$defs": {
        "Role": {"enum": ["user", "assistant"]},
        "Block": {
            "oneOf": [
                _variant("text", "text", text=TEXT),
                _variant(
                    "call",
                    "id name args",
                    id=TEXT,
                    name=TEXT,
                    args={"type": "array", "items": TEXT},
                ),
                _variant(
                    "result",
                    "id ok content",
                    id=TEXT,
                    ok={"type": "boolean"},
                    content=_list("Block"),
                ),
            ]
        },
        "Usage": _struct(
            "input output cost", input=COUNT, output=COUNT, cost={"type": "number"}
        ),
        "Turn": _struct(
            "id role blocks usage",
            id=TEXT,
            role={"$ref": "#/$defs/Role"},
            blocks=_list("Block"),
            usage={"$ref": "#/$defs/Usage"},
            note={"type": ["string", "null"]},
        ),
        "Transcript": _struct("turns", turns=_list("Turn")),
    }
}


def _turn(rng):
    def text(words):
        pool = "the build failed since a café test reads its input twice".split()
        return " ".join(rng.choices(pool, k=words))

    call = f"call-{rng.randrange(10**6)}"
    inner = [
        {"type": "text", "text": text(8)},
        {"type": "text", "text": text(4) + "\n"},
    ]
    return {
        "id": f"turn-{rng.randrange(10**6)}",
        "role": rng.choice(["user", "assistant"]),
        "blocks": [
            {"type": "text", "text": text(12)},
            {"type": "call", "id": call, "name": "shell", "args": ["make", "test"]},
            {"type": "result", "id": call, "ok": True, "content": inner},
        ],
        "usage": {"input": rng.randrange(9999), "output": 81, "cost": 0.0125},
        "note": None,
    }


def _compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def as_another_peer_writes(text):
    """Reverse each object's keys, so that tags come last, and add spaces and escapes."""
    value = json.loads(text, object_pairs_hook=lambda pairs: dict(reversed(pairs)))
    return json.dumps(value).encode()


def with_an_unknown_key(text):
    return text[:-1] + b',"reason":"new"}'


HOLD = _compact(
    {
        "type": "system",
        "subtype": "peer_message_hold",
        "state": "held",
        "message_uuid": "6f1c2a9e-53b0-4c1d-9a57-0d3e8b7f4a21",
        "lane": "socket",
        "from": "uds:/run/agents/build.sock",
        "from_name": "Build agent",
        "cause": "mode-mismatch",
        "uuid": "b8e0d4c2-7a19-4f63-8c25-91f6a3d07e54",
        "session_id": "2d94f7a1-c8e3-4b06-a572-3e1b9c60d8f7",
    }
)
ORDER = _compact(
    {
        "id": "6f1c2a9e-53b0-4c1d-9a57-0d3e8b7f4a21",
        "customer": "b8e0d4c2-7a19-4f63-8c25-91f6a3d07e54",
        "placed": "2024-05-17T09:41:07.215Z",
        "due": "2024-05-24",
        "status": "paid",
        "tags": ["express", "gift"],
        "lines": [
            {"sku": sku, "product": product, "quantity": quantity, "price": price}
            for sku, product, quantity, price in (
                ("TEA-250", "2d94f7a1-c8e3-4b06-a572-3e1b9c60d8f7", 2, "12.50"),
                ("POT-1L", "91c5e7b3-04da-4e28-b6f1-7a83d25c9e40", 1, "39.99"),
                ("CUP-4", "e47a0b68-d1f2-4935-8ac4-5b62f90e13d7", 4, "6.25"),
            )
        ],
    }
)
_rng = Random(0)
TURN = _compact(_turn(_rng))
TRANSCRIPT = _compact({"turns": [_turn(_rng) for _ in range(2250)]})
