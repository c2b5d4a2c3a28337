#include "Module/Writer.h"

#include "Diagnostics/Diagnostics.h"
#include "Module/Operands.h"

#include <algorithm>
#include <utility>

namespace kiln::spirv {

using spv::Op;

namespace {

KILN_ERROR(SpirvLimitExceeded, "the shader needs {} {}, and SPIR-V allows {}");

constexpr Word maxIdBound = 0x3FFFFF; // SPIR-V 2.17, Universal Limits
constexpr Word unregisteredGenerator = 0;
constexpr std::size_t pieceWords = 512;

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
        : module_(module),
          diagnostics_(diagnostics),
          isWritten_(module.arena.array<bool>(module.bound())),
          numbers_(module.arena.array<Id>(numbering == Numbering::Compact ? module.bound() : 0)) {}

    std::vector<Word> write() {
        writeAll(module_.globals);
        for (const Function* function : module_.functions)
            writeFunction(*function);
        const std::vector<Words> body = takePieces();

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

        const Word bound = numbers_.empty() ? module_.bound() : lastNumber_ + 1;
        if (bound > maxIdBound)
            diagnostics_.report(SpirvLimitExceeded, {}, bound, "ids", maxIdBound);
        std::vector<Word> binary;
        binary.reserve(headerWords + totalWords_);
        binary.assign({magicNumber, module_.version, unregisteredGenerator, bound, 0});
        for (const std::vector<Words>& pieces : {takePieces(), body}) {
            for (const Words piece : pieces)
                binary.insert(binary.end(), piece.begin(), piece.end());
        }
        return binary;
    }

private:
    void endPiece() {
        pieces_.emplace_back(pieceStart_, std::size_t(room_.data() - pieceStart_));
        pieceStart_ = room_.data();
    }

    std::vector<Words> takePieces() {
        endPiece();
        return std::exchange(pieces_, {});
    }

    Id number(Id id) {
        if (numbers_.empty())
            return id;
        if (!numbers_[id])
            numbers_[id] = ++lastNumber_;
        return numbers_[id];
    }

    void makeRoom(std::size_t size, ir::SourceLoc loc) {
        if (size > maxInstructionWords)
            diagnostics_.report(SpirvLimitExceeded, loc, size, "words in one instruction", maxInstructionWords);
        endPiece();
        const std::size_t capacity = std::max(size, pieceWords);
        room_ = {module_.arena.uninitialized<Word>(capacity), capacity};
        pieceStart_ = room_.data();
    }

    /// Writes an instruction's first word, and gives the place for the others.
    Word* begin(Op op, std::size_t operandWords, ir::SourceLoc loc = {}) {
        const std::size_t size = operandWords + 1;
        if (size > room_.size())
            makeRoom(size, loc);
        Word* const first = std::exchange(room_, room_.subspan(size)).data();
        totalWords_ += size;
        *first = Word(size) << 16 | word(op);
        return first + 1;
    }

    void writeWords(Op op, Words operands) { std::ranges::copy(operands, begin(op, operands.size())); }

    void writeInstruction(const Instruction& instruction) {
        const Word count = instruction.count;
        Word* out = begin(instruction.op, count + (instruction.type != 0) + (instruction.id != 0), instruction.loc);
        if (instruction.type)
            *out++ = number(instruction.type);
        if (instruction.id) {
            *out++ = number(instruction.id);
            isWritten_[instruction.id] = true;
        }
        std::copy_n(instruction.words, count, out);
        if (!numbers_.empty())
            forEachId(module_, instruction, [&](Id& id) { out[&id - instruction.words] = number(id); });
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
    std::vector<Words> pieces_; ///< The output so far, in the arena, up to `pieceStart_`.
    const Word* pieceStart_ = nullptr;
    std::span<Word> room_;
    std::size_t totalWords_ = 0;
    std::span<bool> isWritten_;
    std::span<Id> numbers_; ///< Empty when ids keep their numbers.
    Id lastNumber_ = 0;
    std::vector<const Instruction*> sorted_;
};

} // namespace

std::vector<Word> writeModule(const Module& module, Numbering numbering, ir::Diagnostics& diagnostics) {
    return Writer(module, numbering, diagnostics).write();
}

} // namespace kiln::spirv
