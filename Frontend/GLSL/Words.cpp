#include "GLSL/Words.h"

#include "GLSL/Declarations/State.h"

#include <algorithm>
#include <bit>

namespace kiln::front::glsl {
namespace {

KILN_ERROR(ReservedWord, "'{}' is a reserved word");

using enum Extension;
using ir::Qualifier;
using ir::Storage;
using Kind = Word::Kind;

constexpr Word storage(std::string_view text, Storage value, Gate gate = always, Gate use = always,
                       Gate reserved = nowhere) {
    return {text, Kind::Storage, static_cast<uint8_t>(value), gate, reserved, use};
}
constexpr Word flag(std::string_view text, Qualifier value, Gate gate, Gate reserved = nowhere, Gate use = always) {
    return {text, Kind::Flag, static_cast<uint8_t>(value), gate, reserved, use};
}
constexpr Word precision(std::string_view text, ir::Precision value) {
    return {text, Kind::Precision, static_cast<uint8_t>(value), since(130, 100), nowhere, always};
}
constexpr Word keyword(std::string_view text, Gate gate, Gate reserved = nowhere) {
    return {text, Kind::Keyword, 0, gate, reserved, always};
}
constexpr Word reserved(std::string_view text, Gate where = always, Gate except = nowhere) {
    return {text, Kind::Reserved, 0, except, where, always};
}

constexpr Gate memoryAccess =
    since(420, 310).orWith({ARB_shader_image_load_store, ARB_shader_storage_buffer_object}, 0, never);
constexpr Gate memoryScopes = with({KHR_memory_scope_semantics});
constexpr Gate fromEs300 = since(never, 300);
constexpr Gate rayNV = with({NV_ray_tracing}, 460, never);
constexpr Gate ray = with({EXT_ray_tracing}, 460, never);
constexpr Gate intrinsics = with({EXT_spirv_intrinsics});
constexpr Gate meshNV = with({NV_mesh_shader});
constexpr Gate legacyIo = always.compatibilityFrom(420).removedInEs(300);
constexpr Gate tessellation =
    since(400, 320).orWith({ARB_tessellation_shader, EXT_tessellation_shader, OES_tessellation_shader, NV_gpu_shader5});
constexpr Gate layouts =
    since(140, 300).orWith({ARB_shading_language_420pack, ARB_explicit_attrib_location, ARB_uniform_buffer_object,
                            ARB_separate_shader_objects, ARB_fragment_coord_conventions, ARB_shader_image_load_store,
                            ARB_conservative_depth, ARB_shader_atomic_counters, OVR_multiview},
                           0, never);

constexpr Gate shadowImages = since(130, never).compatibilityFrom(420);

constexpr Gate in(Stages stages) { return always.onlyIn(stages); }
constexpr Gate payloadStages = in({Stage::RayGeneration, Stage::AnyHit, Stage::ClosestHit, Stage::Miss});
constexpr Gate incomingStages = in({Stage::AnyHit, Stage::ClosestHit, Stage::Miss});
constexpr Gate hitStages = in({Stage::Intersection, Stage::AnyHit, Stage::ClosestHit});
constexpr Gate callerStages = in({Stage::RayGeneration, Stage::ClosestHit, Stage::Miss, Stage::Callable});
constexpr Gate hitObjectStages = in({Stage::RayGeneration, Stage::ClosestHit, Stage::Miss});

// Of two spellings with one meaning, messages use the first.
constexpr Word words[] = {
    storage("const", Storage::Const),
    storage("in", Storage::ParameterIn),
    storage("out", Storage::ParameterOut),
    storage("inout", Storage::ParameterInOut),
    storage("attribute", Storage::Input, always, legacyIo.onlyIn(Stage::Vertex)),
    storage("varying", Storage::Output, always, legacyIo),
    storage("uniform", Storage::Uniform),
    storage("buffer", Storage::Buffer, since(430, 310).orWith({ARB_shader_storage_buffer_object}, 0, never)),
    storage("shared", Storage::Shared, since(140, 300),
            since(430, 310).orWith({ARB_compute_shader}, 0, never).onlyIn(workgroupStages)),
    storage("taskPayloadSharedEXT", Storage::TaskPayload, with({EXT_mesh_shader}), in({Stage::Task, Stage::Mesh})),
    storage("rayPayloadEXT", Storage::RayPayload, ray, payloadStages),
    storage("rayPayloadNV", Storage::RayPayload, rayNV, payloadStages),
    storage("rayPayloadInEXT", Storage::RayPayloadIn, ray, incomingStages),
    storage("rayPayloadInNV", Storage::RayPayloadIn, rayNV, incomingStages),
    storage("hitAttributeEXT", Storage::HitAttribute, ray, hitStages),
    storage("hitAttributeNV", Storage::HitAttribute, rayNV, hitStages),
    storage("callableDataEXT", Storage::CallableData, ray, callerStages),
    storage("callableDataNV", Storage::CallableData, rayNV, callerStages),
    storage("callableDataInEXT", Storage::CallableDataIn, ray, in(Stage::Callable)),
    storage("callableDataInNV", Storage::CallableDataIn, rayNV, in(Stage::Callable)),
    storage("hitObjectAttributeEXT", Storage::HitObjectAttribute, with({EXT_shader_invocation_reorder}, 460, never),
            hitObjectStages),
    storage("hitObjectAttributeNV", Storage::HitObjectAttribute, with({NV_shader_invocation_reorder}, 460, never),
            hitObjectStages),
    storage("tileImageEXT", Storage::TileImage, with({EXT_shader_tile_image}), in(Stage::Fragment)),

    flag("invariant", Qualifier::Invariant, since(120, 100)),
    flag("precise", Qualifier::Precise,
         since(400, 320).orWith({ARB_gpu_shader5, EXT_gpu_shader5, OES_gpu_shader5, NV_gpu_shader5}, 150, 310),
         since(never, 310)),
    flag("nonuniformEXT", Qualifier::NonUniform, with({EXT_nonuniform_qualifier})),
    flag("smooth", Qualifier::Smooth, since(130, 300)),
    flag("flat", Qualifier::Flat, since(130, 300), since(never, 100)),
    flag("noperspective", Qualifier::NoPerspective,
         since(130, never).orWith({NV_shader_noperspective_interpolation}, never, 300), fromEs300),
    flag("__explicitInterpAMD", Qualifier::ExplicitInterpolation,
         with({AMD_shader_explicit_vertex_parameter}, 450, never)),
    flag("centroid", Qualifier::Centroid, since(120, 300)),
    flag("sample", Qualifier::Sample,
         since(400, 320).orWith({ARB_gpu_shader5, OES_shader_multisample_interpolation, NV_gpu_shader5}), fromEs300),
    flag("patch", Qualifier::Patch, tessellation, fromEs300, in({Stage::TessControl, Stage::TessEvaluation})),
    flag("pervertexEXT", Qualifier::PerVertex, with({EXT_fragment_shader_barycentric}, 450, 320)),
    flag("pervertexNV", Qualifier::PerVertexNV, with({NV_fragment_shader_barycentric}, 450, 320)),
    flag("perprimitiveEXT", Qualifier::PerPrimitive, with({EXT_mesh_shader}), nowhere,
         in({Stage::Mesh, Stage::Fragment})),
    flag("perprimitiveNV", Qualifier::PerPrimitiveNV, meshNV, nowhere, in({Stage::Mesh, Stage::Fragment})),
    flag("perviewNV", Qualifier::PerView, meshNV, nowhere, in(Stage::Mesh)),
    flag("taskNV", Qualifier::PerTask, meshNV, nowhere, in({Stage::Task, Stage::Mesh})),
    flag("coherent", Qualifier::Coherent, memoryAccess, fromEs300),
    flag("devicecoherent", Qualifier::DeviceCoherent, memoryAccess, nowhere, memoryScopes),
    flag("queuefamilycoherent", Qualifier::QueueFamilyCoherent, memoryAccess, nowhere, memoryScopes),
    flag("workgroupcoherent", Qualifier::WorkgroupCoherent, memoryAccess, nowhere, memoryScopes),
    flag("subgroupcoherent", Qualifier::SubgroupCoherent, memoryAccess, nowhere, memoryScopes),
    flag("shadercallcoherent", Qualifier::ShaderCallCoherent, memoryAccess, nowhere, ray),
    flag("nonprivate", Qualifier::NonPrivate, memoryAccess, nowhere, memoryScopes),
    flag("volatile", Qualifier::Volatile, memoryAccess, always),
    flag("nontemporal", Qualifier::NonTemporal, with({EXT_nontemporal_keyword})),
    flag("restrict", Qualifier::Restrict, memoryAccess, fromEs300),
    flag("readonly", Qualifier::ReadOnly, memoryAccess, fromEs300),
    flag("writeonly", Qualifier::WriteOnly, memoryAccess, fromEs300),
    flag("spirv_by_reference", Qualifier::ByReference, intrinsics),
    flag("spirv_literal", Qualifier::Literal, intrinsics),

    precision("lowp", ir::Precision::Low),
    precision("mediump", ir::Precision::Medium),
    precision("highp", ir::Precision::High),

    keyword("precision", since(130, 100)),
    keyword("switch", since(130, 300), always),
    keyword("default", since(130, 300), always),
    keyword("case", always),
    keyword("layout", layouts),
    keyword("subroutine", since(400, never), fromEs300),
    keyword("demote", with({EXT_demote_to_helper_invocation})),
    keyword("terminateInvocation", with({EXT_terminate_invocation})),
    keyword("terminateRayEXT", ray),
    keyword("ignoreIntersectionEXT", ray),
    keyword("spirv_type", intrinsics),
    keyword("spirv_instruction", intrinsics),
    keyword("spirv_execution_mode", intrinsics),
    keyword("spirv_execution_mode_id", intrinsics),
    keyword("spirv_decorate", intrinsics),
    keyword("spirv_decorate_id", intrinsics),
    keyword("spirv_decorate_string", intrinsics),
    keyword("spirv_storage_class", intrinsics),

    // clang-format off
    reserved("active"), reserved("asm"), reserved("cast"), reserved("class"), reserved("common"), reserved("enum"),
    reserved("extern"), reserved("external"), reserved("filter"), reserved("fixed"), reserved("fvec2"),
    reserved("fvec3"), reserved("fvec4"), reserved("goto"), reserved("half"), reserved("hvec2"), reserved("hvec3"),
    reserved("hvec4"),  reserved("input"), reserved("interface"), reserved("long"),
    reserved("namespace"),  reserved("output"), reserved("partition"), reserved("public"),
    reserved("sampler3DRect"), reserved("short"), reserved("sizeof"), reserved("static"), reserved("template"),
    reserved("this"), reserved("typedef"), reserved("union"), reserved("unsigned"), reserved("using"),
    // clang-format on
    reserved("superp", since(130, 100)),
    reserved("resource", since(420, 300)),
    reserved("packed", always, layouts),
    reserved("inline", always, with({EXT_function_control_attributes})),
    reserved("noinline", always, with({EXT_function_control_attributes})),
    reserved("image1DShadow", shadowImages),
    reserved("image2DShadow", shadowImages),
    reserved("image1DArrayShadow", shadowImages),
    reserved("image2DArrayShadow", shadowImages),
};

/// Indices into `words` in order of length, then text: most identifiers are told apart by their length alone.
constexpr bool precedes(std::string_view left, std::string_view right) {
    return left.size() != right.size() ? left.size() < right.size() : left < right;
}
constexpr auto wordOrder = [] {
    std::array<uint8_t, std::size(words)> order{};
    for (size_t i = 0; i < order.size(); ++i)
        order[i] = static_cast<uint8_t>(i);
    std::ranges::sort(order, precedes, [](uint8_t i) { return words[i].text; });
    return order;
}();

std::string_view spelling(Kind kind, unsigned value) {
    const Word* word = std::ranges::find_if(words, [&](const Word& w) { return w.kind == kind && w.value == value; });
    return word == std::end(words) ? "" : word->text;
}

/// Whether the word has its meaning here, if only for the sake of going on after an error.
bool isMeaningful(Context& context, const Gate& gate, const Gate& reservedIn, ir::Name word, ir::SourceLoc loc) {
    if (!context.allows(gate) && !context.allows(reservedIn))
        return false;
    context.require(gate, loc, "", word.text());
    return true;
}

WordClass classifyKeyword(Context& context, const Word& word, ir::Name name, ir::SourceLoc loc) {
    if (word.kind == Kind::Reserved) {
        if (context.allows(word.reserved) && !context.allows(word.gate))
            context.diagnostics.report(ReservedWord, loc, name);
        return WordClass::Identifier;
    }
    if (!isMeaningful(context, word.gate, word.reserved, name, loc))
        return WordClass::Identifier;
    context.declarations.words[name] = &word;
    return word.kind == Kind::Keyword ? WordClass::Keyword : WordClass::Qualifier;
}

} // namespace

const Word* findWord(std::string_view text) {
    const auto found = std::ranges::lower_bound(wordOrder, text, precedes, [](uint8_t i) { return words[i].text; });
    return found != wordOrder.end() && words[*found].text == text ? &words[*found] : nullptr;
}

std::string_view spellingOf(Storage storage) {
    switch (storage) {
    case Storage::Input: return "in";
    case Storage::Output: return "out";
    case Storage::ReadOnly: return "const";
    case Storage::SpirvClass: return "spirv_storage_class";
    default: return spelling(Kind::Storage, static_cast<unsigned>(storage));
    }
}

std::string_view spellingOf(ir::QualifierFlags flags) {
    return spelling(Kind::Flag, static_cast<unsigned>(std::countr_zero(flags.bits())));
}

bool reportUnavailableWord(Context& context, ir::Name name, ir::SourceLoc loc) {
    if (const Word* word = findWord(name.text()))
        return word->kind != Kind::Reserved && !context.require(word->gate, loc, "", name.text());
    const std::optional<TypeName> type = findTypeName(context.types, name.text());
    return type && !context.require(type->gate, loc, "type", name.text());
}

WordClass classifyWord(Context& context, ir::Name word, ir::SourceLoc loc) {
    if (const Word* keyword = findWord(word.text()))
        return classifyKeyword(context, *keyword, word, loc);
    const std::optional<TypeName> type = findTypeName(context.types, word.text());
    if (!type || !isMeaningful(context, type->gate, type->reserved, word, loc))
        return WordClass::Identifier;
    context.declarations.typeNames[word] = builtinType(context.types, *type);
    return WordClass::BuiltinType;
}

} // namespace kiln::front::glsl
