"""Compiles the expression after a row's `=` into the items of an ir::Intrinsic's recipe."""

from __future__ import annotations

import re
import struct
from dataclasses import dataclass, replace

from descriptions import DescriptionError, split
from signatures import Signature, pattern
from spirv_grammar import Grammar

EXTENDED_SETS = {
    "AmdGcnShader": "SPV_AMD_gcn_shader",
    "AmdShaderBallot": "SPV_AMD_shader_ballot",
    "AmdExplicitVertexParameter": "SPV_AMD_shader_explicit_vertex_parameter",
    "AmdTrinaryMinmax": "SPV_AMD_shader_trinary_minmax",
}
PREFIXES = {"": "Argument", "&": "Pointer", "splat ": "Splat", "literal ": "LiteralArgument", "intOf ": "IntOf",
            "element ": "Element", "access ": "Access"}
ORDERING_ROLES = ("Scope", "Semantics", "UnequalSemantics")
CALL_TYPE = "plainPattern(Form::CallType)"


@dataclass(frozen=True)
class Item:
    kind: str
    values: tuple[str, ...]
    """One, or for an operation one for each ir::ScalarClass."""
    role: str = "None"
    type: str = CALL_TYPE


def item(kind: str, value: int | str) -> Item:
    return Item(kind, (str(value),))


class Enumerants:
    """The values of SPIR-V's names, by kind."""

    def __init__(self, grammar: Grammar) -> None:
        self.values = {name: kind.values() for name, kind in grammar.items()}

    def value(self, kind: str, name: str) -> int:
        if name not in self.values.get(kind, {}):
            raise DescriptionError(f"SPIR-V has no {kind} '{name}'")
        return self.values[kind][name]

    def set_of(self, instruction: str) -> str:
        return next((kind for kind in ("Glsl", *EXTENDED_SETS) if instruction in self.values[kind]), "Op")


class Recipe:
    def __init__(self, text: str, signature: Signature, enumerants: Enumerants) -> None:
        self.items: list[Item] = []
        self.instruction_set = ""
        self._signature = signature
        self._enumerants = enumerants
        self._steps = 0
        self._named: dict[str, Item] = {}
        for statement in text.split(" then "):
            self._statement(statement.strip())

    def _statement(self, text: str) -> None:
        target, separator, expression = text.partition(" = ")
        if not separator:
            self._operands(text, False)
        elif target.startswith("$"):
            self._add_step(item("Assign", target[1:]), self._operands(expression, False))
        else:
            self._named[target] = self._operands(expression, False)[0]

    def _add_step(self, operation: Item, operands: list[Item]) -> Item:
        self.items += [operation, *operands]
        self._steps += 1
        return item("Step", self._steps - 1)

    def _operation(self, name: str) -> Item:
        if name[0].islower():
            return item("Procedure", f"uint32_t(Procedure::{name[0].upper()}{name[1:]})")
        names = name.split("/")
        names += names[-1:] * (4 - len(names))
        known = next(each for each in names if each != "-")
        kind = self._enumerants.set_of(known)
        values = tuple("0" if each == "-" else str(self._enumerants.value(kind, each)) for each in names)
        if kind in EXTENDED_SETS:
            self.instruction_set = EXTENDED_SETS[kind]
            return Item("Extended", values)
        return Item("Glsl" if kind == "Glsl" else "Atomic" if known.startswith("Atomic") else "Core", values)

    def _call(self, name: str, arguments: str | None, result: str | None) -> Item:
        operation = self._operation(name)
        if arguments is None:
            arguments = "roles" if operation.kind == "Procedure" else "$0..."
        operands = [each for text in split(arguments) for each in self._operands(text, operation.kind == "Atomic")]
        if result and result.startswith("pair<"):
            operands += [Item("ResultMember", ("0",), type=pattern(member)) for member in split(result[5:-1])]
        elif result:
            operation = replace(operation, type=pattern(result))
        return self._add_step(operation, operands)

    def _roles(self, is_atomic: bool) -> list[Item]:
        """The parameters that have a role. An image atomic shares them out between its two steps."""
        parameters = self._signature.parameters
        has_image = any(each.role == "Image" for each in parameters)
        is_image_atomic = has_image and any(each.name == "data" or each.role == "Scope" for each in parameters)
        found = [Item("Literal", ("0",), "Projective")] if self._signature.is_projective else []
        for index, each in enumerate(parameters):
            if each.name == "" or (is_image_atomic and (each.role in ORDERING_ROLES) != is_atomic):
                if has_image and not is_image_atomic:
                    found.append(item("Argument", index))
            elif each.role != "None":
                is_pointer = is_image_atomic and each.role == "Image"
                kind = "Target" if "Out" in each.flags else "Pointer" if is_pointer else "Argument"
                found.append(Item(kind, (str(index),), each.role))
        return found

    def _arguments(self, text: str) -> list[Item] | None:
        parameters = self._signature.parameters
        if match := re.fullmatch(r"\$(\d+)\.\.(\.|\d+)", text):
            end = len(parameters) if match[2] == "." else int(match[2]) + 1
            rest = [item("Remaining", max(end, int(match[1])))] * (match[2] == "." and self._signature.is_variadic)
            return [item("Argument", index) for index in range(int(match[1]), end)] + rest
        if match := re.fullmatch(r"(&|\w+ |)\$(\d+)", text):
            return [item(PREFIXES[match[1]], match[2])]
        prefix, _, name = text.rpartition(" ")
        return [item(PREFIXES[prefix and prefix + " "], index) for index, each in enumerate(parameters)
                if each.name == name] or None

    def _operands(self, text: str, is_atomic: bool) -> list[Item]:
        if match := re.fullmatch(r"(\w+)=(.*)", text):
            return [replace(each, role=match[1]) for each in self._operands(match[2], is_atomic)]
        if text == "roles":
            return self._roles(is_atomic)
        if text in self._named:
            return [self._named[text]]
        if (arguments := self._arguments(text)) is not None:
            return arguments
        if match := re.fullmatch(r"#(\w+)", text):
            return [item("Literal", match[1])]
        if match := re.fullmatch(r"(-?\d+|0x[\dA-F]+)([ui])", text):
            return [item("Uint" if match[2] == "u" else "Int", int(match[1], 0) % 2**32)]
        if match := re.fullmatch(r"([A-Z]\w+)\.(\w+)", text):
            return [item("Uint" if match[1] == "Scope" else "Literal", self._enumerants.value(match[1], match[2]))]
        if match := re.fullmatch(r"(?:([^\s(]+): )?(-?\d+\.\d+)", text):
            bits = struct.unpack("<I", struct.pack("<f", float(match[2])))[0]
            return [Item("Number", (str(bits),), type=pattern(match[1]) if match[1] else CALL_TYPE)]
        if match := re.fullmatch(r"(?:([^\s(]+): )?([\w/-]+)(?:\((.*)\))?", text):
            return [self._call(match[2], match[3], match[1])]
        raise DescriptionError(f"can't read the operand '{text}'")
