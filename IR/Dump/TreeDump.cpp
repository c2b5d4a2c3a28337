#include "Dump/TreeDump.h"

#include "Ast/Walk.h"
#include "Dump/OperationNames.h"
#include "Dump/TypeDump.h"

#include <charconv>
#include <cmath>

namespace kiln::ir {
namespace {

// Indentation stops growing here, or the dump of a long `a + b + c + ...` would be quadratic in size.
constexpr size_t deepestIndentation = 1000;

constexpr const char* jumpNames[] = {"Branch: Break",
                                     "Branch: Continue",
                                     "Branch: Return",
                                     "Branch: Kill",
                                     "Demote",
                                     "Branch: TerminateInvocation",
                                     "Branch: TerminateRayKHR",
                                     "Branch: IgnoreIntersectionKHR"};
/// A member has these of what is around it, but shows only its own.
constexpr QualifierFlags scopedMemoryQualifiers{Qualifier::DeviceCoherent,     Qualifier::QueueFamilyCoherent,
                                                Qualifier::WorkgroupCoherent,  Qualifier::SubgroupCoherent,
                                                Qualifier::ShaderCallCoherent, Qualifier::NonPrivate};
constexpr const char* selectionControlNames[] = {"", ": Flatten", ": DontFlatten"};

void appendFloat(double value, std::string& out) {
    if (!std::isfinite(value)) {
        out += std::isnan(value) ? "1.#IND" : value < 0 ? "-1.#INF" : "+1.#INF";
        return;
    }
    const double magnitude = std::abs(value);
    const bool isPlain = magnitude == 0 || (magnitude >= 1e-5 && magnitude <= 1e12);
    std::array<char, 32> digits{};
    const auto written =
        std::to_chars(digits.data(), digits.data() + digits.size(), value,
                      isPlain ? std::chars_format::fixed : std::chars_format::scientific, isPlain ? 6 : 13);
    out.append(digits.data(), written.ptr);
}

/// Works from a list of what remains to be printed, since trees can be deeper than the stack allows.
class TreePrinter {
public:
    TreePrinter(const SourceManager& sources, std::string& out) : sources_(sources), out_(out) {}

    void print(const Unit& unit) {
        startLine({}, 0);
        out_ += "Sequence\n";
        for (const Node* node : unit.nodes)
            printTree(node, 1);
        startLine({}, 1);
        out_ += "Linker Objects\n";
        for (const Variable* global : unit.globals)
            printDeclared(*global, {}, 2);
    }

private:
    enum class Form : uint8_t { Node, Label, MemberIndex, Components, NestedComma };
    struct Item {
        Form form;
        const Node* node;
        size_t depth;
        const char* label = nullptr;
        size_t operandCount = 0; ///< of a NestedComma
    };

    void printTree(const Node* root, size_t depth) {
        std::vector<Item> pending{{Form::Node, root, depth}};
        while (!pending.empty()) {
            const Item item = pending.back();
            pending.pop_back();
            printItem(item);
            pending.insert(pending.end(), next_.rbegin(), next_.rend());
            next_.clear();
        }
    }

    void then(const Node* node, size_t depth) { next_.push_back({Form::Node, node, depth}); }
    void thenLabel(const Node& owner, size_t depth, const char* label) {
        next_.push_back({Form::Label, &owner, depth, label});
    }
    /// A part of a statement under its heading, or the words for its absence.
    void thenPart(const Node& owner, size_t depth, const Node* part, const char* heading, const char* absent) {
        if (const char* label = part ? heading : absent)
            thenLabel(owner, depth, label);
        if (part)
            then(part, depth);
    }
    void thenChildren(const Node& node, size_t depth) {
        children_.clear();
        appendChildren(node, children_);
        for (const Node* child : children_)
            then(child, depth);
    }

    void startLine(SourceLoc loc, size_t depth) {
        const PresumedLoc place = loc ? sources_.presumed(loc) : PresumedLoc{};
        const bool isPreamble = loc && sources_.fileOf(loc)->role == SourceRole::Preamble;
        out_ += std::to_string(isPreamble ? -1 : place.stringNumber);
        out_ += ':';
        out_ += place.line != 0 ? std::to_string(static_cast<int>(place.line)) : "? ";
        out_.append(2 * std::min(depth, deepestIndentation), ' ');
    }

    void line(SourceLoc loc, size_t depth, std::string_view text) {
        startLine(loc, depth);
        (out_ += text) += '\n';
    }

    void typedLine(SourceLoc loc, size_t depth, std::string_view text, const Type* type, const Qualifiers& qualifiers,
                   std::string_view suffix = {}, Precision operation = Precision::None,
                   const Layout* enclosing = nullptr) {
        startLine(loc, depth);
        (out_ += text) += " (";
        dumpType(type, qualifiers, out_, enclosing);
        if (operation != Precision::None && operation != qualifiers.precision)
            (out_ += ", operation at") += precisionSuffix(operation);
        ((out_ += ')') += suffix) += '\n';
    }

    void expressionLine(const Expr& expr, SourceLoc loc, size_t depth, std::string_view text,
                        std::string_view suffix = {}) {
        Qualifiers qualifiers = expr.qualifiers ? *expr.qualifiers : Qualifiers{};
        if (const MemberAccess* access = selectedMember(expr)) {
            qualifiers.flags.remove(scopedMemoryQualifiers);
            qualifiers.flags.add(access->member().qualifiers.flags & scopedMemoryQualifiers);
        }
        qualifiers.layout = dumpedLayout(expr);
        qualifiers.storage = expr.storage;
        qualifiers.precision = expr.precision;
        qualifiers.flags.set(Qualifier::SpecConstant, expr.has(ExprFlag::SpecConstant));
        qualifiers.flags.set(Qualifier::NonUniform, expr.has(ExprFlag::NonUniform));
        if (expr.has(ExprFlag::Precise) && !expr.is<IntrinsicCall>())
            qualifiers.flags.add(Qualifier::Precise);
        const Layout enclosing = expr.is<Assign>() ? dumpedLayout(*expr.to<Assign>().target) : qualifiers.layout;
        typedLine(loc, depth, text, expr.type, qualifiers, suffix,
                  expr.is<IntrinsicCall>() ? expr.operationPrecision : Precision::None, &enclosing);
    }

    void printScalar(Scalar value, ScalarKind kind, SourceLoc loc, size_t depth) {
        startLine(loc, depth);
        if (isFloat(kind)) {
            appendFloat(value.asFloat(), out_);
        } else {
            if (kind == ScalarKind::Bool)
                out_ += value.asBool() ? "true" : "false";
            else
                out_ += isSigned(kind) ? std::to_string(value.asInt()) : std::to_string(value.asUint());
            ((out_ += " (const ") += dumpedName(kind)) += ')';
        }
        out_ += '\n';
    }

    void printValues(const Constant& constant, SourceLoc loc, size_t depth) {
        kinds_.clear();
        appendLeafKinds(constant.type, kinds_);
        for (size_t index = 0; index < std::min(kinds_.size(), constant.values.size()); ++index)
            printScalar(constant.values[index], kinds_[index], loc, depth);
    }

    void printIndex(uint32_t index, ScalarKind kind, SourceLoc loc, size_t depth) {
        line(loc, depth, "Constant:");
        printScalar({index}, kind, loc, depth + 1);
    }

    /// A parameter or a linker object.
    void printDeclared(const Variable& variable, SourceLoc loc, size_t depth) {
        typedLine(loc, depth, "'" + std::string(variable.name.text()) + "'", variable.type, variable.qualifiers);
        if (const auto* constant = variable.value ? variable.value->as<Constant>() : nullptr; constant && !loc)
            printValues(*constant, loc, depth + 1);
        else if (variable.value && !loc)
            printTree(variable.value, depth + 1);
    }

    void printItem(const Item& item) {
        const Node& node = *item.node;
        switch (item.form) {
        case Form::Node:
            node.isExpression() ? printExpression(static_cast<const Expr&>(node), item.depth)
                                : printStatement(node, item.depth);
            break;
        case Form::Label: line(node.loc, item.depth, item.label); break;
        case Form::MemberIndex: {
            const auto& access = node.to<MemberAccess>();
            const auto* block = access.base->as<VariableRef>();
            const bool isAnonymous = block && block->variable->has(VariableFlag::Anonymous);
            printIndex(access.index, isAnonymous ? ScalarKind::Uint : ScalarKind::Int, node.loc, item.depth);
            break;
        }
        case Form::Components: printComponents(node.to<Swizzle>(), item.depth); break;
        case Form::NestedComma: printComma(node.to<Comma>(), item.operandCount, item.depth); break;
        }
    }

    void printComponents(const Swizzle& swizzle, size_t depth) {
        line(swizzle.loc, depth, "Sequence");
        for (const uint32_t component : std::span(swizzle.components).first(swizzle.count)) {
            if (swizzle.base->type->isMatrix())
                printIndex(component / 4, ScalarKind::Int, swizzle.loc, depth + 1);
            printIndex(component % 4, ScalarKind::Int, swizzle.loc, depth + 1);
        }
    }

    /// The first `count` operands, as the left-associative binary operator that the user wrote.
    void printComma(const Comma& comma, size_t count, size_t depth) {
        const Expr& last = *comma.operands[count - 1];
        Expr shown = count == comma.operands.size() ? static_cast<const Expr&>(comma) : last;
        shown.kind = NodeKind::Invalid; // the copy has no operands
        shown.qualifiers = last.qualifiers;
        shown.storage = Storage::Temporary;
        expressionLine(shown, comma.loc, depth, "Comma");
        if (count > 2)
            next_.push_back({Form::NestedComma, &comma, depth + 1, nullptr, count - 1});
        else
            then(comma.operands[0], depth + 1);
        then(&last, depth + 1);
    }

    void printConditional(const Conditional& choice, size_t depth) {
        if (!choice.condition->type->isScalar()) {
            expressionLine(choice, choice.loc, depth, "mix");
            for (const Expr* operand : {choice.whenFalse, choice.whenTrue, choice.condition})
                then(operand, depth + 1);
            return;
        }
        expressionLine(choice, choice.loc, depth, operationName(choice),
                       choice.has(ExprFlag::Eager) ? ": no shortcircuit" : "");
        thenBranches(choice, choice.condition, choice.whenTrue, choice.whenFalse, depth + 1);
    }

    void thenBranches(const Node& owner, const Node* condition, const Node* whenTrue, const Node* whenFalse,
                      size_t depth) {
        thenPart(owner, depth, condition, "Condition", nullptr);
        thenPart(owner, depth, whenTrue, "true case", "true case is null");
        thenPart(owner, depth, whenFalse, "false case", nullptr);
    }

    void printExpression(const Expr& expr, size_t depth) {
        if (const auto* constant = expr.as<Constant>()) {
            line(expr.loc, depth, "Constant:");
            printValues(*constant, expr.loc, depth + 1);
        } else if (const auto* string = expr.as<StringLiteral>()) {
            line(expr.loc, depth, "Constant:");
            line(expr.loc, depth + 1, '"' + std::string(string->text) + '"');
        } else if (const auto* choice = expr.as<Conditional>()) {
            printConditional(*choice, depth);
        } else if (const auto* comma = expr.as<Comma>();
                   comma && !expr.has(ExprFlag::Implicit) && comma->operands.size() > 1) {
            printComma(*comma, comma->operands.size(), depth);
        } else {
            expressionLine(expr, expr.loc, depth, operationName(expr));
            thenChildren(expr, depth + 1);
        }
        if (expr.is<MemberAccess>() || expr.is<Swizzle>())
            next_.push_back({expr.is<Swizzle>() ? Form::Components : Form::MemberIndex, &expr, depth + 1});
        if (const auto* reference = expr.as<VariableRef>(); reference && reference->variable->value)
            printValueOf(*reference, depth + 1);
    }

    void printValueOf(const VariableRef& reference, size_t depth) {
        const Expr* value = reference.variable->value;
        if (reference.storage != Storage::Const && reference.storage != Storage::Uniform)
            return;
        if (const auto* constant = value->as<Constant>())
            printValues(*constant, reference.loc, depth);
        else if (depth < deepestDefinition)
            then(value, depth);
    }

    void printLoop(const Loop& loop, size_t depth) {
        const LoopControl& control = loop.control;
        std::string text =
            loop.testsFirst ? "Loop with condition tested first" : "Loop with condition not tested first";
        text += control.unroll ? ": Unroll" : "";
        text += control.dontUnroll ? ": DontUnroll" : "";
        if (control.dependencyInfinite || control.dependencyLength != LoopControl::unset)
            text += ": Dependency " + std::to_string(static_cast<int>(control.dependencyLength));
        line(loop.loc, depth, text);
        thenPart(loop, depth + 1, loop.condition, "Loop Condition", "No loop condition");
        thenPart(loop, depth + 1, loop.body, "Loop Body", "No loop body");
        thenPart(loop, depth + 1, loop.step, "Loop Terminal Expression", nullptr);
    }

    void printFunction(const FunctionDefinition& definition, size_t depth) {
        const Function& function = *definition.function;
        typedLine(definition.loc, depth, "Function Definition: " + std::string(function.mangledName),
                  function.returnType, function.returnQualifiers);
        line(definition.loc, depth + 1, "Function Parameters: ");
        for (const Variable* parameter : function.parameters)
            printDeclared(*parameter, parameter->name || parameter->loc ? definition.loc : SourceLoc(), depth + 2);
        thenChildren(definition, depth + 1);
    }

    void printStatement(const Node& node, size_t depth) {
        switch (node.kind) {
        case NodeKind::If: {
            const auto& choice = node.to<If>();
            line(node.loc, depth,
                 std::string("Test condition and select ( temp void)") +
                     selectionControlNames[static_cast<size_t>(choice.control)]);
            thenBranches(node, choice.condition, choice.whenTrue, choice.whenFalse, depth + 1);
            return;
        }
        case NodeKind::Switch:
            line(node.loc, depth,
                 std::string("switch") + selectionControlNames[static_cast<size_t>(node.to<Switch>().control)]);
            thenLabel(node, depth, "condition");
            then(node.to<Switch>().selector, depth + 1);
            thenLabel(node, depth, "body");
            then(node.to<Switch>().body, depth + 1);
            return;
        case NodeKind::Loop: printLoop(node.to<Loop>(), depth); return;
        case NodeKind::FunctionDefinition: printFunction(node.to<FunctionDefinition>(), depth); return;
        case NodeKind::CaseLabel:
            line(node.loc, depth, node.to<CaseLabel>().value ? "case:  with expression" : "default: ");
            break;
        case NodeKind::Jump:
            line(node.loc, depth,
                 std::string(jumpNames[static_cast<size_t>(node.to<Jump>().jump)]) +
                     (node.to<Jump>().value ? " with expression" : ""));
            break;
        default: line(node.loc, depth, "Sequence"); break;
        }
        thenChildren(node, depth + 1);
    }

    // Specialization constants are printed with their definitions, which may double in size at each level.
    static constexpr size_t deepestDefinition = 40;

    const SourceManager& sources_;
    std::string& out_;
    std::vector<Item> next_; ///< what follows the line being printed, in order
    std::vector<Node*> children_;
    std::vector<ScalarKind> kinds_;
};

} // namespace

void dumpTree(const Compilation& compilation, const Unit& unit, std::string& out) {
    dumpUnitHeader(unit, out);
    TreePrinter(compilation.sources, out).print(unit);
}

} // namespace kiln::ir
