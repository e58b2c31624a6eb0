"""The schema that these tests share."""

from tests.support import BYTE, MAYBE_TEXT, TEXT, ref, struct


def array(item):
    return {"type": "array", "items": item}


def tagged(tag, **fields):
    return struct({"kind": {"const": tag}, **fields})


SCHEMA = {
    "$defs": {
        "Status": {"enum": ["open", "closed"]},
        "Ticket": struct(
            {
                "id": BYTE,
                "status": ref("Status"),
                "note": MAYBE_TEXT,
                "rank": BYTE | {"default": 0},
                "tags": array(TEXT | {"minLength": 1}) | {"default": []},
            },
            required=["id", "status"],
        ),
        "Page": struct({"items": array(ref("Ticket"))}),
        "Bytes": array(BYTE),
        "Event": {"oneOf": [tagged("opened", ticket=ref("Ticket")), tagged("reset")]},
        "Item": {
            "oneOf": [
                struct({"Ticket": ref("Ticket")}, additionalProperties=False),
                struct({"Text": TEXT}, additionalProperties=False),
            ]
        },
        "Reply": {
            "oneOf": [tagged("count", body=BYTE), tagged("text", body=TEXT)],
        },
        "Problem": struct({"code": BYTE, "message": TEXT}),
        "Answer": {"anyOf": [ref("Problem"), ref("Page"), ref("Event"), BYTE]},
        "Batch": {"anyOf": [ref("Problem"), struct({"answers": array(ref("Answer"))})]},
    }
}
TICKET = {"id": 1, "status": "open", "note": None, "rank": 0, "tags": []}
