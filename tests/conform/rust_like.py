"""Readers that refuse as serde's do, for testees that are written in Python."""


def byte(value):
    if type(value) is not int or not 0 <= value < 256:
        raise TypeError("expected a u8")
    return value


def text(value):
    if type(value) is not str:
        raise TypeError("expected a string")
    value.encode()
    return value


def point(value):
    return {"x": byte(value["x"])}


def found(mismatches):
    return {(m.difference.cause, m.difference.at) for m in mismatches}
