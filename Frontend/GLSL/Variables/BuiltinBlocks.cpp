// gl_PerVertex and the other builtin blocks and structures.
#include "GLSL/Declarations/Declarations.h"
#include "GLSL/Declarations/State.h"
#include "GLSL/Declarations/Types.h"
#include "GLSL/Variables/BuiltinVariables.h"

namespace kiln::front::glsl {
namespace {

using enum Extension;
using ir::Qualifier;
using ir::Storage;
using Id = spv::BuiltIn;

/// The kinds of block; one list of members serves several.
enum class Use : uint8_t { Output, Input, ControlOutput, Fragment, VertexEXT, VertexNV, PrimitiveEXT, PrimitiveNV };
using Uses = ir::Flags<Use, uint8_t>;

struct MemberRow {
    std::string_view name;
    std::string_view type;
    Uses uses;
    Gate gate;
    ir::Builtin builtin;
    /// Other members are there, and need their extension, wherever it could be enabled.
    bool existsOnlyIfEnabled = false;
    bool isPerView = false;
};

struct BlockRow {
    std::string_view name;
    std::string_view instance; ///< empty for a block without one
    Storage storage;
    Use use;
    Gate gate;
    ir::QualifierFlags flags;
};

constexpr Uses perVertex{Use::Output, Use::Input, Use::ControlOutput};
constexpr Uses meshVertex{Use::VertexEXT, Use::VertexNV};
constexpr Uses meshPrimitive{Use::PrimitiveEXT, Use::PrimitiveNV};
constexpr Stages tessellation{Stage::TessControl, Stage::TessEvaluation};
constexpr Gate pointSize = since(110, never);

// Of two rows with one name, the first that can exist counts.
constexpr MemberRow memberRows[] = {
    {"gl_Position", "highp vec4", perVertex, always, {Id::Position, "Position", "gl_Position"}},
    {"gl_Position", "vec4", meshVertex, always, {Id::Position, "Position"}},
    {"gl_PointSize",
     "highp float",
     perVertex,
     always.onlyIn(Stage::Vertex),
     {Id::PointSize, "PointSize", "gl_PointSize"}},
    {"gl_PointSize",
     "highp float",
     perVertex,
     pointSize.orWith({EXT_geometry_point_size, OES_geometry_point_size}).onlyIn(Stage::Geometry),
     {Id::PointSize, "PointSize", "gl_PointSize"}},
    {"gl_PointSize",
     "highp float",
     perVertex,
     pointSize.orWith({EXT_tessellation_point_size, OES_tessellation_point_size}),
     {Id::PointSize, "PointSize", "gl_PointSize"}},
    {"gl_PointSize", "float", meshVertex, always, {Id::PointSize, "PointSize"}},
    {"gl_ClipDistance", "float[]", meshVertex, always, {Id::ClipDistance, "ClipDistance"}},
    {"gl_ClipDistance",
     "highp float[]",
     perVertex,
     since(130, never).orWith({EXT_clip_cull_distance}),
     {Id::ClipDistance, "ClipDistance"},
     true},
    {"gl_ClipVertex", "vec4", perVertex, compatibility, {noSpirvId, "ClipVertex", "gl_ClipVertex"}},
    {"gl_FrontColor", "vec4", perVertex, compatibility, {noSpirvId, "FrontColor"}},
    {"gl_BackColor", "vec4", perVertex, compatibility, {noSpirvId, "BackColor"}},
    {"gl_FrontSecondaryColor", "vec4", perVertex, compatibility, {noSpirvId, "FrontSecondaryColor"}},
    {"gl_BackSecondaryColor", "vec4", perVertex, compatibility, {noSpirvId, "BackSecondaryColor"}},
    {"gl_FogFragCoord", "float", Use::Fragment, compatibility, {noSpirvId, "FogFragCoord"}},
    {"gl_TexCoord", "vec4[]", perVertex | Use::Fragment, compatibility, {noSpirvId, "TexCoord"}},
    {"gl_FogFragCoord", "float", perVertex, compatibility, {noSpirvId, "FogFragCoord"}},
    {"gl_Color", "vec4", Use::Fragment, compatibility, {noSpirvId, "Color"}},
    {"gl_SecondaryColor", "vec4", Use::Fragment, compatibility, {noSpirvId, "SecondaryColor"}},
    {"gl_CullDistance", "float[]", meshVertex, always, {Id::CullDistance, "CullDistance"}},
    {"gl_CullDistance",
     "highp float[]",
     perVertex,
     since(450, never).orWith({ARB_cull_distance, EXT_clip_cull_distance}),
     {Id::CullDistance, "CullDistance"},
     true},
    {"gl_PrimitiveID", "int", meshPrimitive, always, {Id::PrimitiveId, "PrimitiveID"}},
    {"gl_Layer", "int", meshPrimitive, always, {Id::Layer, "Layer"}},
    {"gl_ViewportIndex", "int", meshPrimitive, always, {Id::ViewportIndex, "ViewportIndex"}},
    {"gl_CullPrimitiveEXT", "bool", Use::PrimitiveEXT, always, {Id::CullPrimitiveEXT, "CullPrimitiveEXT"}},
    {"gl_PrimitiveShadingRateEXT",
     "int",
     Use::PrimitiveEXT,
     with({EXT_fragment_shading_rate}),
     {Id::PrimitiveShadingRateKHR, "PrimitiveShadingRateKHR"}},
    {"gl_ViewportMask", "int[]", Use::PrimitiveNV, always, {Id::ViewportMaskNV, "ViewportMaskNV"}},
    {"gl_ViewportMask",
     "int[]",
     Use::ControlOutput,
     with({NV_viewport_array2}, 430, never),
     {Id::ViewportMaskNV, "ViewportMaskNV"}},
    {"gl_SecondaryPositionNV",
     "vec4",
     {Use::Input, Use::ControlOutput},
     stereo,
     {Id::SecondaryPositionNV, "SecondaryPositionNV"}},
    {"gl_SecondaryPositionNV",
     "highp vec4",
     Use::Input,
     with({NV_stereo_view_rendering}, never, 310).onlyIn(tessellation),
     {Id::SecondaryPositionNV, "SecondaryPositionNV"}},
    {"gl_SecondaryViewportMaskNV",
     "int[]",
     Use::ControlOutput,
     stereo,
     {Id::SecondaryViewportMaskNV, "SecondaryViewportMaskNV"}},
    {"gl_PositionPerViewNV",
     "vec4[]",
     {Use::Input, Use::ControlOutput},
     perView,
     {Id::PositionPerViewNV, "PositionPerViewNV"}},
    {"gl_PositionPerViewNV",
     "highp vec4[]",
     Use::Input,
     with({NVX_multiview_per_view_attributes}, never, 310).onlyIn(tessellation),
     {Id::PositionPerViewNV, "PositionPerViewNV"}},
    {"gl_ViewportMaskPerViewNV",
     "int[]",
     Use::ControlOutput,
     perView,
     {Id::ViewportMaskPerViewNV, "ViewportMaskPerViewNV"}},
    {"gl_PositionPerViewNV",
     "vec4[MaxMeshViewCountNV]",
     Use::VertexNV,
     always,
     {Id::PositionPerViewNV, "PositionPerViewNV"},
     false,
     true},
    {"gl_ClipDistancePerViewNV",
     "float[MaxMeshViewCountNV][]",
     Use::VertexNV,
     always,
     {Id::ClipDistancePerViewNV, "ClipDistancePerViewNV"},
     false,
     true},
    {"gl_CullDistancePerViewNV",
     "float[MaxMeshViewCountNV][]",
     Use::VertexNV,
     always,
     {Id::CullDistancePerViewNV, "CullDistancePerViewNV"},
     false,
     true},
    {"gl_LayerPerViewNV",
     "int[MaxMeshViewCountNV]",
     Use::PrimitiveNV,
     always,
     {Id::LayerPerViewNV, "LayerPerViewNV"},
     false,
     true},
    {"gl_ViewportMaskPerViewNV",
     "int[MaxMeshViewCountNV][]",
     Use::PrimitiveNV,
     always,
     {Id::ViewportMaskPerViewNV, "ViewportMaskPerViewNV"},
     false,
     true},
};

constexpr BlockRow blockRows[] = {
    {"gl_PerVertex", "", Storage::Output, Use::Output,
     since(150, 310).onlyIn({Stage::Vertex, Stage::TessEvaluation, Stage::Geometry})},
    {"gl_PerVertex", "gl_in", Storage::Input, Use::Input, always.onlyIn(tessellation | Stage::Geometry)},
    {"gl_PerVertex", "gl_out", Storage::Output, Use::ControlOutput, always.onlyIn(Stage::TessControl)},
    {"gl_PerFragment", "", Storage::Input, Use::Fragment,
     since(150, never).compatibilityFrom(150).onlyIn(Stage::Fragment)},
    {"gl_MeshPerVertexEXT", "gl_MeshVerticesEXT", Storage::Output, Use::VertexEXT, meshEXT.onlyIn(Stage::Mesh)},
    {"gl_MeshPerPrimitiveEXT", "gl_MeshPrimitivesEXT", Storage::Output, Use::PrimitiveEXT, meshEXT.onlyIn(Stage::Mesh),
     Qualifier::PerPrimitive},
    {"gl_MeshPerVertexNV", "gl_MeshVerticesNV", Storage::Output, Use::VertexNV, meshNV.onlyIn(Stage::Mesh)},
    {"gl_MeshPerPrimitiveNV", "gl_MeshPrimitivesNV", Storage::Output, Use::PrimitiveNV, meshNV.onlyIn(Stage::Mesh),
     Qualifier::PerPrimitiveNV},
};

/// Each member is "type name;".
constexpr std::pair<std::string_view, std::string_view> structRows[] = {
    {"gl_DepthRangeParameters", "highp float near;highp float far;highp float diff;"},
    {"gl_PointParameters",
     "float size;float sizeMin;float sizeMax;float fadeThresholdSize;float distanceConstantAttenuation;float "
     "distanceLinearAttenuation;float distanceQuadraticAttenuation;"},
    {"gl_MaterialParameters", "vec4 emission;vec4 ambient;vec4 diffuse;vec4 specular;float shininess;"},
    {"gl_LightSourceParameters", "vec4 ambient;vec4 diffuse;vec4 specular;vec4 position;vec4 halfVector;vec3 "
                                 "spotDirection;float spotExponent;float spotCutoff;float spotCosCutoff;float "
                                 "constantAttenuation;float linearAttenuation;float quadraticAttenuation;"},
    {"gl_LightModelParameters", "vec4 ambient;"},
    {"gl_LightModelProducts", "vec4 sceneColor;"},
    {"gl_LightProducts", "vec4 ambient;vec4 diffuse;vec4 specular;"},
    {"gl_FogParameters", "vec4 color;float density;float start;float end;float scale;"},
    {"gl_TextureFootprint2DNV", "uvec2 anchor;uvec2 offset;uvec2 mask;uint lod;uint granularity;"},
    {"gl_TextureFootprint3DNV", "uvec3 anchor;uvec3 offset;uvec2 mask;uint lod;uint granularity;"},
};

bool exists(const Context& context, const MemberRow& member, const BlockRow& block) {
    // A geometry shader's gl_ClipVertex output is a variable of its own.
    if (!member.uses.has(block.use) ||
        (context.stage == Stage::Geometry && block.use == Use::Output && member.name == "gl_ClipVertex"))
        return false;
    return member.existsOnlyIfEnabled ? context.allows(member.gate) : context.features.couldAllow(member.gate);
}

void addMember(Context& context, ir::Structure& structure, const MemberRow& row, const BlockRow& block) {
    ir::Member member{.name = context.names.intern(row.name), .detail = &row.gate};
    if (structure.find(member.name) >= 0)
        return;
    ir::Qualifiers& qualifiers = member.qualifiers;
    member.type = readBuiltinType(context, row.type, qualifiers);
    qualifiers.storage = block.storage;
    qualifiers.flags = block.flags;
    qualifiers.flags.set(Qualifier::PerView, row.isPerView);
    qualifiers.builtin =
        block.instance.empty() ? &row.builtin : context.arena.make<ir::Builtin>(row.builtin.id, row.builtin.dumpName);
    if (block.storage == Storage::Output)
        completeBuiltinOutput(context, qualifiers);
    structure.members.push(context.arena, member);
}

ir::Variable* declareBlock(Context& context, const BlockRow& row) {
    for (ir::Variable* block : context.declarations.builtinBlocks)
        if (stateOf(*block).gate == &row.gate)
            return block;
    const ir::Type* type = context.types.newStruct(context.names.intern(row.name), {});
    type->structure->isBlock = true;
    for (const MemberRow& member : memberRows)
        if (exists(context, member, row))
            addMember(context, *type->structure, member, row);

    const bool isAnonymous = row.instance.empty();
    ir::Variable* block =
        makeBuiltin(context, context.names.intern(isAnonymous ? "anon@1" : row.instance), type, row.storage, row.gate);
    context.declarations.builtinBlocks.push_back(block);
    block->qualifiers.flags = row.flags;
    if (context.stage == Stage::Geometry && row.storage == Storage::Output)
        block->qualifiers.layout.stream = 0;
    if (!isAnonymous) {
        block->type = unsizedArrayOf(context, type);
        publishBuiltin(context, block);
        return block;
    }
    block->flags.add(ir::VariableFlag::Anonymous);
    uint32_t index = 0;
    for (const ir::Member& member : type->members())
        context.scopes.declareIn(
            context.scopes.global(),
            {.kind = SymbolKind::BlockMember, .name = member.name, .memberIndex = index++, .variable = block});
    return block;
}

} // namespace

Symbol* declareBuiltinBlockName(Context& context, ir::Name name) {
    for (const BlockRow& block : blockRows) {
        if (!context.features.couldAllow(block.gate))
            continue;
        const auto isNamedMember = [&](const MemberRow& member) {
            return name == member.name && exists(context, member, block);
        };
        if (block.instance.empty() ? std::ranges::any_of(memberRows, isNamedMember) : name == block.instance) {
            declareBlock(context, block);
            return context.scopes.findIn(context.scopes.global(), name);
        }
    }
    return nullptr;
}

ir::Variable* findBuiltinBlock(Context& context, ir::Name blockName, Storage storage) {
    for (const BlockRow& block : blockRows)
        if (blockName == block.name && block.storage == storage && context.features.couldAllow(block.gate))
            return declareBlock(context, block);
    return nullptr;
}

const ir::Type* findBuiltinStruct(Context& context, std::string_view name) {
    for (const ir::Type* known : context.declarations.builtinStructs)
        if (known->structure->name == name)
            return known;
    const auto* row = std::ranges::find_if(structRows, [name](const auto& each) { return each.first == name; });
    if (row == std::end(structRows))
        return nullptr;
    const ir::Type* type = context.types.newStruct(context.names.intern(name), {});
    for (std::string_view rest = row->second; !rest.empty(); rest.remove_prefix(rest.find(';') + 1)) {
        const std::string_view declaration = rest.substr(0, rest.find(';'));
        const size_t space = declaration.rfind(' ');
        ir::Member member{.name = context.names.intern(declaration.substr(space + 1)),
                          .qualifiers = {.storage = Storage::Global}};
        member.type = readBuiltinType(context, declaration.substr(0, space), member.qualifiers);
        type->structure->members.push(context.arena, member);
    }
    return context.declarations.builtinStructs.emplace_back(type);
}

} // namespace kiln::front::glsl
