// ESSL 1.00 Appendix A: the loops and indices that a minimal implementation must support. The resource limits say
// which of its restrictions apply.
#include "Ast/Walk.h"
#include "GLSL/Expressions/Operations.h"

namespace kiln::front::glsl {
namespace {

using ir::Op;

KILN_ERROR(GlslBeyondLimits, "the resource limits allow {}");

bool isIndex(const ir::Expr* expr, const ir::Variable* index) {
    const auto* reference = expr->as<ir::VariableRef>();
    return reference && reference->variable == index;
}

/// The variable of `type index = constant`.
const ir::Variable* loopIndex(const ir::Node* initializer) {
    const auto* sequence = initializer ? initializer->as<ir::Sequence>() : nullptr;
    const auto* assignment =
        sequence && sequence->statements.size() == 1 ? sequence->statements[0]->as<ir::Assign>() : nullptr;
    if (!assignment || !assignment->value->is<ir::Constant>() || !assignment->type->isScalar() ||
        assignment->type->scalar == ir::ScalarKind::Bool)
        return nullptr;
    return ir::rootVariable(assignment->target);
}

bool comparesWithConstant(const ir::Expr* condition, const ir::Variable* index) {
    const auto* comparison = condition ? condition->as<ir::Binary>() : nullptr;
    return comparison && ir::isComparison(comparison->op) && isIndex(comparison->left, index) &&
           comparison->right->is<ir::Constant>();
}

bool stepsByConstant(const ir::Expr* step, const ir::Variable* index) {
    if (const auto* increment = step ? step->as<ir::Unary>() : nullptr)
        return ir::isIncrement(increment->op) && isIndex(increment->operand, index);
    const auto* assignment = step ? step->as<ir::Assign>() : nullptr;
    return assignment && assignment->op <= Op::Subtract && isIndex(assignment->target, index) &&
           assignment->value->is<ir::Constant>();
}

bool writes(const ir::Node& node, const ir::Variable* index) {
    if (const auto* assignment = node.as<ir::Assign>())
        return isIndex(assignment->target, index);
    if (const auto* increment = node.as<ir::Unary>())
        return ir::isIncrement(increment->op) && isIndex(increment->operand, index);
    const auto* call = node.as<ir::Call>();
    for (size_t position = 0; call && position < call->arguments.size(); ++position)
        if (ir::isWrittenParameter(call->function->parameters[position]->qualifiers.storage) &&
            isIndex(call->arguments[position], index))
            return true;
    return false;
}

Limit limitOnIndexing(const Context& context, const ir::Expr* base) {
    const bool isVectorOrMatrix = !base->type->isArray();
    if (base->type->containsOpaque())
        return Limit::generalSamplerIndexing;
    switch (base->storage) {
    case ir::Storage::Uniform: return Limit::generalUniformIndexing;
    case ir::Storage::Const: return Limit::generalConstantMatrixVectorIndexing;
    case ir::Storage::Input:
        return context.stage == Stage::Vertex && isVectorOrMatrix ? Limit::generalAttributeMatrixVectorIndexing
                                                                  : Limit::generalVaryingIndexing;
    case ir::Storage::Output: return Limit::generalVaryingIndexing;
    default: return Limit::generalVariableIndexing;
    }
}

} // namespace

void checkLoopLimits(Context& context, Syntax syntax, ir::Loop& loop, ir::Node* initializer) {
    const auto refuse = [&](ir::SourceLoc loc, const char* allowed) {
        context.diagnostics.report(GlslBeyondLimits, loc, allowed);
    };
    if (syntax.is(SyntaxKind::While) && !context.limit(Limit::whileLoops))
        refuse(syntax.loc(), "no 'while' loops");
    if (syntax.is(SyntaxKind::DoWhile) && !context.limit(Limit::doWhileLoops))
        refuse(syntax.loc(), "no 'do' loops");
    if (!syntax.is(SyntaxKind::For) || context.limit(Limit::nonInductiveForLoops))
        return;
    const ir::Variable* index = loopIndex(initializer);
    if (!index || !comparesWithConstant(loop.condition, index) || !stepsByConstant(loop.step, index)) {
        refuse(loop.loc, "only loops of the form 'for (type i = constant; i < constant; i += constant)'");
        return;
    }
    ir::walk(loop.body, [&](const ir::Node& node) {
        if (writes(node, index))
            refuse(node.loc, "no change to a loop's index in its body");
        return true;
    });
}

void checkIndexLimits(Context& context, ir::Expr* base, ir::Expr* index, ir::SourceLoc loc) {
    const Limit limit = limitOnIndexing(context, base);
    if (context.limit(limit) || (limit == Limit::generalUniformIndexing && context.stage == Stage::Vertex))
        return;
    ir::walk(index, [&](const ir::Node& node) {
        const auto* reference = node.as<ir::VariableRef>();
        if (node.is<ir::Call>() || (reference && !reference->variable->has(ir::VariableFlag::LoopIndex)))
            context.diagnostics.report(GlslBeyondLimits, loc, "only constants and loop indices in this index");
        return true;
    });
}

} // namespace kiln::front::glsl
