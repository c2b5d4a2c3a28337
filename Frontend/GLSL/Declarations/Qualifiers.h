#pragma once

#include "GLSL/Context.h"

namespace kiln::front::glsl {

KILN_ERROR(MisplacedQualifier, "'{}' cannot be used on {}");
KILN_ADVICE(IneffectiveQualifier, "pedantic", "'{}' has no meaning on {}");
KILN_ADVICE(RepeatedLayout, "pedantic", "a second '{}' needs '#version 420' or GL_ARB_shading_language_420pack");
KILN_ERROR(QualifierNeeds, "'{}' needs {}");
KILN_ERROR(LayoutValueOutOfRange, "'{}' must be {} {}");

struct LayoutId;

/// A layout identifier that says something of the whole stage.
struct StageRequest {
    const LayoutId* id;
    uint32_t value;
    ir::SourceLoc loc;
};

/// A list of qualifiers as written. Until resolveStorage(), `in` and `out` are those of a parameter.
struct Declared : ir::Qualifiers {
    ir::SourceLoc loc;
    ir::ArenaList<StageRequest> stageRequests;
    std::string_view layoutName;  ///< the first layout identifier that is not a stage request
    bool isLegacyStorage = false; ///< `attribute` or `varying`
    Syntax instruction;           ///< `spirv_instruction(...)`
};

constexpr ir::QualifierFlags interpolationQualifiers{
    ir::Qualifier::Smooth, ir::Qualifier::Flat, ir::Qualifier::NoPerspective, ir::Qualifier::ExplicitInterpolation};
constexpr ir::QualifierFlags auxiliaryQualifiers{ir::Qualifier::Centroid, ir::Qualifier::Sample, ir::Qualifier::Patch,
                                                 ir::Qualifier::PerVertex, ir::Qualifier::PerVertexNV};
constexpr ir::QualifierFlags meshQualifiers{ir::Qualifier::PerPrimitive, ir::Qualifier::PerPrimitiveNV,
                                            ir::Qualifier::PerView, ir::Qualifier::PerTask};
constexpr ir::QualifierFlags interfaceQualifiers = interpolationQualifiers | auxiliaryQualifiers | meshQualifiers;
/// The memory qualifiers that uniforms other than images can't have.
constexpr auto bufferMemoryQualifiers = ir::QualifierFlags::fromBits(
    ir::memoryQualifiers.bits() & ~ir::QualifierFlags{ir::Qualifier::NonPrivate, ir::Qualifier::NonTemporal}.bits());
constexpr ir::QualifierFlags intrinsicParameterQualifiers{ir::Qualifier::ByReference, ir::Qualifier::Literal};

constexpr bool isSet(uint32_t layoutValue) { return layoutValue != ir::Layout::unset; }
constexpr bool isStageIo(ir::Storage storage) {
    return storage == ir::Storage::Input || storage == ir::Storage::Output;
}
constexpr bool isUniformOrBuffer(ir::Storage storage) {
    return storage == ir::Storage::Uniform || storage == ir::Storage::Buffer;
}

/// Checks the order and repetition of the qualifiers (GLSL 4.60 section 4.12). Later messages point at `loc`.
Declared readQualifiers(Context& context, Syntax list, ir::SourceLoc loc);
/// For all but parameters: makes `in` and `out` those of the stage, and checks that the storage suits the scope.
void resolveStorage(Context& context, Declared& declared);

/// Reports the first of `flags` that is present: "'flat' cannot be used on `subject`".
bool forbid(Context& context, const Declared& declared, ir::QualifierFlags flags, std::string_view subject);
/// The same as a pedantic rule; the flags are dropped.
void discard(Context& context, Declared& declared, ir::QualifierFlags flags, std::string_view subject);
bool forbidLayout(Context& context, const Declared& declared, std::string_view subject);
void forbidStageRequests(Context& context, const Declared& declared);
void checkInvariant(Context& context, ir::Storage storage, ir::SourceLoc loc);

/// Fills in what `layout` leaves open and members or later declarations inherit from `outer`.
void inheritLayout(ir::Layout& layout, const ir::Layout& outer);
void addDecoration(Context& context, ir::Qualifiers& qualifiers, spv::Decoration decoration,
                   ir::ExtraDecoration::Form form, std::span<ir::Expr*> operands);

/// Checks a written precision against the type, or supplies the default (ESSL 3.20 section 4.7).
void resolvePrecision(Context& context, ir::Qualifiers& qualifiers, const ir::Type* type, ir::SourceLoc loc);
/// `precision highp float;`
void declarePrecision(Context& context, Syntax declaration);

} // namespace kiln::front::glsl
