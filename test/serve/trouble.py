# RUN: %script %s
# A stuck child, a crashed one and a slow client hold up nobody. A full queue answers at once, and
# SIGTERM leaves no client waiting. Children are stopped by a signal, so nothing depends on speed.
import json
import os
import signal

from serving import Server

QUICK = {"source": "program begin writeln(1) end.", "input": ""}
ENDLESS = json.dumps({"source": "program begin while true do end.", "input": ""})


def begin(server, path, body):
    connection = server.connect()
    connection.request("POST", path, body)
    return connection


def stuck(server):
    """A request, and its child, which is stopped."""
    earlier = set(server.children())
    connection = begin(server, "/api/run", ENDLESS)
    server.send("GET", "/")
    while not (new := set(server.children()) - earlier):
        pass
    os.killpg(child := new.pop(), signal.SIGSTOP)
    return connection, child


with Server() as server:
    server.post("compile", **QUICK)
    slow = server.connect()
    slow.putrequest("POST", "/api/compile")
    slow.putheader("Content-Length", 100)
    slow.endheaders(b"{")
    connection, child = stuck(server)
    assert "page" in server.post("compile", **QUICK)
    os.kill(child, signal.SIGKILL)
    response = connection.getresponse()
    assert response.status == 500 and "stopped" in json.load(response)["diagnostics"][0]["message"]
    assert "page" in server.post("compile", **QUICK)

    begin(server, "/api/compile", json.dumps(QUICK)).close()  # a client that does not wait
    server.post("compile", **QUICK)
    while server.children():
        pass
    held = [stuck(server) for _ in range(4 * len(os.sched_getaffinity(0)))]
    waiting = []
    for _ in range(100):
        waiting.append(begin(server, "/api/run", json.dumps(QUICK)))
        server.send("GET", "/page.css")
    assert server.post("run", **QUICK)["status"] == 503
    assert "page" in server.post("compile", **QUICK)
    server.process.terminate()
    assert {each.getresponse().status for each in [*waiting, *(pair[0] for pair in held)]} == {503}
    assert server.process.wait() == 0
    assert not any(os.path.exists(f"/proc/{child}") for _, child in held)
