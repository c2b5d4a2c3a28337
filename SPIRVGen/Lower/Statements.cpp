#include "Lower/Statements.h"

#include "Lower/Debug/DebugInfo.h"
#include "Lower/Expressions.h"
#include "Lower/Place.h"
#include "Lower/Variables.h"

#include <utility>

namespace kiln::spirv {
namespace {

using ir::NodeKind;

spv::SelectionControl selectionControl(ir::SelectionControl control) {
    constexpr spv::SelectionControl controls[] = {spv::SelectionControl::None, spv::SelectionControl::Flatten,
                                                  spv::SelectionControl::DontFlatten};
    return controls[static_cast<std::size_t>(control)];
}

void lowerSequence(Context& context, const ir::Sequence& sequence) {
    if (sequence.scope) {
        context.debug->enterScope(sequence.scope->loc);
        declareLocals(context, *sequence.scope);
    }
    for (const ir::Node* statement : sequence.statements)
        lowerStatement(context, statement);
    if (sequence.scope)
        context.debug->leaveScope();
}

/// Follows `else if` in a loop: each merge block then branches to the one around it.
void lowerIf(Context& context, const ir::If* statement) {
    Builder& builder = context.builder;
    WordList merges;
    const ir::Node* otherwise = nullptr;
    for (; statement; statement = otherwise ? otherwise->as<ir::If>() : nullptr) {
        context.locate(statement->loc);
        const Id condition = lowerValue(context, statement->condition);
        Block* header = builder.block;
        const std::uint32_t position = builder.position;
        Block* whenTrue = builder.createBlock();
        Block* merge = builder.createBlock();
        builder.enter(whenTrue);
        lowerStatement(context, statement->whenTrue);
        builder.branch(merge);

        otherwise = statement->whenFalse;
        Block* whenFalse = otherwise ? builder.createBlock() : merge;
        builder.enter(header);
        builder.position = position;
        builder.selectionMerge(merge, selectionControl(statement->control));
        builder.branchIf(condition, whenTrue, whenFalse);
        builder.enter(whenFalse);
        if (otherwise)
            merges.push(merge->id);
    }
    lowerStatement(context, otherwise);
    for (std::size_t i = merges.size(); i-- > 0;) {
        Block* merge = &context.module.block(merges[i]);
        builder.branch(merge);
        builder.enter(merge);
    }
}

void emitLoopMerge(Context& context, const ir::LoopControl& control, const Block* merge, const Block* continueTarget) {
    using spv::LoopControl;
    auto mask = LoopControl::None;
    WordList parameters;
    const auto addParameter = [&](LoopControl bit, std::uint32_t value) {
        if (value != ir::LoopControl::unset) {
            mask |= bit;
            parameters.push(value);
        }
    };
    if (control.unroll)
        mask |= LoopControl::Unroll;
    if (control.dontUnroll)
        mask |= LoopControl::DontUnroll;
    if (control.dependencyInfinite && context.targets(1, 1))
        mask |= LoopControl::DependencyInfinite;
    else if (context.targets(1, 1))
        addParameter(LoopControl::DependencyLength, control.dependencyLength);
    if (context.targets(1, 4)) {
        addParameter(LoopControl::MinIterations, control.minIterations);
        addParameter(LoopControl::MaxIterations, control.maxIterations);
        addParameter(LoopControl::IterationMultiple, control.iterationMultiple);
        addParameter(LoopControl::PeelCount, control.peelCount);
        addParameter(LoopControl::PartialCount, control.partialCount);
    }
    context.builder.loopMerge(merge, continueTarget, mask, parameters);
}

void lowerLoop(Context& context, const ir::Loop& loop) {
    Builder& builder = context.builder;
    Block* header = builder.createBlock();
    Block* body = builder.createBlock();
    Block* merge = builder.createBlock();
    Block* continueTarget = builder.createBlock();
    builder.branch(header);
    builder.enter(header);
    context.locate(loop.loc);
    emitLoopMerge(context, loop.control, merge, continueTarget);

    // The header holds nothing else, because the condition may have control flow of its own.
    if (loop.condition && loop.testsFirst) {
        Block* test = builder.createBlock();
        builder.branch(test);
        builder.enter(test);
        builder.branchIf(lowerValue(context, loop.condition), body, merge);
    } else {
        builder.branch(body);
    }

    builder.enter(body);
    const Context::JumpTargets outer = std::exchange(context.jumps, {merge, continueTarget});
    lowerStatement(context, loop.body);
    context.jumps = outer;
    builder.branch(continueTarget);

    builder.enter(continueTarget);
    lowerStatement(context, loop.step);
    if (loop.condition && !loop.testsFirst)
        builder.branchIf(lowerValue(context, loop.condition), header, merge);
    else
        builder.branch(header);
    builder.enter(merge);
}

void appendCase(Context& context, WordList& operands, Id selector, const ir::Constant& label, const Block* target) {
    const std::uint64_t value = label.values[0].asUint();
    operands.push(Word(value));
    if (context.module.scalarWidth(context.module.typeOf(selector)) == 64)
        operands.push(Word(value >> 32));
    operands.push(target->id);
}

/// Each run of labels starts a block, which falls through to the next.
void lowerSwitch(Context& context, const ir::Switch& statement) {
    Builder& builder = context.builder;
    const Id selector = lowerValue(context, statement.selector);
    const std::span<ir::Node*> nodes = statement.body ? statement.body->statements : std::span<ir::Node*>{};
    const auto startsSegment = [nodes](std::size_t i) {
        return nodes[i]->is<ir::CaseLabel>() && (i == 0 || !nodes[i - 1]->is<ir::CaseLabel>());
    };

    WordList segments;
    WordList operands{selector, 0};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (startsSegment(i))
            segments.push(builder.createBlock()->id);
        if (const auto* label = nodes[i]->as<ir::CaseLabel>()) {
            const Block* target = &context.module.block(segments[segments.size() - 1]);
            if (label->value)
                appendCase(context, operands, selector, *label->value, target);
            else
                operands[1] = target->id;
        }
    }
    Block* merge = builder.createBlock();
    operands[1] = operands[1] ? operands[1] : merge->id;
    builder.selectionMerge(merge, selectionControl(statement.control));
    builder.emit(spv::Op::Switch, 0, operands);

    const Block* outerBreak = std::exchange(context.jumps.breakTo, merge);
    std::size_t segment = 0;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (startsSegment(i)) {
            Block* next = &context.module.block(segments[segment++]);
            if (!builder.isTerminated())
                builder.branch(next);
            builder.enter(next);
        } else if (!nodes[i]->is<ir::CaseLabel>() && segment != 0) {
            lowerStatement(context, nodes[i]);
        }
    }
    if (!nodes.empty() && nodes.back()->is<ir::CaseLabel>()) {
        builder.branch(merge);
        enterDeadBlock(context);
    }
    if (!builder.isTerminated()) {
        builder.branch(merge);
        enterDeadBlock(context);
    }
    context.jumps.breakTo = outerBreak;
    builder.enter(merge);
}

void lowerReturn(Context& context, const ir::Expr* result) {
    Builder& builder = context.builder;
    Id value = result ? lowerValue(context, result) : 0;
    if (!result || result->type->isVoid()) {
        builder.emit(spv::Op::Return, 0, {});
        return;
    }
    // A variable gives the value the function's layout and precision.
    const Marks precision = precisionOnly(builder.function->marks);
    if (context.module.typeOf(value) != builder.function->type || precisionOnly(resultMarks(*result)) != precision) {
        Place copy =
            Place::ofPointer(temporary(context, builder.function->type, {}, precision), context.function->returnType);
        store(context, copy, value);
        value = context.mark(builder.load(copy.base), precision);
    }
    builder.emit(spv::Op::ReturnValue, 0, {value});
}

spv::Op opcodeOf(const Context& context, ir::JumpKind jump) {
    switch (jump) {
    case ir::JumpKind::Demote: return spv::Op::DemoteToHelperInvocation;
    case ir::JumpKind::TerminateInvocation: return spv::Op::TerminateInvocation;
    case ir::JumpKind::TerminateRay: return spv::Op::TerminateRayKHR;
    case ir::JumpKind::IgnoreIntersection: return spv::Op::IgnoreIntersectionKHR;
    default: break;
    }
    // SPIR-V 1.6 deprecates OpKill.
    if (!context.targets(1, 6))
        return spv::Op::Kill;
    return context.options.code.discardIsTerminate ? spv::Op::TerminateInvocation : spv::Op::DemoteToHelperInvocation;
}

void lowerJump(Context& context, const ir::Jump& jump) {
    switch (jump.jump) {
    case ir::JumpKind::Break: context.builder.branch(context.jumps.breakTo); break;
    case ir::JumpKind::Continue: context.builder.branch(context.jumps.continueTo); break;
    case ir::JumpKind::Return: lowerReturn(context, jump.value); break;
    default:
        if (jump.jump == ir::JumpKind::Demote && context.unit.requests("GL_EXT_demote_to_helper_invocation"))
            context.module.addExtension("SPV_EXT_demote_to_helper_invocation");
        context.builder.emit(opcodeOf(context, jump.jump), 0, {});
        break;
    }
    if (context.builder.isTerminated())
        enterDeadBlock(context);
}

} // namespace

void enterDeadBlock(Context& context) { context.builder.enter(context.builder.createBlock()); }

void lowerStatement(Context& context, const ir::Node* node) {
    if (!node)
        return;
    if (node->isExpression())
        return lowerEffects(context, static_cast<const ir::Expr*>(node));
    if (const auto* sequence = node->as<ir::Sequence>())
        return lowerSequence(context, *sequence);
    context.locate(node->loc);
    switch (node->kind) {
    case NodeKind::If: lowerIf(context, &node->to<ir::If>()); break;
    case NodeKind::Loop: lowerLoop(context, node->to<ir::Loop>()); break;
    case NodeKind::Switch: lowerSwitch(context, node->to<ir::Switch>()); break;
    case NodeKind::Jump: lowerJump(context, node->to<ir::Jump>()); break;
    default: break;
    }
}

} // namespace kiln::spirv
