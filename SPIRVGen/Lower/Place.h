// Places: what an expression names, with its indices evaluated but nothing loaded yet.
#pragma once

#include "Lower/Context.h"

namespace kiln::spirv {

struct Place;

/// An evaluated ir::TexelAccess.
struct Texel {
    const ir::TexelAccess* access = nullptr;
    Place* image = nullptr;
    Id coordinate = 0;
    Id lodOrSample = 0; ///< 0 if none is given.
};

/// A root, then indices into it, then at most a swizzle, a dynamic component of that, or a bit-field.
struct Place {
    enum class Root : std::uint8_t {
        Pointer,
        Value, ///< Can't be stored to.
        Texel,
        Descriptor, ///< A global Buffer or an array of them: the value is the pointer itself.
        Heap,       ///< An array in a descriptor heap, which can only be indexed; `base` is its type.
    };

    static Place ofPointer(Id pointer, const ir::Type* type) { return {.base = pointer, .type = type}; }
    static Place ofValue(Id value, const ir::Type* type) {
        return {.root = Root::Value, .base = value, .type = type, .rootType = type};
    }

    Root root = Root::Pointer;
    Id base = 0;
    const ir::Type* type = nullptr;     ///< Of what a load gives.
    const ir::Type* rootType = nullptr; ///< Of `base`, if that is a Value.
    ir::ArenaList<Id> indices{};        ///< Shared between copies: select further from one of them only.
    Id chain = 0;                       ///< The access chain, once it is made.
    Id counter = 0;                     ///< Of a Descriptor, if it has one.
    const Texel* texel = nullptr;

    const ir::Type* swizzled = nullptr; ///< What the swizzle or the dynamic component selects from.
    std::uint8_t swizzleSize = 0;
    std::array<std::uint8_t, 4> swizzle{};
    Id component = 0;
    const ir::Member* bitField = nullptr;
    bool isTransposed = false; ///< The swizzle selects from a matrix of Context::transposedTypes.
    Id column = 0;             ///< In such a matrix, the i of m[i], which follows the index of the component.

    Marks marks{};               ///< For the loaded value.
    bool isNonUniform = false;   ///< The pointer is.
    ir::QualifierFlags memory{}; ///< The memory qualifiers met on the way, and those that they imply.
    Word alignment = 0;          ///< Of `base`, if that is a physical pointer.
};

constexpr bool namesPlace(ir::Op op) { return op >= ir::Op::Dereference && op <= ir::Op::BufferCounter; }

/// Evaluates any expression as far as a place; those that name no memory give a Value.
Place lowerPlace(Context& context, const ir::Expr* expr);

/// Scalars, vectors and matrices come in their plain type. Structs and arrays may keep their memory's layout: see
/// changeLayout().
Id load(Context& context, Place& place);
/// What a Pointer's memory holds, with no conversion.
Id loadAsStored(Context& context, Place& place);

/// A member or an element of an array or struct that is in memory.
Place partOf(Context& context, Place& whole, const ir::Type* type, Id index);

/// `value` has the place's type, in any layout.
void store(Context& context, Place& place, Id value);

/// Whether one pointer can stand for the place. The pointee is as memory has it, so a bool may be an integer.
bool hasAddress(const Place& place);
/// That pointer; for a texel, an OpImageTexelPointer.
Id address(Context& context, Place& place);
/// The pointer to a texel, for atomics. `image` is the image's address.
Id texelPointer(Context& context, Id image, Id coordinate, Id sample, Marks marks);
/// The SPIR-V type that the place has in its memory.
Id storedType(Context& context, const Place& place);

/// A new variable of the current function, named unless `name` is empty.
Id temporary(Context& context, Id type, std::string_view name = {}, Marks marks = {});

} // namespace kiln::spirv
