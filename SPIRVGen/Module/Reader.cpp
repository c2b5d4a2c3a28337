#include "Module/Reader.h"

#include "Module/Builder.h"
#include "Spirv/Grammar.h"

#include <algorithm>

namespace kiln::spirv {

using spv::Op;

namespace {

class Reader {
public:
    explicit Reader(Module& module) : module_(module), builder_(module) {}

    void read(Words rest) {
        while (!rest.empty()) {
            const RawInstruction raw = takeInstruction(rest);
            if (builder_.function)
                readInFunction(raw);
            else
                readOutsideFunctions(raw);
        }
        for (const RawInstruction& raw : decorations_) {
            if (raw.op == Op::Decorate)
                module_.decorate(raw.operands[0], spv::Decoration(raw.operands[1]), raw.operands.subspan(2));
            else
                module_.addDecoration(raw.op, raw.operands);
        }
        for (const Instruction* global : module_.globals) {
            if (isShareable(*global))
                module_.share(global->id);
        }
    }

private:
    bool isShareable(const Instruction& global) const {
        if (!global.id || !global.marks.empty() || global.op == Op::TypeStruct || module_.isSpecConstant(global.id))
            return false;
        return spv::describe(global.op).opClass == spv::OpClass::Type || module_.isConstant(global.id) ||
               global.op == Op::Undef;
    }

    void keep(InstructionList& list, const RawInstruction& raw) {
        list.push(module_.arena, module_.create(raw.op, raw.type, raw.id, raw.operands));
    }

    void readEntryPoint(Words operands) {
        const Words name = operands.subspan(2);
        const Words variables = name.subspan(stringWordCount(name));
        module_.addEntryPoint(spv::ExecutionModel(operands[0]), operands[1], decodeString(name))
            .variables.assign(variables.begin(), variables.end());
    }

    void readOutsideFunctions(const RawInstruction& raw) {
        switch (raw.op) {
        case Op::Capability: return module_.addCapability(spv::Capability(raw.operands[0]));
        case Op::Extension: return module_.addExtension(decodeString(raw.operands));
        case Op::ExtInstImport: module_.importSet(decodeString(raw.operands), raw.id); return;
        case Op::MemoryModel:
            module_.addressingModel = spv::AddressingModel(raw.operands[0]);
            module_.memoryModel = spv::MemoryModel(raw.operands[1]);
            return;
        case Op::EntryPoint: return readEntryPoint(raw.operands);
        case Op::ExecutionMode:
        case Op::ExecutionModeId: return keep(module_.executionModes, raw);
        case Op::String: return keep(module_.strings, raw);
        case Op::Source:
        case Op::SourceContinued:
        case Op::SourceExtension: return keep(module_.sources, raw);
        case Op::Name:
        case Op::MemberName: return keep(module_.names, raw);
        case Op::ModuleProcessed: return keep(module_.processes, raw);
        case Op::Line:
        case Op::NoLine: readPosition(raw); return;
        case Op::Function:
            builder_.function = module_.createFunction(raw.id, raw.operands[1], spv::FunctionControl(raw.operands[0]));
            builder_.function->position = builder_.position;
            return;
        default:
            if (spv::describe(raw.op).opClass == spv::OpClass::Annotation)
                decorations_.push_back(raw);
            else
                keep(module_.globals, raw);
        }
    }

    void readInFunction(const RawInstruction& raw) {
        Function& function = *builder_.function;
        if (readPosition(raw))
            return;
        switch (raw.op) {
        case Op::FunctionParameter: return keep(function.parameters, raw);
        case Op::Variable: return keep(function.variables, raw);
        case Op::Label:
            builder_.enter(module_.createBlock(raw.id));
            function.blocks.push(module_.arena, builder_.block);
            return;
        case Op::FunctionEnd: builder_.function = nullptr; return;
        default: builder_.emitWithId(raw.op, raw.type, raw.id, raw.operands);
        }
        if (isTerminator(raw.op))
            builder_.position = 0;
    }

    /// Whether `raw` is a line or scope instruction.
    bool readPosition(const RawInstruction& raw) {
        const Words operands = raw.operands;
        const bool isDebug = raw.op == Op::ExtInst && operands[0] == module_.findSet(anyDebugSet);
        const auto is = [&](spv::DebugOp op) { return isDebug && operands[1] == word(op); };
        const auto number = [&](Id id) { return Word(module_.constantBits(id).value_or(0)); };

        DebugPosition at = module_.positions[builder_.position];
        if (raw.op == Op::Line)
            at = {operands[0], operands[1], operands[2], at.scope, at.inlinedAt};
        else if (is(spv::DebugOp::Line))
            at = {operands[2], number(operands[3]), number(operands[5]), at.scope, at.inlinedAt};
        else if (raw.op == Op::NoLine || is(spv::DebugOp::NoLine))
            at = {0, 0, 0, at.scope, at.inlinedAt};
        else if (is(spv::DebugOp::Scope))
            at = {at.file, at.line, at.column, operands[2], operands.size() > 3 ? operands[3] : 0};
        else if (is(spv::DebugOp::NoScope))
            at = {at.file, at.line, at.column};
        else
            return false;
        builder_.position = module_.addPosition(at);
        return true;
    }

    Module& module_;
    Builder builder_;
    std::vector<RawInstruction> decorations_; ///< Applied last, when their targets exist.
};

} // namespace

RawInstruction takeInstruction(Words& rest) {
    const std::size_t size = std::clamp<std::size_t>(rest[0] >> 16, 1, rest.size());
    RawInstruction raw{.op = Op(rest[0] & 0xFFFF), .operands = rest.subspan(1, size - 1)};
    rest = rest.subspan(size);

    const auto take = [&](bool isPresent) -> Id {
        if (!isPresent || raw.operands.empty())
            return 0;
        return std::exchange(raw.operands, raw.operands.subspan(1))[0];
    };
    const spv::Enumerant& form = spv::describe(raw.op);
    raw.type = take(form.hasType);
    raw.id = take(form.hasResult);
    return raw;
}

Module readModule(ir::Arena& arena, Words binary) {
    Module module(arena, binary[1]);
    while (module.bound() < binary[3])
        module.newId();
    Reader(module).read(binary.subspan(headerWords));
    return module;
}

} // namespace kiln::spirv
