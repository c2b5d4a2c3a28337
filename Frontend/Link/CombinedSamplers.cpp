#include "Ast/Walk.h"
#include "Link/Steps.h"

namespace kiln::front {
namespace {

KILN_ERROR(SamplerNotRemovable,
           "--auto-sampled-textures needs each sampler to be used only in constructors such as 'sampler2D(t, s)'");

bool isSampler(const ir::Type* type) { return type->withoutArrays()->kind == ir::TypeKind::Sampler; }

const ir::Type* combined(ir::TypeTable& types, const ir::Type* type, bool isShadow) {
    if (type->isArray())
        return types.withElement(type, combined(types, type->element, isShadow));
    if (!type->isImage() || type->image.usage != ir::ImageUsage::Texture)
        return type;
    ir::ImageInfo info = type->image;
    info.usage = ir::ImageUsage::Combined;
    info.isShadow = isShadow;
    return types.image(type->element, info);
}

template <class Visitor>
void walkUnit(const ir::Unit& unit, const Visitor& visit) {
    for (ir::Node* root : unit.nodes) {
        ir::walk(codeOf(root), [&](ir::Node& node) {
            visit(node);
            return true;
        });
    }
}

} // namespace

void combineTexturesAndSamplers(ir::Compilation& compilation, ir::Unit& unit) {
    ir::HashSet<const ir::Variable*> shadowTextures;
    std::vector<ir::Expr**> slots;
    walkUnit(unit, [&](ir::Node& node) {
        slots.clear();
        ir::appendOperandSlots(node, slots);
        for (ir::Expr** slot : slots) {
            const auto* pair = (*slot)->as<ir::Construct>();
            if (!pair || !pair->type->isImage() || pair->arguments.size() != 2)
                continue;
            *slot = pair->arguments[0];
            if (pair->type->image.isShadow)
                shadowTextures.insert(ir::rootVariable(*slot));
        }
    });
    const auto retype = [&](const ir::Type*& type, const ir::Variable* variable) {
        type = combined(compilation.types, type, shadowTextures.contains(variable));
    };
    walkUnit(unit, [&](ir::Node& node) {
        auto* expr = node.isExpression() ? static_cast<ir::Expr*>(&node) : nullptr;
        if (expr && isSampler(expr->type))
            compilation.diagnostics.report(SamplerNotRemovable, node.loc);
        else if (expr && expr->type->withoutArrays()->isImage())
            retype(expr->type, ir::rootVariable(expr));
    });
    for (ir::Variable* variable : unit.globals)
        retype(variable->type, variable);
    for (const ir::Node* node : unit.nodes)
        if (const auto* definition = node->as<ir::FunctionDefinition>())
            for (ir::Variable* parameter : definition->function->parameters)
                retype(parameter->type, parameter);
    const auto samplers =
        std::ranges::remove_if(unit.globals, [](const ir::Variable* each) { return isSampler(each->type); });
    unit.globals.truncate(unit.globals.size() - samplers.size());
}

} // namespace kiln::front
