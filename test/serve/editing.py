# RUN: rm -rf %t && mkdir %t && cd %t && %script %s | FileCheck %s --implicit-check-not='page error'
# CHECK: done
# A student's first hour, with real events: run, mend, step, save, share, reload.
import subprocess
from pathlib import Path

from browse import chromium
from serving import Server

PROGRAM = """program
var total, i : integer;
begin
  for i := 1 to readln() do
    total := total + i;
  writeln(total)
end.
"""


def source(page):
    return page.value("sourcePane.text")


def downloaded(name):
    while not Path(name).exists():
        page.value("0")
    return Path(name)


server = Server()
with chromium(server.url) as page:
    page.shows("#output", "120")
    page.click("#input")
    page.key("a", control=True)
    page.press("4")
    page.shows("#output", "24")

    page.replace_source(PROGRAM.replace("(total)", "('<b>😀', totl)"))
    page.shows(".mistake", "totl")
    assert page.texts(".mistake") == "totl" and "factorial" in page.texts("#assembly .row")
    page.click(".fix")
    page.shows("#output", "<b>😀10")
    assert not page.value("document.querySelector('.mistake, .stale, #output b')")

    # By keyboard: a breakpoint, out of the editor, then back and forward through the loop.
    page.key("ArrowUp")
    page.key("F9")
    page.key("Escape")
    totals = []
    for key in "vvvc":
        page.press(key)
        totals.append(page.texts(".globals td").split(" | ")[1])
    assert totals == ["6", "3", "1", "3"], totals
    before = source(page)
    page.key("Tab")
    assert page.value("document.activeElement.id") == "input" and source(page) == before
    page.click("#status")
    page.press("2")
    page.shows("#assembly h2", "mips -O2")
    page.click("#report-buttons button", "Control flow")
    page.shows(".flow .node", "entry")

    page.send("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(Path.cwd()))
    page.click("#save-assembly")
    run = subprocess.run(
        ["spim", "-file", downloaded("factorial.s")], input=b"100\n", capture_output=True
    )
    assert run.stdout.endswith(b"5050\n"), run

    # The work outlasts the server, and a reload.
    server.stop()
    page.press("i", " ")
    page.shows("#messages", "does not answer")
    typed = source(page)
    server = Server(port=server.port)
    page.until("!byId('messages').textContent")
    page.reload()
    page.shows("#assembly .row", "total")
    assert source(page) == typed

    # Two tabs on one file: the later edit goes to a copy.
    other = page.open_tab(server.url)
    other.shows("#assembly .row", "total")
    other.replace_source(PROGRAM + "{ theirs }")
    page.send("Page.bringToFront")
    page.replace_source(PROGRAM + "{ mine }")
    page.shows("#notice", "goes on in factorial_2.p")
    kept = page.value("Object.values(localStorage).join()")
    assert "{ theirs }" in kept and "{ mine }" in kept

    page.click("#share")
    page.until("byId('sharing').open")
    link = page.value("byId('link').value")
    page.key("Escape")

    Path("old.p").write_bytes("program\r\nbegin writeln('déjà') end.\r\n".encode("cp1252"))
    picker = page.send("Runtime.evaluate", expression="byId('picker')")["result"]["objectId"]
    page.send("DOM.setFileInputFiles", files=[str(Path("old.p").resolve())], objectId=picker)
    page.shows("#name", "old.p")
    page.click("#report-buttons button", "Run")
    page.shows("#output", "déjà")

    for title, result in (
        ("Pseudo", "42"),
        ("UPP", "42"),
        ("MIPS", "42"),
        ("x86-64", "A"),
        ("x86", "A"),
    ):
        page.click("#open")
        page.click(
            "#shelves section:nth-child(3) "
            + ("p:nth-of-type(5) button" if title == "x86" else "button"),
            title,
        )
        page.shows("#output", result)
        assert (
            not page.texts("#messages") and page.texts("#ending") == "The program has ended."
        ), title

with chromium(link) as page:  # another student's browser
    page.shows("#assembly h2", "mips -O2")
    assert source(page) == PROGRAM + "{ mine }"
    page.send("Page.navigate", url=link[:-20])
    page.shows("#notice", "damaged")
    assert source(page) == PROGRAM + "{ mine }"
server.stop()
print("done")
