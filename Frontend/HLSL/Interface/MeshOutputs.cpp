// A mesh shader's writes to its output parameters, which must reach the stage variables themselves, not a copy.
#include "Ast/Walk.h"
#include "HLSL/Interface/EntryDescription.h"
#include "HLSL/Interface/Rewrite.h"
#include "HLSL/Objects/Operation.h"

namespace kiln::front::hlsl {

using namespace ir;

namespace {

KILN_ERROR(InvalidMeshOutputUse, "an output of a mesh shader can only be assigned to, or passed to an 'out' parameter");

/// What an expression selects of a parameter.
struct Selection {
    Port* port = nullptr;
    Expr* vertex = nullptr;
};

/// Follows parameters from the entry point into the functions that it passes them to.
class MeshRedirector {
public:
    explicit MeshRedirector(Context& context) : context_(context), ast_(context.ast) {}
    void run(FunctionUse& main);

private:
    bool isBound(const Expr* expr) const { return ports_.contains(rootVariable(expr)); }
    Selection select(const Expr* expr) const;
    /// The same selection from the stage variable; null if the variable holds the value in another form.
    Expr* redirected(Expr* expr);
    void enqueue(Function* function) {
        if (std::find(functions_.begin(), functions_.end(), function) == functions_.end())
            functions_.push_back(function);
    }

    Expr* replace(Expr* expr);
    /// Adds the steps that store `value`, which may be used repeatedly.
    void store(Expr* target, Expr* value, Steps& steps);
    bool storeComponents(const Expr* target, Expr* value, Steps& steps);
    void bindParameters(Call& call);
    Expr* storeAfter(Expr& call, std::span<Expr* const> outputs, std::span<Expr* const> copies);
    Expr* replaceCall(Expr& expr);

    Context& context_;
    AstBuilder& ast_;
    HashMap<const Variable*, Port*> ports_;
    std::vector<Function*> functions_;
};

Selection MeshRedirector::select(const Expr* expr) const {
    if (const auto* reference = expr->as<VariableRef>()) {
        const auto found = ports_.find(reference->variable);
        return {found != ports_.end() ? found->second : nullptr};
    }
    const Expr* base = selectedFrom(expr);
    const Selection outer = base ? select(base) : Selection{};
    if (!outer.port)
        return {};
    const auto* element = expr->as<Index>();
    if (outer.port->vertexCount != 0 && !outer.vertex)
        return element ? Selection{outer.port, element->index} : Selection{};
    const auto* member = expr->as<MemberAccess>();
    const auto part = member ? member->index : element ? constantInteger(element->index) : std::nullopt;
    if (!part || static_cast<uint64_t>(*part) >= outer.port->parts.size())
        return {};
    return {&outer.port->parts[static_cast<size_t>(*part)], outer.vertex};
}

Expr* MeshRedirector::redirected(Expr* expr) {
    if (const Selection selection = select(expr); selection.port)
        return directPlace(context_, *selection.port, selection.vertex);
    Expr* base = selectedFrom(expr) ? redirected(selectedFrom(expr)) : nullptr;
    return base ? selectLike(context_, base, *expr) : nullptr;
}

bool MeshRedirector::storeComponents(const Expr* target, Expr* value, Steps& steps) {
    const Selection whole = selectedFrom(target) ? select(selectedFrom(target)) : Selection{};
    if (!whole.vertex || !whole.port->variable || whole.port->type->isMatrix())
        return false;
    const auto* swizzle = target->as<Swizzle>();
    const auto position = swizzle ? 0 : constantInteger(target->to<Index>().index);
    if (!position || !value->type->isScalarOrVector())
        return false;
    Expr* vertex = steps.hold(whole.vertex);
    const uint32_t count = value->type->count;
    for (uint32_t index = 0; index < count; ++index) {
        const uint32_t component =
            swizzle ? swizzle->components[index] : static_cast<uint32_t>(*position) * count + index;
        steps.add(writeComponent(context_, *whole.port, vertex, component, componentsOf(context_, value, index, 1)));
    }
    return true;
}

void MeshRedirector::store(Expr* target, Expr* value, Steps& steps) {
    if (Expr* place = redirected(target))
        return steps.add(ast_.assign(place, value, target->loc));
    const Selection selection = select(target);
    if (!selection.port) {
        if (!storeComponents(target, value, steps))
            context_.diagnostics.report(InvalidMeshOutputUse, target->loc);
        return;
    }
    Statements writes;
    if (selection.vertex)
        writePort(context_, *selection.port, steps.hold(selection.vertex), value, target->loc, writes);
    for (uint32_t vertex = 0; !selection.vertex && vertex < selection.port->vertexCount; ++vertex)
        writePort(context_, *selection.port, ast_.uintConstant(vertex, target->loc),
                  ast_.index(value, vertex, target->loc), target->loc, writes);
    for (Node* write : writes)
        steps.add(static_cast<Expr*>(write));
}

/// A whole array is not passed at all: the callee's parameter stands for the same outputs.
void MeshRedirector::bindParameters(Call& call) {
    size_t kept = 0;
    for (size_t index = 0; index < call.arguments.size(); ++index) {
        Expr* argument = call.arguments[index];
        Variable* parameter = call.function->parameters[index];
        if (argument->is<VariableRef>() && isBound(argument) && isWrittenParameter(parameter->qualifiers.storage)) {
            ports_[parameter] = select(argument).port;
            enqueue(call.function);
        } else {
            call.arguments[kept++] = argument;
        }
    }
    call.arguments = call.arguments.first(kept);
}

Expr* MeshRedirector::storeAfter(Expr& call, std::span<Expr* const> outputs, std::span<Expr* const> copies) {
    Steps steps(context_, call.loc);
    Expr* result = call.type->isVoid() ? nullptr : steps.hold(&call);
    if (!result)
        steps.add(&call);
    for (size_t index = 0; index < outputs.size(); ++index)
        store(outputs[index], copies[index], steps);
    return result ? steps.finish(result) : steps.finish();
}

/// Parts of outputs that a call writes are temporaries during the call.
Expr* MeshRedirector::replaceCall(Expr& expr) {
    auto* call = expr.as<Call>();
    const auto* intrinsic = expr.as<IntrinsicCall>();
    const std::span<Expr*> arguments = call ? call->arguments : intrinsic->arguments;
    if (call && arguments.size() != call->function->parameters.size())
        return &expr; // It has been here before.
    std::vector<Expr*> outputs;
    std::vector<Expr*> copies;
    for (size_t index = 0; index < arguments.size(); ++index) {
        Expr*& argument = arguments[index];
        const bool isWritten = call ? isWrittenParameter(call->function->parameters[index]->qualifiers.storage)
                                    : intrinsic->intrinsic->writes(index);
        if (!isWritten || !isBound(argument) || argument->is<VariableRef>())
            continue;
        copies.push_back(ast_.reference(ast_.temporary("meshOutput", argument->type, expr.loc), expr.loc));
        outputs.push_back(std::exchange(argument, copies.back()));
    }
    if (call)
        bindParameters(*call);
    return outputs.empty() ? &expr : storeAfter(expr, outputs, copies);
}

Expr* MeshRedirector::replace(Expr* expr) {
    if (expr->is<Call>() || expr->is<IntrinsicCall>())
        return replaceCall(*expr);
    if (const auto* assign = expr->as<Assign>(); assign && assign->op == Op::Assign && isBound(assign->target)) {
        Steps steps(context_, expr->loc);
        Expr* value = steps.hold(assign->value);
        store(assign->target, value, steps);
        return steps.finish(value);
    }
    return expr->is<VariableRef>() && isBound(expr) ? context_.fail(InvalidMeshOutputUse, expr->loc) : expr;
}

void MeshRedirector::run(FunctionUse& main) {
    for (const ParameterUse& use : main.parameters)
        if (use.running)
            ports_[use.parameter] = use.running;
    std::erase_if(main.parameters, [](const ParameterUse& use) { return use.running != nullptr; });
    enqueue(main.function);
    for (size_t next = 0; next < functions_.size(); ++next)
        rewrite(functions_[next]->body, [this](Expr* expr) { return replace(expr); });
    for (Function* function : functions_) {
        const auto end = std::remove_if(function->parameters.begin(), function->parameters.end(),
                                        [this](const Variable* parameter) { return ports_.contains(parameter); });
        function->parameters = {function->parameters.begin(), end};
    }
}

} // namespace

void redirectMeshOutputs(Context& context, EntryDescription& description) {
    MeshRedirector(context).run(description.main);
}

} // namespace kiln::front::hlsl
