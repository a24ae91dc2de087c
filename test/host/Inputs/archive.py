from language_client import Client
from serving import Server

with Server() as server, Client() as client:
    reply = server.post("compile", source="program begin end.", details=True)
    assert "page" in reply and "graphviz" in reply["diagnostics"][0]["message"]
    row = server.post("check", exercise="gcd", name="a.s", source="gcd: jr $ra")
    assert row["verdict"] == "wrong"
    assert len(client.open("program begin x end.")) == 1
