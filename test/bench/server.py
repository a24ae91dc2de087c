#!/usr/bin/env python3
"""Times ppc-serve, which must be on the PATH: a key in the page, a class, and many requests."""

import json
import random
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tools"))
from browse import chromium  # noqa: E402
from serving import Server  # noqa: E402

STUDENTS, LOOPERS, PERIOD, ROUNDS = 60, 5, 3, 10
ENDLESS = "program var i : integer; begin while true do i := i + 1 end."
PROGRAMS = [
    {"source": path.read_text(), "input": path.with_suffix(".in").read_text()}
    for path in sorted(Path(__file__).parent.glob("*/*.p"))
    if 40 <= path.read_text().count("\n") <= 70 and path.with_suffix(".in").exists()
]
# From the end of the pause for typing, when the page is marked busy, to the next frame after it.
WATCH = """new MutationObserver(() => {
  if (document.body.ariaBusy) window.began = performance.now();
  else requestAnimationFrame(() => setTimeout(() => (window.took = performance.now() - began)));
}).observe(document.body, { attributeFilter: ["aria-busy"] })"""


def time_keys(server):
    times = []
    with chromium(server.url) as page:
        page.shows("#output", "120")
        page.value(WATCH)
        for program in PROGRAMS:
            page.value(f"byId('input').value = {program['input']!r}")
            for step in range(3):
                page.value("window.took = 0")
                page.press(" ") if step else page.replace_source(program["source"])
                time.sleep(0.5)
                page.until("window.took")
                times += [page.value("took")] * (step > 0)
    print(
        f"a key, on {len(PROGRAMS)} programs of 40 to 70 lines: "
        f"median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms"
    )


def has_page(server, action, fields):
    """Parsing each reply would take one of the two cores from the server."""
    return server.send("POST", f"/api/{action}", json.dumps(fields))[1].startswith(b'{"page":')


def be_student(server, number, start):
    """One who loops also presses "Run longer" each time that the last such run has ended."""
    choice, times = random.Random(number), []
    if number >= STUDENTS:
        while time.time() < start + ROUNDS * PERIOD:
            has_page(server, "run", {"source": ENDLESS, "input": ""})
        return []
    for turn in range(ROUNDS):
        due = start + (turn + number / STUDENTS) * PERIOD + choice.random()
        time.sleep(max(0, due - time.time()))
        is_answered = has_page(server, "compile", choice.choice(PROGRAMS))
        times.append(time.time() - due if is_answered else None)
    return times


def time_class(server):
    start = time.time()
    with ThreadPoolExecutor(STUDENTS + LOOPERS) as pool:
        lists = pool.map(lambda n: be_student(server, n, start), range(STUDENTS + LOOPERS))
    times = [each for own in lists for each in own]
    answered = [1000 * each for each in times if each is not None]
    print(
        f"a class: 95% within {statistics.quantiles(answered, n=20)[-1]:.0f} ms, "
        f"{len(times) - len(answered)} of {len(times)} lost"
    )


def watch_growth(server):
    requests = [
        {"source": "program begin x end."},
        {"source": "a: b", "name": "a.rules"},
        {},
        {"source": "li $v0, 10\nsyscall", "name": "a.s", "input": ""},
    ] * 5
    requests[0] = PROGRAMS[0]
    for count in 1000, 20000:
        with ThreadPoolExecutor(4) as pool:
            list(
                pool.map(
                    lambda n: server.post("compile", **requests[n % 20])["status"], range(count)
                )
            )
        print(
            f"after {count} more requests: {server.kilobytes()} kB, "
            f"{server.descriptor_count()} descriptors"
        )


if __name__ == "__main__":
    for measure in time_keys, time_class, watch_growth:
        with Server() as running:
            measure(running)
