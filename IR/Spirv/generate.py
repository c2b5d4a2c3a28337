"""Writes Spirv.h (the enumerants) and SpirvTables.inc (their descriptions) into the current folder."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Iterable

from spirv_grammar import Enumerant, Grammar, Kind, load

NOTICE = "// Generated from SPIR-V's grammar by IR/Spirv/generate.py.\n"
QUANTIFIERS = {"": "One", "?": "Optional", "*": "Repeated"}
PLAIN_LITERALS = ("LiteralInteger", "LiteralString", "LiteralContextDependentNumber")
CLASSES = {
    "Annotation": "Annotation",
    "Arithmetic": "Arithmetic",
    "Bit": "Arithmetic",
    "Relational_and_Logical": "Arithmetic",
    "Conversion": "Arithmetic",
    "Composite": "Composite",
    "Constant-Creation": "Constant",
    "Derivative": "Derivative",
    "Atomic": "Atomic",
    "Image": "Image",
    "Group": "Group",
    "Non-Uniform": "Group",
}


class Pool:
    """A C++ array in which equal runs are stored once."""

    def __init__(self) -> None:
        self.items: list[str] = []
        self.runs: dict[tuple[str, ...], int] = {}

    def add(self, items: Iterable[str]) -> str:
        run = tuple(items)
        if run not in self.runs:
            self.runs[run] = len(self.items)
            self.items += run
        return f"{{{self.runs[run]}, {len(run)}}}"


def array(declaration: str, items: Iterable[str]) -> str:
    return f"constexpr {declaration}[] = {{\n" + "".join(f"{item},\n" for item in items) + "};\n"


def enumeration(kind: Kind) -> str:
    width = 16 if kind.name == "Op" else 32
    text = f"\nenum class {kind.name} : std::uint{width}_t {{\n"
    text += "".join(f"    {kind.identifier(name)} = {value},\n" for name, value in kind.values().items())
    text += f"}};\nconstexpr Kind kindOf({kind.name}) {{ return Kind::{kind.name}; }}\n"
    if kind.category == "BitEnum":
        text += f"template <> inline constexpr bool isMask<{kind.name}> = true;\n"
    return text


def header(grammar: Grammar) -> str:
    text = NOTICE + '#pragma once\n\n#include "Spirv/Mask.h"\n\n#include <cstdint>\n\nnamespace kiln::spv {\n\n'
    text += "enum class Kind : std::uint8_t {\n" + "".join(f"    {name},\n" for name in grammar) + "};\n"
    text += "".join(enumeration(kind) for kind in grammar.values() if kind.enumerants)
    return text + "\n} // namespace kiln::spv\n"


def op_class(op: Enumerant) -> str:
    return "Type" if op.names[0].startswith("Type") else CLASSES.get(op.category, "Other")


def name_rank(name: str) -> int:
    """Of a value's names, the core one is shown, or else the least tied to a vendor."""
    return 0 if not name[-2:].isupper() else 1 if name.endswith("KHR") else 2 if name.endswith("EXT") else 3


def operand(text: str) -> str:
    name = text.rstrip("?*")
    return f"{{Kind::{name}, Quantifier::{QUANTIFIERS[text[len(name):]]}}}"


def id_layout(op: Enumerant) -> str:
    """Enumerant::leadingIds and literalTail."""
    kinds = [text.rstrip("?*") for text in op.operands if not text.startswith("IdResult")]
    kinds = ["IdRef" if kind == "PairIdRefIdRef" else kind for kind in kinds]
    ids = next((n for n, kind in enumerate(kinds) if not kind.startswith("Id")), None)
    if ids is None:
        return "Enumerant::OnlyIds, false"
    return f"{ids}, {str(all(kind in PLAIN_LITERALS for kind in kinds[ids:])).lower()}"


def tables(grammar: Grammar) -> str:
    characters, operands, capabilities, extensions = Pool(), Pool(), Pool(), Pool()
    rows: list[str] = []
    kinds: list[str] = []
    for kind in grammar.values():
        kinds.append(f"{{{{{len(rows)}, {len(kind.enumerants)}}}, {str(kind.category == 'BitEnum').lower()}}}")
        for value, each in sorted(kind.enumerants.items()):
            fields = [
                f"{value}u",
                characters.add(f"'{c}'" for c in min(each.names, key=name_rank)),
                operands.add(operand(text) for text in each.operands),
                capabilities.add(f"Capability::{name}" for name in each.capabilities),
                extensions.add(characters.add(f"'{c}'" for c in name) for name in each.extensions),
                "Enumerant::NeverCore" if each.version == "None" else each.version[2:],
                f"OpClass::{op_class(each)}",
                str("IdResultType" in each.operands).lower(),
                str("IdResult" in each.operands).lower(),
                id_layout(each),
            ]
            rows.append("{" + ", ".join(fields) + "}")
    # "Op" is the first kind, so an opcode's rank is its row. Unknown opcodes get OpNop's.
    rank = {opcode: row for row, opcode in enumerate(sorted(grammar["Op"].enumerants))}
    return (
        NOTICE
        + array("char nameTable", characters.items)
        + array("Operand operandTable", operands.items)
        + array("Capability capabilityTable", capabilities.items)
        + array("Run extensionTable", extensions.items)
        + array("Enumerant enumerantTable", rows)
        + array("KindRow kindTable", kinds)
        + array("std::uint16_t opcodeRows", (str(rank.get(opcode, 0)) for opcode in range(max(rank) + 1)))
        + f"constexpr std::size_t opcodeLimit = {max(rank) + 1};\n"
    )


def main() -> None:
    grammar = load(Path(sys.argv[1]))
    Path("Spirv.h").write_text(header(grammar), encoding="utf-8")
    Path("SpirvTables.inc").write_text(tables(grammar), encoding="utf-8")


if __name__ == "__main__":
    main()
