# RUN: %script %s | FileCheck %s --implicit-check-not='page error'
# CHECK: done
# An exercise from its starter to full marks, and rules that are proved.
from browse import chromium
from serving import EXAMPLES, Server

MODEL = (EXAMPLES / "exercises/gcd-model.s").read_text()
HALF_RIGHT = "gcd:\n  move $v0, $a0\n  bne $a0, 7, done\n  li $v0, 0\ndone:\n  jr $ra\n"


def choose(title):
    page.click("#open")
    page.click("#shelves button", title)


with Server() as server, chromium(server.url) as page:
    page.shows("#output", "120")
    choose("Euclid")
    page.shows("#statement h2", "Euclid")
    page.replace_source(HALF_RIGHT)
    page.key("Enter", control=True)
    page.shows(".verdict", "Wrong")
    page.click("#replay")
    page.until("sourcePane.nextRow === 1")
    assert "gcd" in page.texts(".stack th") and page.value("assemblyPane.texts.length") == 6
    page.press(".")
    assert page.value("sourcePane.nextRow") == 2
    page.press(",", ",")
    assert page.value("sourcePane.nextRow") == 1

    choose("sieve.p")
    page.shows("#output", "47")
    choose("Euclid")
    assert page.value("sourcePane.text") == HALF_RIGHT
    page.replace_source(MODEL)
    page.click("#check")
    page.shows(".verdict", "Passes. Score: 20 of 20")

    page.resize(690, 1000)  # a tablet
    page.touch(page.place("#open"))
    page.until("byId('files').open")
    page.value("document.querySelector('#shelves section:nth-child(2)').scrollIntoView(false)")
    page.touch(page.place("#shelves button", "lab-1.rules"))
    page.shows("#check", "Prove")
    page.touch(page.place("#check"))
    page.shows(".verdict.refuted", "multiply-zero")
print("done")
