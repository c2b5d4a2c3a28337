// SPIR-V types for the AST's.
//
// One-component vectors are scalars, and matrices with one row or column are vectors. Matrices of anything but floats
// are arrays of vectors, transposed where their memory is row-major. Under an explicit layout a bool is a 32-bit
// unsigned integer, and arrays and structs are types of their own. A Buffer is a pointer to its block, or a struct of
// that and a pointer to its counter.
#pragma once

#include "Lower/Context.h"
#include "Types/Layout.h"

namespace kiln::spirv {

/// Without an explicit layout.
Id lowerType(Context& context, const ir::Type* type);
Id lowerType(Context& context, const ir::Type* type, ir::LayoutRule rule);
/// The type of a variable or parameter with these qualifiers, which give its layout, image format and block
/// decorations.
Id lowerDeclaredType(Context& context, const ir::Type* type, const ir::Qualifiers& qualifiers);
/// Arrays of the sizes that `shape` has, if any, around another element.
Id lowerArrayAround(Context& context, const ir::Type* shape, Id element);
Id lowerScalarType(Context& context, ir::ScalarKind kind);
/// `component` itself if `count` is 1.
Id vectorOrScalarType(Context& context, Id component, Word count);

inline bool isResourceStorage(ir::Storage storage) {
    return storage == ir::Storage::Uniform || storage == ir::Storage::Buffer;
}

/// The block that holds a buffer's counter.
Id counterBlockType(Context& context);
spv::StorageClass bufferStorageClass(const Context& context, ir::BufferKind kind);

/// The SPIR-V member that holds a struct's member `index`: hidden members have none, and bit-fields share theirs.
Word memberIndex(Context& context, const ir::Type* structure, std::uint32_t index);
inline bool hasOwnStorage(const ir::Member& member) { return !member.isHidden && !member.sharesStorage; }

/// Whether the SPIR-V value has columns: a matrix with more than one row and more than one column.
inline bool hasColumns(const ir::Type* type) { return type->isMatrix() && type->count > 1 && type->element->count > 1; }

/// Calls `visit(type, index)` for each SPIR-V member of a struct, element of an array or column of a matrix. The
/// integer that holds bit-fields is one member.
template <class Visitor>
void forEachPart(Context& context, const ir::Type* type, const Visitor& visit) {
    Word index = 0;
    if (type->isStruct()) {
        for (const ir::Member& member : type->members())
            if (hasOwnStorage(member))
                visit(member.bitWidth ? context.compilation.types.uintType() : member.type, index++);
    } else {
        for (; index < type->arraySize(); ++index)
            visit(type->element, index);
    }
}

} // namespace kiln::spirv
