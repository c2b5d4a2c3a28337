#include "Core/Inspect.h"

#include "Ast/Decl.h"
#include "Ast/Expr.h"
#include "Ast/Intrinsic.h"
#include "Ast/Stmt.h"
#include "Ast/Walk.h"
#include "Messages/Collect.h"
#include "Types/TypeSpelling.h"

namespace kiln {
namespace {

using ir::NodeKind;

std::vector<double> valuesOf(const ir::Constant& constant) {
    std::vector<ir::ScalarKind> kinds;
    ir::appendLeafKinds(constant.type, kinds);
    std::vector<double> values;
    for (size_t i = 0; i < constant.values.size() && i < kinds.size(); ++i)
        values.push_back(ir::foldConversion(constant.values[i], kinds[i], ir::ScalarKind::Double).asFloat());
    return values;
}

std::string lettersOf(const ir::Swizzle& swizzle) {
    std::string letters;
    for (const uint8_t component : std::span(swizzle.components).first(swizzle.count)) {
        if (swizzle.base->type->isMatrix())
            letters += "_m" + std::to_string(component / 4) + std::to_string(component % 4);
        else
            letters += "xyzw"[component];
    }
    return letters;
}

class Presenter {
public:
    Presenter(const ir::Compilation& compilation, Language language, AstVisitor& visitor)
        : sources_(compilation.sources), language_(language), visitor_(visitor) {}

    void showVariable(AstKind kind, const ir::Variable& variable) {
        AstNode shown = named(kind, variable.name.text());
        shown.type = ir::spell(variable.type, language_);
        shown.location = locate(sources_, variable.loc);
        if (visitor_.enter(shown))
            visitor_.leave(shown);
    }

    /// Without recursion, since operator chains and `else if` chains are as deep as they are long.
    void showTree(const ir::Node* root) {
        std::vector<const ir::Node*> pending{root}; // Null stands for leaving the innermost open node.
        std::vector<AstNode> open;
        while (!pending.empty()) {
            const ir::Node* node = pending.back();
            pending.pop_back();
            if (!node) {
                visitor_.leave(open.back());
                open.pop_back();
            } else if (AstNode shown = describe(*node); visitor_.enter(shown)) {
                open.push_back(std::move(shown));
                pending.push_back(nullptr);
                if (const auto* definition = node->as<ir::FunctionDefinition>()) {
                    for (const ir::Variable* parameter : definition->function->parameters)
                        showVariable(AstKind::Parameter, *parameter);
                }
                std::vector<ir::Node*> children;
                ir::appendChildren(*node, children);
                pending.insert(pending.end(), children.rbegin(), children.rend());
            }
        }
    }

private:
    AstNode named(AstKind kind, std::string_view name, ir::SourceLoc declaration = {}) const {
        return {kind, std::string(name), {}, {}, locate(sources_, declaration)};
    }
    AstNode naming(AstKind kind, const ir::Function& function) const {
        return named(kind, function.name.text(), function.loc);
    }

    AstNode describe(const ir::Node& node) const {
        AstNode shown = node.isExpression() ? describeExpression(node) : describeStatement(node);
        shown.location = locate(sources_, node.loc);
        if (node.isExpression())
            shown.type = ir::spell(static_cast<const ir::Expr&>(node).type, language_);
        else if (const auto* definition = node.as<ir::FunctionDefinition>())
            shown.type = ir::spell(definition->function->returnType, language_);
        return shown;
    }

    AstNode describeStatement(const ir::Node& node) const {
        // Indexed by JumpKind.
        constexpr std::string_view jumps[] = {"break",           "continue",
                                              "return",          "discard",
                                              "demote",          "terminateInvocation",
                                              "terminateRayEXT", "ignoreIntersectionEXT"};
        switch (node.kind) {
        case NodeKind::FunctionDefinition:
            return naming(AstKind::Function, *node.to<ir::FunctionDefinition>().function);
        case NodeKind::If: return {AstKind::If};
        case NodeKind::Loop: return named(AstKind::Loop, node.to<ir::Loop>().testsFirst ? "while" : "do");
        case NodeKind::Switch: return {AstKind::Switch};
        case NodeKind::CaseLabel: return named(AstKind::Case, node.to<ir::CaseLabel>().value ? "case" : "default");
        case NodeKind::Jump: return named(AstKind::Jump, jumps[static_cast<size_t>(node.to<ir::Jump>().jump)]);
        default: return {AstKind::Block};
        }
    }

    AstNode describeExpression(const ir::Node& node) const {
        switch (node.kind) {
        case NodeKind::Constant: return {.kind = AstKind::Constant, .values = valuesOf(node.to<ir::Constant>())};
        case NodeKind::StringLiteral: return named(AstKind::String, node.to<ir::StringLiteral>().text);
        case NodeKind::VariableRef: {
            const ir::Variable& variable = *node.to<ir::VariableRef>().variable;
            return named(AstKind::Variable, variable.name.text(), variable.loc);
        }
        case NodeKind::FunctionRef: return naming(AstKind::Variable, *node.to<ir::FunctionRef>().function);
        case NodeKind::Unary: return named(AstKind::Operator, ir::spelling(node.to<ir::Unary>().op));
        case NodeKind::Binary: return named(AstKind::Operator, ir::spelling(node.to<ir::Binary>().op));
        case NodeKind::Assign: {
            const ir::Op op = node.to<ir::Assign>().op;
            return named(AstKind::Operator, std::string(op == ir::Op::Assign ? "" : ir::spelling(op)) + '=');
        }
        case NodeKind::Index:
        case NodeKind::TexelAccess: return named(AstKind::Operator, "[]");
        case NodeKind::Conditional: return named(AstKind::Operator, "?:");
        case NodeKind::Comma: return named(AstKind::Operator, ",");
        case NodeKind::Convert: return {AstKind::Conversion};
        case NodeKind::MemberAccess: return named(AstKind::Member, node.to<ir::MemberAccess>().member().name.text());
        case NodeKind::Swizzle: return named(AstKind::Member, lettersOf(node.to<ir::Swizzle>()));
        case NodeKind::Call: return naming(AstKind::Call, *node.to<ir::Call>().function);
        case NodeKind::IntrinsicCall: return named(AstKind::BuiltinCall, node.to<ir::IntrinsicCall>().intrinsic->name);
        default: return {AstKind::Constructor};
        }
    }

    const ir::SourceManager& sources_;
    Language language_;
    AstVisitor& visitor_;
};

} // namespace

void showUnit(const ir::Compilation& compilation, const ir::Unit& unit, AstVisitor& visitor) {
    Presenter presenter(compilation, unit.language, visitor);
    for (const ir::Variable* global : unit.globals)
        presenter.showVariable(AstKind::Global, *global);
    for (const ir::Node* node : unit.nodes)
        presenter.showTree(node);
}

} // namespace kiln
