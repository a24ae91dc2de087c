# REQUIRES: nginx
# RUN: rm -rf %t && mkdir %t && cd %t && %script %s
# Two copies run behind the manual's nginx.conf. One is stopped under load, and no request is lost.
import http.client
import json
import os
import socket
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from serving import EXAMPLES, Server

subprocess.run(
    "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=ppc.example.org -keyout privkey.pem "
    "-out fullchain.pem".split(),
    check=True,
    capture_output=True,
)
trust = ssl.create_default_context(cafile="fullchain.pem")


def ask(number):
    if number == 40:
        first.process.terminate()
    plain = socket.socket(socket.AF_UNIX)
    while plain.connect_ex("front"):
        assert nginx.poll() is None
    connection = http.client.HTTPConnection("ppc.example.org")
    connection.sock = trust.wrap_socket(plain, server_hostname="ppc.example.org")
    connection.request(
        "POST",
        "/api/compile",
        json.dumps({"source": f"program begin writeln({number}) end."}),
        {"Host": "ppc.example.org", "Origin": "https://ppc.example.org"},
    )
    return f"writeln({number})" in json.load(connection.getresponse())["page"][1]["source"]


with Server() as first, Server() as second:
    site = (EXAMPLES.parent / "deploy/nginx.conf").read_text()
    for old, new in (
        (":8081", f":{first.port}"),
        (":8082", f":{second.port}"),
        ("443", "unix:front"),
        ("/etc/ssl/ppc/", ""),
    ):
        site = site.replace(old, new)
    folders = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    Path("nginx.conf").write_text(
        "daemon off; master_process off; pid pid; events {} "
        f"http {{ access_log off; {folders} {site} }}"
    )
    nginx = subprocess.Popen(
        ["/usr/sbin/nginx", "-p", os.getcwd(), "-c", "nginx.conf", "-e", "log"]
    )
    try:
        with ThreadPoolExecutor(8) as pool:
            assert all(pool.map(ask, range(120)))
        assert first.process.wait() == 0
    finally:
        nginx.terminate()
