#include "HLSL/Interface/Api.h"

#include "HLSL/Context.h"

namespace kiln::front::hlsl {

using namespace ir;

Variable* sharedVariable(Context& context, std::string_view name, const Type* type, Storage storage) {
    for (Variable* variable : context.api->sharedVariables)
        if (variable->type == type && variable->qualifiers.storage == storage && variable->name == name)
            return variable;
    Variable* variable = context.ast.variable(context.names.intern(name), type, storage, {});
    variable->flags.add({VariableFlag::Implicit, VariableFlag::AtGlobalScope});
    return context.api->sharedVariables.emplace_back(variable);
}

bool usesNvRayTracing(const Context& context) {
    const std::vector<std::string>& allowed = context.options.code.allowedExtensions;
    const auto allows = [&](std::string_view name) { return std::find(allowed.begin(), allowed.end(), name) != allowed.end(); };
    return allows("SPV_NV_ray_tracing") && !allows("SPV_KHR_ray_tracing");
}

void appendDefinition(Context& context, Function& function) {
    function.isDefined = true;
    auto* definition = context.ast.node<FunctionDefinition>(function.loc);
    definition->function = &function;
    context.unit.nodes.push(context.arena, definition);
}

} // namespace kiln::front::hlsl
