"""Starts ppc-serve on a free port of loopback, and sends it requests."""

import http.client
import json
import subprocess
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "docs/examples"


class Server:
    def __init__(self, *arguments, port=0):
        # It ends with this script, however that ends.
        command = [
            "setpriv",
            "--pdeathsig",
            "TERM",
            "ppc-serve",
            "-listen",
            f"localhost:{port}",
            *arguments,
        ]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url = self.process.stdout.readline().split()[-1]
        self.port = int(self.url.split(":")[-1].strip("/"))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        assert self.stop() == 0

    def stop(self):
        self.process.terminate()
        return self.process.wait()

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port)

    def send(self, method, path, body=None, **headers):
        """Returns the status, the body and the headers."""
        connection = self.connect()
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        result = response.status, response.read(), response.headers
        connection.close()
        return result

    def post(self, action, **fields):
        status, body, _ = self.send("POST", f"/api/{action}", json.dumps(fields))
        return {"status": status, **json.loads(body)}

    def children(self):
        return [
            int(child)
            for task in Path(f"/proc/{self.process.pid}/task").iterdir()
            for child in (task / "children").read_text().split()
        ]

    def descriptor_count(self):
        return len(list(Path(f"/proc/{self.process.pid}/fd").iterdir()))

    def kilobytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("RssAnon:")[1].split()[0])
