"""Generated types inside pydantic models and a FastAPI app."""

import json
import subprocess
import sys
from typing import Annotated

import jsonschema
import pydantic
import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

import agent_wire
from tests.support import BYTE, TEXT, ref, root, struct

HELD = {"state": "paused", "lane": "stdin", "from": "a", "uuid": "u", "session_id": "s"}
FRAME = {"type": "system", "subtype": "peer_message_hold", **HELD, "reason": [1]}
SCHEMA = root(
    struct({"from": TEXT, "steps": {"type": "array", "items": ref("Step")}}),
    Step={
        "oneOf": [
            struct({"type": {"const": "start"}}),
            struct({"type": {"const": "stop"}}),
            struct({"type": {"const": "repeat"}, "times": BYTE, "step": ref("Step")}),
        ]
    },
    Nest={"anyOf": [BYTE, {"type": "array", "items": ref("Nest")}]},
    Level={"enum": ["low", "other"], "x-serde": {"other": "other"}},
)


@pytest.fixture(scope="module")
def wire(bindings):
    return bindings(SCHEMA)


@pytest.fixture(scope="module")
def client(wire):
    app = FastAPI()

    @app.post("/plans")
    def plan(body: wire.Root) -> wire.Root:
        assert type(body) is wire.Root
        return body

    @app.post("/steps")
    def step(body: wire.Step) -> list[wire.Step]:
        return [body]

    @app.post("/holds")
    def hold(body: agent_wire.PeerMessageHoldFrame) -> agent_wire.PeerMessageHoldFrame:
        return body

    return TestClient(app)


def test_a_model_holds_classes_unions_and_enums(wire):
    Nest = wire.Nest  # pydantic looks a recursive alias up by its name.

    class Holder(pydantic.BaseModel):
        step: wire.Step
        frame: agent_wire.PeerMessageHoldFrame
        state: agent_wire.PeerMessageHoldState
        level: wire.Level | None
        nest: Annotated[Nest, wire.codecs.Nest]

    data = {
        "step": {"type": "stop"},
        "frame": FRAME,
        "state": "new",
        "level": "other",
        "nest": [1, [2]],
    }
    holder = Holder.model_validate_json(json.dumps(data | {"level": "high"}))
    assert holder.step == wire.StepStop() and not holder.state.is_known
    assert holder.model_dump() == json.loads(holder.model_dump_json()) == data
    assert Holder(**dict(holder)) == holder
    jsonschema.validate(data, Holder.model_json_schema())


@pytest.mark.parametrize(
    ("route", "body", "answer"),
    [
        ("/plans", {"from": "a", "steps": [{"type": "stop"}]}, None),
        ("/steps", {"type": "stop"}, [{"type": "stop"}]),
        ("/holds", FRAME, None),
    ],
)
def test_a_route_reads_and_writes_the_wire_form(client, route, body, answer):
    assert client.post(route, json=body).json() == (answer or body)


def test_a_bad_body_gets_a_422_that_names_the_place(client):
    step = {"type": "repeat", "times": 256, "step": {"type": "stop"}}
    response = client.post("/plans", json={"from": "a", "steps": [step]})
    [error] = response.json()["detail"]
    assert (response.status_code, error["type"], error["input"]) == (422, "range", 256)
    assert error["loc"] == ["body", "steps", 0, "times"]
    [*errors] = client.post("/steps", json=step).json()["detail"]
    assert "times" in [error["loc"][-1] for error in errors]


def test_the_openapi_page_describes_the_wire_form(client):
    page = client.get("/openapi.json").json()
    assert {"StepStart", "StepStop", "PeerMessageLane"} <= set(
        page["components"]["schemas"]
    )
    assert "x-serde" not in json.dumps(page)
    for route, good, bad in (
        (
            "/plans",
            {"from": "a", "steps": [{"type": "stop"}]},
            {"from_": "a", "steps": []},
        ),
        ("/steps", {"type": "stop"}, {"type": "repeat"}),
        ("/holds", FRAME, HELD),
    ):
        body = page["paths"][route]["post"]["requestBody"]["content"][
            "application/json"
        ]
        oracle = jsonschema.Draft202012Validator(page | body["schema"])
        assert oracle.is_valid(good) and not oracle.is_valid(bad)


def test_importing_bindings_imports_no_pydantic():
    script = (
        "import agent_wire, sys; assert not [m for m in sys.modules if 'pydantic' in m]"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
