#include "GLSL/Declarations/LayoutIds.h"

#include "Check/Lookup.h"
#include "GLSL/Variables/Uses.h"
#include "Types/ImageFormats.h"

#include <bit>

namespace kiln::front::glsl {
namespace {

KILN_ERROR(UnknownLayoutId, "unknown layout identifier '{}'");

using enum Extension;
using ir::Layout;
using ir::Primitive;
using ir::Qualifier;
using Kind = LayoutId::Kind;
using Mode = spv::ExecutionMode;

template <class Value>
constexpr LayoutId id(std::string_view name, Kind kind, Value value, Gate gate) {
    return {name, kind, static_cast<uint32_t>(value), gate};
}
constexpr LayoutId field(std::string_view name, uint32_t Layout::* member, uint32_t greatest, Gate gate) {
    return {name, Kind::Field, greatest, gate, member};
}

constexpr uint32_t anyValue = INT32_MAX;
constexpr Gate vulkan = always.onlyFor(Client::Vulkan);
constexpr Gate notSpirv = always.onlyFor(Client::None);
constexpr Gate enhancedLayouts = since(440, never).orWith({ARB_enhanced_layouts}, 140, never);
constexpr Gate constantExpressions = enhancedLayouts;
constexpr Gate repeatedIds = since(420, 100).orWith({ARB_enhanced_layouts, ARB_shading_language_420pack});
constexpr Gate feedback =
    enhancedLayouts.onlyIn({Stage::Vertex, Stage::TessControl, Stage::TessEvaluation, Stage::Geometry});
constexpr Gate locations =
    since(330, 300).orWith({ARB_explicit_attrib_location, ARB_separate_shader_objects, ARB_enhanced_layouts}, 0, never);
constexpr Gate bindings = since(420, 310).orWith(
    {ARB_shading_language_420pack, ARB_shader_atomic_counters, ARB_shader_storage_buffer_object}, 0, never);
constexpr Gate offsets = since(420, 310).orWith({ARB_enhanced_layouts, ARB_shader_atomic_counters}, 0, never);
constexpr Gate formats = since(420, 310).orWith({ARB_shader_image_load_store}, 0, never);
constexpr Gate references = with({EXT_buffer_reference}).onlyFor(Client::Vulkan);
constexpr Gate descriptorHeaps = with({EXT_descriptor_heap}).onlyFor(Client::Vulkan);
constexpr Gate bindless = with({ARB_bindless_texture});
constexpr Gate workgroups = since(430, 310).orWith({ARB_compute_shader}, 0, never).onlyIn(workgroupStages);
constexpr Gate workgroupIds = workgroups.onlyFor(spirvClients);
constexpr Gate geometry = always.onlyIn(Stage::Geometry);
constexpr Gate geometryOrMesh = always.onlyIn({Stage::Geometry, Stage::Mesh});
constexpr Gate evaluation = always.onlyIn(Stage::TessEvaluation);
constexpr Gate preRaster(Extension extension) {
    return with({extension}).onlyIn({Stage::Vertex, Stage::TessControl, Stage::TessEvaluation, Stage::Geometry});
}
constexpr Gate fragment(std::initializer_list<Extension> extensions) {
    return with(extensions).onlyIn(Stage::Fragment);
}
constexpr Gate fragCoord = since(150, never).orWith({ARB_fragment_coord_conventions}, 0, never).onlyIn(Stage::Fragment);
constexpr Gate depth =
    since(420, never).orWith({ARB_conservative_depth, EXT_conservative_depth}, 0, 300).onlyIn(Stage::Fragment);
constexpr Gate earlyAndLate = fragment({AMD_shader_early_and_late_fragment_tests});
constexpr Gate interlock = fragment({ARB_fragment_shader_interlock});
constexpr Gate blend = since(never, 320).orWith({KHR_blend_equation_advanced}).onlyIn(Stage::Fragment);
constexpr Gate derivativesNV = with({NV_compute_shader_derivatives}).onlyIn(Stage::Compute);
constexpr Gate derivatives = with({KHR_compute_shader_derivatives}).onlyIn(workgroupStages);
constexpr Gate tileRate = with({QCOM_tile_shading}).onlyIn(Stage::Compute);

// The commonest come first. Desktop GLSL ignores their letter case.
constexpr LayoutId layoutIds[] = {
    field("location", &Layout::location, 4094, locations),
    field("binding", &Layout::binding, 65534, bindings),
    field("set", &Layout::set, 62, always),
    id("push_constant", Kind::Flag, Qualifier::PushConstant, vulkan),
    id("std140", Kind::Packing, ir::Packing::Std140, always),
    id("std430", Kind::Packing, ir::Packing::Std430,
       since(430, 310).orWith({ARB_shader_storage_buffer_object, EXT_scalar_block_layout}, 0, never)),
    field("constant_id", &Layout::constantId, 0x7FFFFFFE, always.onlyFor(spirvClients)),
    id("local_size_x", Kind::LocalSize, 0, workgroups),
    id("local_size_y", Kind::LocalSize, 1, workgroups),
    id("local_size_z", Kind::LocalSize, 2, workgroups),
    id("local_size_x_id", Kind::LocalSizeId, 0, workgroupIds),
    id("local_size_y_id", Kind::LocalSizeId, 1, workgroupIds),
    id("local_size_z_id", Kind::LocalSizeId, 2, workgroupIds),
    id("scalar", Kind::Packing, ir::Packing::Scalar, with({EXT_scalar_block_layout}).onlyFor(Client::Vulkan)),
    id("shared", Kind::Packing, ir::Packing::Shared, notSpirv),
    id("packed", Kind::Packing, ir::Packing::Packed, notSpirv),
    id("row_major", Kind::Majorness, ir::Majorness::RowMajor, always),
    id("column_major", Kind::Majorness, ir::Majorness::ColumnMajor, always),
    field("offset", &Layout::offset, anyValue, offsets),
    field("align", &Layout::align, anyValue, enhancedLayouts),
    field("component", &Layout::component, 3, enhancedLayouts),
    field("index", &Layout::index, 1,
          since(330, never)
              .orWith({ARB_explicit_attrib_location, ARB_separate_shader_objects, EXT_blend_func_extended}, 0, 300)
              .onlyIn(Stage::Fragment)),
    field("input_attachment_index", &Layout::attachmentIndex, 254, vulkan),
    field("stream", &Layout::stream, 254, since(110, never).onlyIn(Stage::Geometry)),
    field("xfb_buffer", &Layout::xfbBuffer, 14, feedback),
    field("xfb_offset", &Layout::xfbOffset, 8190, feedback),
    field("xfb_stride", &Layout::xfbStride, 16382, feedback),
    id("buffer_reference", Kind::Flag, Qualifier::BufferReference, references),
    field("buffer_reference_align", &Layout::referenceAlign, anyValue, references),
    id("shaderRecordEXT", Kind::Flag, Qualifier::ShaderRecord, with({EXT_ray_tracing}).onlyIn(rayStages)),
    id("shaderRecordNV", Kind::Flag, Qualifier::ShaderRecord, with({NV_ray_tracing}).onlyIn(rayStages)),
    id("hitObjectShaderRecordEXT", Kind::Decoration, spv::Decoration::HitObjectShaderRecordBufferEXT,
       with({EXT_shader_invocation_reorder})),
    id("hitObjectShaderRecordNV", Kind::Decoration, spv::Decoration::HitObjectShaderRecordBufferNV,
       with({NV_shader_invocation_reorder})),
    id("bindless_sampler", Kind::Flag, Qualifier::BindlessSampler, bindless),
    id("bindless_image", Kind::Flag, Qualifier::BindlessImage, bindless),
    id("bound_sampler", Kind::Flag, Qualifier::Bound, bindless),
    id("bound_image", Kind::Flag, Qualifier::Bound, bindless),
    id("passthrough", Kind::Flag, Qualifier::Passthrough,
       with({NV_geometry_shader_passthrough}).onlyIn(Stage::Geometry)),
    id("viewport_relative", Kind::Flag, Qualifier::ViewportRelative, preRaster(NV_viewport_array2)),
    id("secondary_view_offset", Kind::DecorationWithValue, spv::Decoration::SecondaryViewportRelativeNV,
       preRaster(NV_stereo_view_rendering)),
    id("override_coverage", Kind::Decoration, spv::Decoration::OverrideCoverageNV,
       fragment({NV_sample_mask_override_coverage})),
    id("bank", Kind::DecorationWithValue, spv::Decoration::BankNV, with({NV_push_constant_bank})),
    id("member_offset", Kind::DecorationWithValue, spv::Decoration::MemberOffsetNV, with({NV_push_constant_bank})),
    id("descriptor_heap", Kind::Flag, Qualifier::DescriptorHeap, descriptorHeaps),
    field("descriptor_stride", &Layout::descriptorStride, anyValue, descriptorHeaps),
    id("tile_attachmentQCOM", Kind::Flag, Qualifier::TileAttachment, with({QCOM_tile_shading})),

    id("vertices", Kind::Vertices, 0, always.onlyIn(Stage::TessControl)),
    id("max_vertices", Kind::Vertices, 0, geometryOrMesh),
    id("max_primitives", Kind::Primitives, 0, always.onlyIn(Stage::Mesh)),
    id("invocations", Kind::Invocations, 0,
       since(400, 310).orWith({ARB_gpu_shader5, NV_gpu_shader5}, 150, never).onlyIn(Stage::Geometry)),
    id("num_views", Kind::Views, 0, with({OVR_multiview, OVR_multiview2}).onlyIn(Stage::Vertex)),
    id("points", Kind::Primitive, Primitive::Points, geometryOrMesh),
    id("lines", Kind::Primitive, Primitive::Lines, geometryOrMesh),
    id("triangles", Kind::Primitive, Primitive::Triangles,
       always.onlyIn({Stage::Geometry, Stage::Mesh, Stage::TessEvaluation})),
    id("lines_adjacency", Kind::Primitive, Primitive::LinesAdjacency, geometry),
    id("triangles_adjacency", Kind::Primitive, Primitive::TrianglesAdjacency, geometry),
    id("line_strip", Kind::Primitive, Primitive::LineStrip, geometry),
    id("triangle_strip", Kind::Primitive, Primitive::TriangleStrip, geometry),
    id("quads", Kind::Primitive, Primitive::Quads, evaluation),
    id("isolines", Kind::Primitive, Primitive::Isolines, evaluation),
    id("equal_spacing", Kind::Spacing, ir::VertexSpacing::Equal, evaluation),
    id("fractional_even_spacing", Kind::Spacing, ir::VertexSpacing::FractionalEven, evaluation),
    id("fractional_odd_spacing", Kind::Spacing, ir::VertexSpacing::FractionalOdd, evaluation),
    id("cw", Kind::Order, ir::VertexOrder::Clockwise, evaluation),
    id("ccw", Kind::Order, ir::VertexOrder::CounterClockwise, evaluation),
    id("point_mode", Kind::Mode, Mode::PointMode, evaluation),

    id("origin_upper_left", Kind::FragCoordMode, Mode::OriginUpperLeft, fragCoord),
    id("pixel_center_integer", Kind::FragCoordMode, Mode::PixelCenterInteger, fragCoord.onlyFor(notVulkan)),
    id("depth_any", Kind::DepthMode, ir::DepthLayout::Any, depth),
    id("depth_greater", Kind::DepthMode, ir::DepthLayout::Greater, depth),
    id("depth_less", Kind::DepthMode, ir::DepthLayout::Less, depth),
    id("depth_unchanged", Kind::DepthMode, ir::DepthLayout::Unchanged, depth),
    id("stencil_ref_unchanged_front_amd", Kind::Mode, Mode::StencilRefUnchangedFrontAMD, earlyAndLate),
    id("stencil_ref_greater_front_amd", Kind::Mode, Mode::StencilRefGreaterFrontAMD, earlyAndLate),
    id("stencil_ref_less_front_amd", Kind::Mode, Mode::StencilRefLessFrontAMD, earlyAndLate),
    id("stencil_ref_unchanged_back_amd", Kind::Mode, Mode::StencilRefUnchangedBackAMD, earlyAndLate),
    id("stencil_ref_greater_back_amd", Kind::Mode, Mode::StencilRefGreaterBackAMD, earlyAndLate),
    id("stencil_ref_less_back_amd", Kind::Mode, Mode::StencilRefLessBackAMD, earlyAndLate),
    id("early_fragment_tests", Kind::Mode, Mode::EarlyFragmentTests, formats.onlyIn(Stage::Fragment)),
    id("early_and_late_fragment_tests_amd", Kind::Mode, Mode::EarlyAndLateFragmentTestsAMD, earlyAndLate),
    id("post_depth_coverage", Kind::Mode, Mode::PostDepthCoverage,
       fragment({ARB_post_depth_coverage, EXT_post_depth_coverage})),
    id("non_coherent_color_attachment_readEXT", Kind::Mode, Mode::NonCoherentColorAttachmentReadEXT,
       fragment({EXT_shader_tile_image})),
    id("non_coherent_depth_attachment_readEXT", Kind::Mode, Mode::NonCoherentDepthAttachmentReadEXT,
       fragment({EXT_shader_tile_image})),
    id("non_coherent_stencil_attachment_readEXT", Kind::Mode, Mode::NonCoherentStencilAttachmentReadEXT,
       fragment({EXT_shader_tile_image})),
    id("non_coherent_attachment_readQCOM", Kind::Mode, Mode::NonCoherentTileAttachmentReadQCOM,
       fragment({QCOM_tile_shading})),
    id("full_quads", Kind::Mode, Mode::RequireFullQuadsKHR, fragment({EXT_shader_quad_control})),
    id("quad_derivatives", Kind::Mode, Mode::QuadDerivativesKHR, with({EXT_shader_quad_control})),
    id("pixel_interlock_ordered", Kind::Interlock, Mode::PixelInterlockOrderedEXT, interlock),
    id("pixel_interlock_unordered", Kind::Interlock, Mode::PixelInterlockUnorderedEXT, interlock),
    id("sample_interlock_ordered", Kind::Interlock, Mode::SampleInterlockOrderedEXT, interlock),
    id("sample_interlock_unordered", Kind::Interlock, Mode::SampleInterlockUnorderedEXT, interlock),
    id("shading_rate_interlock_ordered", Kind::Interlock, Mode::ShadingRateInterlockOrderedEXT, interlock),
    id("shading_rate_interlock_unordered", Kind::Interlock, Mode::ShadingRateInterlockUnorderedEXT, interlock),
    id("derivative_group_quadsNV", Kind::Derivatives, Mode::DerivativeGroupQuadsKHR, derivativesNV),
    id("derivative_group_linearNV", Kind::Derivatives, Mode::DerivativeGroupLinearKHR, derivativesNV),
    id("derivative_group_quadsKHR", Kind::Derivatives, Mode::DerivativeGroupQuadsKHR, derivatives),
    id("derivative_group_linearKHR", Kind::Derivatives, Mode::DerivativeGroupLinearKHR, derivatives),
    id("shading_rate_xQCOM", Kind::ShadingRate, 0, tileRate),
    id("shading_rate_yQCOM", Kind::ShadingRate, 1, tileRate),
    id("shading_rate_zQCOM", Kind::ShadingRate, 2, tileRate),
    id("primitive_culling", Kind::PrimitiveCulling, 0, with({EXT_ray_flags_primitive_culling})),
};

bool equalIgnoringCase(std::string_view left, std::string_view right) {
    return std::ranges::equal(left, right, [](char a, char b) { return (a | 0x20) == (b | 0x20); });
}

bool readFormat(Context& context, Declared& declared, Syntax argument) {
    for (const ir::ImageFormatInfo& format : ir::imageFormats) {
        if (!equalIgnoringCase(format.name, argument.name().text()))
            continue;
        context.require(format.isInEs ? formats : since(420, never).orWith({ARB_shader_image_load_store}, 0, never),
                        argument.loc(), "image format", format.name);
        declared.layout.format = format.format;
        declared.layoutName = format.name;
        return true;
    }
    return false;
}

const LayoutId* findBlendEquation(Context& context, std::string_view name) {
    for (uint32_t bit = 0; bit < std::size(ir::blendEquationNames); ++bit)
        if (equalIgnoringCase(ir::blendEquationNames[bit], name))
            return context.arena.make<LayoutId>(ir::blendEquationNames[bit], Kind::Blend, bit, blend);
    return nullptr;
}

void reportUnknown(Context& context, Syntax argument) {
    SpellingGuess guess(argument.name().text());
    for (const LayoutId& each : layoutIds)
        guess.consider(each.name);
    for (const ir::ImageFormatInfo& format : ir::imageFormats)
        guess.consider(format.name);
    context.diagnostics.report(UnknownLayoutId, argument.loc(), argument.name());
    guess.note(context.diagnostics, argument.loc());
    noteOrigin(context, argument.name(), argument.loc());
}

std::optional<uint32_t> readValue(Context& context, const LayoutId& id, Syntax expression) {
    const std::optional<int64_t> value = checkConstantInteger(context, expression, "a layout value");
    if (!value)
        return std::nullopt;
    if (!expression.is(SyntaxKind::IntLiteral))
        context.require(constantExpressions, expression.loc(), "a layout value that is not a literal");
    const bool isRelaxed =
        context.options.glsl.relaxSetBindingLimits && (id.field == &Layout::set || id.field == &Layout::binding);
    const int64_t greatest = id.kind == Kind::Field && !isRelaxed ? id.value : anyValue;
    if (*value >= 0 && *value <= greatest)
        return static_cast<uint32_t>(*value);
    context.diagnostics.report(LayoutValueOutOfRange, expression.loc(), id.name, *value < 0 ? "at least" : "at most",
                               *value < 0 ? 0 : greatest);
    return std::nullopt;
}

void checkBelow(Context& context, const LayoutId& id, uint32_t value, int64_t end, ir::SourceLoc loc) {
    if (value >= end)
        context.diagnostics.report(LayoutValueOutOfRange, loc, id.name, "at most", end - 1);
}

void setField(Context& context, Declared& declared, const LayoutId& id, uint32_t value, ir::SourceLoc loc) {
    const auto field = id.field;
    if ((field == &Layout::align || field == &Layout::referenceAlign || field == &Layout::descriptorStride) &&
        !std::has_single_bit(value)) {
        context.diagnostics.report(LayoutValueOutOfRange, loc, id.name, "a power of", 2);
        return;
    }
    if (isSet(declared.layout.*field) && !context.allows(repeatedIds))
        context.reportPedantic(RepeatedLayout, loc, id.name);
    declared.layout.*field = value;
    if (field == &Layout::set && value != 0)
        context.require(vulkan, loc, "a descriptor set");
    else if (field == &Layout::offset)
        declared.flags.add(Qualifier::ExplicitOffset);
    else if (field == &Layout::constantId)
        declared.flags.add(Qualifier::SpecConstant);
    else if (field == &Layout::xfbBuffer)
        checkBelow(context, id, value, context.limit(Limit::MaxTransformFeedbackBuffers), loc);
    else if (field == &Layout::xfbStride)
        checkBelow(context, id, value, int64_t{4} * context.limit(Limit::MaxTransformFeedbackInterleavedComponents) + 1,
                   loc);
    if (id.name.starts_with("xfb_"))
        context.addMode(Mode::Xfb);
}

void apply(Context& context, Declared& declared, const LayoutId& id, uint32_t value, ir::SourceLoc loc) {
    if (id.describesStage())
        return declared.stageRequests.push(context.arena, {&id, value, loc});
    if (declared.layoutName.empty())
        declared.layoutName = id.name;
    switch (id.kind) {
    case Kind::Packing: declared.layout.packing = static_cast<ir::Packing>(id.value); break;
    case Kind::Majorness: declared.layout.majorness = static_cast<ir::Majorness>(id.value); break;
    case Kind::Flag: declared.flags.add(static_cast<Qualifier>(id.value)); break;
    case Kind::Field: setField(context, declared, id, value, loc); break;
    default:
        addDecoration(context, declared, static_cast<spv::Decoration>(id.value), ir::ExtraDecoration::Form::Literals,
                      id.takesValue() ? context.arena.list<ir::Expr*>({context.ast.uintConstant(value, loc)})
                                      : std::span<ir::Expr*>());
    }
}

/// SPIR-V has offsets and alignments in every version, and relaxed rules drop OpenGL's own packings.
bool isAvailable(Context& context, const LayoutId& id, ir::SourceLoc loc) {
    if (context.features.isSpirv() && (id.field == &Layout::offset || id.field == &Layout::align))
        return true;
    if (context.options.glsl.relaxedVulkan.enabled && id.kind == Kind::Packing && id.gate.clients == Client::None)
        return false;
    return context.require(id.gate, loc, "layout", id.name) || id.gate.stages.empty() ||
           id.gate.stages.has(context.stage);
}

void readLayoutId(Context& context, Declared& declared, Syntax argument) {
    const std::string_view name = argument.name().text();
    const ir::SourceLoc loc = argument.loc();
    const Syntax expression = argument.child(0);
    const LayoutId* id =
        std::ranges::find_if(layoutIds, [&](const LayoutId& each) { return equalIgnoringCase(each.name, name); });
    if (id == std::end(layoutIds)) {
        if (!expression && readFormat(context, declared, argument))
            return;
        id = findBlendEquation(context, name);
        if (!id)
            return reportUnknown(context, argument);
    }
    if (id->takesValue() != static_cast<bool>(expression)) {
        context.diagnostics.report(QualifierNeeds, loc, name, expression ? "no value" : "a value");
        return;
    }
    const std::optional<uint32_t> value = expression ? readValue(context, *id, expression) : 0;
    if (value && isAvailable(context, *id, loc))
        apply(context, declared, *id, *value, loc);
}

} // namespace

void readLayout(Context& context, Declared& declared, Syntax layout) {
    for (const Syntax argument : layout)
        if (argument.is(SyntaxKind::NamedArgument))
            readLayoutId(context, declared, argument);
}

} // namespace kiln::front::glsl
