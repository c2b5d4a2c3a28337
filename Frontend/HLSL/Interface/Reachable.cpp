#include "HLSL/Interface/Reachable.h"

#include "Ast/Walk.h"
#include "HLSL/Interface/EntryDescription.h"
#include "HLSL/Interface/Resources.h"
#include "HLSL/Objects/Methods.h"
#include "HLSL/Objects/ObjectTypes.h"
#include "HLSL/Places.h"
#include "Spirv/Grammar.h"
#include "Types/Layout.h"

namespace kiln::front::hlsl {

using namespace ir;

namespace {

/// See viewBlockAs().
bool isView(const Expr* expr) {
    const auto* view = expr->as<Construct>();
    return view && view->type->isStruct() && view->arguments.size() == 1 && view->arguments[0]->type->isBlock();
}

bool takesDerivatives(std::span<const RecipeItem> recipe) {
    bool samples = false;
    bool hasLevel = false;
    for (const RecipeItem& item : recipe) {
        if (item.kind == RecipeItem::Kind::Core && spv::describe(spv::Op(item.value)).opClass == spv::OpClass::Derivative)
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
    : liveVariables(context.compilation.variableCount), context_(context), summaries_(context.compilation.functionCount) {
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

void ReachableCode::visitVariable(const VariableRef& reference, Summary& summary) {
    Variable& variable = *reference.variable;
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

void ReachableCode::visitIntrinsic(const IntrinsicCall& call, Summary& summary) {
    if (takesDerivatives(call.intrinsic->recipe))
        summary.needs.add(Need::Derivatives);
    if (needsInterpolant(call))
        summary.needs.add(Need::Interpolants);
    if (call.intrinsic->name == "DispatchMesh")
        rootVariable(call.arguments.back())->qualifiers.storage = Storage::TaskPayload;
}

void ReachableCode::expandView(Construct& view) {
    Expr* block = view.arguments[0];
    const auto* contents = block->as<Unary>();
    SharedValue source(context_, contents ? contents->operand : block);
    view.arguments = context_.arena.array<Expr*>(block->type->members().size());
    for (uint32_t index = 0; index < view.arguments.size(); ++index)
        view.arguments[index] = context_.ast.member(contents ? bufferBlock(context_, source.use()) : block, index, view.loc);
}

void ReachableCode::visit(Node* code, const Function* function, Summary& summary) {
    walk(code, [&](Node& node) {
        switch (node.kind) {
        case NodeKind::VariableRef: visitVariable(node.to<VariableRef>(), summary); break;
        case NodeKind::IntrinsicCall: visitIntrinsic(node.to<IntrinsicCall>(), summary); break;
        case NodeKind::Call: summary.callees.push_back(node.to<Call>().function); break;
        case NodeKind::Assign: passOnCoherence(node.to<Assign>().target->qualifiers, node.to<Assign>().value); break;
        case NodeKind::Jump: passOnCoherence(&function->returnQualifiers, node.to<Jump>().value); break;
        case NodeKind::MemberAccess:
            if (Expr*& base = node.to<MemberAccess>().base; isView(base))
                base = base->to<Construct>().arguments[0];
            break;
        case NodeKind::Construct:
            if (auto& value = node.to<Construct>(); isView(&value))
                expandView(value);
            else if (value.type->kind == TypeKind::Object)
                reportIncompleteAccess(context_, &value);
            break;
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
