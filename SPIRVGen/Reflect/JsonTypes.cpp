#include "Reflect/JsonTypes.h"

#include "Spirv/Grammar.h"

#include <algorithm>

namespace kiln::spirv {

using spv::Decoration;
using spv::Op;

TypeReflector::TypeReflector(const Module& module, const Module& defaults) : module_(module), defaults_(defaults) {
    for (const Instruction* name : module.names) {
        if (name->op == Op::Name)
            names_[(*name)[0]] = decodeString(name->operands(1));
        else
            memberNames_[memberKey((*name)[0], (*name)[1])] = decodeString(name->operands(2));
    }
    for (const Instruction* global : module.globals) {
        for (const Instruction* each : module.decorationsOf(global->id)) {
            if (each->op == Op::MemberDecorate)
                memberDecorations_[memberKey(global->id, (*each)[1])].push_back(each);
        }
    }
}

std::string TypeReflector::nameOf(Id id) const {
    const auto found = names_.find(id);
    return found == names_.end() ? std::string() : found->second;
}

std::optional<Word> TypeReflector::decoration(Id target, Decoration wanted) const {
    const Instruction* found = module_.findDecoration(target, wanted);
    return found ? std::optional(found->count > 2 ? (*found)[2] : 1) : std::nullopt;
}

std::optional<Word> TypeReflector::memberDecoration(Id structure, Word member, Decoration wanted) const {
    const auto found = memberDecorations_.find(memberKey(structure, member));
    if (found == memberDecorations_.end())
        return std::nullopt;
    for (const Instruction* each : found->second) {
        if ((*each)[2] == word(wanted))
            return each->count > 3 ? (*each)[3] : 1;
    }
    return std::nullopt;
}

Id TypeReflector::withoutArrays(Id type) const {
    while (module_.opcode(type) == Op::TypeArray || module_.opcode(type) == Op::TypeRuntimeArray)
        type = module_[type][0];
    return type;
}

std::string TypeReflector::scalarName(const Instruction& type, bool asPrefix) const {
    if (type.op == Op::TypeBool)
        return asPrefix ? "b" : "bool";
    const std::string base = type.op == Op::TypeFloat ? "float" : type[1] != 0 ? "int" : "uint";
    if (type.op == Op::TypeFloat && type[0] == 64)
        return asPrefix ? "d" : "double";
    if (type[0] != 32)
        return asPrefix ? base[0] + std::to_string(type[0]) : base + std::to_string(type[0]) + "_t";
    return asPrefix ? base.substr(0, type.op == Op::TypeInt) : base;
}

std::string TypeReflector::imageName(const Instruction& image, bool isCombined) const {
    constexpr std::string_view dimensions[] = {"1D", "2D", "3D", "Cube", "2DRect", "Buffer"};
    const auto dim = spv::Dim(image[1]);
    const bool isShadow = image[2] == 1, isArrayed = image[3] != 0, isMultisampled = image[4] != 0;
    const bool isStorage = image[5] == 2;
    std::string name = module_.scalarWidth(image[0]) == 16 ? "" : scalarName(module_[image[0]], true);
    if (dim == spv::Dim::SubpassData)
        return name + (isMultisampled ? "subpassInputMS" : "subpassInput");
    name += isStorage ? "image" : isCombined || dim == spv::Dim::Buffer ? "sampler" : "texture";
    name += image[1] < std::size(dimensions) ? dimensions[image[1]] : "";
    return name + (isMultisampled ? "MS" : "") + (isArrayed ? "Array" : "") + (isShadow && isCombined ? "Shadow" : "");
}

std::string TypeReflector::refer(Id arrayed) {
    const Instruction& type = module_[withoutArrays(arrayed)];
    switch (type.op) {
    case Op::TypeBool:
    case Op::TypeInt:
    case Op::TypeFloat: return scalarName(type, false);
    case Op::TypeVector: return scalarName(module_[type[0]], true) + "vec" + std::to_string(type[1]);
    case Op::TypeMatrix: {
        const Instruction& column = module_[type[0]];
        const std::string rows = column[1] == type[1] ? "" : 'x' + std::to_string(column[1]);
        return scalarName(module_[column[0]], true) + "mat" + std::to_string(type[1]) + rows;
    }
    case Op::TypeImage: return imageName(type, false);
    case Op::TypeSampledImage: return imageName(module_[type[0]], true);
    case Op::TypeSampler: return "sampler";
    case Op::TypeAccelerationStructureKHR: return "accelerationStructureEXT";
    case Op::TypeStruct:
    case Op::TypePointer:
        if (isReferred_.insert(type.id).second)
            referred_.push_back(type.id);
        return '_' + std::to_string(type.id);
    default: return std::string(spv::nameOf(type.op));
    }
}

void TypeReflector::describeArrays(Json& object, Id type) const {
    Json sizes = Json::array(), areLiteral = Json::array();
    for (const Id element = withoutArrays(type); type != element; type = module_[type][0]) {
        const Id length = module_.opcode(type) == Op::TypeArray ? module_[type][1] : 0;
        const std::optional<uint64_t> literal = length != 0 ? module_.constantBits(length) : 0;
        sizes.insert(sizes.begin(), literal.value_or(length));
        areLiteral.insert(areLiteral.begin(), literal.has_value());
    }
    if (!sizes.empty()) {
        object["array"] = std::move(sizes);
        object["array_size_is_literal"] = std::move(areLiteral);
    }
}

Json TypeReflector::describeMember(Id structure, Word member) {
    const Id type = module_[structure][member];
    const bool isPointer = module_.opcode(type) == Op::TypePointer;
    const auto name = memberNames_.find(memberKey(structure, member));

    Json object;
    object["name"] = name == memberNames_.end() || name->second.empty() ? "_m" + std::to_string(member) : name->second;
    object["type"] = refer(isPointer ? module_.pointee(type) : type);
    describeArrays(object, type);
    const auto addIfPresent = [&](const char* key, std::optional<Word> value) {
        if (value)
            object[key] = *value;
    };
    addIfPresent("location", memberDecoration(structure, member, Decoration::Location));
    addIfPresent("offset", memberDecoration(structure, member, Decoration::Offset));
    addIfPresent("array_stride", decoration(type, Decoration::ArrayStride));
    addIfPresent("matrix_stride", memberDecoration(structure, member, Decoration::MatrixStride));
    if (memberDecoration(structure, member, Decoration::RowMajor))
        object["row_major"] = true;
    if (isPointer)
        object["physical_pointer"] = true;
    return object;
}

uint64_t TypeReflector::memberSize(Id structure, Word member) const {
    const Instruction& type = module_[module_[structure][member]];
    switch (type.op) {
    case Op::TypeRuntimeArray: return 0;
    case Op::TypePointer: return sizeof(uint64_t);
    case Op::TypeStruct: return blockSize(type.id);
    case Op::TypeArray:
        return defaults_.constantBits(type[1]).value_or(0) * decoration(type.id, Decoration::ArrayStride).value_or(0);
    case Op::TypeMatrix: {
        const Word vectors = memberDecoration(structure, member, Decoration::RowMajor) ? module_[type[0]][1] : type[1];
        return uint64_t{vectors} * memberDecoration(structure, member, Decoration::MatrixStride).value_or(0);
    }
    default: return uint64_t{module_.elementCount(type.id)} * module_.scalarWidth(type.id) / 8;
    }
}

uint64_t TypeReflector::blockSize(Id structure) const {
    uint64_t size = 0;
    for (Word member = 0; member < module_[structure].count; ++member) {
        const Word offset = memberDecoration(structure, member, Decoration::Offset).value_or(0);
        size = std::max(size, offset + memberSize(structure, member));
    }
    return size;
}

Json TypeReflector::takeTable() {
    Json table = Json::object();
    // Describing one type refers to more.
    for (size_t next = 0; next < referred_.size(); ++next) {
        const Instruction& type = module_[referred_[next]];
        const std::string key = '_' + std::to_string(type.id);
        const std::string name = nameOf(type.op == Op::TypePointer ? type[1] : type.id);
        Json entry;
        entry["name"] = name.empty() ? key : name;
        if (type.op == Op::TypePointer) {
            entry["type"] = refer(type[1]);
            entry["physical_pointer"] = true;
        } else {
            entry["members"] = Json::array();
            for (Word member = 0; member < type.count; ++member)
                entry["members"].push_back(describeMember(type.id, member));
        }
        table[key] = std::move(entry);
    }
    return table;
}

} // namespace kiln::spirv
