#include "Lower/Types.h"

#include "Lower/Constants.h"
#include "Lower/StructTypes.h"
#include "Types/TypeSpelling.h"

#include <algorithm>

namespace kiln::spirv {
namespace {

using ir::ScalarKind;
using ir::TypeKind;

Id encodedFloatType(Context& context, Word width, spv::FPEncoding encoding, spv::Capability capability) {
    context.module.addCapability(capability);
    return context.module.intern(spv::Op::TypeFloat, 0, {width, word(encoding)});
}

Id componentType(Context& context, ScalarKind kind, ir::LayoutRule rule) {
    return lowerScalarType(context, kind == ScalarKind::Bool && rule.isExplicit() ? ScalarKind::Uint : kind);
}

/// Arrays with a stride, and runtime arrays, are never shared.
Id arrayOf(Context& context, Id element, Id length, Word stride) {
    Module& module = context.module;
    if (length && !stride)
        return module.arrayType(element, length);
    const Id type = length ? module.addGlobal(spv::Op::TypeArray, 0, {element, length})
                           : module.addGlobal(spv::Op::TypeRuntimeArray, 0, {element});
    if (stride)
        module.decorate(type, spv::Decoration::ArrayStride, {stride});
    return type;
}

/// 0 for a runtime array.
Id arrayLength(Context& context, const ir::Type* array) {
    if (array->sizeExpression)
        return lowerConstantExpression(context, array->sizeExpression);
    const ir::ImplicitSize* cell = array->implicitSize;
    if (cell && (cell->isRuntime || (!cell->isFixed && cell->isVariablyIndexed)))
        return 0;
    return context.module.uintConstant(std::max(array->arraySize(), 1U));
}

Id matrixType(Context& context, const ir::Type* type, ir::LayoutRule rule) {
    const Id component = componentType(context, type->scalar, rule);
    const Word stride = rule.isExplicit() ? ir::extentOf(type, rule).stride : 0;
    if (ir::isSpreadOverRegisters(type, rule))
        return arrayOf(context, component, context.module.uintConstant(type->componentCount()), stride);
    if (!hasColumns(type))
        return vectorOrScalarType(context, component, type->componentCount());
    if (!ir::isFloat(type->scalar) && rule.isExplicit() && rule.majorness == ir::Majorness::RowMajor) {
        const Id row = context.module.vectorType(component, type->count);
        const Id rows = arrayOf(context, row, context.module.uintConstant(type->element->count), stride);
        context.transposedTypes.insert(rows);
        return rows;
    }
    const Id column = context.module.vectorType(component, type->element->count);
    if (ir::isFloat(type->scalar))
        return context.module.matrixType(column, type->count);
    return arrayOf(context, column, context.module.uintConstant(type->count), stride);
}

spv::Dim dimensionOf(const ir::ImageInfo& image) {
    if (image.usage == ir::ImageUsage::SubpassInput)
        return spv::Dim::SubpassData;
    if (image.usage == ir::ImageUsage::Attachment)
        return spv::Dim::TileImageDataEXT;
    constexpr spv::Dim dimensions[] = {spv::Dim::Dim1D, spv::Dim::Dim2D, spv::Dim::Dim3D,
                                       spv::Dim::Cube,  spv::Dim::Rect,  spv::Dim::Buffer};
    return dimensions[static_cast<std::size_t>(image.dim)];
}

Id sampledType(Context& context, const ir::Type* texel) {
    ScalarKind kind = texel->scalar == ScalarKind::None ? ScalarKind::Float : ir::traitsOf(texel->scalar).lowered;
    if (kind == ScalarKind::Bool)
        kind = ScalarKind::Uint;
    if (context.conventions.widensTexels && (ir::bitsOf(kind) < 32 || kind == ScalarKind::Double))
        kind = ir::scalarKindOf(ir::classOf(kind), 32);
    if (kind == ScalarKind::Float16)
        context.module.addCapability(spv::Capability::Float16ImageAMD);
    return lowerScalarType(context, kind);
}

Id imageType(Context& context, const ir::Type* type, spv::ImageFormat statedFormat) {
    const ir::ImageInfo& image = type->image;
    auto format = statedFormat != spv::ImageFormat::Unknown ? statedFormat : spv::ImageFormat(image.format);
    if (context.options.code.unknownImageFormat && statedFormat == spv::ImageFormat::Unknown)
        format = spv::ImageFormat::Unknown;
    const Word depth = image.isShadow ? 1 : image.isDepthUnknown ? 2 : 0;
    const bool isCombined = image.usage == ir::ImageUsage::Combined;
    const Word sampled = isCombined || image.usage == ir::ImageUsage::Texture ? 1 : 2;
    const Id id = context.module.intern(spv::Op::TypeImage, 0,
                                        {sampledType(context, type->element), word(dimensionOf(image)), depth,
                                         image.isArrayed, image.isMultisampled, sampled, word(format)});
    // SPIR-V 1.6 has no combined buffer images.
    if (!isCombined || (image.dim == ir::ImageDim::Buffer && context.targets(1, 6)))
        return id;
    return context.module.intern(spv::Op::TypeSampledImage, 0, {id});
}

Id bufferHandleType(Context& context, const ir::Type* type) {
    Module& module = context.module;
    const spv::StorageClass storage = bufferStorageClass(context, type->bufferKind());
    const Id pointer = module.pointerType(storage, bufferBlockType(context, type));
    if (!ir::hasCounter(type->bufferKind()))
        return pointer;
    return module.structType({pointer, module.pointerType(storage, counterBlockType(context))});
}

void appendParameters(Context& context, WordList& operands, const ir::Type* type) {
    for (const ir::TypeParameter& parameter : type->parameters) {
        if (parameter.type) {
            operands.push(lowerType(context, parameter.type));
        } else if (parameter.isLiteral) {
            appendLiteral(operands, parameter.value);
        } else if (const auto* constant = parameter.value->as<ir::Constant>();
                   constant && type->kind == TypeKind::Parameterized && ir::isInteger(constant->type->scalar)) {
            operands.push(context.module.uintConstant(Word(constant->values[0].asUint())));
        } else {
            operands.push(lowerConstantExpression(context, parameter.value));
        }
    }
}

Id parameterizedType(Context& context, const ir::Type* type) {
    constexpr spv::Op opcodes[] = {spv::Op::TypeCooperativeMatrixKHR, spv::Op::TypeCooperativeMatrixNV,
                                   spv::Op::TypeCooperativeVectorNV,  spv::Op::TypeTensorLayoutNV,
                                   spv::Op::TypeTensorViewNV,         spv::Op::TypeTensorARM,
                                   spv::Op::TypeVectorIdEXT};
    if (type->is(ir::ParameterizedKind::LongVector)) {
        context.module.addCapability(spv::Capability::LongVectorEXT);
        if (const auto count = ir::constantInteger(type->parameters[0].value))
            return context.module.vectorType(lowerType(context, type->element), Word(*count));
    }
    WordList operands;
    if (type->element)
        operands.push(lowerType(context, type->element));
    appendParameters(context, operands, type);
    if (type->is(ir::ParameterizedKind::CooperativeMatrix))
        context.module.addCapability(spv::Capability::CooperativeMatrixKHR);
    if (type->is(ir::ParameterizedKind::CooperativeVector))
        context.module.addCapability(spv::Capability::CooperativeVectorNV);
    if (type->isCooperativeMatrix() && type->scalar == ScalarKind::BFloat16)
        context.module.addCapability(spv::Capability::BFloat16CooperativeMatrixKHR);
    if (type->isCooperativeMatrix() && (type->scalar == ScalarKind::FloatE4M3 || type->scalar == ScalarKind::FloatE5M2))
        context.module.addCapability(spv::Capability::Float8CooperativeMatrixEXT);
    return context.module.intern(opcodes[type->variant], 0, operands);
}

Id makeType(Context& context, const ir::Type* type, ir::LayoutRule rule) {
    Module& module = context.module;
    switch (type->kind) {
    case TypeKind::Void: return module.voidType();
    case TypeKind::Scalar:
    case TypeKind::Enum: return componentType(context, type->scalar, rule);
    case TypeKind::Vector: return vectorOrScalarType(context, componentType(context, type->scalar, rule), type->count);
    case TypeKind::Matrix: return matrixType(context, type, rule);
    case TypeKind::Array: {
        const Id element = lowerType(context, type->element, rule);
        return arrayOf(context, element, arrayLength(context, type),
                       rule.isExplicit() ? ir::extentOf(type, rule).stride : 0);
    }
    case TypeKind::Image: return imageType(context, type, spv::ImageFormat::Unknown);
    case TypeKind::Sampler: return module.intern(spv::Op::TypeSampler, 0, {});
    case TypeKind::AtomicCounter: return module.intType(32, false);
    case TypeKind::AccelerationStructure: return module.intern(spv::Op::TypeAccelerationStructureKHR, 0, {});
    case TypeKind::RayQuery:
        module.addCapability(spv::Capability::RayQueryKHR);
        return module.intern(spv::Op::TypeRayQueryKHR, 0, {});
    case TypeKind::HitObject:
        return module.intern(type->variant ? spv::Op::TypeHitObjectEXT : spv::Op::TypeHitObjectNV, 0, {});
    case TypeKind::Reference: return physicalPointerType(context, type->element);
    case TypeKind::Buffer: return bufferHandleType(context, type);
    case TypeKind::Parameterized: return parameterizedType(context, type);
    case TypeKind::SpirvType: {
        WordList operands;
        appendParameters(context, operands, type);
        return module.intern(spv::Op(type->count), 0, operands);
    }
    default: context.cannotRepresent("a value of type '" + ir::spell(type, context.unit.language) + "'");
    }
}

Id structType(Context& context, const ir::Type* type, ir::LayoutRule rule, const ir::Qualifiers* owner) {
    const bool isRowMajor = rule.isExplicit() && rule.majorness == ir::Majorness::RowMajor;
    const bool isBlock = owner && type->isBlock();
    const std::uint64_t key =
        std::uint64_t{type->index} << 16 | word(rule.packing) << 2 | word(isRowMajor) << 1 | word(isBlock);
    if (const auto found = context.structTypes.find(key); found != context.structTypes.end())
        return found->second;
    const Id id = makeStructType(context, *type->structure, rule, owner);
    context.structTypes.emplace(key, id);
    completePointers(context, *type->structure);
    return id;
}

ir::LayoutRule declaredRule(const ir::Qualifiers& qualifiers) {
    const ir::Storage storage = qualifiers.storage;
    const ir::Layout& layout = qualifiers.layout;
    const bool isBuffer = storage == ir::Storage::Uniform || storage == ir::Storage::Buffer;
    if (layout.packing == ir::Packing::None && isBuffer)
        return {storage == ir::Storage::Uniform ? ir::Packing::Std140 : ir::Packing::Std430, layout.majorness};
    if (isBuffer || storage == ir::Storage::Shared || qualifiers.has(ir::Qualifier::PerTask))
        return {layout.packing, layout.majorness};
    return {};
}

} // namespace

Id lowerScalarType(Context& context, ScalarKind kind) {
    switch (kind = ir::traitsOf(kind).lowered) {
    case ScalarKind::Bool: return context.module.boolType();
    case ScalarKind::BFloat16:
        return encodedFloatType(context, 16, spv::FPEncoding::BFloat16KHR, spv::Capability::BFloat16TypeKHR);
    case ScalarKind::FloatE5M2:
        return encodedFloatType(context, 8, spv::FPEncoding::Float8E5M2EXT, spv::Capability::Float8EXT);
    case ScalarKind::FloatE4M3:
        return encodedFloatType(context, 8, spv::FPEncoding::Float8E4M3EXT, spv::Capability::Float8EXT);
    default:
        return ir::isFloat(kind) ? context.module.floatType(ir::bitsOf(kind))
                                 : context.module.intType(ir::bitsOf(kind), ir::isSigned(kind));
    }
}

Id vectorOrScalarType(Context& context, Id component, Word count) {
    return count == 1 ? component : context.module.vectorType(component, count);
}

Id lowerType(Context& context, const ir::Type* type) {
    if (const Id known = entryAt(context.types, type->index).id)
        return known;
    const Id id = type->isStruct() ? structType(context, type, {}, nullptr) : makeType(context, type, {});
    return context.types[type->index].id = id;
}

Id lowerType(Context& context, const ir::Type* type, ir::LayoutRule rule) {
    if (!rule.isExplicit() || !(type->isBasic() || type->isAggregate()))
        return lowerType(context, type);
    return type->isStruct() ? structType(context, type, rule, nullptr) : makeType(context, type, rule);
}

Id lowerDeclaredType(Context& context, const ir::Type* type, const ir::Qualifiers& qualifiers) {
    const ir::Type* element = type->withoutArrays();
    const bool isDescriptor = element->kind == TypeKind::Buffer && isResourceStorage(qualifiers.storage);
    const bool hasFormat = element->isImage() && qualifiers.layout.format != spv::ImageFormat::Unknown;
    if (!element->isBlock() && !isDescriptor && !hasFormat)
        return lowerType(context, type);
    if (type->isArray())
        return lowerArrayAround(context, type, lowerDeclaredType(context, element, qualifiers));
    if (isDescriptor)
        return bufferBlockType(context, type);
    if (hasFormat)
        return imageType(context, type, qualifiers.layout.format);
    const bool isLocal = qualifiers.storage < ir::Storage::Input;
    return isLocal ? lowerType(context, type) : structType(context, type, declaredRule(qualifiers), &qualifiers);
}

Id lowerArrayAround(Context& context, const ir::Type* shape, Id element) {
    if (!shape->isArray())
        return element;
    const Id inner = lowerArrayAround(context, shape->element, element);
    return arrayOf(context, inner, arrayLength(context, shape), 0);
}

} // namespace kiln::spirv
