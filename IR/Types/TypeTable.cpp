#include "Types/TypeTable.h"

namespace kiln::ir {

size_t TypeTable::Hasher::operator()(const Type* type) const {
    const uint64_t shape = uint64_t{type->count} << 32 | static_cast<unsigned>(type->kind) << 24 |
                           unsigned{type->variant} << 16 | static_cast<unsigned>(type->image.dim) << 8 |
                           static_cast<unsigned>(type->image.usage);
    return hashCombine(hashCombine(std::hash<const void*>{}(type->structure), shape),
                       type->element ? type->element->index : 0);
}

bool TypeTable::Equal::operator()(const Type* left, const Type* right) const {
    return left->kind == right->kind && left->scalar == right->scalar && left->variant == right->variant &&
           left->image == right->image && left->count == right->count && left->element == right->element &&
           left->structure == right->structure && left->implicitSize == right->implicitSize &&
           left->sizeExpression == right->sizeExpression && sameParameters(*left, *right);
}

TypeTable::TypeTable(Arena& arena) : arena_(arena), error_(add({})), void_(add({.kind = TypeKind::Void})) {}

Type* TypeTable::add(const Type& description) {
    Type* type = arena_.make<Type>(description);
    type->index = count_++;
    return type;
}

const Type* TypeTable::makeBasic(ScalarKind kind, uint32_t vectorCount, uint32_t vectorSize) {
    if (vectorCount != 0)
        return add(
            {.kind = TypeKind::Matrix, .scalar = kind, .count = vectorCount, .element = vector(kind, vectorSize)});
    if (vectorSize != 0)
        return add({.kind = TypeKind::Vector, .scalar = kind, .count = vectorSize, .element = scalar(kind)});
    return add({.kind = TypeKind::Scalar, .scalar = kind, .count = 1});
}

const Type* TypeTable::intern(const Type& description) {
    if (description.kind == TypeKind::Error || (description.element && description.element->isError()))
        return error_;
    if (description.isVoid())
        return void_;
    if (const auto found = interned_.find(&description); found != interned_.end())
        return *found;
    Type* type = add(description);
    type->parameters = arena_.copy(description.parameters);
    interned_.insert(type);
    return type;
}

const Type* TypeTable::withScalar(const Type* type, ScalarKind kind) {
    if (type->scalar == kind && type->kind != TypeKind::Enum)
        return type;
    switch (type->kind) {
    case TypeKind::Scalar:
    case TypeKind::Enum: return scalar(kind);
    case TypeKind::Vector: return vector(kind, type->count);
    case TypeKind::Matrix: return matrix(kind, type->count, type->element->count);
    case TypeKind::Array: return withElement(type, withScalar(type->element, kind));
    case TypeKind::Parameterized: {
        Type description = *type;
        description.scalar = kind;
        description.element = scalar(kind);
        return intern(description);
    }
    default: return type;
    }
}

const Type* TypeTable::array(const Type* element, uint32_t size) {
    return intern({.kind = TypeKind::Array, .count = size, .element = element});
}

const Type* TypeTable::specializedArray(const Type* element, Expr* size, uint32_t defaultSize) {
    if (element->isError())
        return error_;
    return add({.kind = TypeKind::Array, .count = defaultSize, .element = element, .sizeExpression = size});
}

const Type* TypeTable::unsizedArray(const Type* element) {
    if (element->isError())
        return error_;
    return add({.kind = TypeKind::Array, .element = element, .implicitSize = arena_.make<ImplicitSize>()});
}

const Type* TypeTable::withElement(const Type* array, const Type* element) {
    if (array->element == element)
        return array;
    Type description = *array;
    description.element = element;
    const bool isPlain = !array->implicitSize && !array->sizeExpression;
    return isPlain || element->isError() ? intern(description) : add(description);
}

const Type* TypeTable::newStruct(Name name, SourceLoc loc) {
    return add({.kind = TypeKind::Struct, .structure = arena_.make<Structure>(name, loc)});
}

const Type* TypeTable::image(const Type* texel, ImageInfo info) {
    return intern({.kind = TypeKind::Image, .image = info, .element = texel});
}

const Type* TypeTable::sampler(bool isComparison) {
    return intern({.kind = TypeKind::Sampler, .image = {.isShadow = isComparison}});
}

const Type* TypeTable::reference(const Type* pointee, uint32_t alignment) {
    return intern({.kind = TypeKind::Reference, .count = alignment, .element = pointee});
}

} // namespace kiln::ir
