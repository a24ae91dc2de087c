# RUN: %script %s
# Each feature, in a file with accents, emoji, tabs and CRLF, and in one that is half written.
from language_client import Client

PROGRAM = """program
const limit = 2 * (3 + 4);
var ete, n : integer;
\tt : array of array of boolean;
function square (n : integer; { é😀 } big : boolean) : integer;
var i : integer;
begin { 😀😀 } square := n * N + ete end;
procedure far (); external;
begin\twriteln('😀', Square(n, true), length(t), limit); far() end.
""".replace(
    "\n", "\r\n"
)


def hover(at):
    return client.ask("hover", at)["contents"]["value"].split("\n")[1]


def labels(at):
    return {item["label"] for item in client.ask("completion", at)}


with Client() as client:
    for text in (
        PROGRAM,
        "\ufeff" + PROGRAM,
        PROGRAM[: PROGRAM.index("limit); far")],
        PROGRAM.replace("ete end;", "ete +"),
    ):
        errors = [each for each in client.open(text) if each["severity"] == 1]
        assert bool(errors) != text.endswith(PROGRAM), errors
        assert (
            hover("+ e|te") == "ete : integer"
            and hover("length(t|)") == "t : array of array of boolean"
        )
        assert hover("const |limit") == "limit = 2 * (3 + 4)"
        assert hover("|Square(") == "function square (n : integer; big : boolean) : integer"
        assert client.ask("hover", "be|gin") is None
        assert client.offset(client.ask("definition", "n * |N")["range"]["start"]) == text.index(
            "n : integer; {"
        )
        assert client.offset(client.ask("definition", "(|n, true")["range"]["start"]) == text.index(
            "n : integer;\r"
        )
        uses = client.ask("references", "function |square", context={"includeDeclaration": False})
        assert [client.quote(use["range"]) for use in uses] == ["square", "Square"]
        outline = client.ask("documentSymbol")
        assert [each["name"] for each in outline] == ["limit", "ete", "n", "t", "square", "far"]
        assert [each["name"] for each in outline[4]["children"]] == ["n", "big", "i"]
        assert {"i", "big", "ete", "far", "while", "readchar"} <= labels("n * |N")
        assert "big" not in labels("(|n, true") and not labels("{ 😀|😀") and not labels("'|😀'")
        assert client.edited(client.ask("rename", "n * |N", newName="x")) == text.replace(
            "(n :", "(x :"
        ).replace("n * N", "x * x")

    client.open(PROGRAM)
    assert client.quote(client.ask("prepareRename", "Squ|are(")) == "Square"
    for at, name, reason in [
        ("var |ete", "i", "would mean something else"),
        ("var |ete", "I", "letter case"),
        ("var |i", "big", "declared twice"),
        ("var |i", "T", "letter case"),
        ("|Square(", "length", "would mean something else"),
        ("var |i", "while", "cannot be a name"),
        ("var |i", "a b", "cannot be a name"),
        ("var |i", "j{}", "cannot be a name"),
        ("var |i", "", "cannot be a name"),
        ("; |far()", "near", "external"),
        ("|length", "size", "does not declare"),
        ("|begin", "x", "no name"),
    ]:
        assert reason in client.ask("rename", at, newName=name), (
            at,
            name,
            client.ask("rename", at, newName=name),
        )

    client.change(PROGRAM.replace("'😀',", "'😀,"))
    assert "close the string" in client.ask("rename", "var |ete", newName="x")
    client.change(PROGRAM)
    formatted = client.edited(client.ask("formatting"))
    assert "\r\n  writeln('😀', Square(n, true), length(t), limit);\r\n  far()\r\n" in formatted
    client.change(formatted)
    assert client.ask("formatting") == []
    client.change(PROGRAM.replace("end.", ""))
    assert client.ask("formatting") == []

    [error] = [
        each
        for each in client.change(PROGRAM.replace("), limit)", "), limt)"))
        if each["severity"] == 1
    ]
    assert client.quote(error["range"]) == "limt"
    [action] = client.ask("codeAction", "|limt")
    assert client.edited(action["edit"]) == PROGRAM and client.ask("codeAction", "|const") == []

    for name, text, word in [
        ("a.upp", "program\nglobals 0\nprocedure _main ();\nbegin writeln(zz) end;", "zz"),
        ("a.rules", "# é😀\nzero: a + 0 => bb\n", "bb"),
        ("a.s", "main:\r\n\tjal fcat # é\r\nfact:\tjr $ra\r\n", "fcat"),
    ]:
        assert [
            client.quote(each["range"]) for each in client.open(text, f"file:///nowhere/{name}")
        ] == [word], name
