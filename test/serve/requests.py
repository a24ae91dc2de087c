# RUN: %script %s
# What each request answers, and what the server refuses.
import base64
import json
from pathlib import Path

from serving import EXAMPLES, Server

FACTORIAL = (EXAMPLES / "factorial.p").read_text()


def output_of(reply):
    return base64.b64decode(reply["page"][0]["run"]["output"]).decode()


with Server() as server:
    for target in "mips", "x86-64", "x86", "aarch64":
        for level in "0", "g", 1, "-O2", "3":
            reply = server.post(
                "compile", name="f.p", source=FACTORIAL, target=target, level=level, input="5"
            )
            assert (reply["diagnostics"], output_of(reply)) == ([], "120\n"), (target, level, reply)
    assert "run" not in server.post("compile", source=FACTORIAL)["page"][0]

    reply = server.post(
        "compile", source="program var total : integer;\r\nbegin { é } totl := 1 end."
    )
    assert "page" not in reply and reply["diagnostics"][0]["fix"] == {
        "range": {"line": 2, "column": 13, "end_line": 2, "end_column": 17},
        "text": "total",
    }, reply

    build, _, graph, folding = server.post("compile", source=FACTORIAL, details=True)["page"]
    assert "<svg" in graph["picture"] and build["layouts"].startswith("graph") and folding["lines"]

    # An included file is never read.
    reply = server.post(
        "compile", name="a.s", source=f'.include "{EXAMPLES}/sum-mips.s"\n', target="mips"
    )
    assert "page" not in reply and "The sum" not in str(reply), reply

    counting = "program var i : integer; begin for i := 1 to 200000 do ; writeln(i) end."
    assert not server.post("compile", source=counting, input="", level="0")["page"][0]["run"][
        "hasEnded"
    ]
    assert server.post("run", source=counting, input="", level="0")["page"][0]["run"]["hasEnded"]
    chatter = "program begin while true do writeln(123456789) end."
    assert server.post("run", source=chatter, input="")["page"][0]["run"]["isFull"]

    proofs = server.post("prove", source="good: a + 0 => a\nbad: a * 0 => 0\n", name="a.rules")[
        "proofs"
    ]
    assert [proof["verdict"] for proof in proofs] == ["proved", "refuted"]

    # Every example runs, every model passes, and no reply has a line of a model that is its own.
    library = server.send("GET", "/api/library")[1].decode()
    for example in json.loads(library)["examples"]:
        reply = server.post("compile", **example)
        assert reply["diagnostics"] == [], example
        assert example["name"].endswith(".rules") or output_of(reply), example
    exercises = json.loads(library)["exercises"]
    assert len(exercises) == len(list(EXAMPLES.glob("exercises/*.exercise")))
    for exercise in exercises:
        name = "answer" + exercise["extension"]
        model = Path(EXAMPLES, "exercises", exercise["name"] + "-model" + exercise["extension"])
        model = (model if model.exists() else EXAMPLES / "lab-3.rules").read_text()
        assert json.dumps(model, ensure_ascii=False) not in library
        assert (
            server.post("check", exercise=exercise["name"], name=name, source=model)["verdict"]
            == "passes"
        )
        row = server.post("check", exercise=exercise["name"], name=name, source=exercise["starter"])
        assert row["score"] == 0, row
        if "page" in row.get("replay", {}):
            assert (
                row["replay"]["page"][0]["assembly"]["text"].strip() == exercise["starter"].strip()
            )
    row = server.post("check", exercise="call-graph", name="a.dot", source="digraph {}")
    assert row["reason"] == "it lacks 4 calls", row
    [error] = server.post("compile", name="a.s", source="li $v0, 10\nsycall\n")["diagnostics"]
    assert error["fix"]["text"] == "syscall"
    build = server.post("compile", source=(EXAMPLES / "poem.p").read_text(), input="")["page"][0]
    assert sum(write[1] == 1 for step in build["run"]["steps"] for write in step.get("w", [])) > 30
    for path in (
        "/exercises/factorial-model.s",
        "/../share/ppc/examples/factorial.p",
        "/%2e%2e/",
        "//",
    ):
        assert server.send("GET", path)[0] in (400, 404), path

    assert [
        server.post("compile", **fields)["status"]
        for fields in (
            {},
            {"source": 1},
            {"source": "", "target": "z80"},
            {"source": "", "target": "mips-linux", "level": "9"},
            {"source": "", "exercise": "../factorial"},
            {"source": " " * 200001},
        )
    ] == [400, 400, 400, 400, 404, 413]
    assert server.post("check", source="")["status"] == 400
    for body in b"", b"[]", b"{", b"\xff", b"[" * 100000:
        assert server.send("POST", "/api/compile", body)[0] == 400
    assert server.send("POST", "/api/compile", b" " * (2 << 20))[0] == 413
    assert server.send("GET", "/api/compile")[0] == server.send("POST", "/", "")[0] == 405

    own = f"localhost:{server.port}"
    assert server.send("GET", "/", Host=own, Origin=f"http://{own}")[0] == 200
    for headers in (
        {"Host": "evil.example"},
        {"Host": "localhost.evil.example"},
        {"Origin": "null"},
        {"Host": own, "Origin": "http://evil.example"},
        {"Host": own, "Origin": "http://localhost:1"},
    ):
        assert server.send("POST", "/api/compile", "{}", **headers)[0] == 403, headers
    policy = server.send("GET", "/")[2]["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
