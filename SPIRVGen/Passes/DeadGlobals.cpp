#include "Passes/Passes.h"
#include "Passes/Pipeline.h"

#include <algorithm>
#include <array>

namespace kiln::spirv {

using spv::Capability;
using spv::Op;
using spv::StorageClass;

namespace {

constexpr Word variableOfDebugGlobal = 9;

/// Merely declaring SampleId, or an input that is interpolated at a sample, makes a fragment shader run for each
/// sample. Builtins take no location, so all of them may as well stay.
bool isWorthDeclaring(const Module& module, Id input) {
    return module.findDecoration(input, spv::Decoration::BuiltIn) ||
           module.findDecoration(input, spv::Decoration::Sample);
}

bool isGlobalVariable(const Instruction& instruction) {
    return (instruction.op == Op::Variable || instruction.op == Op::UntypedVariableKHR) &&
           instruction[0] != word(StorageClass::Function);
}

class GlobalEliminator {
public:
    GlobalEliminator(PassContext& context, const PassOptions& options)
        : context_(context), module_(context.module), options_(options), isLive_(module_.bound()) {}

    void run() {
        for (const Function* function : module_.functions)
            visitFunction(*function);
        for (EntryPoint& entry : module_.entryPoints)
            rebuildInterface(entry);
        for (const Instruction* mode : module_.executionModes)
            useOperands(*mode);
        for (const Instruction* global : module_.globals) {
            if (isObservable(*global))
                use(global->id);
        }
        drain();
        keepDebugInformation();
        sweep();
    }

private:
    void use(Id id) {
        if (id >= isLive_.size())
            isLive_.resize(module_.bound());
        if (id && !std::exchange(isLive_[id], true))
            work_.push_back(id);
    }

    void useOperands(const Instruction& instruction) {
        use(instruction.type);
        forEachId(module_, instruction, [&](Id id) { use(id); });
        if (instruction.marks.has(Mark::Decorated)) {
            for (const Instruction* decoration : module_.decorationsOf(instruction.id))
                useOperands(*decoration);
        }
    }

    void drain() {
        while (!work_.empty()) {
            const Id id = work_.back();
            work_.pop_back();
            useOperands(module_[id]);
        }
    }

    /// Notes the global variables and functions that it refers to.
    void visitFunction(const Function& function) {
        std::vector<Id>& references = references_[function.id];
        IdMap& isSeen = context_.scratch;
        isSeen.clear();
        use(function.id);
        for (const Block* block : function.blocks)
            isLive_[block->id] = true;
        forEachInstruction(function, [&](const Instruction& instruction) {
            isLive_[instruction.id] = true;
            isSeen.set(instruction.id, 1);
            useOperands(instruction);
            forEachId(module_, instruction, [&](Id id) {
                if (isSeen.get(id))
                    return;
                isSeen.set(id, 1);
                if (module_[id].op == Op::Function || isGlobalVariable(module_[id]))
                    references.push_back(id);
            });
        });
    }

    bool staysUnused(const Instruction& variable) const {
        switch (StorageClass(variable[0])) {
        case StorageClass::Input: return options_.preserveInterface || isWorthDeclaring(module_, variable.id);
        case StorageClass::Private:
        case StorageClass::Workgroup: return false;
        case StorageClass::Uniform:
        case StorageClass::UniformConstant:
        case StorageClass::StorageBuffer:
        case StorageClass::PushConstant:
        case StorageClass::AtomicCounter:
        case StorageClass::ShaderRecordBufferKHR: return options_.preserveBindings;
        default: return true; // Other stages see outputs and payloads.
        }
    }

    /// What matters to the application or another stage even if no code uses it.
    bool isObservable(const Instruction& global) const {
        if (module_.findDecoration(global.id, spv::Decoration::LinkageAttributes))
            return true;
        if (isGlobalVariable(global))
            return staysUnused(global);
        return module_.isConstant(global.id) && (module_.findDecoration(global.id, spv::Decoration::BuiltIn) ||
                                                 module_.findDecoration(global.id, spv::Decoration::SpecId));
    }

    void rebuildInterface(EntryPoint& entry) {
        IdMap& isReached = context_.scratch;
        isReached.clear();
        std::vector<Id> reached{entry.function};
        for (std::size_t i = 0; i < reached.size(); ++i) {
            if (module_[reached[i]].op != Op::Function)
                continue;
            for (const Id id : references_[reached[i]]) {
                if (!isReached.get(id))
                    reached.push_back(id);
                isReached.set(id, 1);
            }
        }
        std::erase_if(entry.variables, [&](Id id) { return !isReached.get(id) && !staysUnused(module_[id]); });
        for (const Id id : entry.variables)
            isReached.set(id, 0);
        for (const Id id : reached) {
            if (isReached.get(id) && module_[id].op != Op::Function && belongsInInterface(module_[id]))
                entry.variables.push_back(id);
        }
    }

    bool belongsInInterface(const Instruction& variable) const {
        return module_.version >= spirvVersion(1, 4) || variable[0] == word(StorageClass::Input) ||
               variable[0] == word(StorageClass::Output);
    }

    /// Debug information keeps the constants that it needs, but no variables.
    void keepDebugInformation() {
        Id none = 0;
        for (std::size_t i = 0; i < module_.globals.size(); ++i) {
            Instruction& global = *module_.globals[i];
            if (global.op != Op::ExtInst && global.op != Op::ExtInstWithForwardRefsKHR)
                continue;
            if (context_.isDebug(global, spv::DebugOp::GlobalVariable) &&
                isGlobalVariable(module_[global[variableOfDebugGlobal]]) && !isLive_[global[variableOfDebugGlobal]]) {
                // The variable comes earlier, so its place is a good one for the DebugInfoNone.
                if (!none) {
                    Instruction& variable = module_[none = global[variableOfDebugGlobal]];
                    becomeDebugInfoNone(variable, global.type);
                }
                global[variableOfDebugGlobal] = none;
            }
            use(global.id);
        }
        drain();
    }

    void becomeDebugInfoNone(Instruction& variable, Id voidType) {
        for (Instruction* decoration : module_.decorationsOf(variable.id))
            decoration->erase();
        module_.rewrite(variable, Op::ExtInst, {context_.debugSet, word(spv::DebugOp::InfoNone)});
        variable.type = voidType;
        variable.marks = {};
    }

    void sweep() {
        std::size_t kept = 0;
        for (Instruction* global : module_.globals) {
            const Id id = global->op == Op::TypeForwardPointer ? (*global)[0] : global->id;
            if (!id || isLive_[id])
                module_.globals[kept++] = global;
            else
                global->erase();
        }
        module_.globals.truncate(kept);

        // inferCapabilities() adds these again if their types are still there.
        std::erase_if(module_.capabilities, [](Capability capability) {
            constexpr std::array ofTypes{Capability::Float16, Capability::Float64, Capability::Int8, Capability::Int16,
                                         Capability::Int64};
            return std::ranges::find(ofTypes, capability) != ofTypes.end();
        });
    }

    PassContext& context_;
    Module& module_;
    const PassOptions& options_;
    std::vector<std::uint8_t> isLive_;
    std::vector<Id> work_;
    ir::HashMap<Id, std::vector<Id>> references_;
};

} // namespace

void eliminateDeadGlobals(PassContext& context, const PassOptions& options) {
    GlobalEliminator(context, options).run();
}

} // namespace kiln::spirv
