// The state of one unit's lowering. Ids are taken in the order in which glslang takes them, so the order of the calls
// that make types, constants and instructions matters throughout this folder.
#pragma once

#include "Ast/Unit.h"
#include "Compilation.h"
#include "Module/Builder.h"

#include <vector>

namespace kiln::spirv {

class DebugInfo;

/// The rules in which the source languages differ and that no node of the AST states.
struct Conventions {
    bool resourcesAreValues = false;    ///< Images and samplers are copied like numbers, and the passes resolve them.
    bool passesByReference = false;     ///< An `out` argument's own memory is passed wherever no one can tell.
    bool masksShifts = false;           ///< A shift's amount is taken modulo the width.
    bool multipliesByReciprocal = true; ///< To divide a matrix by a scalar.
    bool declaresEverything = true;     ///< Unused globals too, and functions in source order; else each on first use.
    bool widensTexels = false;          ///< An image of 16-bit texels has 32-bit components.
    bool callsWriteAnything = false;    ///< A call may write any global, through an alias that nothing here shows.
    bool assignsValueFirst = false;     ///< An assignment evaluates its right side before its left, as in C++17.
};

struct Context {
    Context(ir::Compilation& source, const ir::Unit& lowered, Module& target);

    /// Emits an instruction with a result, or while a specialization constant is being lowered, its constant form.
    Id emit(spv::Op op, Id type, Words operands) {
        return inSpecConstant ? emitSpecConstant(op, type, operands) : builder.emit(op, type, operands);
    }
    Id emit(spv::Op op, Id type, Words operands, Marks marks) { return mark(emit(op, type, operands), marks); }
    /// Adds RelaxedPrecision, NoContraction or NonUniform to a result, and returns it.
    Id mark(Id value, Marks marks) {
        if (!marks.empty())
            addMarks(value, marks);
        return value;
    }
    /// Attributes the next instructions to `loc`, unless that is no location.
    void locate(ir::SourceLoc loc);
    /// Adds a mode without operands to the entry points, once.
    void requireMode(spv::ExecutionMode mode);
    /// Ends the compilation with an error at the current location.
    [[noreturn]] void cannotRepresent(std::string_view what) const;
    bool targets(unsigned major, unsigned minor) const { return module.version >= spirvVersion(major, minor); }

    ir::Compilation& compilation;
    const Options& options;
    const ir::Unit& unit;
    Module& module;
    Builder builder;
    Conventions conventions;
    Stage stage;
    bool usesVulkanMemoryModel;
    bool usesStorageBufferClass;
    bool usesStreams;
    bool inSpecConstant = false;
    DebugInfo* debug = nullptr; ///< Null unless debug information is asked for.

    struct TypeEntry {
        Id id = 0;                                    ///< Without an explicit layout.
        const std::uint32_t* memberIndices = nullptr; ///< See memberIndex().
    };
    struct VariableEntry {
        Id id = 0;
        const Function* owner = nullptr; ///< Of a local or a parameter.
        bool isValue = false;            ///< The id is the value itself, not a pointer to it.
    };
    /// A function is lowered once for each list of parameter types: a pointer has its argument's storage class and
    /// layout.
    struct FunctionInstance {
        const ir::Function* source;
        Function* function;
        FunctionInstance* next; ///< Of the same source.
        bool isLowered = false;
    };
    struct JumpTargets {
        const Block* breakTo = nullptr;
        const Block* continueTo = nullptr;
    };

    std::vector<TypeEntry> types;               ///< By Type::index.
    ir::HashMap<std::uint64_t, Id> structTypes; ///< By type and layout rule.
    ir::HashMap<const ir::Structure*, Id> bufferBlocks;
    ir::HashMap<const ir::Type*, Id> physicalPointers; ///< By pointee.
    ir::HashSet<Id> startedPointers;                   ///< Those whose pointees are made, or being made.
    ir::HashSet<Id> transposedTypes; ///< Row-major matrices that are arrays: m[i][j] is their element [j][i].
    Id counterBlock = 0;
    Id resourceHeap = 0;
    Id samplerHeap = 0;
    std::vector<VariableEntry> variables;                           ///< By Variable::index.
    std::vector<FunctionInstance*> instances;                       ///< By Function::index.
    std::vector<FunctionInstance*> declared;                        ///< In order.
    std::optional<ir::HashSet<const ir::Variable*>> writtenByCalls; ///< Found on first use.
    std::vector<Id> interface;
    std::vector<spv::ExecutionMode> requiredModes;
    std::vector<const ir::Expr*> operatorChain; ///< A stack of the left-leaning chains being lowered.
    const ir::Function* function = nullptr;
    JumpTargets jumps;

private:
    Id emitSpecConstant(spv::Op op, Id type, Words operands);
    void addMarks(Id value, Marks marks);
};

/// While it lives, operations become specialization constants if `enable` is set or they already did.
class SpecConstantScope {
public:
    SpecConstantScope(Context& context, bool enable) : flag_(context.inSpecConstant), outer_(flag_) {
        flag_ = outer_ || enable;
    }
    ~SpecConstantScope() { flag_ = outer_; }
    SpecConstantScope(const SpecConstantScope&) = delete;
    SpecConstantScope& operator=(const SpecConstantScope&) = delete;

private:
    bool& flag_;
    bool outer_;
};

/// RelaxedPrecision for `lowp`, `mediump` and HLSL's minimum-precision types.
Marks precisionMarks(ir::Precision precision, const ir::Type* type);
/// RelaxedPrecision and NonUniform, as they apply to the expression's value.
Marks resultMarks(const ir::Expr& expr);
/// The same for the instructions that compute it, with NoContraction if it is precise.
Marks operationMarks(const ir::Expr& expr);

inline Marks precisionOnly(Marks marks) { return marks & Mark::RelaxedPrecision; }
inline Marks withoutNoContraction(Marks marks) { return marks & Marks{Mark::RelaxedPrecision, Mark::NonUniform}; }

/// The entry of a side table that grows on demand. The reference lasts until the next call.
template <class T>
T& entryAt(std::vector<T>& table, std::size_t index) {
    if (index >= table.size())
        table.resize(index * 2 + 32);
    return table[index];
}

} // namespace kiln::spirv
