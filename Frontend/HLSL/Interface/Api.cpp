#include "HLSL/Interface/Api.h"

#include "HLSL/Context.h"

#include <algorithm>
#include <string>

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

bool prefersNv(const Context& context, std::string_view feature) {
    const std::vector<std::string>& allowed = context.options.code.allowedExtensions;
    const auto allows = [&](std::string name) {
        return std::find(allowed.begin(), allowed.end(), name.append(feature)) != allowed.end();
    };
    return allows("SPV_NV_") && !allows("SPV_KHR_");
}

bool requestNvIfPreferred(Context& context, std::string_view feature) {
    if (!prefersNv(context, feature))
        return false;
    ArenaList<std::string_view>& requested = context.unit.requestedExtensions;
    if (const std::string name = "GL_NV_" + std::string(feature); !context.unit.requests(name))
        requested.push(context.arena, context.arena.text(name));
    std::sort(requested.begin(), requested.end());
    return true;
}

void appendDefinition(Context& context, Function& function) {
    function.isDefined = true;
    auto* definition = context.ast.node<FunctionDefinition>(function.loc);
    definition->function = &function;
    context.unit.nodes.push(context.arena, definition);
}

} // namespace kiln::front::hlsl
