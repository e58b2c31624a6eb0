"""A schema with generics, constants and deprecations, in the form that ``extract`` writes."""

from tests.support import BYTE, TEXT, ref, struct


def serde(schema, **keys):
    return schema | {"x-serde": keys}


def optional(schema):
    return {"anyOf": [schema, {"type": "null"}]}


def array(item):
    return {"type": "array", "items": item}


def page(item, name):
    properties = {
        "items": array(item),
        "last": optional(item),
        "next": optional(ref(name)),
    }
    return struct(properties, ["items"])


def outcome(value, error):
    """The variants do not come in the order of the parameters."""
    variants = [
        struct({key: content}, additionalProperties=False)
        for key, content in (("Err", error), ("Ok", value))
    ]
    return {"oneOf": [{"enum": ["Pending"]}, *variants]}


def named(**values):
    return {name: {"const": value} for name, value in values.items()}


GENERICS = {
    **{"T": {}, "E": {}},
    "Order": struct({"id": BYTE}),
    "Page": serde(page(ref("T"), "Page"), parameters=["T"]),
    "PageOfOrder": serde(page(ref("Order"), "PageOfOrder"), instance_of="Page"),
    "PageOfU8": serde(page(BYTE, "PageOfU8"), instance_of="Page"),
    "PageOfVecOfE": serde(page(array(ref("E")), "PageOfVecOfE"), instance_of="Page"),
    "Report": serde(struct({"rows": ref("PageOfVecOfE")}), parameters=["E"]),
    "Envelope": serde(struct({"data": ref("T")}), parameters=["T"]),
    "Wrapper": serde(ref("T"), parameters=["T"]),
    "OneOf": serde({"anyOf": [ref("T"), ref("E")]}, parameters=["T", "E"]),
    "OneOfOfBoolAndOrder": serde(
        {"anyOf": [{"type": "boolean"}, ref("Order")]}, instance_of="OneOf"
    ),
    "Outcome": serde(outcome(ref("T"), ref("E")), parameters=["T", "E"]),
    "OutcomeOfOrder": serde(outcome(ref("Order"), TEXT), instance_of="Outcome"),
    "Shop": struct({"orders": ref("PageOfOrder"), "last": ref("OutcomeOfOrder")}),
}
CONSTANTS = {
    "Severity": serde(
        BYTE,
        constants={"ERROR": {"const": 1, "description": "Reports an error."}}
        | {"FATAL": {"const": 1, "deprecated": True}, "HINT": {"const": 4}},
    ),
    "Kind": serde(TEXT, constants=named(EMPTY="", QUICKFIX="quickfix", upper="U")),
    "Ratio": serde({"type": "number"}, constants=named(HALF=0.5)),
    "Watch": serde(BYTE, flags=True, constants=named(Create=1, Change=2, Delete=4)),
    "Mode": serde(TEXT, flags=True, constants=named(WRITE="WRITE", READ="READ")),
    "Level": ref("Severity"),
    "Diagnostic": struct(
        {
            "severity": ref("Severity") | {"default": 4},
            "kinds": array(ref("Kind")) | {"default": ["quickfix"]},
            "watch": optional(ref("Watch")),
            "either": {"anyOf": [ref("Ratio"), ref("Kind"), {"type": "null"}]},
        },
        [],
    ),
}
NOTE = "Deprecated since 3.15: Use `Order` instead."
DEPRECATED = {
    "Old": struct({"tag": TEXT | {"deprecated": True}})
    | {"deprecated": True, "description": f"An old order.\n\n{NOTE}"},
    "Colour": {"oneOf": [{"const": "red", "deprecated": True}, {"const": "blue"}]},
    "Step": {
        "oneOf": [
            struct({"t": {"const": "walk"}}) | {"deprecated": True},
            struct({"t": {"const": "run"}}),
        ]
    },
}
SCHEMA = serde(
    {"$defs": GENERICS | CONSTANTS | DEPRECATED},
    version="0.57.0",
    constants={"FORMAT_VERSION": {"const": 57, "description": "The <b>format</b>."}}
    | named(NAMES=[], **{"not a name": None}),
)
