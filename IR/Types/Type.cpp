#include "Types/Type.h"

#include "Ast/Expr.h"

namespace kiln::ir {
namespace {

bool sameParameter(const TypeParameter& left, const TypeParameter& right) {
    if (left.type || right.type)
        return left.type && right.type && sameType(left.type, right.type);
    return sameConstantExpression(left.value, right.value);
}

} // namespace

int Structure::find(Name member) const {
    for (size_t index = 0; index < members.size(); ++index)
        if (members[index].name == member)
            return static_cast<int>(index);
    return -1;
}

uint32_t Type::flatSize() const {
    uint64_t size = isBasic() ? componentCount() : 1;
    if (isArray()) {
        size = uint64_t{arraySize()} * element->flatSize();
    } else if (isStruct()) {
        size = 0;
        for (const Member& member : members())
            if ((size += member.type->flatSize()) >= UINT32_MAX)
                break;
    }
    return static_cast<uint32_t>(std::min<uint64_t>(size, UINT32_MAX));
}

bool Type::containsOpaque() const {
    return contains([](const Type& type) { return type.isOpaque(); });
}

void appendLeafKinds(const Type* type, std::vector<ScalarKind>& kinds) {
    if (type->isArray()) {
        for (uint32_t index = 0; index < type->arraySize(); ++index)
            appendLeafKinds(type->element, kinds);
    } else if (type->isStruct()) {
        for (const Member& member : type->members())
            appendLeafKinds(member.type, kinds);
    } else {
        kinds.insert(kinds.end(), type->flatSize(), type->isReference() ? ScalarKind::Uint64 : type->scalar);
    }
}

bool sameParameters(const Type& left, const Type& right) {
    return std::equal(left.parameters.begin(), left.parameters.end(), right.parameters.begin(), right.parameters.end(),
                      sameParameter);
}

bool sameType(const Type* left, const Type* right) {
    for (; left != right; left = left->element, right = right->element) {
        if (!left->isArray() || !right->isArray() || left->isUnsizedArray() != right->isUnsizedArray())
            return false;
        if (!left->isUnsizedArray() && left->arraySize() != right->arraySize())
            return false;
        if (!sameConstantExpression(left->sizeExpression, right->sizeExpression))
            return false;
    }
    return true;
}

} // namespace kiln::ir
