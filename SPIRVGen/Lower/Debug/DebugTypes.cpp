// The types of NonSemantic.Shader.DebugInfo.100. They describe values as a function holds them, tightly packed.
#include "Lower/Debug/DebugInfo.h"
#include "Lower/Types.h"
#include "Types/TypeSpelling.h"

#include <string>

namespace kiln::spirv {
namespace {

using spv::DebugOp;

constexpr Word classTag = 0;
constexpr Word structureTag = 1;
constexpr ir::LayoutRule packed{ir::Packing::Scalar};

/// By ir::ScalarClass: float, signed, unsigned, bool.
constexpr Word encodings[] = {3, 4, 6, 2};

} // namespace

Id DebugInfo::typeOf(const ir::Type* type) {
    if (const auto found = types_.find(type); found != types_.end())
        return found->second;
    const Id id = describeType(type);
    types_.emplace(type, id);
    return id;
}

Id DebugInfo::describeType(const ir::Type* type) {
    Module& module = context_.module;
    ir::TypeTable& types = context_.compilation.types;
    if (type->isBasic() && !type->isScalar() && !hasColumns(type)) {
        const Id component = typeOf(types.scalar(type->scalar));
        return type->componentCount() == 1 ? component
                                           : add(DebugOp::TypeVector, {component, number(type->componentCount())});
    }
    switch (type->kind) {
    case ir::TypeKind::Void: return module.voidType();
    case ir::TypeKind::Enum: return typeOf(types.scalar(type->scalar));
    case ir::TypeKind::Scalar:
        return add(DebugOp::TypeBasic,
                   {string(module.arena.text(ir::spell(type, context_.unit.language))),
                    number(ir::bitsOf(type->scalar)), number(encodings[word(ir::classOf(type->scalar))]), number(0)});
    case ir::TypeKind::Matrix:
        if (ir::isFloat(type->scalar))
            return add(DebugOp::TypeMatrix, {typeOf(type->element), number(type->count), module.boolConstant(true)});
        return add(DebugOp::TypeArray, {typeOf(type->element), number(type->count)});
    case ir::TypeKind::Array:
        return add(DebugOp::TypeArray, {typeOf(type->element), number(type->isUnsizedArray() ? 0 : type->arraySize())});
    case ir::TypeKind::Reference: {
        // A pointee that holds the pointer being described would need a forward reference; it is shown as an address.
        types_.emplace(type, typeOf(types.scalar(ir::ScalarKind::Uint64)));
        const Id pointee = typeOf(type->element);
        types_.erase(type);
        return add(DebugOp::TypePointer, {pointee, number(word(spv::StorageClass::PhysicalStorageBuffer)), number(0)});
    }
    default: return describeComposite(type, type->structure);
    }
}

Id DebugInfo::describeComposite(const ir::Type* type, const ir::Structure* structure) {
    const std::string spelled =
        structure && type->isStruct() ? std::string(structure->name.text()) : ir::spell(type, context_.unit.language);
    ir::Arena& arena = context_.module.arena;
    const Id name = string(arena.text(spelled));
    if (!structure) {
        // An opaque type has no size, and "@" before its linkage name.
        const Id linkageName = string(arena.text("@" + spelled));
        return add(DebugOp::TypeComposite, {name, number(classTag), site_.file, number(0), number(0), unit_,
                                            linkageName, add(DebugOp::InfoNone, {}), number(publicFlag)});
    }

    WordList members;
    ir::MemberPlacer placer(packed);
    for (ir::Member member : structure->members) {
        if (member.isHidden)
            continue;
        member.qualifiers.layout = {};
        const Site site = siteOf(member.loc);
        const Word offset = placer.place(member) * 8 + member.bitOffset;
        const Word size = member.bitWidth ? member.bitWidth : ir::extentOf(member.type, packed).size * 8;
        members.push(
            add(DebugOp::TypeMember, {string(member.name.text()), typeOf(member.type), site.file, number(site.line),
                                      number(site.column), number(offset), number(size), number(publicFlag)}));
    }
    const Site site = siteOf(structure->loc);
    WordList operands{name,
                      number(structureTag),
                      site.file,
                      number(site.line),
                      number(site.column),
                      unit_,
                      name,
                      number(placer.extent().size * 8),
                      number(publicFlag)};
    return add(DebugOp::TypeComposite, operands.append(members));
}

} // namespace kiln::spirv
