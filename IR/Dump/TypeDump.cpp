#include "Dump/TypeDump.h"

#include "Ast/Decl.h"
#include "Types/ImageFormats.h"

namespace kiln::ir {
namespace {

struct FlagName {
    Qualifier flag;
    std::string_view text;
};

constexpr FlagName layoutFlagNames[] = {
    {Qualifier::PushConstant, " push_constant"},
    {Qualifier::BufferReference, " buffer_reference"},
    {Qualifier::ShaderRecord, " shaderRecordNV"},
};

/// These are shown only beside one of the others.
constexpr FlagName minorLayoutFlagNames[] = {
    {Qualifier::Passthrough, " passthrough"},
    {Qualifier::ViewportRelative, " layoutViewportRelative"},
    {Qualifier::BindlessSampler, " layoutBindlessSampler"},
    {Qualifier::BindlessImage, " layoutBindlessImage"},
};

constexpr FlagName flagNames[] = {
    {Qualifier::Invariant, " invariant"},
    {Qualifier::Precise, " noContraction"},
    {Qualifier::Centroid, " centroid"},
    {Qualifier::Smooth, " smooth"},
    {Qualifier::Flat, " flat"},
    {Qualifier::NoPerspective, " noperspective"},
    {Qualifier::ExplicitInterpolation, " __explicitInterpAMD"},
    {Qualifier::PerVertexNV, " pervertexNV"},
    {Qualifier::PerVertex, " pervertexEXT"},
    {Qualifier::PerPrimitive, " perprimitiveNV"},
    {Qualifier::PerPrimitiveNV, " perprimitiveNV"},
    {Qualifier::PerView, " perviewNV"},
    {Qualifier::PerTask, " taskNV"},
    {Qualifier::Patch, " patch"},
    {Qualifier::Sample, " sample"},
    {Qualifier::Coherent, " coherent"},
    {Qualifier::DeviceCoherent, " devicecoherent"},
    {Qualifier::QueueFamilyCoherent, " queuefamilycoherent"},
    {Qualifier::WorkgroupCoherent, " workgroupcoherent"},
    {Qualifier::SubgroupCoherent, " subgroupcoherent"},
    {Qualifier::ShaderCallCoherent, " shadercallcoherent"},
    {Qualifier::NonPrivate, " nonprivate"},
    {Qualifier::Volatile, " volatile"},
    {Qualifier::NonTemporal, " nontemporal"},
    {Qualifier::Restrict, " restrict"},
    {Qualifier::ReadOnly, " readonly"},
    {Qualifier::WriteOnly, " writeonly"},
    {Qualifier::SpecConstant, " specialization-constant"},
    {Qualifier::NonUniform, " nonuniform"},
    {Qualifier::EmptyInitializer, " null-init"},
    {Qualifier::ByReference, " spirv_by_reference"},
    {Qualifier::Literal, " spirv_literal"},
};

// clang-format off
constexpr std::string_view storageNames[] = {
    "temp", "global", "const", "const (read only)", "in", "out", "inout", "in", "out", "uniform", "buffer", "shared",
    "taskPayloadSharedEXT", "rayPayloadNV", "rayPayloadInNV", "hitAttributeNV", "callableDataNV", "callableDataInNV",
    "hitObjectAttributeNV", "tileImageEXT", "spirv_storage_class"};
// clang-format on
constexpr std::string_view packingNames[] = {"",        " shared", " packed", " std140", " std430",
                                             " scalar", " std140", " std430", " std140", " std430"};
constexpr std::string_view majornessNames[] = {"", " column_major", " row_major"};
constexpr std::string_view precisionNames[] = {"", " lowp", " mediump", " highp"};
constexpr std::string_view dimNames[] = {"1D", "2D", "3D", "Cube", "2DRect", "Buffer"};
constexpr std::string_view usageNames[] = {"texture", "sampler", "image", "subpassInput", "attachmentEXT"};
constexpr std::string_view parameterizedNames[] = {"coopmat",      "coopmat",   "coopvecNV", "tensorLayoutNV",
                                                   "tensorViewNV", "tensorARM", "vector"};

template <class Enum, size_t Count>
std::string_view nameIn(const std::string_view (&names)[Count], Enum value) {
    return names[static_cast<size_t>(value)];
}

void dumpFlags(std::span<const FlagName> names, QualifierFlags flags, std::string& out) {
    for (const FlagName& name : names)
        if (flags.has(name.flag))
            out += name.text;
}

void dumpLayout(const Qualifiers& qualifiers, std::string& out) {
    const Layout& layout = qualifiers.layout;
    std::string items;
    const auto value = [&items](std::string_view name, uint32_t number) {
        if (number != Layout::unset)
            items.append(" ").append(name).append("=").append(std::to_string(number));
    };
    value("location", layout.location);
    value("component", layout.component);
    value("index", layout.index);
    value("set", layout.set);
    value("binding", layout.binding);
    value("stream", layout.stream);
    items.append(nameIn(majornessNames, layout.majorness)).append(nameIn(packingNames, layout.packing));
    if (!qualifiers.has(Qualifier::DefaultOffset))
        value("offset", layout.offset);
    value("align", layout.align);
    if (layout.format != spv::ImageFormat::Unknown)
        items.append(" ").append(infoOf(layout.format).name);
    if (layout.xfbOffset != Layout::unset)
        value("xfb_buffer", layout.xfbBuffer);
    value("xfb_offset", layout.xfbOffset);
    value("xfb_stride", layout.xfbStride);
    value("input_attachment_index", layout.attachmentIndex);
    dumpFlags(layoutFlagNames, qualifiers.flags, items);
    if (items.empty())
        return;
    value("constant_id", layout.constantId);
    dumpFlags(minorLayoutFlagNames, qualifiers.flags, items);
    out.append("layout(").append(items).append(")");
}

/// Within a block, the members of structures show the packing and the majorness that apply to them.
Layout layoutWithin(const Layout& outer, const Member& member) {
    Layout layout = member.qualifiers.layout;
    // Only the members of GLSL's global structures have this storage.
    if (member.qualifiers.storage != Storage::Global)
        return layout;
    const Type* element = member.type->withoutArrays();
    if (layout.majorness == Majorness::None && (element->isMatrix() || element->isStruct()))
        layout.majorness = outer.majorness;
    if (layout.packing == Packing::None && outer.packing >= Packing::Std140 && !member.type->isScalarOrVector())
        layout.packing = outer.packing;
    return layout;
}

void dumpArraySizes(const Type* type, std::string& out) {
    for (const Type* outermost = type; type->isArray(); type = type->element) {
        if (!type->isUnsizedArray())
            out.append(" ").append(std::to_string(type->arraySize())).append("-element");
        else if (type->implicitSize->isVariablyIndexed)
            out += " runtime-sized";
        else if (type == outermost)
            out.append(" unsized ").append(std::to_string(std::max(type->arraySize(), 1U))).append("-element");
        else
            out += " unsized";
        out += " array of";
    }
}

void dumpImage(const Type* type, std::string& out) {
    const ImageInfo& image = type->image;
    if (image.isYuv) {
        out += "__samplerExternal2DY2YEXT";
        return;
    }
    out.append(traitsOf(type->element->scalar).glslPrefix).append(nameIn(usageNames, image.usage));
    if (image.isExternal)
        out += "ExternalOES";
    else if (image.usage != ImageUsage::SubpassInput && image.usage != ImageUsage::Attachment)
        out += nameIn(dimNames, image.dim);
    out.append(image.isMultisampled ? "MS" : "").append(image.isArrayed ? "Array" : "");
    out.append(image.isShadow ? "Shadow" : "");
}

void dumpParameterized(const Type* type, std::string& out) {
    out += nameIn(parameterizedNames, type->variant);
    std::string_view separator = "<";
    for (const TypeParameter& parameter : type->parameters) {
        const auto* named = parameter.value->as<VariableRef>();
        const Expr* value = named && named->variable->value ? named->variable->value : parameter.value;
        out.append(std::exchange(separator, ", ")).append(std::to_string(constantInteger(value).value_or(type->count)));
    }
    out += '>';
    if (type->element)
        out.append(" ").append(traitsOf(type->scalar).glslName);
}

void dumpElement(const Type* type, std::string& out) {
    if (type->isVector())
        out.append(std::to_string(type->count)).append("-component vector of ");
    else if (type->isMatrix())
        out.append(std::to_string(type->count))
            .append("X")
            .append(std::to_string(type->element->count))
            .append(" matrix of ");
    switch (type->kind) {
    case TypeKind::Struct: out += type->isBlock() ? "block" : "structure"; break;
    case TypeKind::Buffer: out += "block"; break;
    case TypeKind::Image: dumpImage(type, out); break;
    case TypeKind::Sampler: out += "sampler"; break;
    case TypeKind::AtomicCounter: out += "atomic_uint"; break;
    case TypeKind::AccelerationStructure: out += "accelerationStructureNV"; break;
    case TypeKind::RayQuery: out += "rayQueryEXT"; break;
    case TypeKind::HitObject: out += "hitObjectNV"; break;
    case TypeKind::Reference: out += "reference"; break;
    case TypeKind::Parameterized: dumpParameterized(type, out); break;
    case TypeKind::SpirvType: out += "spirv_type"; break;
    case TypeKind::String: out += "string"; break;
    default: out += traitsOf(type->scalar).glslName;
    }
}

void dumpMembers(const Structure& structure, const Layout& outer, std::string& out) {
    std::string_view separator;
    out += '{';
    for (const Member& member : structure.members) {
        if (member.isHidden)
            continue;
        out += std::exchange(separator, ", ");
        Qualifiers qualifiers = member.qualifiers;
        if (!structure.isBlock)
            qualifiers.layout = layoutWithin(outer, member);
        dumpType(member.type, qualifiers, out);
        out.append(" ").append(member.name.text());
    }
    out += '}';
}

} // namespace

void dumpType(const Type* type, const Qualifiers& qualifiers, std::string& out, const Layout* enclosing) {
    const Builtin* builtin = qualifiers.builtin;
    const bool isStageIo = qualifiers.storage == Storage::Input || qualifiers.storage == Storage::Output;
    dumpLayout(qualifiers, out);
    dumpFlags(flagNames, qualifiers.flags, out);
    out += ' ';
    out +=
        isStageIo && builtin && builtin->dumpStorage ? builtin->dumpStorage : nameIn(storageNames, qualifiers.storage);
    dumpArraySizes(type, out);
    out.append(precisionSuffix(qualifiers.precision)).append(" ");
    const Type* element = type->withoutArrays();
    dumpElement(element, out);
    if (builtin && builtin->dumpName)
        out.append(" ").append(builtin->dumpName);
    if (element->isStruct() || element->kind == TypeKind::Buffer)
        dumpMembers(*element->structure, enclosing ? *enclosing : qualifiers.layout, out);
}

std::string_view precisionSuffix(Precision precision) { return nameIn(precisionNames, precision); }

const MemberAccess* selectedMember(const Expr& expr) {
    const Expr* selected = &expr;
    while (selected->is<Index>() && selected->qualifiers)
        selected = selected->to<Index>().base;
    return selected->as<MemberAccess>();
}

Layout dumpedLayout(const Expr& expr) {
    const MemberAccess* access = selectedMember(expr);
    if (access && access->base->type->isStruct() && !access->base->type->isBlock())
        return layoutWithin(dumpedLayout(*access->base), access->member());
    return expr.qualifiers ? expr.qualifiers->layout : Layout();
}

} // namespace kiln::ir
