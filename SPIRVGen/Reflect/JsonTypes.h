// The "types" table of the JSON reflection, and the ways in which variables and members refer to their types.
#pragma once

#include "Module/Module.h"
#include "Support/HashMap.h"

#include <nlohmann/json.hpp>

#include <optional>
#include <string>
#include <vector>

namespace kiln::spirv {

using Json = nlohmann::ordered_json;

class TypeReflector {
public:
    /// `defaults` is the same module with its specialization constants replaced by their default values.
    TypeReflector(const Module& module, const Module& defaults);

    /// Empty if it has none.
    std::string nameOf(Id id) const;
    /// The decoration's operand, or 1 for one without operands.
    std::optional<Word> decoration(Id target, spv::Decoration wanted) const;
    std::optional<Word> memberDecoration(Id structure, Word member, spv::Decoration wanted) const;
    Id withoutArrays(Id type) const;

    /// A GLSL keyword, or the key of an entry that this adds to the table. Arrays are skipped.
    std::string refer(Id type);
    /// Adds "array" and "array_size_is_literal", innermost size first, if the type is an array.
    void describeArrays(Json& object, Id type) const;
    /// Up to the end of the last member; a runtime array counts as empty.
    uint64_t blockSize(Id structure) const;

    /// The entries of every type that was referred to.
    Json takeTable();

private:
    static uint64_t memberKey(Id structure, Word member) { return uint64_t{structure} << 32 | member; }

    std::string scalarName(const Instruction& type, bool asPrefix) const;
    std::string imageName(const Instruction& image, bool isCombined) const;
    Json describeMember(Id structure, Word member);
    uint64_t memberSize(Id structure, Word member) const;

    const Module& module_;
    const Module& defaults_;
    ir::HashMap<Id, std::string> names_;
    ir::HashMap<uint64_t, std::string> memberNames_;
    ir::HashMap<uint64_t, std::vector<const Instruction*>> memberDecorations_;
    std::vector<Id> referred_;
    ir::HashSet<Id> isReferred_;
};

} // namespace kiln::spirv
