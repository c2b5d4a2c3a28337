#include "HLSL/Interface/Reachable.h"

#include "Ast/Walk.h"
#include "HLSL/Expressions/Places.h"
#include "HLSL/Interface/EntryDescription.h"
#include "HLSL/Interface/Resources.h"
#include "HLSL/Objects/Methods.h"
#include "HLSL/Objects/ObjectTypes.h"
#include "Spirv/Grammar.h"
#include "Types/Layout.h"

namespace kiln::front::hlsl {

using namespace ir;

namespace {

/// See declareResource(): nested arrays whose one argument holds all of their elements in a row.
bool isNestedView(const Expr* expr) {
    const auto* view = expr->as<Construct>();
    return view && view->has(ExprFlag::Implicit) && view->type->isArray() && view->arguments.size() == 1 &&
           view->arguments[0]->type->isArray() && view->arguments[0]->type->element == view->type->withoutArrays() &&
           view->type->element->isArray();
}

/// The nested arrays of `type` that start at element `next` of `row`.
std::span<Expr*> regroup(Context& context, const Type* type, Expr* row, uint32_t& next) {
    const auto parts = context.arena.array<Expr*>(type->arraySize());
    for (Expr*& part : parts)
        part = type->element->isArray()
                   ? context.ast.construct(type->element, regroup(context, type->element, row, next), row->loc)
                   : context.ast.index(row, next++, row->loc);
    return parts;
}

/// Turns `view[i][j]` into `row[i * N + j]`.
void joinSubscripts(Context& context, Index& element) {
    if (!isResource(element.type))
        return;
    const Expr* root = element.base;
    while (root->is<Index>())
        root = root->to<Index>().base;
    if (!isNestedView(root))
        return;
    Expr* position = context.ast.convert(element.index, ScalarKind::Uint);
    for (const auto* outer = element.base->as<Index>(); outer; outer = outer->base->as<Index>()) {
        Expr* start = arithmetic(context, Op::Multiply, context.ast.convert(outer->index, ScalarKind::Uint),
                                 outer->type->flatSize());
        position = arithmetic(context, Op::Add, start, position);
    }
    element.base = root->to<Construct>().arguments[0];
    element.index = position;
}

bool hasStep(const IntrinsicCall& call, spv::Op op) {
    return std::any_of(call.intrinsic->recipe.begin(), call.intrinsic->recipe.end(), [op](const RecipeItem& item) {
        return item.kind == RecipeItem::Kind::Core && item.value == static_cast<uint32_t>(op);
    });
}

bool takesDerivatives(std::span<const RecipeItem> recipe) {
    bool samples = false;
    bool hasLevel = false;
    for (const RecipeItem& item : recipe) {
        if (item.kind == RecipeItem::Kind::Core &&
            spv::describe(spv::Op(item.value)).opClass == spv::OpClass::Derivative)
            return true;
        const auto procedure = static_cast<Procedure>(item.value);
        samples = samples || (item.kind == RecipeItem::Kind::Procedure &&
                              (procedure == Procedure::ImageSample || procedure == Procedure::ImageQueryLod));
        hasLevel = hasLevel || item.role == Role::Lod || item.role == Role::GradientX;
    }
    return samples && !hasLevel;
}

/// A resource that is read through a `globallycoherent` variable or result is coherent itself.
void passOnCoherence(const Qualifiers* holder, const Expr* value) {
    if (!holder || !value || !holder->has(Qualifier::Coherent) || !isResource(value->type))
        return;
    if (Variable* resource = rootVariable(value))
        resource->qualifiers.flags.add(Qualifier::Coherent);
}

} // namespace

ReachableCode::ReachableCode(Context& context)
    : liveVariables(context.compilation.variableCount),
      context_(context),
      summaries_(context.compilation.functionCount) {
    for (Node* node : context.unit.nodes)
        if (!node->is<FunctionDefinition>())
            visit(node);
}

void ReachableCode::visit(Node* code) { visit(code, nullptr, initializers_); }

Reach ReachableCode::reach(std::initializer_list<Function*> roots) {
    Reach found{std::vector<bool>(summaries_.size()), initializers_.needs};
    std::vector<Function*> queue;
    const auto enqueue = [&](Function* function) {
        if (!found.has(function)) {
            found.functions[function->index] = true;
            queue.push_back(function);
        }
    };
    std::for_each(initializers_.callees.begin(), initializers_.callees.end(), enqueue);
    std::for_each(roots.begin(), roots.end(), enqueue);
    for (size_t next = 0; next < queue.size(); ++next) {
        const Function* function = queue[next];
        Summary& summary = summaries_[function->index];
        if (!std::exchange(summary.isVisited, true))
            visit(function->body, function, summary);
        found.needs.add(summary.needs);
        std::for_each(summary.callees.begin(), summary.callees.end(), enqueue);
    }
    return found;
}

void ReachableCode::visitVariable(const VariableRef& reference, const Function* function, Summary& summary) {
    Variable& variable = *reference.variable;
    if (variable.qualifiers.storage == Storage::Shared && !groupStages.has(context_.unit.stage))
        context_.api->stageUses.push_back({function, "groupshared", reference.loc, groupStages});
    if (variable.qualifiers.storage != Storage::Uniform && variable.qualifiers.storage != Storage::Buffer)
        return;
    if (variable.index < liveVariables.size())
        liveVariables[variable.index] = true;
    const Type* type = variable.type->withoutArrays();
    if (isRasterOrdered(type))
        summary.needs.add(Need::RasterOrder);
    // A buffer that is copied or passed takes its counter along, whether or not that is used in the end.
    if (type->kind == TypeKind::Buffer && hasCounter(type->bufferKind()) && &reference != bufferWithoutCounter_)
        requireCounter(context_, variable);
}

void ReachableCode::visitIntrinsic(const IntrinsicCall& call, const Function* function, Summary& summary) {
    constexpr Stages synchronizingStages = groupStages | Stage::TessControl;
    if (call.intrinsic->name.ends_with("WithGroupSync") && !synchronizingStages.has(context_.unit.stage))
        context_.api->stageUses.push_back({function, call.intrinsic->name, call.loc, synchronizingStages});
    if (takesDerivatives(call.intrinsic->recipe))
        summary.needs.add(Need::Derivatives);
    if (hasStep(call, spv::Op::GroupNonUniformQuadSwap) || hasStep(call, spv::Op::GroupNonUniformQuadBroadcast))
        summary.needs.add(Need::Quads);
    if (readsVertexAttribute(call))
        summary.needs.add(Need::VertexAttributes);
    if (call.intrinsic->name == "DispatchMesh")
        rootVariable(call.arguments.back())->qualifiers.storage = Storage::TaskPayload;
}

void ReachableCode::visitConstruct(Construct& value) {
    uint32_t first = 0;
    if (isBlockView(&value))
        expandBlockView(value);
    else if (isNestedView(&value))
        value.arguments = regroup(context_, value.type, value.arguments[0], first);
    else if (value.type->kind == TypeKind::Object)
        reportIncompleteAccess(context_, &value);
}

void ReachableCode::expandBlockView(Construct& view) {
    Expr* block = view.arguments[0];
    const auto* contents = block->as<Unary>();
    SharedValue source(context_, contents ? contents->operand : block);
    view.arguments = context_.arena.array<Expr*>(block->type->members().size());
    for (uint32_t index = 0; index < view.arguments.size(); ++index)
        view.arguments[index] =
            context_.ast.member(contents ? bufferBlock(context_, source.use()) : block, index, view.loc);
}

void ReachableCode::visit(Node* code, const Function* function, Summary& summary) {
    walk(code, [&](Node& node) {
        switch (node.kind) {
        case NodeKind::VariableRef: visitVariable(node.to<VariableRef>(), function, summary); break;
        case NodeKind::IntrinsicCall: visitIntrinsic(node.to<IntrinsicCall>(), function, summary); break;
        case NodeKind::Call: summary.callees.push_back(node.to<Call>().function); break;
        case NodeKind::Assign: passOnCoherence(node.to<Assign>().target->qualifiers, node.to<Assign>().value); break;
        case NodeKind::Jump: passOnCoherence(&function->returnQualifiers, node.to<Jump>().value); break;
        case NodeKind::MemberAccess:
            if (Expr*& base = node.to<MemberAccess>().base; isBlockView(base))
                base = base->to<Construct>().arguments[0];
            break;
        case NodeKind::Construct: visitConstruct(node.to<Construct>()); break;
        case NodeKind::Index: joinSubscripts(context_, node.to<Index>()); break;
        case NodeKind::Unary:
            if (node.to<Unary>().op == Op::BufferBlock)
                for (const Expr* part = node.to<Unary>().operand; part; part = selectedFrom(part))
                    bufferWithoutCounter_ = part;
            break;
        default: break;
        }
        return true;
    });
}

} // namespace kiln::front::hlsl
