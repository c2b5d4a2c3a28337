#include "Module/Writer.h"

#include "Diagnostics/Diagnostics.h"
#include "Module/Operands.h"

#include <algorithm>

namespace kiln::spirv {

using spv::Op;

namespace {

KILN_ERROR(SpirvLimitExceeded, "the shader needs {} {}, and SPIR-V allows {}");

constexpr Word maxIdBound = 0x3FFFFF; // SPIR-V 2.17, Universal Limits
constexpr Word unregisteredGenerator = 0;

constexpr std::array<std::pair<Mark, spv::Decoration>, 3> markDecorations{{
    {Mark::RelaxedPrecision, spv::Decoration::RelaxedPrecision},
    {Mark::NoContraction, spv::Decoration::NoContraction},
    {Mark::NonUniform, spv::Decoration::NonUniform},
}};

bool decorationPrecedes(const Instruction* a, const Instruction* b) {
    return a->op != b->op ? a->op < b->op : std::ranges::lexicographical_compare(a->operands(), b->operands());
}

/// Writes the globals and functions first, because only what they define gets names and decorations.
class Writer {
public:
    Writer(const Module& module, Numbering numbering, ir::Diagnostics& diagnostics)
        : module_(module), diagnostics_(diagnostics), isWritten_(module.bound()) {
        if (numbering == Numbering::Compact)
            numbers_.resize(module.bound());
    }

    std::vector<Word> write() {
        out_.reserve(std::size_t(module_.bound()) * 6);
        writeAll(module_.globals);
        for (const Function* function : module_.functions)
            writeFunction(*function);
        const std::size_t bodySize = out_.size();

        out_.insert(out_.end(), {magicNumber, module_.version, unregisteredGenerator, 0, 0});
        writePreamble();
        for (const Instruction* name : module_.names) {
            if (!name->isErased() && isWritten_[(*name)[0]])
                writeInstruction(*name);
        }
        writeAll(module_.processes);
        for (Id id = 1; id < module_.bound(); ++id) {
            if (isWritten_[id] && !module_[id].marks.empty())
                writeDecorations(module_[id]);
        }
        std::ranges::rotate(out_, out_.begin() + std::ptrdiff_t(bodySize));

        out_[3] = numbers_.empty() ? module_.bound() : lastNumber_ + 1;
        if (out_[3] > maxIdBound)
            diagnostics_.report(SpirvLimitExceeded, {}, out_[3], "ids", maxIdBound);
        return std::move(out_);
    }

private:
    Id number(Id id) {
        if (numbers_.empty())
            return id;
        if (!numbers_[id])
            numbers_[id] = ++lastNumber_;
        return numbers_[id];
    }

    void begin(Op op, std::size_t operandWords, ir::SourceLoc loc = {}) {
        if (operandWords >= maxInstructionWords)
            diagnostics_.report(SpirvLimitExceeded, loc, operandWords + 1, "words in one instruction",
                                maxInstructionWords);
        out_.push_back(Word(operandWords + 1) << 16 | word(op));
    }

    void writeWords(Op op, Words operands) {
        begin(op, operands.size());
        out_.insert(out_.end(), operands.begin(), operands.end());
    }

    void writeInstruction(const Instruction& instruction) {
        begin(instruction.op, instruction.count + (instruction.type != 0) + (instruction.id != 0), instruction.loc);
        if (instruction.type)
            out_.push_back(number(instruction.type));
        if (instruction.id) {
            out_.push_back(number(instruction.id));
            isWritten_[instruction.id] = true;
        }
        const std::size_t start = out_.size();
        for (const Word operand : instruction.operands())
            out_.push_back(operand);
        if (!numbers_.empty())
            forEachId(module_, instruction, [&](Id& id) { out_[start + (&id - instruction.words)] = number(id); });
    }

    void writeAll(const InstructionList& list) {
        for (const Instruction* instruction : list) {
            if (!instruction->isErased())
                writeInstruction(*instruction);
        }
    }

    void writeFunction(const Function& function) {
        const DebugPosition& position = module_.positions[function.position];
        if (module_.opcode(position.file) == Op::String)
            writeWords(Op::Line, {number(position.file), position.line, position.column});
        writeInstruction(function);
        writeAll(function.parameters);
        for (const Block* block : function.blocks) {
            writeInstruction(*block);
            if (block == &function.entry())
                writeAll(function.variables);
            forEachInstruction(*block, [&](const Instruction& instruction) { writeInstruction(instruction); });
        }
        writeWords(Op::FunctionEnd, {});
    }

    void writePreamble() {
        for (const spv::Capability capability : module_.capabilities)
            writeWords(Op::Capability, {word(capability)});
        for (const std::string_view extension : module_.extensions)
            writeWords(Op::Extension, WordList().appendString(extension));
        writeAll(module_.imports);
        writeWords(Op::MemoryModel, {word(module_.addressingModel), word(module_.memoryModel)});
        for (const EntryPoint& entry : module_.entryPoints) {
            WordList operands{word(entry.model), number(entry.function)};
            operands.appendString(entry.name);
            for (const Id variable : entry.variables)
                operands.push(number(variable));
            writeWords(Op::EntryPoint, operands);
        }
        writeAll(module_.executionModes);
        writeAll(module_.strings);
        writeAll(module_.sources);
    }

    void writeDecorations(const Instruction& target) {
        const std::span<Instruction* const> stated = module_.decorationsOf(target.id);
        sorted_.assign(stated.begin(), stated.end());
        std::erase_if(sorted_, [](const Instruction* decoration) { return decoration->isErased(); });

        std::array<std::array<Word, 2>, markDecorations.size()> operands{};
        std::array<Instruction, markDecorations.size()> fromMarks;
        for (std::size_t i = 0; i < markDecorations.size(); ++i) {
            if (!target.marks.has(markDecorations[i].first))
                continue;
            operands[i] = {target.id, word(markDecorations[i].second)};
            fromMarks[i] = {.op = Op::Decorate, .count = 2, .words = operands[i].data()};
            sorted_.push_back(&fromMarks[i]);
        }

        std::ranges::sort(sorted_, decorationPrecedes);
        for (std::size_t i = 0; i < sorted_.size(); ++i) {
            if (i == 0 || decorationPrecedes(sorted_[i - 1], sorted_[i]))
                writeInstruction(*sorted_[i]);
        }
        sorted_.clear();
    }

    const Module& module_;
    ir::Diagnostics& diagnostics_;
    std::vector<Word> out_;
    std::vector<std::uint8_t> isWritten_;
    std::vector<Id> numbers_; ///< Empty when ids keep their numbers.
    Id lastNumber_ = 0;
    std::vector<const Instruction*> sorted_;
};

} // namespace

std::vector<Word> writeModule(const Module& module, Numbering numbering, ir::Diagnostics& diagnostics) {
    return Writer(module, numbering, diagnostics).write();
}

} // namespace kiln::spirv
