"""Writes one language's builtin functions as the constant tables of Builtins/Table.h, into the current folder.

Usage: generate.py SPIRV-GRAMMAR-FOLDER LANGUAGE DESCRIPTION...
"""

from __future__ import annotations

import re
import sys
from pathlib import Path
from typing import Iterable

from descriptions import Description, DescriptionError, Row, read
from recipes import Enumerants, Item, Recipe, item
from signatures import Parameter, Signature, signatures
from spirv_grammar import load

NOTICE = "// Generated from Frontend/Builtins/Descriptions by generate.py.\n"
ROW_FLAGS = {"effects": "SideEffects", "fold": "Folds", "per-vector": "PerVector", "per-component": "PerComponent",
             "call": "DumpsAsCall"}
PRECISION_RULES = {"all": "AllArguments", "first": "FirstArgument", "first-two": "FirstTwoArguments", "image": "Image",
                   "none": "NoArguments"}


class Pool:
    """The elements of a C++ array, in which equal runs are stored once."""

    def __init__(self) -> None:
        self.elements: list[str] = []
        self._starts: dict[tuple[str, ...], int] = {}

    def start(self, elements: Iterable[str]) -> int:
        run = tuple(elements)
        if run not in self._starts:
            self._starts[run] = len(self.elements)
            self.elements += run
        return self._starts[run]

    def run(self, elements: Iterable[str]) -> str:
        listed = list(elements)
        return f"{{{self.start(listed)}, {len(listed)}}}"


def array(declaration: str, elements: Iterable[str]) -> str:
    return f"constexpr {declaration}[] = {{\n" + "".join(f"{each},\n" for each in elements) + "};\n"


def flags(enumeration: str, names: Iterable[str]) -> str:
    return "{" + ", ".join(f"{enumeration}::{name}" for name in sorted(set(names))) + "}"


class Tables:
    def __init__(self, description: Description, enumerants: Enumerants) -> None:
        self.description = description
        self.enumerants = enumerants
        self.text, self.patterns, self.parameters, self.items = Pool(), Pool(), Pool(), Pool()
        self.gates, self.gate_uses, self.operations = Pool(), Pool(), Pool()
        self.overloads: dict[str, list[str]] = {}
        self.gate_uses.start(["{}"])  # C++ has no empty arrays.

    def add_text(self, text: str) -> str:
        return self.text.run(f"'{character}'" for character in text)

    def parameter(self, each: Parameter) -> str:
        return (f"{{{self.patterns.start([each.pattern])}, Role::{each.role}, Precision::{each.precision}, "
                f"{flags('ParameterFlag', each.flags)}}}")

    def item(self, each: Item) -> str:
        values = each.values * (4 // len(each.values))
        return f"{{Kind::{each.kind}, Role::{each.role}, {self.patterns.start([each.type])}, {{{', '.join(values)}}}}}"

    def gate_run(self, condition: str) -> str:
        """Words must all hold; of `a|b` either must. An extension's name stands for the gate that it opens."""
        uses = []
        for group in dict.fromkeys(condition.split()):
            names = group.split("|")
            for name in names:
                if name not in self.description.gates and not re.match("[A-Z]+_", name):
                    raise DescriptionError(f"unknown gate '{name}'")
                gate = self.gates.start([self.description.gates.get(name, f"with({{{name}}})")])
                uses.append(f"{{{gate}, {str(name == names[-1]).lower()}}}")
        return self.gate_uses.run(uses)

    def operation(self, row: Row, signature: Signature) -> int:
        clauses = row.clauses
        recipe = Recipe(clauses["="], signature, self.enumerants)
        needed = clauses.get("needs", "").split()
        extension = next((name for name in needed if name.startswith("SPV_")), "")
        needs = [item("Capability", self.enumerants.value("Capability", name)) for name in needed if name != extension]
        fields = [
            self.add_text(clauses.get("dump", row.name)),
            self.add_text(recipe.instruction_set),
            self.add_text(extension),
            self.items.run(map(self.item, recipe.items + needs)),
            flags("Check", clauses.get("check", "").split()),
            flags("IntrinsicFlag", (flag for clause, flag in ROW_FLAGS.items() if clause in clauses)),
            f"PrecisionRule::{PRECISION_RULES[clauses.get('precision', 'all')]}",
        ]
        return self.operations.start(["{" + ", ".join(fields) + "}"])

    def add(self, row: Row) -> None:
        for signature in signatures(row, self.description):
            fields = [
                flags("ScalarKind", signature.elements),
                self.parameters.run(map(self.parameter, signature.parameters)),
                self.gate_run(row.clauses.get("if", "")),
                str(self.parameters.start([self.parameter(signature.result)])),
                str(self.operation(row, signature)),
                str(signature.is_variadic).lower(),
            ]
            self.overloads.setdefault(row.name, []).append("{" + ", ".join(fields) + "}")

    def source(self) -> str:
        overloads = Pool()
        names = [f"{{{self.add_text(name)}, {overloads.run(self.overloads[name])}}}" for name in sorted(self.overloads)]
        return (
            NOTICE
            + array("char text", self.text.elements)
            + array("TypePattern patterns", self.patterns.elements)
            + array("Parameter parameters", self.parameters.elements)
            + array("ItemPattern items", self.items.elements)
            + array("GateUse gateUses", self.gate_uses.elements)
            + array("Operation operations", self.operations.elements)
            + array("Overload overloads", overloads.elements)
            + array("Family families", names)
        )


def main() -> None:
    grammar, language, *paths = sys.argv[1:]
    try:
        description = read([Path(path) for path in paths])
    except DescriptionError as error:
        sys.exit(str(error))
    tables = Tables(description, Enumerants(load(Path(grammar))))
    for row in description.rows:
        try:
            tables.add(row)
        except DescriptionError as error:
            sys.exit(f"{row.origin}: {row.name}: {error}")
    Path(f"{language}Table.inc").write_text(tables.source(), encoding="utf-8")
    Path(f"{language}Gates.inc").write_text(NOTICE + array("Gate gates", tables.gates.elements), encoding="utf-8")


if __name__ == "__main__":
    main()
