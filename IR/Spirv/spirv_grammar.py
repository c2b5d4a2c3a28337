"""Loads SPIR-V's grammar: the files of SPIRV-Headers, completed by NewerEnumerants.txt.

Opcodes and extended instructions are enumerants like any other, of the kinds "Op", "Glsl" and so on.
"""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Iterator

SUPPLEMENT = Path(__file__).with_name("NewerEnumerants.txt")

# Kind, grammar file, and the prefix that its instructions lose.
EXTENDED_SETS = [
    ("Glsl", "glsl.std.450", ""),
    ("DebugOp", "nonsemantic.shader.debuginfo.100", "Debug"),
    ("AmdGcnShader", "spv-amd-gcn-shader", ""),
    ("AmdShaderBallot", "spv-amd-shader-ballot", ""),
    ("AmdExplicitVertexParameter", "spv-amd-shader-explicit-vertex-parameter", ""),
    ("AmdTrinaryMinmax", "spv-amd-shader-trinary-minmax", ""),
]

SHORT_OPERANDS = {"type": "IdResultType", "result": "IdResult", "id": "IdRef", "int": "LiteralInteger"}


@dataclass
class Enumerant:
    """One value of a kind. An operand is a kind's name, followed by ? or * when it is optional or repeated."""

    value: int
    names: list[str]
    operands: list[str] = field(default_factory=list)
    capabilities: list[str] = field(default_factory=list)
    extensions: list[str] = field(default_factory=list)
    version: str = "None"
    category: str = "Reserved"


@dataclass
class Kind:
    name: str
    category: str
    enumerants: dict[int, Enumerant] = field(default_factory=dict)

    def add(self, new: Enumerant) -> None:
        """Adds an enumerant, or further names and extensions for a value that is already known."""
        known = self.enumerants.setdefault(new.value, new)
        known.names += [name for name in new.names if name not in known.names]
        known.extensions += [name for name in new.extensions if name not in known.extensions]

    def values(self) -> dict[str, int]:
        return {name: each.value for each in self.enumerants.values() for name in each.names}

    def identifier(self, name: str) -> str:
        """The C++ enumerator for a name: Dim's 2D is Dim2D."""
        return self.name + name if name[0].isdigit() else name.replace(" ", "")


Grammar = dict[str, Kind]


def _enumerant(entry: dict[str, Any], prefix: str) -> Enumerant:
    value = entry.get("opcode", entry.get("value"))
    names = [entry.get("opname") or entry["enumerant"], *entry.get("aliases", [])]
    operands = entry.get("operands", []) + entry.get("parameters", [])
    return Enumerant(
        value=value if isinstance(value, int) else int(str(value), 0),
        names=[name.removeprefix(prefix) for name in names],
        operands=[operand["kind"] + operand.get("quantifier", "") for operand in operands],
        capabilities=list(entry.get("capabilities", [])),
        extensions=list(entry.get("extensions", [])),
        version=entry.get("version", "1.0"),
        category=entry.get("class", "Reserved"),
    )


def _read(grammar: Grammar, path: Path, instruction_kind: str, prefix: str) -> None:
    source = json.loads(path.read_text(encoding="utf-8"))
    instructions = grammar[instruction_kind] = Kind(instruction_kind, "ValueEnum")
    for entry in source["instructions"]:
        instructions.add(_enumerant(entry, prefix))
    for described in source.get("operand_kinds", []):
        kind = grammar[described["kind"]] = Kind(described["kind"], described["category"])
        for entry in described.get("enumerants", []):
            kind.add(_enumerant(entry, ""))


def load_headers(folder: Path) -> Grammar:
    """The grammar as the installed SPIRV-Headers state it."""
    grammar: Grammar = {}
    _read(grammar, folder / "spirv.core.grammar.json", "Op", "Op")
    for kind, file, prefix in EXTENDED_SETS:
        _read(grammar, folder / f"extinst.{file}.grammar.json", kind, prefix)
    return grammar


def read_supplement() -> Iterator[tuple[Kind, Enumerant]]:
    """The rows of NewerEnumerants.txt, each with the kind of its section."""
    kind = Kind("", "")
    for line in SUPPLEMENT.read_text(encoding="utf-8").splitlines():
        words = line.partition("#")[0].split()
        if not words:
            continue
        if words[0] in ("enum", "mask"):
            kind = Kind(words[1], "BitEnum" if words[0] == "mask" else "ValueEnum")
            continue
        row = Enumerant(int(words[0], 0), words[1].split("="))
        for word in words[2:]:
            if word.startswith("+"):
                row.capabilities.append(word[1:])
            elif word.startswith("SPV_"):
                row.extensions.append(word)
            elif word.startswith("@"):
                row.category = word[1:]
            else:
                name = word.rstrip("?*")
                row.operands.append(SHORT_OPERANDS.get(name, name) + word[len(name):])
        yield kind, row


def load(folder: Path) -> Grammar:
    """The whole grammar that Kiln knows."""
    grammar = load_headers(folder)
    for kind, row in read_supplement():
        grammar.setdefault(kind.name, kind).add(row)
    return grammar
