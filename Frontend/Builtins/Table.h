// The builtin functions of one language, as generate.py compiles them from Descriptions/. The arrays refer to each
// other by index, so that they need no relocation and only the pages that a shader uses are ever loaded.
#pragma once

#include "Ast/Intrinsic.h"
#include "Types/Type.h"

#include <algorithm>
#include <array>

namespace kiln::front::builtins {

/// A stretch of one of the arrays.
struct Run {
    uint16_t first;
    uint16_t count;
};

enum class Form : uint8_t {
    Scalar,
    Generic, ///< the call's one generic shape: a scalar or vector, in HLSL also a matrix
    Vector,
    Matrix,
    Image,
    Kind,
    Parameterized,
    Function,
    Any,
    TypeOfArgument,
    CallType,
};

/// Sizes from sizeN on are variables.
constexpr uint8_t sizeN = 8, sizeC = 9, sizeR = 10;
constexpr uint8_t anyLength = UINT8_MAX;
constexpr uint8_t imageArray = 8, imageMS = 16, imageShadow = 32, imageExternal = 64, imageYuv = 128;

struct TypePattern {
    Form form;
    ir::ScalarKind scalar; ///< None for the overload's element type T
    /// A vector's size; a matrix's number of vectors and their size; an image's usage and its ImageDim with the bits
    /// above; a TypeKind; a ParameterizedKind; or an argument's position.
    uint8_t first;
    uint8_t second;
    uint8_t arrayLength; ///< 0 if it is no array
};

enum class ParameterFlag : uint8_t {
    In,
    Out,
    Constant,
    ReadOnly,  ///< the image may be
    WriteOnly, ///< the image may be
    PrecisionInEsOnly,
    KeepsForm, ///< no conversion among scalars, vectors and matrices
    Narrow,    ///< no conversion from 64-bit components
};

struct Parameter {
    uint16_t pattern;
    ir::Role role;
    ir::Precision precision;
    ir::Flags<ParameterFlag, uint8_t> flags;
};

/// An ir::RecipeItem whose type is a pattern, and whose value depends on the ir::ScalarClass of the elements.
struct ItemPattern {
    ir::RecipeItem::Kind kind;
    ir::Role role;
    uint16_t pattern;
    std::array<uint32_t, 4> values;
};

/// An overload is available if in each group of its uses some gate is open. Each language has its own kind of gate.
struct GateUse {
    uint16_t gate;
    bool endsGroup;
};

/// Rules that a signature can't state. Each is a function of the language's front end.
enum class Check : uint8_t {
    Atomic,
    Barrier,
    Broadcast,
    Buffer,
    CallableData,
    Cluster,
    Decode,
    ExplicitInterpolant,
    Gather,
    HitAttributes,
    Interlock,
    Interpolant,
    Legacy, ///< the tree dump shows a call, in the core profile and from ESSL 3.00
    MultiplyAdd,
    NonUniform,
    OuterProduct,
    Payload,
    PerElement,
    Pixel, ///< only an entry point of that stage may reach the call
    RayFlags,
    Reduce,
    Relaxed, ///< the overload exists only under the relaxed rules for Vulkan
    SaturatedConvert,
    Semantics,
    Subgroup,
    Tensor,
    TensorType,
    WholeMatrix, ///< a generic argument may be a matrix, though the recipe does not run on its parts
};

/// Which arguments set the precision of the operation, and so of a result that declares none (ESSL 3.20, section 8).
enum class PrecisionRule : uint8_t {
    NoArguments,
    FirstArgument,
    FirstTwoArguments,
    AllArguments,
    Image, ///< all of them; but the result has the image's
};

/// What an overload does.
struct Operation {
    Run dumpName;
    Run instructionSet;
    Run extension;
    Run recipe;
    ir::Flags<Check> checks;
    ir::Flags<ir::IntrinsicFlag, uint8_t> flags;
    PrecisionRule precision;
};

struct Overload {
    ir::Flags<ir::ScalarKind> elements; ///< what T may be; empty if there is no T
    Run parameters;
    Run gateUses;
    uint16_t result; ///< a Parameter
    uint16_t operation;
    bool isVariadic;
};

/// The overloads of one name.
struct Family {
    Run name;
    Run overloads;
};

struct Table {
    const char* text;
    const TypePattern* patterns;
    const Parameter* parameters;
    const ItemPattern* items;
    const GateUse* gateUses;
    const Operation* operations;
    const Overload* overloads;
    std::span<const Family> families; ///< sorted by name

    std::string_view textOf(Run run) const { return {text + run.first, run.count}; }
    std::span<const Parameter> parametersOf(const Overload& overload) const {
        return {parameters + overload.parameters.first, overload.parameters.count};
    }
    std::span<const GateUse> gatesOf(const Overload& overload) const {
        return {gateUses + overload.gateUses.first, overload.gateUses.count};
    }
    const Parameter& resultOf(const Overload& overload) const { return parameters[overload.result]; }
    const Operation& operationOf(const Overload& overload) const { return operations[overload.operation]; }
    const TypePattern& patternOf(const Parameter& parameter) const { return patterns[parameter.pattern]; }

    /// Empty if no builtin has the name.
    std::span<const Overload> find(std::string_view name) const {
        const auto family = std::partition_point(families.begin(), families.end(),
                                                 [&](const Family& each) { return textOf(each.name) < name; });
        if (family == families.end() || textOf(family->name) != name)
            return {};
        return {overloads + family->overloads.first, family->overloads.count};
    }

    /// The first gate of a group in which `isOpen` holds for none, or null if the overload is available.
    template <class IsOpen>
    const GateUse* closedGate(const Overload& overload, const IsOpen& isOpen) const {
        const GateUse* firstOfGroup = nullptr;
        bool groupIsOpen = false;
        for (const GateUse& use : gatesOf(overload)) {
            firstOfGroup = firstOfGroup ? firstOfGroup : &use;
            groupIsOpen = groupIsOpen || isOpen(use.gate);
            if (!use.endsGroup)
                continue;
            if (!groupIsOpen)
                return firstOfGroup;
            firstOfGroup = nullptr;
            groupIsOpen = false;
        }
        return nullptr;
    }
};

extern const Table glslTable;
extern const Table hlslTable;

} // namespace kiln::front::builtins
