// `precise` flows backward from what is declared so to every operation that contributes to it. It passes from a
// function's precise results to its callers' arguments, but never into a function that is called (GLSL 4.60
// section 4.9; DXC agrees). Struct members are told apart; array elements and vector components are not.
#include "Ast/Intrinsic.h"
#include "Ast/Walk.h"
#include "Check/Analyses.h"

#include <set>

namespace kiln::front {
namespace {

using ir::Expr;
using ir::Qualifier;

/// Member indices, outermost first.
using Path = std::vector<uint32_t>;

/// Some part of a variable, or of a function's result.
struct Part {
    const void* owner = nullptr;
    Path path;

    friend auto operator<=>(const Part&, const Part&) = default;
};

/// One way in which a part gets its value.
struct Definition {
    Path path;
    Expr* source = nullptr;
    Expr* place = nullptr; ///< what is written, unless that is a parameter or a result
};

bool isArithmetic(ir::Op op) {
    return op <= ir::Op::Modulo || op == ir::Op::Negate || ir::isIncrement(op) ||
           (op >= ir::Op::Remainder && op <= ir::Op::MatrixTimesMatrix);
}

/// Appends the path of each member within `type` that is declared precise.
void findPreciseMembers(const ir::Type* type, Path& path, std::vector<Path>& found) {
    type = type->withoutArrays();
    for (uint32_t index = 0; type->isStruct() && index < type->members().size(); ++index) {
        path.push_back(index);
        if (type->members()[index].qualifiers.has(Qualifier::Precise))
            found.push_back(path);
        else
            findPreciseMembers(type->members()[index].type, path, found);
        path.pop_back();
    }
}

bool isOrHoldsPrecise(const ir::Type* type, const ir::Qualifiers& qualifiers) {
    Path path;
    std::vector<Path> found;
    findPreciseMembers(type, path, found);
    return qualifiers.has(Qualifier::Precise) || !found.empty();
}

/// Whether `precise` is part of the function's signature, and so the business of its callers.
bool promisesPrecise(const ir::Function& function) {
    return isOrHoldsPrecise(function.returnType, function.returnQualifiers) ||
           std::any_of(function.parameters.begin(), function.parameters.end(), [](const ir::Variable* parameter) {
               return isOrHoldsPrecise(parameter->type, parameter->qualifiers);
           });
}

class Propagation {
public:
    explicit Propagation(Language language) : language_(language) {}

    void collect(ir::Node* root) {
        ir::Function* function =
            root->is<ir::FunctionDefinition>() ? root->to<ir::FunctionDefinition>().function : nullptr;
        if (function)
            seed(function, function->returnType, function->returnQualifiers);
        ir::walk(root, [&](ir::Node& node) {
            if (auto* assignment = node.as<ir::Assign>())
                define(assignment->target, {.source = assignment});
            else if (auto* unary = node.as<ir::Unary>(); unary && ir::isIncrement(unary->op))
                define(unary->operand, {.source = unary});
            else if (const auto* jump = node.as<ir::Jump>(); jump && jump->value)
                definitions_[function].push_back({.source = jump->value});
            else if (auto* call = node.as<ir::Call>())
                collectCall(*call);
            else if (auto* intrinsic = node.as<ir::IntrinsicCall>())
                collectIntrinsic(*intrinsic);
            return true;
        });
    }

    void run() {
        while (!parts_.empty() || !values_.empty()) {
            if (values_.empty()) {
                const Part part = std::move(parts_.back());
                parts_.pop_back();
                followDefinitions(part);
            } else {
                auto [expr, path] = std::move(values_.back());
                values_.pop_back();
                followValue(*expr, std::move(path));
            }
        }
    }

private:
    void require(Part part) {
        if (known_.insert(part).second)
            parts_.push_back(std::move(part));
    }

    void seed(const void* owner, const ir::Type* type, const ir::Qualifiers& qualifiers) {
        if (!seeded_.insert(owner).second)
            return;
        Path path;
        std::vector<Path> found(qualifiers.has(Qualifier::Precise) ? 1 : 0);
        findPreciseMembers(type, path, found);
        for (Path& each : found)
            require({owner, std::move(each)});
    }

    void defineVariable(ir::Variable& variable, Definition definition) {
        seed(variable.canonical(), variable.type, variable.qualifiers);
        definitions_[variable.canonical()].push_back(std::move(definition));
    }

    void define(Expr* place, Definition definition) {
        const Expr* written = definition.place = place;
        bool isPrecise = false;
        for (; Expr* base = ir::selectedFrom(place); place = base) {
            if (const auto* access = place->as<ir::MemberAccess>()) {
                definition.path.insert(definition.path.begin(), access->index);
                isPrecise |= access->member().qualifiers.has(Qualifier::Precise);
            }
        }
        if (ir::Variable* variable = ir::rootVariable(written)) {
            defineVariable(*variable, std::move(definition));
        } else if (isPrecise) { // memory behind a pointer is a part of its own
            definitions_[written].push_back(std::move(definition));
            require({written, {}});
        }
    }

    void collectCall(ir::Call& call) {
        const bool reachesArguments = promisesPrecise(*call.function->canonical());
        for (size_t index = 0; index < call.arguments.size(); ++index) {
            ir::Variable& parameter = *call.function->canonical()->parameters[index];
            if (reachesArguments && parameter.qualifiers.storage != ir::Storage::ParameterOut)
                defineVariable(parameter, {.source = call.arguments[index]});
            if (ir::isWrittenParameter(parameter.qualifiers.storage) ||
                parameter.qualifiers.has(Qualifier::ByReference))
                define(call.arguments[index], {.source = &call});
        }
    }

    void collectIntrinsic(ir::IntrinsicCall& call) {
        for (size_t index = 0; index < call.arguments.size(); ++index)
            if (call.intrinsic->writes(index))
                define(call.arguments[index], {.source = &call});
    }

    /// Marks the place, and what it is selected from, up to the part that is `depth` members further out.
    static void markPlace(Expr* place, size_t depth) {
        for (; place; place = ir::selectedFrom(place)) {
            place->flags.add(ir::ExprFlag::Precise);
            if (place->is<ir::MemberAccess>() && depth-- == 0)
                return;
        }
    }

    void followDefinitions(const Part& part) {
        for (const Definition& definition : definitions_[part.owner]) {
            const auto [rest, written] =
                std::mismatch(part.path.begin(), part.path.end(), definition.path.begin(), definition.path.end());
            if (rest != part.path.end() && written != definition.path.end())
                continue;
            if (definition.place && rest == part.path.end())
                markPlace(definition.place, static_cast<size_t>(definition.path.end() - written));
            const auto* assignment = definition.source->as<ir::Assign>();
            const bool isCopy = definition.place && assignment && assignment->op == ir::Op::Assign;
            values_.emplace_back(isCopy ? assignment->value : definition.source, Path(rest, part.path.end()));
        }
    }

    void followValue(Expr& value, Path path) {
        if (path.empty() && ir::rootVariable(&value))
            value.flags.add(ir::ExprFlag::Precise);
        Expr* whole = &value;
        for (; Expr* base = ir::selectedFrom(whole); whole = base)
            if (const auto* access = whole->as<ir::MemberAccess>())
                path.insert(path.begin(), access->index);
        Expr& expr = *whole;
        if (const auto* reference = expr.as<ir::VariableRef>()) {
            require({reference->variable->canonical(), std::move(path)});
        } else if (const auto* construct = expr.as<ir::Construct>();
                   construct && expr.type->isStruct() && !path.empty()) {
            values_.emplace_back(construct->arguments[path.front()], Path(path.begin() + 1, path.end()));
        } else if (const auto* assignment = expr.as<ir::Assign>(); assignment && assignment->op == ir::Op::Assign) {
            values_.emplace_back(assignment->target, std::move(path));
        } else if (const auto* comma = expr.as<ir::Comma>()) {
            values_.emplace_back(comma->operands.back(), std::move(path));
        } else {
            followOperation(expr, path);
        }
    }

    /// GLSL's `precise` constrains operators, and the two functions that are arithmetic instructions in SPIR-V.
    bool isContractibleCall(const Expr& expr) const {
        const auto* call = expr.as<ir::IntrinsicCall>();
        return call &&
               (language_ == Language::Hlsl || call->intrinsic->name == "dot" || call->intrinsic->name == "mod");
    }

    void followOperation(Expr& expr, const Path& path) {
        const bool isExact = expr.type->scalar == ir::ScalarKind::Int;
        if (isContractibleCall(expr) || (expr.is<ir::Binary>() && isArithmetic(expr.to<ir::Binary>().op) && !isExact) ||
            (expr.is<ir::Unary>() && isArithmetic(expr.to<ir::Unary>().op)) ||
            (expr.is<ir::Assign>() && isArithmetic(expr.to<ir::Assign>().op)))
            expr.flags.add(ir::ExprFlag::Precise);
        // An address is exact, and says nothing of what it points to.
        if (expr.type->isReference())
            return;
        std::vector<Expr**> operands;
        ir::appendOperandSlots(expr, operands);
        for (Expr** operand : operands)
            values_.emplace_back(*operand,
                                 !expr.is<ir::Call>() && (*operand)->type->withoutArrays() == expr.type->withoutArrays()
                                     ? path
                                     : Path());
    }

    Language language_;
    ir::HashMap<const void*, std::vector<Definition>> definitions_;
    ir::HashSet<const void*> seeded_;
    std::set<Part> known_;
    std::vector<Part> parts_;                    ///< precise, and still to be followed
    std::vector<std::pair<Expr*, Path>> values_; ///< likewise
};

} // namespace

void propagatePrecise(const ir::Compilation& compilation, ir::Unit& unit) {
    if (!compilation.names.find("precise"))
        return;
    Propagation propagation(unit.language);
    for (ir::Node* node : unit.nodes)
        propagation.collect(node);
    propagation.run();
}

} // namespace kiln::front
