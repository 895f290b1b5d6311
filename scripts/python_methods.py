"""Turns the table of requests into the methods of Python's `World`, for `generate.py`."""

import copy
import keyword
import re
import textwrap
from typing import Any

Schema = dict[str, Any]

# What Python calls a type that has one of these titles, in a request and in an answer.
TAKEN = {"File": "File", "Vector": "Vector", "Rotation": "Vector", "Scale": "float | Vector"}
GIVEN = {"Vector": "list[float]", "Rotation": "list[float]"}
PLAIN = {
    "any": "Any",
    "boolean": "bool",
    "integer": "int",
    "null": "None",
    "number": "float",
    "object": "Record",
    "string": "str",
}

HEAD = '''"""Every request as a method. `scripts/generate.py` writes this file. Do not edit it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Literal, NotRequired, TypedDict, cast

from diorama.values import File, Record, Vector


class Answer(TypedDict):
    #: What has happened since the last request.
    events: list[Record]
'''
CLASS = '''

class Requests(ABC):
    """The keys of an answer are spelled as in JSON. A request that is refused raises `Error`."""

    @abstractmethod
    def request(self, do: str, members: Record | None = None) -> Any: ...
'''


def snake_case(name: str) -> str:
    words = re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), name).replace(".", "_")
    return words + "_" if keyword.iskeyword(words) else words


def type_of(schema: Schema, taken: bool) -> str:
    if "anyOf" in schema:
        return " | ".join(type_of(each, taken) for each in schema["anyOf"])
    if "enum" in schema:
        return "Literal[" + ", ".join(f'"{word}"' for word in schema["enum"]) + "]"
    if named := (TAKEN if taken else GIVEN).get(schema.get("title", "")):
        return named
    given = schema.get("type", "any")
    return " | ".join(
        f"{'Sequence' if taken else 'list'}[{type_of(schema.get('items', {}), taken)}]"
        if kind == "array"
        else PLAIN[kind]
        for kind in (given if isinstance(given, list) else [given])
    )


def answer_name(row: Schema) -> str:
    own = snake_case(row["name"]).title().replace("_", "")
    return own + "Answer" if row["answer"]["properties"] else "Answer"


def answer_type(row: Schema) -> str:
    schema, name = row["answer"], answer_name(row)
    fields = {
        key: type_of(member, False)
        if key in schema["required"]
        else f"NotRequired[{type_of(member, False)}]"
        for key, member in schema["properties"].items()
    }
    if any(map(keyword.iskeyword, fields)):
        listed = "".join(f'"{key}": {kind}, ' for key, kind in fields.items())
        return f'\n\n{name} = TypedDict("{name}", {{{listed}"events": list[Record]}})\n'
    lines = "".join(f"    {key}: {kind}\n" for key, kind in fields.items())
    return f"\n\nclass {name}(Answer):\n{lines}" if fields else ""


def section(title: str, schema: Schema, taken: bool) -> str:
    text = ""
    for name, member in schema["properties"].items():
        about = f"{snake_case(name) if taken else name}: {member['description']}"
        about += f" The default is {member['default']}." if "default" in member else ""
        text += (
            textwrap.fill(about, 100, initial_indent=" " * 12, subsequent_indent=" " * 16) + "\n"
        )
    return f"\n        {title}:\n{text}" if text else ""


def method(row: Schema) -> str:
    members, needed = row["members"]["properties"], row["members"]["required"]
    parameters = [f"{snake_case(name)}: {type_of(members[name], True)}" for name in needed] + [
        f"{snake_case(name)}: {type_of(member, True)} | None = None"
        for name, member in members.items()
        if name not in needed
    ]
    summary = textwrap.fill(
        '"""' + row["help"], 100, initial_indent=" " * 8, subsequent_indent=" " * 8
    )
    return (
        f"\n    def {snake_case(row['name'])}(\n"
        + "".join(f"        {each},\n" for each in ["self", *parameters])
        + f"    ) -> {answer_name(row)}:\n{summary}\n"
        + section("Args", row["members"], True)
        + section("Returns", row["answer"], False)
        + '        """\n        members: Record = {\n'
        + "".join(f'            "{name}": {snake_case(name)},\n' for name in members)
        + f'        }}\n        return cast("{answer_name(row)}", self.request("{row["name"]}", members))\n'
    )


def python_methods(table: Schema) -> str:
    rows = [row for row in copy.deepcopy(table["requests"]) if row["callers"] != "scripts"]
    for row in rows:
        # A member with a hyphen is a second spelling of another.
        members = row["members"]["properties"].items()
        row["members"]["properties"] = {name: each for name, each in members if "-" not in name}
    return HEAD + "".join(map(answer_type, rows)) + CLASS + "".join(map(method, rows))
