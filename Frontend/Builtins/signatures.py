"""Turns a row's parameter list into signatures, one for each image shape and choice of optional parameters.

The element type T and the sizes stay variables: the compiler binds them to a call's arguments.
"""

from __future__ import annotations

import itertools
import re
from dataclasses import dataclass, replace
from typing import Iterator

from descriptions import Description, DescriptionError, Row, split

SCALARS = {
    "T": "None", "bool": "Bool", "half": "Float16", "float": "Float", "double": "Double", "bfloat16": "BFloat16",
    "floate4m3": "FloatE4M3", "floate5m2": "FloatE5M2", "wideHalf": "Half", "min16float": "Min16Float",
    "min10float": "Min10Float", "min16int": "Min16Int", "min12int": "Min12Int", "min16uint": "Min16Uint",
    **{name + bits: name.capitalize() + bits for name in ("int", "uint") for bits in ("", "8", "16", "64")},
}
SIZES = {"N": "sizeN", "C": "sizeC", "R": "sizeR"}
KINDS = {
    "void": "Void", "string": "String", "struct": "Struct", "counter": "AtomicCounter", "query": "RayQuery",
    "structure": "AccelerationStructure", "hit": "HitObject",
}
PARAMETERIZED = {
    "coopmat": "CooperativeMatrix", "coopmatNV": "CooperativeMatrixNV", "coopvec": "CooperativeVector",
    "tensorLayout": "TensorLayout", "tensorView": "TensorView", "tensor": "Tensor",
}
USAGES = {"sampler": "Combined", "texture": "Texture", "image": "Storage", "subpass": "SubpassInput",
          "attachment": "Attachment"}
DIMENSIONS = {"2DRect": ("Rect", 2), "1D": ("Dim1D", 1), "2D": ("Dim2D", 2), "3D": ("Dim3D", 3), "Cube": ("Cube", 3),
              "Buffer": ("Buffer", 1)}
FLAGS = {"out": ("Out",), "inout": ("In", "Out"), "const": ("Constant",), "readonly": ("ReadOnly",),
         "writeonly": ("WriteOnly",), "es": ("PrecisionInEsOnly",), "shaped": ("KeepsForm",), "narrow": ("Narrow",)}
PRECISIONS = {"lowp": "Low", "mediump": "Medium", "highp": "High"}


@dataclass(frozen=True)
class Parameter:
    pattern: str
    """A C++ expression that gives a TypePattern."""
    name: str = ""
    """An ir::Role if it is capitalized."""
    flags: tuple[str, ...] = ()
    precision: str = "None"

    @property
    def role(self) -> str:
        return self.name if self.name[:1].isupper() else "None"


@dataclass
class Signature:
    parameters: list[Parameter]
    result: Parameter
    elements: list[str]
    is_variadic: bool
    is_projective: bool


@dataclass(frozen=True)
class Shape:
    """An image's shape as its GLSL type spells it, such as 2DArrayShadow, and the type of its coordinates."""

    name: str
    real: str = "float"

    def has(self, word: str) -> bool:
        return word in self.name

    @property
    def dimension(self) -> tuple[str, int]:
        return next((value for key, value in DIMENSIONS.items() if self.name.startswith(key)), DIMENSIONS["2D"])

    def pattern(self, usage: str) -> str:
        traits = "".join(f" | image{word}" for word in ("Array", "MS", "Shadow", "External", "Yuv") if self.has(word))
        return f"imagePattern(ImageUsage::{USAGES[usage]}, ImageDim::{self.dimension[0]}, 0{traits})"


def vector(element: str, size: int) -> str:
    return element if size == 1 else f"vec<{size},{element}>"


def pattern(text: str) -> str:
    """The TypePattern of a type that does not depend on an image's shape."""
    if match := re.fullmatch(r"(.+)\[(\d?)\]", text):
        return f"arrayPattern({pattern(match[1])}, {match[2] or 'anyLength'})"
    if text in SCALARS:
        return f"basicPattern(Form::Scalar, ScalarKind::{SCALARS[text]})"
    if match := re.fullmatch(r"(gen|vec|mat)<(.*)>", text):
        *sizes, element = match[2].split(",")
        form = {"gen": "Generic", "vec": "Vector", "mat": "Matrix"}[match[1]]
        fields = "".join(f", {SIZES.get(size, size)}" for size in sizes)
        return f"basicPattern(Form::{form}, ScalarKind::{SCALARS[element]}{fields})"
    if match := re.fullmatch(r"([a-z]+)([1-4])(?:x([1-4]))?", text):
        return pattern(f"mat<{match[2]},{match[3]},{match[1]}>" if match[3] else f"vec<{match[2]},{match[1]}>")
    if match := re.fullmatch(r"typeof<(\d)>", text):
        return f"plainPattern(Form::TypeOfArgument, {match[1]})"
    if text in KINDS:
        return f"plainPattern(Form::Kind, uint8_t(TypeKind::{KINDS[text]}))"
    if text in PARAMETERIZED:
        return f"plainPattern(Form::Parameterized, uint8_t(ParameterizedKind::{PARAMETERIZED[text]}))"
    if text in ("any", "function"):
        return f"plainPattern(Form::{text.capitalize()})"
    raise DescriptionError(f"unknown type '{text}'")


def derived(word: str, shape: Shape, row: Row) -> list[list[tuple[str, str]]] | None:
    """What a word such as `coordinate` stands for with this shape: alternative lists of types and roles."""
    axes = shape.dimension[1]
    layered = axes + shape.has("Array")
    shadow, real = shape.has("Shadow"), shape.real
    reference = [("float", "Reference")]
    if word == "coordinate":
        if shadow and (layered == 4 or real == "half"):
            return [[(vector(real, max(layered, 2)), "Coordinate"), *reference]]
        return [[(vector(real, max(layered + 1, 3) if shadow else layered), "Coordinate")]]
    if word == "projected":
        if shadow and real == "half":
            return [[(vector(real, 3), "Coordinate"), *reference]]
        return [[(vector(real, size), "Coordinate")] for size in sorted({4} if shadow else {axes + 1, 4})]
    if word == "address":
        is_storage = re.search(r"\bimage\b", row.parameters) is not None
        sample = [("int", "Sample")] if is_storage and shape.has("MS") else []
        return [[(vector("int", min(layered, 3)), "Coordinate"), *sample]]
    simple = {
        "real": [(real, "")],
        "bias": [(real, "Bias")],
        "position": [(vector(real, layered), "Coordinate")],
        "direction": [(vector(real, axes), "Coordinate")],
        "gradients": [(vector(real, axes), "GradientX"), (vector(real, axes), "GradientY")],
        "offset": [(vector("int", axes), "Offset")],
        "offsets": [("int2[4]", "Offsets")],
        "size": [(vector("int", layered - shape.has("Cube")), "")],
        "texel": [(vector("T", 1 if shadow and "position" not in row.parameters else 4), "")],
    }
    return [simple[word]] if word in simple else None


def alternatives(text: str, shape: Shape, row: Row) -> list[list[Parameter]]:
    """The lists of parameters that one entry of a parameter list may stand for."""
    if text.startswith("["):
        return [[], *alternatives(text[1:-1], shape, row)]
    words = text.split()
    flags = tuple(flag for word in words for flag in FLAGS.get(word, ()))
    precision = next((PRECISIONS[word] for word in words if word in PRECISIONS), "None")
    kind, *name = [word for word in words if word not in FLAGS and word not in PRECISIONS]
    base = Parameter("", "".join(name), flags if "Out" in flags else ("In", *flags), precision)
    if kind in USAGES:
        return [[replace(base, pattern=shape.pattern(kind), name="Image")]]
    choices = derived(kind, shape, row) or [[(kind, "")]]
    return [[replace(base, pattern=pattern(each), name=base.name or role) for each, role in choice]
            for choice in choices]


def shapes(row: Row, description: Description) -> Iterator[tuple[Shape, list[str]]]:
    """The image shapes that a row covers, each with the element types that it can have."""
    elements = description.members(row.clauses.get("T:", ""))
    usage = next((word for word in re.findall(r"\w+", row.parameters) if word in USAGES), None)
    if usage is None:
        yield Shape(""), elements if re.search(r"\bT\b", row.parameters) else []
        return
    for name in description.members(row.clauses["S:"]):
        shape = Shape(name)
        is_external = name in ("External", "Yuv")
        if usage == "texture" and (shape.has("Shadow") or is_external):
            continue
        # ARB_sparse_texture2 leaves out the shapes that are never sparse.
        if "out texel" in row.parameters and (shape.dimension[1] == 1 or is_external):
            continue
        yield shape, elements
        # AMD_gpu_shader_half_float_fetch: 16-bit samplers also take 16-bit coordinates.
        if "half" in elements and re.search(r"\b(coordinate|projected|position|direction)\b", row.parameters):
            yield Shape(name, "half"), ["half"]


def signatures(row: Row, description: Description) -> Iterator[Signature]:
    entries = split(row.parameters)
    fixed = [entry for entry in entries if entry != "..."]
    for shape, elements in shapes(row, description):
        result = alternatives(row.result, shape, row)[0][0]
        for choice in itertools.product(*(alternatives(entry, shape, row) for entry in fixed)):
            parameters = [parameter for part in choice for parameter in part]
            yield Signature(parameters, result, [SCALARS[each] for each in elements], fixed != entries,
                            "projected" in entries)
