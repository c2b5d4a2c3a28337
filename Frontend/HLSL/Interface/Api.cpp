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

void appendDefinition(Context& context, Function& function) {
    function.isDefined = true;
    auto* definition = context.ast.node<FunctionDefinition>(function.loc);
    definition->function = &function;
    context.unit.nodes.push(context.arena, definition);
}

} // namespace kiln::front::hlsl
