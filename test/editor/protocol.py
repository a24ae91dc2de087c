# RUN: %script %s
# A malformed message gets the specification's error, and the server goes on.
from language_client import URI, Client

early = Client()
assert early.request("textDocument/hover")["error"]["code"] == -32002
early.notify("exit")
assert early.process.wait() == 1

with Client() as client:
    for body, code in [
        (b"{", -32700),
        (b"", -32700),
        (b'"\xff"', -32700),
        (b"[" * 100000, -32700),
        (b"[]", -32600),
        (b"3", -32600),
        (b'{"id": 1}', -32600),
        (b'{"id": [], "method": "shutdown"}', -32600),
        (b'{"id": 1, "method": "$/dance"}', -32601),
        (b'{"id": 1, "method": "initialize"}', -32600),
        (b'{"id": 1, "method": "textDocument/hover", "params": 3}', -32602),
    ]:
        client.send(body)
        assert client.receive()["error"]["code"] == code, body
    for headers in (
        b"Content-Type: x",
        b"Content-Length: -1",
        b"Content-Length: many",
        b"Content-Length: 99999999999",
    ):
        client.write(headers + b"\r\n\r\n{}")
        assert client.receive()["error"]["code"] == -32700, headers
    client.notify("$/cancelRequest", id=1)
    client.notify("textDocument/didOpen", textDocument={"uri": URI})
    assert client.receive()["method"] == "window/logMessage"

    assert "empty" in client.open("")[0]["message"]
    for position in {"line": 99, "character": 99}, {"line": -1, "character": -1}, {}:
        assert (
            client.request("textDocument/hover", textDocument={"uri": URI}, position=position)[
                "result"
            ]
            is None
        )
    client.notify("textDocument/didClose", textDocument={"uri": URI})
    assert client.receive()["params"] == {"uri": URI, "diagnostics": []}
    assert client.ask("hover") == "that document is not open"
