// Where values lie in buffer memory: sizes, alignments, strides and offsets under each Packing.
#pragma once

#include "Types/Type.h"

#include <kiln/options.hpp>

namespace kiln::ir {

/// Packing::None is memory without an explicit layout; it is measured as Std140, and so are Shared and Packed.
struct LayoutRule {
    Packing packing = Packing::None;
    Majorness majorness = Majorness::None; ///< None counts as ColumnMajor

    bool isExplicit() const { return packing != Packing::None; }
    /// The rule inside `member`, which may state a majorness of its own.
    LayoutRule within(const Member& member) const {
        const Majorness own = member.qualifiers.layout.majorness;
        return {packing, own == Majorness::None ? majorness : own};
    }
};

/// In bytes. Sizes saturate at UINT32_MAX, and a runtime array counts as one element.
struct Extent {
    uint32_t size = 0;
    uint32_t alignment = 1;
    uint32_t stride = 0;             ///< between an array's elements, or a matrix's major vectors
    bool needsRegisterStart = false; ///< a relaxed vector in it would straddle if it lay 8 bytes further
};

Extent extentOf(const Type* type, LayoutRule rule);

/// Whether a matrix with one row or column is stored as an array of scalars, each in a register of its own.
bool isSpreadOverRegisters(const Type* matrix, LayoutRule rule);

/// Whether a vector at `offset` crosses a 16-byte boundary that it need not: Vulkan's "improper straddle".
bool straddles(uint32_t offset, uint32_t size);

/// Places a struct's members one after another.
class MemberPlacer {
public:
    explicit MemberPlacer(LayoutRule rule) : rule_(rule) {}

    /// The offset of the next member. Its Layout::offset and Layout::align are honoured, without any check, and a
    /// bit-field that shares storage gets the previous member's offset.
    uint32_t place(const Member& member);
    /// Where the last member placed ends.
    uint32_t end() const { return end_; }
    /// Of the struct so far.
    Extent extent() const;

private:
    LayoutRule rule_;
    uint32_t last_ = 0;
    uint32_t end_ = 0;
    uint32_t size_ = 0;
    uint32_t alignment_ = 1;
    bool needsRegisterStart_ = false;
};

/// The packing of HLSL's buffers of that kind; `cbuffer` is Constant, `tbuffer` Texture, a push constant Structured.
Packing hlslPacking(BufferKind kind, HlslBufferLayout layout);

constexpr bool hasCounter(BufferKind kind) { return kind >= BufferKind::RWStructured && kind <= BufferKind::Consume; }

} // namespace kiln::ir
