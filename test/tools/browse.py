#!/usr/bin/env python3
"""Opens a page of -emit-html in headless Chromium, and runs a script in it.

Prints what the script passes to `say`, and any error of the page's.
"""

import argparse
import html
import os
import re
import subprocess
import tempfile
from pathlib import Path

BEFORE = """<script>
const said = [];
const say = (...words) => said.push(words.join(" "));
addEventListener("error", (event) => say("page error:", event.message));
const press_key = (key) => document.dispatchEvent(new KeyboardEvent("keydown", { key }));
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((node) => node.textContent.trim()).join(" | ");
const click = (title) => all("button").find((button) => button.textContent === title).click();
function point_at(pane, text, type = "pointermove") {
  const row = all(`#${pane} .row`).find((node) => node.textContent.includes(text));
  const clientY = row.getBoundingClientRect().top + 2;
  row.dispatchEvent(new PointerEvent(type, { clientY, bubbles: true }));
}
</script>"""
AFTER = """<script>
document.body.append(element("pre", { id: "said", hidden: true }, said.join("\\n")));
</script>"""
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--window-size=1700,820"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", type=Path)
    parser.add_argument("script", type=Path)
    parser.add_argument("--screenshot", type=Path, help="a PNG file to write")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        page = Path(folder, "page.html")
        page.write_text(options.page.read_text().replace("<body>", f"<body>{BEFORE}", 1)
                        + f"<script>{options.script.read_text()}</script>{AFTER}")
        command = ["chromium", *FLAGS, f"--user-data-dir={folder}/profile", "--dump-dom"]
        if os.geteuid() == 0:
            command.append("--no-sandbox")
        if options.screenshot:
            command.append(f"--screenshot={options.screenshot.resolve()}")
        document = subprocess.run([*command, page.as_uri()], capture_output=True, text=True,
                                  check=True, timeout=120).stdout
    print(html.unescape(re.search(r'<pre id="said" hidden="">(.*?)</pre>', document, re.S)[1]))


if __name__ == "__main__":
    main()
