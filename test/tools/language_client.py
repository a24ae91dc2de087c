"""A client of ppc-lsp, which knows no more than the protocol."""

import json
import subprocess

URI = "file:///nowhere/a.p"


class Client:
    def __init__(self):
        self.process = subprocess.Popen(["ppc-lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.text = ""

    def __enter__(self):
        self.capabilities = self.request("initialize", capabilities={})["result"]["capabilities"]
        self.notify("initialized")
        return self

    def __exit__(self, *_):
        assert self.request("shutdown")["result"] is None
        self.notify("exit")
        assert self.process.wait() == 0

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, body):
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def receive(self):
        length = int(self.process.stdout.readline().removeprefix(b"Content-Length: "))
        assert self.process.stdout.readline() == b"\r\n"
        return json.loads(self.process.stdout.read(length))

    def notify(self, method, envelope=(), **parameters):
        message = {"jsonrpc": "2.0", "method": method, "params": parameters, **dict(envelope)}
        self.send(json.dumps(message).encode())

    def request(self, method, **parameters):
        self.notify(method, {"id": method}, **parameters)
        reply = self.receive()
        assert reply["id"] == method and ("result" in reply) != ("error" in reply)
        return reply

    def open(self, text, uri=URI):
        """Returns the diagnostics."""
        self.text = text
        self.notify(
            "textDocument/didOpen",
            textDocument={"uri": uri, "languageId": "", "version": 1, "text": text},
        )
        return self.receive()["params"]["diagnostics"]

    def change(self, text):
        self.text = text
        self.notify(
            "textDocument/didChange",
            textDocument={"uri": URI, "version": 2},
            contentChanges=[{"text": text}],
        )
        return self.receive()["params"]["diagnostics"]

    def position(self, offset):
        before = self.text[:offset].split("\n")
        return {"line": len(before) - 1, "character": len(before[-1].encode("utf-16-le")) // 2}

    def offset(self, position):
        lines = self.text.split("\n")
        start = lines[position["line"]].encode("utf-16-le")[: 2 * position["character"]]
        return sum(len(line) + 1 for line in lines[: position["line"]]) + len(
            start.decode("utf-16-le")
        )

    def quote(self, span):
        return self.text[self.offset(span["start"]):self.offset(span["end"])]

    def ask(self, feature, at=0, **more):
        """`at` is an offset, or a piece of the text with a | in it. An error gives its text."""
        if isinstance(at, str):
            at = self.text.index(at.replace("|", "")) + at.index("|")
        place = self.position(at)
        reply = self.request(
            f"textDocument/{feature}",
            textDocument={"uri": URI},
            position=place,
            range={"start": place, "end": place},
            **more,
        )
        return reply["result"] if "result" in reply else reply["error"]["message"]

    def edited(self, edits):
        text = self.text
        for edit in reversed(edits["changes"][URI] if "changes" in edits else edits):
            start, end = (self.offset(edit["range"][side]) for side in ("start", "end"))
            text = text[:start] + edit["newText"] + text[end:]
        return text
