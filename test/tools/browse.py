#!/usr/bin/env python3
"""Opens a page of -emit-html in headless Chromium, and runs a Python script on it.

The script's pointer, key and touch events go through the browser's own input, by its DevTools
protocol. Any error of the page's is printed.
"""

import argparse
import base64
import json
import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--remote-debugging-pipe"]
SETTLE = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


class Page:
    pending, count = b"", 0  # the pages of a browser share its pipes

    def __init__(self, commands, replies, url):
        self.commands, self.replies, self.session = commands, replies, {}
        target = self.send("Target.createTarget", url="about:blank")
        self.session = self.send("Target.attachToTarget", flatten=True, **target)
        self.send("Runtime.enable")
        self.send("Page.enable")
        self.send("Log.enable")
        self.resize(1366, 768)
        self.send("Page.navigate", url=url)
        self.wait_for("Page.loadEventFired")

    def receive(self):
        while b"\0" not in Page.pending:
            Page.pending += os.read(self.replies, 1 << 20) or b"null\0"
        text, _, Page.pending = Page.pending.partition(b"\0")
        message = json.loads(text)
        if message.get("method") == "Runtime.exceptionThrown":
            details = message["params"]["exceptionDetails"]
            print("page error:", details.get("exception", details).get("description", details))
        if message.get("method") == "Log.entryAdded" and "Security Policy" in str(message):
            print("page error:", message["params"]["entry"]["text"])
        return message

    def wait_for(self, event):
        while self.receive().get("method") != event:
            pass

    def send(self, method, **parameters):
        Page.count += 1
        message = {"id": Page.count, "method": method, "params": parameters, **self.session}
        os.write(self.commands, json.dumps(message).encode() + b"\0")
        while (reply := self.receive()).get("id") != Page.count:
            pass
        return reply.get("result", reply)

    def value(self, script):
        reply = self.send("Runtime.evaluate", expression=f"{SETTLE}.then(() => {script})",
                          returnByValue=True, awaitPromise=True)
        return reply["result"].get("value", reply["result"].get("description"))

    def texts(self, selector):
        nodes = f"[...document.querySelectorAll({selector!r})]"
        texts = self.value(f"{nodes}.map((node) => node.textContent)")
        return " | ".join(text.strip() for text in texts)

    def place(self, selector, text="", indent=40):
        """A point near the start of the first such element that holds the text."""
        return self.value(f"""{{ const box = [...document.querySelectorAll({selector!r})]
            .find((node) => node.textContent.includes({text!r})).getBoundingClientRect();
            const x = box.left + Math.min(box.width / 2, {indent});
            return {{ x, y: box.top + box.height / 2 }}; }}""")

    def mouse(self, kind, place, **more):
        self.send("Input.dispatchMouseEvent", type=f"mouse{kind}", **place, **more)

    def point(self, *where):
        self.mouse("Moved", self.place(*where))

    def drag(self, start, end):
        self.mouse("Moved", start)
        self.mouse("Pressed", start, button="left", clickCount=1)
        self.mouse("Moved", end, button="left", buttons=1)
        self.mouse("Released", end, button="left", clickCount=1)

    def click(self, *where):
        self.drag(self.place(*where), self.place(*where))

    def press(self, *keys, shift=False):
        for key in keys:
            typed = {"text": key} if len(key) == 1 else {}
            self.send("Input.dispatchKeyEvent", type="keyDown", key=key, modifiers=8 * shift,
                      **typed)
            self.send("Input.dispatchKeyEvent", type="keyUp", key=key)

    def key(self, name, control=False, shift=False):
        """A key that does more than type, with the code that an editor or a button needs."""
        code = {"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "Home": 36,
                "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40,
                "F9": 120}.get(name) or ord(name.upper())
        fields = dict(key=name, windowsVirtualKeyCode=code, modifiers=2 * control + 8 * shift)
        typed = {"text": "\r"} if name == "Enter" and not control else {}
        self.send("Input.dispatchKeyEvent", type="keyDown", **fields, **typed)
        self.send("Input.dispatchKeyEvent", type="keyUp", **fields)

    def paste(self, text):
        self.send("Input.insertText", text=text)

    def open_tab(self, url):
        return Page(self.commands, self.replies, url)

    def touch(self, place, distance=0):
        """A tap, or a swipe upwards."""
        self.send("Input.dispatchTouchEvent", type="touchStart", touchPoints=[place])
        for moved in range(10, distance, 10):
            self.send("Input.dispatchTouchEvent", type="touchMove",
                      touchPoints=[{**place, "y": place["y"] - moved}])
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def resize(self, width, height):
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=width < 700)
        self.send("Emulation.setTouchEmulationEnabled", enabled=width < 700)

    def until(self, condition):
        while self.value(f"Boolean({condition})") is not True:
            pass

    def shows(self, selector, text):
        """Waits for such an element to hold the text."""
        self.until(f"""[...document.querySelectorAll({selector!r})]
            .some((node) => node.textContent.includes({text!r}))""")

    def replace_source(self, text):
        self.click(".CodeMirror-scroll", "", 100)
        self.key("a", control=True)
        self.paste(text)

    def reload(self):
        self.send("Page.reload")
        self.wait_for("Page.loadEventFired")

    def screenshot(self, path):
        self.value("0")
        Path(path).write_bytes(base64.b64decode(self.send("Page.captureScreenshot")["data"]))


@contextmanager
def chromium(url):
    (its_input, commands), (replies, its_output) = os.pipe(), os.pipe()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        flags = [*FLAGS, f"--user-data-dir={folder}", *["--no-sandbox"] * (os.geteuid() == 0)]
        # Chromium takes its pipes at descriptors 3 and 4.
        with subprocess.Popen(["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 >&2', "sh", *flags],
                              stdin=its_input, stdout=its_output,
                              stderr=subprocess.DEVNULL) as browser:
            os.close(its_output)
            try:
                yield Page(commands, replies, url)
            finally:
                browser.terminate()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("page", type=Path)
    parser.add_argument("script", type=Path, help="Python, in which `page` is the open page")
    options = parser.parse_args()
    with chromium(options.page.resolve().as_uri()) as page:
        exec(options.script.read_text(), {"page": page})


if __name__ == "__main__":
    main()
