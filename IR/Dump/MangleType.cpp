#include "Dump/TypeDump.h"

namespace kiln::ir {
namespace {

/// What glslang writes for any size that a specialization constant gives.
constexpr const char* specializedSize = "s216172782";

void mangleScalar(ScalarKind kind, std::string& out) {
    const ScalarTraits& traits = traitsOf(traitsOf(kind).lowered);
    out += *traits.glslPrefix != 0 ? traits.glslPrefix : "f";
}

void mangleImage(const Type* type, std::string& out) {
    constexpr std::string_view usages[] = {"t", "s", "I", "I", "I"};
    constexpr std::string_view dims[] = {"1", "2", "3", "C", "R2", "B"};
    const ImageInfo& image = type->image;
    out.append(traitsOf(type->element->scalar).glslPrefix).append(usages[static_cast<size_t>(image.usage)]);
    out.append(image.isArrayed ? "A" : "").append(image.isShadow ? "S" : "");
    out.append(image.isExternal ? "E" : "").append(image.isYuv ? "Y" : "");
    if (image.usage != ImageUsage::Attachment)
        out += image.usage == ImageUsage::SubpassInput ? "P" : dims[static_cast<size_t>(image.dim)];
    if (type->element->isVector() && type->element->count < 4)
        out += std::to_string(type->element->count);
    out += image.isMultisampled ? "M" : "";
}

void mangleStructure(const Structure& structure, std::string& out) {
    out.append(structure.isBlock ? "block-" : "struct-").append(structure.name.text());
    // Nested structures can make the full name exponentially long.
    constexpr size_t longestName = 1024;
    for (const Member& member : structure.members) {
        if (out.size() > longestName)
            break;
        out += '-';
        mangleType(member.type, out);
    }
}

void mangleElement(const Type* type, std::string& out) {
    out += type->isMatrix() ? "m" : type->isVector() ? "v" : type->is(ParameterizedKind::Tensor) ? "T" : "";
    switch (type->kind) {
    case TypeKind::Image: mangleImage(type, out); break;
    case TypeKind::Sampler: out += type->image.isShadow ? "pS" : "p"; break;
    case TypeKind::AtomicCounter: out += "au"; break;
    case TypeKind::AccelerationStructure: out += "as"; break;
    case TypeKind::RayQuery: out += "rq"; break;
    case TypeKind::HitObject: out += "ho"; break;
    case TypeKind::SpirvType: out += "spv-t"; break;
    case TypeKind::Struct:
    case TypeKind::Buffer: mangleStructure(*type->structure, out); break;
    default:
        if (type->scalar != ScalarKind::None)
            mangleScalar(type->scalar, out);
    }
    out += type->isMatrix()   ? std::to_string(type->count * 10 + type->element->count)
           : type->isVector() ? std::to_string(type->count)
                              : "1";
}

} // namespace

void mangleType(const Type* type, std::string& out) {
    mangleElement(type->withoutArrays(), out);
    for (const Type* array = type; array->isArray(); array = array->element)
        out.append("[")
            .append(array->sizeExpression ? specializedSize : std::to_string(array->arraySize()))
            .append("]");
    if (const Type* element = type->withoutArrays(); element->kind == TypeKind::Parameterized) {
        if (element->is(ParameterizedKind::CooperativeMatrixNV))
            out.append("<").append(std::to_string(bitsOf(element->scalar))).append(">");
        for (const TypeParameter& parameter : element->parameters) {
            const std::optional<int64_t> value = constantInteger(parameter.value);
            out.append("<").append(value ? std::to_string(*value) : specializedSize).append(">");
        }
    }
}

} // namespace kiln::ir
