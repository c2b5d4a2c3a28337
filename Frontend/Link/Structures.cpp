#include "Ast/Walk.h"
#include "Link/Steps.h"

namespace kiln::front {
namespace {

class StructureUnifier {
public:
    explicit StructureUnifier(ir::TypeTable& types) : types_(types) {}

    void retype(const ir::Type*& type) {
        if (type->isArray()) {
            const ir::Type* element = type->element;
            retype(element);
            type = element == type->element ? type : types_.withElement(type, element);
        } else if (type->isStruct()) {
            const auto known = replacements_.find(type);
            type = known != replacements_.end() ? known->second : choose(type);
        }
    }

    void retype(ir::Variable& variable) {
        retype(variable.type);
        if (variable.value)
            retype(variable.value->type);
    }

    void retype(ir::Function& function) {
        retype(function.returnType);
        for (ir::Variable* parameter : function.parameters)
            retype(*parameter);
    }

    void retype(ir::Node& node) {
        if (node.isExpression())
            retype(static_cast<ir::Expr&>(node).type);
        if (const auto* reference = node.as<ir::VariableRef>())
            retype(*reference->variable);
        else if (const auto* call = node.as<ir::Call>())
            retype(*call->function);
        else if (const auto* definition = node.as<ir::FunctionDefinition>())
            retype(*definition->function);
    }

private:
    /// The first structure seen that is declared like this one.
    const ir::Type* choose(const ir::Type* type) {
        for (ir::Member& member : type->members())
            retype(member.type);
        const auto isAlike = [type](const ir::Type* other) {
            return !type->isBlock() && !other->isBlock() &&
                   std::ranges::equal(type->members(), other->members(), [](const ir::Member& a, const ir::Member& b) {
                       return a.name == b.name && ir::sameType(a.type, b.type);
                   });
        };
        std::vector<const ir::Type*>& namesakes = byName_[type->structure->name.id()];
        const auto alike = std::ranges::find_if(namesakes, isAlike);
        return replacements_[type] = alike != namesakes.end() ? *alike : namesakes.emplace_back(type);
    }

    ir::TypeTable& types_;
    ir::HashMap<const ir::Type*, const ir::Type*> replacements_;
    ir::HashMap<uint32_t, std::vector<const ir::Type*>> byName_;
};

} // namespace

void unifyStructures(ir::Compilation& compilation, ir::Unit& unit) {
    StructureUnifier unifier(compilation.types);
    for (ir::Variable* global : unit.globals)
        unifier.retype(*global);
    for (ir::Node* root : unit.nodes) {
        ir::walk(root, [&](ir::Node& node) {
            unifier.retype(node);
            return true;
        });
    }
}

} // namespace kiln::front
