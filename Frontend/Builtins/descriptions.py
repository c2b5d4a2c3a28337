"""Reads description files into rows: blocks are expanded, and each row gets the clauses that apply to it.

docs/builtins.md describes the notation.
"""

from __future__ import annotations

import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path

# The words of these clauses add to those of the enclosing blocks. Other clauses replace theirs.
CUMULATIVE = ("if", "needs", "check")
CLAUSES = (*CUMULATIVE, "T:", "S:", "=", "dump", "precision", "fold", "effects", "per-vector", "per-component", "call")

Clauses = dict[str, str]


class DescriptionError(Exception):
    pass


@dataclass
class Line:
    """A logical line, with the block below it if it ends in a colon."""

    text: str
    origin: str
    indent: int
    block: list[Line] = field(default_factory=list)


@dataclass
class Row:
    name: str
    parameters: str
    result: str
    clauses: Clauses
    origin: str


@dataclass
class Description:
    sets: dict[str, str] = field(default_factory=dict)
    gates: dict[str, str] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)

    def members(self, words: str) -> list[str]:
        """The members of a list of names and sets; `-name` takes one out again."""
        found: list[str] = []
        for word in words.split():
            name = word.removeprefix("-")
            named = self.members(self.sets[name]) if name in self.sets else [name]
            found = [each for each in found if each not in named] + ([] if word.startswith("-") else named)
        return found


def split(text: str, separator: str = ",") -> list[str]:
    """Splits at the separators that are outside brackets and quotes."""
    parts, depth, quoted = [""], 0, False
    for character in text:
        quoted ^= character == '"'
        depth += (character in "(<[") - (character in ")>]")
        if character == separator and depth == 0 and not quoted:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip()]


def read_lines(path: Path) -> list[Line]:
    root = Line(":", "", -1)
    open_lines = [root]
    for number, raw in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        text = raw.partition("//")[0].strip()
        if not text:
            continue
        indent = len(raw) - len(raw.lstrip())
        while indent <= open_lines[-1].indent:
            open_lines.pop()
        parent = open_lines[-1]
        if parent.text.endswith(":"):
            parent.block.append(Line(text, f"{path}:{number}", indent))
            open_lines.append(parent.block[-1])
        else:
            parent.text += " " + text
    return root.block


def parse_clauses(texts: list[str], origin: str) -> Clauses:
    clauses: Clauses = {}
    for text in filter(None, map(str.strip, texts)):
        key, _, value = text.partition(" ")
        if key not in CLAUSES:
            raise DescriptionError(f"{origin}: unknown clause '{text}'")
        clauses[key] = f"{clauses[key]} {value}" if key in clauses else value
    return clauses


def nest(outer: Clauses, inner: Clauses) -> Clauses:
    return outer | {key: f"{outer.get(key, '')} {text}" if key in CUMULATIVE else text for key, text in inner.items()}


def expand(lines: list[Line], variables: dict[str, str], clauses: Clauses, into: Description) -> None:
    name, first_clauses = "", Clauses()
    for line in lines:
        text = re.sub(r"\{(\w+)\}", lambda match: variables.get(match[1], match[0]), line.text)
        if match := re.fullmatch(r"(set|gate) (\w+) = (.*)", text):
            (into.sets if match[1] == "set" else into.gates)[match[2]] = match[3]
        elif match := re.fullmatch(r"with (.*):", text):
            expand(line.block, variables, nest(clauses, parse_clauses(match[1].split(";"), line.origin)), into)
        elif match := re.fullmatch(r"each ([\w ]+?) in (.*):", text):
            for case in split(match[2]):
                values = ["" if value == "-" else value for value in shlex.split(case)]
                if len(values) != len(match[1].split()):
                    raise DescriptionError(f"{line.origin}: '{case}' does not have a value for each variable")
                expand(line.block, variables | dict(zip(match[1].split(), values)), clauses, into)
        elif match := re.fullmatch(r"(\w+|\| )\((.*?)\) -> ([^;]+)(.*)", text):
            own = parse_clauses(match[4].split(";"), line.origin)
            if match[1] != "| ":
                name, first_clauses = match[1], own
            into.rows.append(Row(name, match[2], match[3], nest(clauses, first_clauses | own), line.origin))
        else:
            raise DescriptionError(f"{line.origin}: can't read '{text}'")


def read(paths: list[Path]) -> Description:
    description = Description()
    for path in paths:
        expand(read_lines(path), {}, {}, description)
    return description
