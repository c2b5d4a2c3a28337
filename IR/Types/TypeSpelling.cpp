#include "Types/TypeSpelling.h"

#include "Ast/Decl.h"

namespace kiln::ir {
namespace {

template <class Enum, size_t Count>
std::string word(const char* const (&words)[Count], Enum index) {
    return words[static_cast<size_t>(index)];
}

constexpr const char* dimensionNames[] = {"1D", "2D", "3D", "Cube", "2DRect", "Buffer"};

std::string spellGlslImage(const Type* type) {
    constexpr const char* usages[] = {"texture", "sampler", "image", "subpassInput", "attachment"};
    const ImageInfo& image = type->image;
    if (image.isExternal || image.isYuv)
        return image.isYuv ? "__samplerExternal2DY2YEXT" : "samplerExternalOES";
    std::string text = traitsOf(type->element->scalar).glslPrefix + word(usages, image.usage);
    if (image.usage == ImageUsage::Attachment)
        return text + "EXT";
    if (image.usage != ImageUsage::SubpassInput)
        text += word(dimensionNames, image.dim);
    return text + (image.isMultisampled ? "MS" : "") + (image.isArrayed ? "Array" : "") +
           (image.isShadow ? "Shadow" : "");
}

std::string spellHlslImage(const Type* type) {
    const ImageInfo& image = type->image;
    std::string text = image.usage == ImageUsage::Combined ? "vk::Sampled" : "";
    if (image.usage == ImageUsage::Storage)
        text = image.isRasterOrdered ? "RasterizerOrdered" : "RW";
    if (image.usage == ImageUsage::SubpassInput)
        text = "SubpassInput";
    else
        text += (image.dim == ImageDim::Buffer ? "" : "Texture") + word(dimensionNames, image.dim);
    return text + (image.isMultisampled ? "MS" : "") + (image.isArrayed ? "Array" : "") + "<" +
           spell(type->element, Language::Hlsl) + ">";
}

std::string spellBuffer(const Type* type) {
    constexpr const char* kinds[] = {"ConstantBuffer",
                                     "TextureBuffer",
                                     "StructuredBuffer",
                                     "RWStructuredBuffer",
                                     "RasterizerOrderedStructuredBuffer",
                                     "AppendStructuredBuffer",
                                     "ConsumeStructuredBuffer",
                                     "ByteAddressBuffer",
                                     "RWByteAddressBuffer",
                                     "RasterizerOrderedByteAddressBuffer"};
    const bool hasElement = type->bufferKind() < BufferKind::ByteAddress && type->element;
    return word(kinds, type->variant) + (hasElement ? "<" + spell(type->element, Language::Hlsl) + ">" : "");
}

std::string spellConstant(const Expr* value) {
    if (const auto number = constantInteger(value))
        return std::to_string(*number);
    const auto* reference = value->as<VariableRef>();
    return std::string(reference ? reference->variable->name.text() : "...");
}

std::string spellParameterized(const Type* type, Language language) {
    constexpr const char* kinds[] = {"coopmat",      "coopmatNV", "coopvecNV", "tensorLayoutNV",
                                     "tensorViewNV", "tensorARM", "vector"};
    std::string arguments = type->element ? ", " + spell(type->element, language) : "";
    for (const TypeParameter& parameter : type->parameters)
        arguments += ", " + (parameter.type ? spell(parameter.type, language) : spellConstant(parameter.value));
    return word(kinds, type->variant) + "<" + arguments.erase(0, 2) + ">";
}

std::string spellBasic(const Type* type, Language language) {
    const ScalarTraits& traits = traitsOf(type->scalar);
    const std::string count = std::to_string(type->count);
    const std::string second = type->isMatrix() ? "x" + std::to_string(type->element->count) : "";
    if (language == Language::Hlsl)
        return traits.hlslName + (type->isScalar() ? "" : count + second);
    if (type->isScalar())
        return traits.glslName;
    if (type->isVector())
        return traits.glslPrefix + ("vec" + count);
    return traits.glslPrefix + ("mat" + count) + (type->count == type->element->count ? "" : second);
}

std::string spellArray(const Type* type, Language language) {
    std::string text = spell(type->withoutArrays(), language);
    for (; type->isArray(); type = type->element) {
        text += '[';
        if (type->sizeExpression)
            text += spellConstant(type->sizeExpression);
        else if (!type->isUnsizedArray())
            text += std::to_string(type->arraySize());
        text += ']';
    }
    return text;
}

} // namespace

std::string spell(const Type* type, Language language) {
    const bool isHlsl = language == Language::Hlsl;
    switch (type->kind) {
    case TypeKind::Error: return "<error>";
    case TypeKind::Void: return "void";
    case TypeKind::Scalar:
    case TypeKind::Vector:
    case TypeKind::Matrix: return spellBasic(type, language);
    case TypeKind::Array: return spellArray(type, language);
    case TypeKind::Struct:
    case TypeKind::Enum:
    case TypeKind::Object:
        return std::string(type->structure && type->structure->name ? type->structure->name.text() : "(unnamed type)");
    case TypeKind::Image: return isHlsl ? spellHlslImage(type) : spellGlslImage(type);
    case TypeKind::Sampler:
        if (type->image.isShadow)
            return isHlsl ? "SamplerComparisonState" : "samplerShadow";
        return isHlsl ? "SamplerState" : "sampler";
    case TypeKind::AtomicCounter: return "atomic_uint";
    case TypeKind::AccelerationStructure:
        return isHlsl ? "RaytracingAccelerationStructure" : "accelerationStructureEXT";
    case TypeKind::RayQuery: return isHlsl ? "RayQuery" : "rayQueryEXT";
    case TypeKind::HitObject: return "hitObject";
    case TypeKind::Reference:
        return isHlsl ? "vk::BufferPointer<" + spell(type->element, language) + ">" : spell(type->element, language);
    case TypeKind::Buffer: return spellBuffer(type);
    case TypeKind::Parameterized: return spellParameterized(type, language);
    case TypeKind::SpirvType: return isHlsl ? "vk::SpirvType" : "spirv_type";
    case TypeKind::String: return "string";
    }
    return {};
}

} // namespace kiln::ir
