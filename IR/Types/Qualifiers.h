#pragma once

#include "Spirv/Spirv.h"
#include "Support/Flags.h"

#include <span>
#include <string_view>

namespace kiln::ir {

struct Expr;

enum class Storage : uint8_t {
    Temporary, ///< a local, or the result of an operation
    Global,    ///< private to an invocation
    Const,     ///< a compile-time or specialization constant
    ReadOnly,  ///< a `const` parameter, or a `const` local with a run-time value
    ParameterIn,
    ParameterOut,
    ParameterInOut,
    Input,
    Output,
    Uniform,
    Buffer,
    Shared,
    TaskPayload,
    RayPayload,
    RayPayloadIn,
    HitAttribute,
    CallableData,
    CallableDataIn,
    HitObjectAttribute,
    TileImage,
    SpirvClass, ///< Qualifiers::storageClass says which
};

/// Ordered, so that an operation's precision is the greatest of its operands'.
enum class Precision : uint8_t { None, Low, Medium, High };

/// How a block's members are placed. The last three are DXC's: its default rules and -fvk-use-dx-layout's.
enum class Packing : uint8_t {
    None,
    Shared,
    Packed,
    Std140,
    Std430,
    Scalar,
    RelaxedStd140,
    RelaxedStd430,
    FxcConstant,
    FxcStructured
};

/// As SPIR-V and GLSL mean it. HLSL's rows are SPIR-V's columns, so its `column_major` is RowMajor here.
enum class Majorness : uint8_t { None, ColumnMajor, RowMajor };

enum class Qualifier : uint8_t {
    Invariant,
    Precise,
    NonUniform,
    SpecConstant,
    // Interpolation and auxiliary storage.
    Smooth,
    Flat,
    NoPerspective,
    ExplicitInterpolation,
    Centroid,
    Sample,
    Patch,
    PerVertex,
    PerVertexNV,
    PerPrimitive,
    PerPrimitiveNV,
    PerView,
    PerTask,
    // Memory.
    Coherent,
    DeviceCoherent,
    QueueFamilyCoherent,
    WorkgroupCoherent,
    SubgroupCoherent,
    ShaderCallCoherent,
    NonPrivate,
    Volatile,
    NonTemporal,
    Restrict,
    ReadOnly,
    WriteOnly,
    // Layout identifiers without a value.
    PushConstant,
    ShaderRecord,
    BufferReference,
    Passthrough,
    ViewportRelative,
    BindlessSampler,
    BindlessImage,
    Bound, ///< `bound_sampler`, `bound_image`
    TileAttachment,
    DescriptorHeap,   ///< an array of descriptors that lie in the heap, not behind a binding
    NullInitialized,  ///< starts as all zeros
    EmptyInitializer, ///< the source says so, with `= {}`
    ByReference,      ///< a parameter that is its argument's memory: HLSL's `this`, `spirv_by_reference`
    Literal,          ///< `spirv_literal`
    ExplicitOffset,   ///< Layout::offset was written by the user
    DefaultOffset,    ///< Layout::offset follows from a packing that the block does not state
};
using QualifierFlags = Flags<Qualifier, uint64_t>;

struct Layout {
    static constexpr uint32_t unset = UINT32_MAX;

    uint32_t location = unset;
    uint32_t component = unset;
    uint32_t index = unset;
    uint32_t set = unset;
    uint32_t binding = unset;
    uint32_t offset = unset;
    uint32_t align = unset;
    uint32_t stream = unset;
    uint32_t xfbBuffer = unset;
    uint32_t xfbOffset = unset;
    uint32_t xfbStride = unset;
    uint32_t attachmentIndex = unset;
    uint32_t constantId = unset;
    uint32_t referenceAlign = unset;
    uint32_t descriptorStride = unset;
    spv::ImageFormat format = spv::ImageFormat::Unknown;
    Packing packing = Packing::None;
    Majorness majorness = Majorness::None;
};

/// A builtin variable or member.
struct Builtin {
    static constexpr auto noId = static_cast<spv::BuiltIn>(0x7FFFFFFF); ///< of those that SPIR-V lacks

    spv::BuiltIn id;
    const char* dumpName;              ///< "Position"; null if the tree dump prints none
    const char* dumpStorage = nullptr; ///< "gl_Position", where the tree dump prints that for the storage
};

/// A decoration that has no qualifier of its own: `spirv_decorate`, `vk::ext_decorate`, HLSL's semantics.
struct ExtraDecoration {
    enum class Form : uint8_t { Literals, Ids, Strings };

    spv::Decoration decoration;
    Form form;
    std::span<Expr*> operands; ///< constants, or StringLiterals
    const ExtraDecoration* next = nullptr;
};

/// Everything said of a variable, member or parameter beside its type.
struct Qualifiers {
    Storage storage = Storage::Temporary;
    Precision precision = Precision::None;
    spv::StorageClass storageClass{}; ///< for Storage::SpirvClass
    QualifierFlags flags;
    Layout layout;
    const Builtin* builtin = nullptr;
    const ExtraDecoration* decorations = nullptr;

    bool has(QualifierFlags any) const { return flags.has(any); }
};

constexpr QualifierFlags memoryQualifiers{
    Qualifier::Coherent,          Qualifier::DeviceCoherent,   Qualifier::QueueFamilyCoherent,
    Qualifier::WorkgroupCoherent, Qualifier::SubgroupCoherent, Qualifier::ShaderCallCoherent,
    Qualifier::NonPrivate,        Qualifier::Volatile,         Qualifier::NonTemporal,
    Qualifier::Restrict,          Qualifier::ReadOnly,         Qualifier::WriteOnly};

constexpr bool isWrittenParameter(Storage storage) {
    return storage == Storage::ParameterOut || storage == Storage::ParameterInOut;
}

} // namespace kiln::ir
