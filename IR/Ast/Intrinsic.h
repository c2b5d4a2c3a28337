// A builtin operation as data: a short straight-line recipe of SPIR-V instructions over the call's arguments.
// Lowering emits the recipe, and constant folding interprets it.
#pragma once

#include "Spirv/Spirv.h"
#include "Support/Flags.h"

#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

namespace kiln::ir {

struct Type;
class TypeTable;

/// A step whose instructions depend on the types, qualifiers or target at hand.
enum class Procedure : uint8_t {
    // These take operands by role, in any order. The step's type may be any scalar or vector of the image's numeric
    // class: it is cut from, or widened to, the four components that the instruction has.
    ImageSample,       ///< with Lod or gradients an explicit-level instruction, as is any outside derivative stages
    ImageGather,       ///< Component defaults to 0
    ImageFetch,        ///< Lod defaults to 0 where the image has levels
    ImageRead,         ///< storage images and subpass inputs
    ImageWrite,        ///< takes a Texel
    ImageTexelPointer, ///< Image is a pointer(); the step's type is the texel's scalar; for a later Atomic step
    ImageQuerySize,    ///< Lod defaults to 0 where the image has levels; layers are the last component
    ImageQueryLevels,
    ImageQuerySamples,
    ImageQueryLod,
    ImageFootprint, ///< plain operands are the granularity and the coarse flag; Texel is the written structure

    ImageProcessing, ///< a literal opcode of SPV_QCOM_image_processing, then its operands
    FragmentFetch,   ///< a multisampled image's fragment if there is a Sample, else its fragment mask

    Printf, ///< a format string, then values
    Abort,  ///< the same, and it ends the block
    DebugBreak,
    Interpolate,         ///< a literal spv::Glsl instruction, the interpolant's pointer(), and the sample or offset
    FindBit,             ///< a literal FindILsb, FindSMsb or FindUMsb, and an integer of any width
    Convert,             ///< its operand, converted to the step's type as a constructor would
    Saturate,            ///< the same, to the nearest finite value of an 8-bit float
    Barrier,             ///< a literal opcode, its execution scope if it has one, and Scope and Semantics by role
    FlaggedBarrier,      ///< HLSL's Barrier(): a constant mask of memory kinds, and one of scopes
    PatchBarrier,        ///< among the invocations of a tessellation control shader
    EmitMeshTasks,       ///< the group counts; the task payload is passed if the shader has one
    DiscardIf,           ///< a literal OpKill or OpDemoteToHelperInvocation, and the condition
    VariableAt,          ///< a literal storage class and a constant location; gives that variable's address
    CooperativeMultiply, ///< a literal opcode and its operands; the signedness mask is added
    TensorAccess,        ///< a literal opcode and its operands, the optional mask among them as a constant
};

/// What an operand means to an image procedure or an atomic step. Other steps take operands in order.
enum class Role : uint8_t {
    None,
    Image,   ///< an image, or a combined image and sampler
    Sampler, ///< combined with Image on the spot
    Coordinate,
    /// The depth reference. Where a combined shadow sampler is sampled without one, it is part of Coordinate.
    Reference,
    Component,
    Bias,
    Lod,
    GradientX,
    GradientY,
    Offset,  ///< ConstOffset if it turns out constant
    Offsets, ///< an array of four
    Sample,
    MinLod,
    Projective, ///< a mark without a value: the last component of Coordinate divides the others
    Texel,      ///< the value written. On a read, a target(): it gets the texel, and the step gives the residency code
    Status,     ///< a target() that gets the residency code
    Scope,      ///< by default the device, or the queue family under Vulkan's memory model
    Semantics,  ///< by default relaxed; all operands of this role are constants, and are or-ed
    UnequalSemantics,
};

/// One item of a recipe. A step is an item that names an operation, followed by the items that are its operands.
struct RecipeItem {
    enum class Kind : uint8_t {
        // Operations. `value` is the opcode, the instruction's number or the Procedure.
        Core,
        Glsl,     ///< of GLSL.std.450
        Extended, ///< of Intrinsic::instructionSet
        Atomic,   ///< operands: a pointer, then the values in the instruction's order; scope and semantics by role
        Procedure,
        Assign, ///< stores its operand in argument `value`, converting it to that argument's type

        // Operands.
        Argument,        ///< the value of argument `value`
        Splat,           ///< the same; a scalar is repeated to the size of the call's widest vector
        Pointer,         ///< its address; that of a copy, stored back if it is written, where it has none
        Target,          ///< the argument as something that a procedure assigns to
        LiteralArgument, ///< a constant or string argument, as literal words
        IntOf,           ///< a constant bool argument, as an int constant
        Element,         ///< the address of the element of array argument `value` that the next argument indexes
        Access,          ///< the memory operands that suit the Pointer or Element of argument `value`
        Remaining,       ///< the values of argument `value` and all after it
        Step,            ///< the result of step `value`, counted from 0
        Literal,         ///< the word `value`
        Uint,            ///< the constant `value`
        Int,
        Number, ///< the float whose bits are `value`, as a constant of `type` (else the step's), repeated if a vector

        ResultMember, ///< the step's result is a structure, and this is the `type` of its next member

        // What the module must declare beyond what the grammar implies.
        Capability,
        ExecutionMode,
    };

    Kind kind = Kind::Literal;
    Role role = Role::None;
    uint32_t value = 0;
    const Type* type = nullptr; ///< an operation's result type; null for the call's own

    constexpr bool isOperation() const { return kind <= Kind::Assign; }
    constexpr RecipeItem as(Role newRole) const { return {kind, newRole, value, type}; }
};

/// Short spellings for recipes. `Texture2D::SampleLevel` with the object as argument 0 is
///   {step(Procedure::ImageSample), argument(0).as(Role::Image), argument(1).as(Role::Sampler),
///    argument(2).as(Role::Coordinate), argument(3).as(Role::Lod)}
namespace recipe {

using Kind = RecipeItem::Kind;

constexpr RecipeItem item(Kind kind, uint32_t value, const Type* type = nullptr) {
    return {kind, Role::None, value, type};
}
constexpr RecipeItem step(spv::Op op, const Type* type = nullptr) { return item(Kind::Core, uint32_t(op), type); }
constexpr RecipeItem step(spv::Glsl op, const Type* type = nullptr) { return item(Kind::Glsl, uint32_t(op), type); }
constexpr RecipeItem step(Procedure procedure, const Type* type = nullptr) {
    return item(Kind::Procedure, uint32_t(procedure), type);
}
constexpr RecipeItem atomic(spv::Op op, const Type* type = nullptr) { return item(Kind::Atomic, uint32_t(op), type); }
constexpr RecipeItem assign(uint32_t index) { return item(Kind::Assign, index); }
constexpr RecipeItem argument(uint32_t index) { return item(Kind::Argument, index); }
constexpr RecipeItem pointer(uint32_t index) { return item(Kind::Pointer, index); }
constexpr RecipeItem target(uint32_t index) { return item(Kind::Target, index); }
constexpr RecipeItem literalArgument(uint32_t index) { return item(Kind::LiteralArgument, index); }
constexpr RecipeItem result(uint32_t stepIndex) { return item(Kind::Step, stepIndex); }
constexpr RecipeItem literal(uint32_t word) { return item(Kind::Literal, word); }
constexpr RecipeItem uintConstant(uint32_t value) { return item(Kind::Uint, value); }
constexpr RecipeItem intConstant(int32_t value) { return item(Kind::Int, uint32_t(value)); }
constexpr RecipeItem number(float value, const Type* type = nullptr) {
    return item(Kind::Number, std::bit_cast<uint32_t>(value), type);
}
constexpr RecipeItem require(spv::Capability capability) { return item(Kind::Capability, uint32_t(capability)); }
constexpr RecipeItem require(spv::ExecutionMode mode) { return item(Kind::ExecutionMode, uint32_t(mode)); }

} // namespace recipe

enum class IntrinsicFlag : uint8_t {
    SideEffects,  ///< beyond writing its arguments
    Folds,        ///< a call with constant arguments is a constant
    PerVector,    ///< the recipe is applied to each vector of the matrix arguments, and null types mean that vector's
    PerComponent, ///< likewise, to each component of the vector and matrix arguments
    DumpsAsCall,  ///< the tree dump shows "Function Call: " and dumpName
    Inline,       ///< SPIR-V that the user wrote, which the passes leave alone
};

/// One overload of a builtin, with concrete types and opcodes.
///
/// Every argument is evaluated once, left to right, before the first step. The call's value is that of the last step
/// that is not an Assign, or nothing if its type is void.
struct Intrinsic {
    std::string_view name;
    std::string_view dumpName; ///< the tree dump's text; with one argument the node is dumped as a unary operator
    std::span<const RecipeItem> recipe;
    uint32_t writtenArguments = 0; ///< a bit for each `out` or `inout` argument
    Flags<IntrinsicFlag, uint8_t> flags;
    std::string_view instructionSet;              ///< for Kind::Extended
    std::span<const std::string_view> extensions; ///< declared in addition to those that the grammar implies

    constexpr bool writes(size_t argument) const { return argument < 32 && (writtenArguments >> argument & 1U) != 0; }
    constexpr bool hasSideEffects() const { return writtenArguments != 0 || flags.has(IntrinsicFlag::SideEffects); }
};

/// The part of a value of `type` that one run of a recipe with these flags works on.
const Type* partPerRun(TypeTable& types, Flags<IntrinsicFlag, uint8_t> flags, const Type* type);

} // namespace kiln::ir
