// What the code that an entry point reaches asks of the interface.
#pragma once

#include "Ast/Decl.h"
#include "Ast/Expr.h"

#include <vector>

namespace kiln::front::hlsl {

class Context;

enum class Need : uint8_t { Derivatives, Quads, RasterOrder, VertexAttributes };
using Needs = ir::Flags<Need, uint8_t>;

struct Reach {
    std::vector<bool> functions; ///< by Function::index
    Needs needs;

    /// Null stands for the initializers of globals, which always run.
    bool has(const ir::Function* function) const {
        return !function || (function->index < functions.size() && functions[function->index]);
    }
};

/// Visits each function once, when an entry point first reaches it. The visit also completes what depends on being
/// reached: it gives buffers their counters, makes a task payload of DispatchMesh's argument, and resolves the views
/// of blocks as structs and of one array as nested ones.
class ReachableCode {
public:
    /// Visits the initializers of globals.
    explicit ReachableCode(Context& context);

    /// Null roots are skipped.
    Reach reach(std::initializer_list<ir::Function*> roots);
    /// Code of the wrapper's own.
    void visit(ir::Node* code);

    std::vector<bool> liveVariables; ///< by Variable::index, for those that existed at the start

private:
    struct Summary {
        bool isVisited = false;
        Needs needs;
        std::vector<ir::Function*> callees;
    };

    void visit(ir::Node* code, const ir::Function* function, Summary& summary);
    void visitVariable(const ir::VariableRef& reference, const ir::Function* function, Summary& summary);
    void visitIntrinsic(const ir::IntrinsicCall& call, const ir::Function* function, Summary& summary);
    void visitConstruct(ir::Construct& value);
    void expandBlockView(ir::Construct& view);

    Context& context_;
    Summary initializers_;
    std::vector<Summary> summaries_;
    const ir::Expr* bufferWithoutCounter_ = nullptr;
};

} // namespace kiln::front::hlsl
