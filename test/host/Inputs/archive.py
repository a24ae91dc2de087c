from language_client import Client
from serving import Server

with Server() as server, Client() as client:
    reply = server.post("compile", source="program begin end.", details=True)
    assert "page" in reply and "graphviz" in reply["diagnostics"][0]["message"]
    assert server.post("check", exercise="gcd", name="a.s", source="gcd: jr $ra")["score"] == 0
    assert len(client.open("program begin x end.")) == 1
