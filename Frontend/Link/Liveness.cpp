#include "Ast/Walk.h"
#include "Link/Interface.h"
#include "Link/Steps.h"

namespace kiln::front {
namespace {

/// The variable stays, for the code that names it, but leaves the interface.
void makePrivate(ir::Unit& unit, ir::Variable& variable) {
    variable.qualifiers = {.storage = ir::Storage::Global, .precision = variable.qualifiers.precision};
    for (ir::Node* root : unit.nodes) {
        ir::walk(codeOf(root), [&](ir::Node& node) {
            auto* expr = node.isExpression() ? static_cast<ir::Expr*>(&node) : nullptr;
            ir::Variable* named = expr ? ir::rootVariable(expr) : nullptr;
            if (named && named->canonical() == &variable && expr->storage >= ir::Storage::Input)
                expr->storage = ir::Storage::Global;
            return true;
        });
    }
}

bool isPlainVariable(const ir::Variable& variable, ir::Storage storage) {
    return variable.qualifiers.storage == storage && !isBuiltin(variable) && !isBlock(variable) &&
           variable.qualifiers.layout.xfbOffset == ir::Layout::unset;
}

} // namespace

std::vector<bool> findLiveVariables(const ir::Compilation& compilation, const ir::Unit& unit) {
    std::vector<bool> isLive(compilation.variableCount);
    std::vector<bool> isCalled(compilation.functionCount);
    std::vector<ir::Node*> roots;
    const auto call = [&](ir::Function* function) {
        if (function && !isCalled[function->canonical()->index]) {
            isCalled[function->canonical()->index] = true;
            roots.push_back(function->canonical()->body);
        }
    };
    call(unit.entryPoints[0]->function);
    for (ir::Node* node : unit.nodes) {
        if (const auto* definition = node->as<ir::FunctionDefinition>())
            call(definition->function->isExported ? definition->function : nullptr);
        else
            roots.push_back(node);
    }
    while (!roots.empty()) {
        ir::Node* root = roots.back();
        roots.pop_back();
        ir::walk(root, [&](ir::Node& node) {
            if (const auto* reference = node.as<ir::VariableRef>())
                isLive[reference->variable->canonical()->index] = true;
            else if (const auto* called = node.as<ir::Call>())
                call(called->function);
            else if (const auto* operand = node.as<ir::FunctionRef>())
                call(operand->function);
            const auto* choice = node.as<ir::If>();
            const std::optional<int64_t> condition = choice ? ir::constantInteger(choice->condition) : std::nullopt;
            if (condition)
                roots.push_back(*condition != 0 ? choice->whenTrue : choice->whenFalse);
            return !condition;
        });
    }
    return isLive;
}

void trimInterface(const ir::Compilation& compilation, ir::Unit& producer, ir::Unit& consumer) {
    const std::vector<bool> isLive = findLiveVariables(compilation, consumer);
    for (ir::Variable* input : consumer.globals) {
        if (!isPlainVariable(*input, ir::Storage::Input) || isLive[input->index])
            continue;
        // The invocations of a tessellation control shader read each other's outputs.
        for (ir::Variable* output : producer.globals)
            if (output->name == input->name && isPlainVariable(*output, ir::Storage::Output) &&
                producer.stage != Stage::TessControl)
                makePrivate(producer, *output);
        makePrivate(consumer, *input);
    }
}

} // namespace kiln::front
