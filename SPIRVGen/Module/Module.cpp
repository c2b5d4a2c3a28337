// The module's storage, header, names and decorations. Types and constants are in ModuleTypes.cpp.
#include "Module/Module.h"

#include "Spirv/Grammar.h"

#include <algorithm>

namespace kiln::spirv {

using spv::Op;

namespace {

std::optional<Mark> markFor(spv::Decoration decoration) {
    switch (decoration) {
    case spv::Decoration::RelaxedPrecision: return Mark::RelaxedPrecision;
    case spv::Decoration::NoContraction: return Mark::NoContraction;
    case spv::Decoration::NonUniform: return Mark::NonUniform;
    default: return std::nullopt;
    }
}

/// The kind of the first operand that follows an enumerant.
template <class Enum>
spv::Kind firstParameter(Enum value) {
    const spv::Enumerant* enumerant = spv::describe(kindOf(value), word(value));
    return enumerant && !enumerant->operands().empty() ? enumerant->operands()[0].kind : spv::Kind::LiteralInteger;
}

bool isId(spv::Kind kind) { return kind == spv::Kind::IdRef || kind == spv::Kind::IdScope; }

} // namespace

Module::Module(ir::Arena& memory, Word targetVersion) : arena(memory), version(targetVersion), positions(1) {
    ids_.push(arena, {});
    decorations_.push(arena, {});
    shared_.reserve(64);
}

void Module::initialize(Instruction& instruction, Op op, Id type, Id id, Words operands) {
    instruction.op = op;
    instruction.type = type;
    instruction.id = id;
    instruction.count = Word(operands.size());
    instruction.words = arena.copy(operands).data();
    if (id) {
        ids_[id].definition = &instruction;
        if (ids_[id].decorations)
            instruction.marks.add(Mark::Decorated);
    }
}

Instruction* Module::create(Op op, Id type, Id id, Words operands) {
    auto* instruction = arena.make<Instruction>();
    initialize(*instruction, op, type, id, operands);
    return instruction;
}

void Module::rewrite(Instruction& instruction, Op op, Words operands) {
    instruction.op = op;
    instruction.count = Word(operands.size());
    instruction.words = arena.copy(operands).data();
}

Block* Module::createBlock(Id label) {
    auto* created = arena.make<Block>();
    initialize(*created, Op::Label, 0, label ? label : newId(), {});
    return created;
}

Function* Module::createFunction(Id id, Id functionType, spv::FunctionControl control) {
    auto* created = arena.make<Function>();
    initialize(*created, Op::Function, (*this)[functionType][0], id, {word(control), functionType});
    functions.push_back(created);
    return created;
}

void Module::append(InstructionList& section, Op op, Id id, Words operands) {
    section.push(arena, create(op, 0, id, operands));
}

void Module::decorate(Id target, spv::Decoration decoration, Words operands) {
    if (const std::optional<Mark> mark = markFor(decoration); mark && find(target)) {
        find(target)->marks.add(*mark);
        return;
    }
    const spv::Kind parameter = operands.empty() ? spv::Kind::LiteralInteger : firstParameter(decoration);
    const bool isString = parameter == spv::Kind::LiteralString && decoration != spv::Decoration::LinkageAttributes;
    addDecoration(isId(parameter) ? Op::DecorateId
                  : isString      ? Op::DecorateString
                                  : Op::Decorate,
                  WordList{target, word(decoration)}.append(operands));
}

void Module::decorateMember(Id target, Word member, spv::Decoration decoration, Words operands) {
    const spv::Kind parameter = operands.empty() ? spv::Kind::LiteralInteger : firstParameter(decoration);
    addDecoration(isId(parameter)                         ? Op::MemberDecorateIdEXT
                  : parameter == spv::Kind::LiteralString ? Op::MemberDecorateString
                                                          : Op::MemberDecorate,
                  WordList{target, member, word(decoration)}.append(operands));
}

void Module::addDecoration(Op op, Words operands) {
    IdEntry& target = ids_[operands[0]];
    if (!target.decorations) {
        target.decorations = Word(decorations_.size());
        decorations_.push(arena, {});
    }
    if (target.definition)
        target.definition->marks.add(Mark::Decorated);
    append(decorations_[target.decorations], op, 0, operands);
}

const Instruction* Module::findDecoration(Id target, spv::Decoration decoration) const {
    for (const Instruction* each : decorationsOf(target)) {
        const bool isWhole = each->op == Op::Decorate || each->op == Op::DecorateId || each->op == Op::DecorateString;
        if (isWhole && (*each)[1] == word(decoration))
            return each;
    }
    return nullptr;
}

void Module::addCapability(spv::Capability capability) {
    if (!hasCapability(capability))
        capabilities.insert(std::ranges::lower_bound(capabilities, capability), capability);
}

bool Module::hasCapability(spv::Capability capability) const {
    return std::ranges::binary_search(capabilities, capability);
}

void Module::addExtension(std::string_view name) {
    if (!hasExtension(name))
        extensions.insert(std::ranges::lower_bound(extensions, name), arena.text(name));
}

bool Module::hasExtension(std::string_view name) const { return std::ranges::binary_search(extensions, name); }

Id Module::findSet(std::string_view namePrefix) const {
    const auto found = std::ranges::find_if(sets_, [&](const auto& set) { return set.first.starts_with(namePrefix); });
    return found == sets_.end() ? 0 : found->second;
}

Id Module::importSet(std::string_view name, Id reserved) {
    if (const Id known = findSet(name); known && !reserved)
        return known;
    const Id id = reserved ? reserved : newId();
    append(imports, Op::ExtInstImport, id, WordList().appendString(name));
    sets_.emplace_back(arena.text(name), id);
    return id;
}

EntryPoint& Module::addEntryPoint(spv::ExecutionModel model, Id function, std::string_view name) {
    return entryPoints.emplace_back(EntryPoint{model, function, arena.text(name), {}});
}

void Module::addExecutionMode(Id function, spv::ExecutionMode mode, Words operands) {
    append(executionModes, isId(firstParameter(mode)) ? Op::ExecutionModeId : Op::ExecutionMode, 0,
           WordList{function, word(mode)}.append(operands));
}

Id Module::string(std::string_view text) {
    if (const auto found = strings_.find(text); found != strings_.end())
        return found->second;
    const Id id = newId();
    append(strings, Op::String, id, WordList().appendString(text));
    strings_.emplace(arena.text(text), id);
    return id;
}

void Module::addSource(spv::SourceLanguage language, Word languageVersion, Id file, std::string_view text) {
    constexpr std::size_t longestPiece = (maxInstructionWords - 4) * 4 - 1;
    WordList operands{word(language), languageVersion};
    if (file)
        operands.push(file);
    Op op = Op::Source;
    do {
        if (file && !text.empty())
            operands.appendString(text.substr(0, longestPiece));
        text.remove_prefix(file ? std::min(longestPiece, text.size()) : text.size());
        append(sources, op, 0, operands);
        operands.clear();
        op = Op::SourceContinued;
    } while (!text.empty());
}

void Module::addSourceExtension(std::string_view name) {
    append(sources, Op::SourceExtension, 0, WordList().appendString(name));
}

void Module::addProcess(std::string_view description) {
    append(processes, Op::ModuleProcessed, 0, WordList().appendString(description));
}

void Module::addName(Id target, std::string_view name) {
    append(names, Op::Name, 0, WordList{target}.appendString(name));
}

void Module::addMemberName(Id target, Word member, std::string_view name) {
    append(names, Op::MemberName, 0, WordList{target, member}.appendString(name));
}

std::uint32_t Module::addPosition(const DebugPosition& position) {
    if (position != positions.back())
        positions.push_back(position);
    return Word(positions.size() - 1);
}

} // namespace kiln::spirv
