"""Writes the files that come from the table of requests and events.

    python3 scripts/generate.py [--check] PROGRAM

PROGRAM is a built `diorama`. With --check, nothing is written, and a stale file is an error.
"""

import argparse
import json
import re
import subprocess
import sys
import textwrap
from pathlib import Path

from python_methods import Schema, python_methods

ROOT = Path(__file__).resolve().parent.parent
COMMAND = "python3 scripts/generate.py build/bin/diorama"
MARK = "// scripts/generate.py writes all that is below this line, from the table of requests.\n"

# What TypeScript calls a type that has one of these titles, in a request and in an answer.
TAKEN = {
    "File": "string",
    "ThingId": "ThingRef",
    "Vector": "Point",
    "Rotation": "Rotation | { x: number; y: number; z: number; w: number }",
    "Scale": "number | Point",
}
GIVEN = {"ThingId": "string"}

INTRODUCTION = f"""<!-- `{COMMAND}` writes this page. Do not edit it. -->
# Requests and events

A request is a JSON object whose member `do` names it. [`sim`](sim.md), the [C API](c-api.md),
[Python](python.md) and [scripts](scripting.md) take the same requests. Members with `?` may be left
out, and a member that is not listed here is refused. Besides what is listed, an answer has `ok`,
and outside a script it has `events`. `diorama requests --json` prints all this as JSON Schema.

A `Vector` is `[x, y, z]`, and a `Rotation` is the quaternion `[x, y, z, w]`. A request may also
give either as an object with those members. A `Scale` is a number or a `Vector`. A `ThingId` is a
thing's id. A `File` is a path or URL, but a script may give only what `ctx.url` returns. The
other named types are objects, which [`types/diorama.d.ts`](../types/diorama.d.ts) declares.
"""


def type_of(schema: Schema, names: dict[str, str]) -> str:
    """Returns a schema's type as TypeScript writes it. `names` replaces some titles."""
    if "anyOf" in schema:
        return " | ".join(type_of(each, names) for each in schema["anyOf"])
    if "enum" in schema:
        return " | ".join(json.dumps(word) for word in schema["enum"])
    given = schema.get("type", "any")
    kinds: list[str] = given if isinstance(given, list) else [given]
    if title := schema.get("title"):
        return names.get(title, str(title)) + (" | null" if "null" in kinds else "")
    plain = {"integer": "number"}
    return " | ".join(
        type_of(schema["items"], names) + "[]" if kind == "array" else plain.get(kind, kind)
        for kind in kinds
    )


def members_of(schema: Schema, names: dict[str, str]) -> list[tuple[str, str, str, str]]:
    """Returns each member's name, its `?` if it is optional, its type and its help."""
    return [
        (
            name,
            "" if name in schema["required"] else "?",
            type_of(member, names),
            member["description"]
            + (f" The default is {json.dumps(member['default'])}." if "default" in member else ""),
        )
        for name, member in schema["properties"].items()
    ]


def cell(schema: Schema) -> str:
    return "<br>".join(
        f"`{name}`{mark} ({kind.replace(' | ', ' or ')}): {about}"
        for name, mark, kind, about in members_of(schema, {})
    )


def manual(table: Schema) -> str:
    notes = {"host": " It is not for scripts.", "scripts": " It is only for scripts.", "all": ""}
    lines = [INTRODUCTION.rstrip()]
    section = None
    for row in table["requests"]:
        if row["section"] != section:
            section = row["section"]
            lines += ["", f"## {section}", ""]
            if row["needsGame"]:
                lines += ["These need a game. `sim` and the C API always play one.", ""]
            lines += ["| `do` | Effect | Members | Answer |", "|---|---|---|---|"]
        effect = row["help"] + notes[row["callers"]]
        members, answer = cell(row["members"]), cell(row["answer"])
        lines.append(f"| `{row['name']}` | {effect} | {members} | {answer} |")
    lines += ["", "## Events", "", "| `kind` | Meaning | Members |", "|---|---|---|"]
    for row in table["events"]:
        lines.append(f"| `{row['name']}` | {row['help']} | {cell(row['members'])} |")
    return "\n".join(lines) + "\n"


def comment(about: str, indent: str) -> str:
    if len(line := f"{indent}/** {about} */") <= 100:
        return line + "\n"
    body = textwrap.indent(textwrap.fill(about, 97 - len(indent)), indent + " * ")
    return f"{indent}/**\n{body}\n{indent} */\n"


def key(name: str) -> str:
    return name if name.isidentifier() else json.dumps(name)


def object_type(schema: Schema, names: dict[str, str]) -> str:
    fields = ""
    for name, mark, kind, about in members_of(schema, names):
        line = f"    {key(name)}{mark}: {kind};"
        if len(line) > 100:
            line = f"    {key(name)}{mark}:\n      | " + kind.replace(" | ", "\n      | ") + ";"
        fields += comment(about, "    ") + line + "\n"
    return "{\n" + fields + "  }" if fields else "{}"


def declarations(table: Schema) -> str:
    text = "\n/** Each request that a script may make. One that is refused throws an Error. */\n"
    text += "export interface Requests {\n"
    for row in table["requests"]:
        if row["callers"] != "host":
            name = re.sub(r"\.(.)", lambda dot: dot[1].upper(), row["name"])
            members, answer = row["members"], row["answer"]
            taken = f"members{'' if members['required'] else '?'}: {object_type(members, TAKEN)}"
            given = object_type(answer, GIVEN) if answer["properties"] else "void"
            text += comment(row["help"], "  ")
            text += f"  {name}({taken if members['properties'] else ''}): {given};\n"
    text += "}\n\n/** The members of each kind of event. */\nexport interface Events {\n"
    for row in table["events"]:
        text += comment(row["help"], "  ")
        text += f"  {key(row['name'])}: {object_type(row['members'], GIVEN)};\n"
    return text + "}\n"


def main() -> str | None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("program")
    parser.add_argument("--check", action="store_true")
    given = parser.parse_args()
    table = json.loads(subprocess.check_output([given.program, "requests", "--json"]))
    types = ROOT / "types/diorama.d.ts"
    by_hand = types.read_text("utf-8").partition(MARK)[0]
    files = {
        ROOT / "docs/requests.md": manual(table),
        ROOT / "src/python/diorama/requests.py": python_methods(table),
        types: by_hand + MARK + declarations(table),
    }
    stale = [path for path in files if not path.exists() or path.read_text("utf-8") != files[path]]
    if given.check and stale:
        names = " and ".join(str(path.relative_to(ROOT)) for path in stale)
        return f"The table of requests has changed. To update {names}, run: {COMMAND}"
    for path in stale:
        path.write_text(files[path], "utf-8")
    return None


if __name__ == "__main__":
    sys.exit(main())
