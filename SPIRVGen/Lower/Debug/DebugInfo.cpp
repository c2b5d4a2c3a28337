#include "Lower/Debug/DebugInfo.h"

#include <algorithm>
#include <string>

namespace kiln::spirv {
namespace {

using spv::DebugOp;

constexpr Word localFlag = 4;
constexpr Word definitionFlag = 8;
constexpr Word debugInfoVersion = 1;
constexpr Word dwarfVersion = 4;
/// What fits one OpString, with room to spare.
constexpr std::size_t maxStringBytes = 4 * (maxInstructionWords - 8);

std::string remap(std::string_view path, const std::vector<PathMapping>& mappings) {
    for (auto mapping = mappings.rbegin(); mapping != mappings.rend(); ++mapping)
        if (path.starts_with(mapping->from))
            return mapping->to + std::string(path.substr(mapping->from.size()));
    return std::string(path);
}

/// What DebugGlobalVariable may name.
bool canDescribe(spv::Op op) {
    return op == spv::Op::Variable || (op >= spv::Op::ConstantTrue && op <= spv::Op::SpecConstantOp);
}

/// Removes and returns as much as one OpString holds, without splitting a UTF-8 sequence.
std::string_view takeChunk(std::string_view& text) {
    std::size_t size = std::min(text.size(), maxStringBytes);
    while (size < text.size() && (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80U)
        --size;
    const std::string_view chunk = text.substr(0, size);
    text.remove_prefix(size);
    return chunk;
}

} // namespace

DebugInfo::DebugInfo(Context& context) : context_(context), isNonSemantic_(context.options.debug.nonSemantic) {}

Id DebugInfo::add(DebugOp op, Words operands) {
    Module& module = context_.module;
    return module.addGlobal(spv::Op::ExtInst, module.voidType(), WordList{set_, word(op)}.append(operands));
}

void DebugInfo::emit(DebugOp op, Words operands) {
    context_.builder.extended(context_.module.voidType(), set_, word(op), operands);
}

Id DebugInfo::addDebugSource(Id name, std::string_view text) {
    if (!context_.options.debug.nonSemanticSource || text.empty())
        return add(DebugOp::Source, {name});
    const Id source = add(DebugOp::Source, {name, string(takeChunk(text))});
    while (!text.empty())
        add(DebugOp::SourceContinued, {string(takeChunk(text))});
    return source;
}

Id DebugInfo::fileNamed(std::string_view path, std::string_view text) {
    if (const auto found = files_.find(path); found != files_.end())
        return found->second;
    Id file = string(context_.module.arena.text(remap(path, context_.options.debug.pathMap)));
    if (isNonSemantic_)
        file = addDebugSource(file, text);
    else if (!text.empty())
        context_.module.addSource(language_, Word(context_.unit.version), file, text);
    files_.emplace(path, file);
    return file;
}

void DebugInfo::addSources(spv::SourceLanguage language) {
    Module& module = context_.module;
    language_ = language;
    if (isNonSemantic_) {
        set_ = module.importSet(debugSetName);
        if (!context_.targets(1, 6))
            module.addExtension("SPV_KHR_non_semantic_info");
        module.addSource(language, Word(context_.unit.version));
    }
    for (const ir::SourceFile* file : context_.compilation.sources.files()) {
        if (file->role == ir::SourceRole::Preamble)
            continue;
        const Id id = fileNamed(file->path, file->text);
        site_.file = site_.file ? site_.file : id;
    }
    if (context_.targets(1, 1))
        for (const std::string& process : context_.options.debug.processes)
            module.addProcess(process);
    if (isNonSemantic_)
        unit_ = add(DebugOp::CompilationUnit,
                    {number(debugInfoVersion), number(dwarfVersion), site_.file, number(word(language))});
}

DebugInfo::Site DebugInfo::siteOf(ir::SourceLoc loc) {
    const ir::SourceManager& sources = context_.compilation.sources;
    const ir::SourceFile* file = sources.fileOf(loc);
    if (!file || file->role == ir::SourceRole::Preamble)
        return site_;
    const ir::PresumedLoc presumed = sources.presumed(loc);
    return {fileNamed(presumed.file.empty() ? file->path : presumed.file, {}), presumed.line, presumed.column};
}

void DebugInfo::updatePosition() {
    // Without a column, so that a line has one entry and a debugger stops on it once.
    const DebugPosition position{site_.file, site_.line, 0, scopes_.empty() ? 0 : scopes_.back()};
    Builder& builder = context_.builder;
    if (builder.position == 0 || context_.module.positions[builder.position] != position)
        builder.position = context_.module.addPosition(position);
}

void DebugInfo::locate(ir::SourceLoc loc) {
    site_ = siteOf(loc);
    updatePosition();
}

void DebugInfo::enterFunction(const ir::Function& source, Function& function) {
    // An OpLine before a function marks where its head ends, which is the line that leads into its code.
    site_ = siteOf(isNonSemantic_ || source.parameters.empty() ? source.loc : source.parameters.back()->loc);
    const auto known = functions_.find(&function);
    const bool isDescribed = known != functions_.end();
    if (isNonSemantic_ && isDescribed) {
        scopes_ = {known->second};
    } else if (isNonSemantic_) {
        WordList signature{number(publicFlag), typeOf(source.returnType)};
        for (const ir::Variable* parameter : source.parameters)
            signature.push(typeOf(parameter->type));
        const Id type = add(DebugOp::TypeFunction, signature);
        const Id name = string(source.name.text());
        const Id line = number(site_.line);
        scopes_ = {add(DebugOp::Function,
                       {name, type, site_.file, line, number(site_.column), unit_, name, number(publicFlag), line})};
        functions_.emplace(&function, scopes_.back());
    }
    updatePosition();
    function.position = context_.builder.position;
    if (!isNonSemantic_ || isDescribed)
        return;
    emit(DebugOp::FunctionDefinition, {scopes_.back(), function.id});
    if (std::ranges::find(context_.unit.entryPoints, &source, &ir::EntryPoint::function) !=
        context_.unit.entryPoints.end())
        add(DebugOp::EntryPoint, {scopes_.back(), unit_, string("kiln"), string("")});
}

void DebugInfo::enterScope(ir::SourceLoc loc) {
    if (!isNonSemantic_)
        return;
    const Site site = siteOf(loc);
    scopes_.push_back(add(DebugOp::LexicalBlock, {site.file, number(site.line), number(site.column), scopes_.back()}));
    updatePosition();
}

void DebugInfo::leaveScope() {
    if (!isNonSemantic_)
        return;
    scopes_.pop_back();
    updatePosition();
}

void DebugInfo::declareLocal(const ir::Variable& variable, Id id, Word parameter) {
    if (!isNonSemantic_ || !variable.name || variable.has(ir::VariableFlag::Implicit))
        return;
    const Site site = siteOf(variable.loc);
    WordList operands{string(variable.name.text()), typeOf(variable.type), site.file,        number(site.line),
                      number(site.column),          scopes_.back(),        number(localFlag)};
    if (parameter != 0)
        operands.push(number(parameter));
    const Id described = add(DebugOp::LocalVariable, operands);
    if (!emptyExpression_)
        emptyExpression_ = add(DebugOp::Expression, {});
    const bool isValue = context_.variables[variable.index].isValue;
    emit(isValue ? DebugOp::Value : DebugOp::Declare, {described, id, emptyExpression_});
}

void DebugInfo::declareGlobal(const ir::Variable& variable, Id id) {
    if (!isNonSemantic_ || !canDescribe(context_.module.opcode(id)))
        return;
    const Site site = siteOf(variable.loc);
    const Id name = string(variable.has(ir::VariableFlag::Anonymous) ? "" : variable.name.text());
    add(DebugOp::GlobalVariable, {name, typeOf(variable.type), site.file, number(site.line), number(site.column), unit_,
                                  name, id, number(definitionFlag)});
}

} // namespace kiln::spirv
