#include "Module/DebugLines.h"

namespace kiln::spirv {

using spv::Op;

namespace {

class LineInserter {
public:
    explicit LineInserter(Module& module) : module_(module), debugSet_(module.findSet(anyDebugSet)) {}

    /// A line or scope ends with its block. None may come among the phis, or between a merge and its branch.
    void visit(Block& block) {
        current_ = {};
        code_ = {};
        for (Instruction* instruction : block.code) {
            if (instruction->isErased())
                continue;
            if (instruction->op != Op::Phi)
                moveTo(instruction->position);
            code_.push(module_.arena, instruction);
        }
        moveTo((block.merge ? block.merge : block.terminator)->position);
        block.code = code_;
    }

private:
    void moveTo(std::uint32_t position) {
        const DebugPosition next = module_.positions[position];
        if (next.scope && (next.scope != current_.scope || next.inlinedAt != current_.inlinedAt)) {
            WordList operands{next.scope};
            if (next.inlinedAt)
                operands.push(next.inlinedAt);
            addDebug(spv::DebugOp::Scope, operands);
            current_.scope = next.scope;
            current_.inlinedAt = next.inlinedAt;
        }
        if (!next.file || (next.file == current_.file && next.line == current_.line && next.column == current_.column))
            return;
        if (module_.opcode(next.file) == Op::String) {
            code_.push(module_.arena, module_.create(Op::Line, 0, 0, {next.file, next.line, next.column}));
        } else {
            const Id line = module_.uintConstant(next.line);
            const Id column = module_.uintConstant(next.column);
            addDebug(spv::DebugOp::Line, {next.file, line, line, column, column});
        }
        current_ = {next.file, next.line, next.column, current_.scope, current_.inlinedAt};
    }

    void addDebug(spv::DebugOp op, Words operands) {
        const Id type = module_.voidType();
        code_.push(module_.arena,
                   module_.create(Op::ExtInst, type, module_.newId(), WordList{debugSet_, word(op)}.append(operands)));
    }

    Module& module_;
    Id debugSet_;
    DebugPosition current_;
    InstructionList code_;
};

} // namespace

void insertDebugLines(Module& module) {
    if (module.positions.size() == 1)
        return;
    LineInserter inserter(module);
    for (const Function* function : module.functions) {
        for (Block* block : function->blocks)
            inserter.visit(*block);
    }
}

} // namespace kiln::spirv
