// Choosing among overloads and passing arguments: GLSL 4.60 section 6.1.
#include "GLSL/Expressions/Overloads.h"

#include "Check/Lookup.h"
#include "GLSL/Expressions/Operations.h"

namespace kiln::front::glsl {
namespace {

using ir::ScalarKind;
using ir::Storage;
using Arguments = std::span<ir::Expr* const>;

KILN_ERROR(GlslNoMatchingFunction, "no matching function for call to '{}{}'");
KILN_ERROR(GlslAmbiguousCall, "call to '{}{}' is ambiguous");
KILN_NOTE(GlslCandidate, "candidate '{}'");
KILN_NOTE(GlslCandidateArity, "candidate '{}' takes {} arguments, not {}");
KILN_NOTE(GlslCandidateMismatch, "candidate '{}' needs '{}' for argument {}, not '{}'");
KILN_NOTE(GlslMoreCandidates, "and {} more candidates");

constexpr size_t mostCandidatesShown = 5;

bool accepts(const Context& context, const ir::Variable& parameter, const ir::Type* argument) {
    const Storage storage = parameter.qualifiers.storage;
    if (parameter.type->isUnsizedArray() && argument->isArray())
        return ir::sameType(parameter.type->element, argument->element);
    return parameter.type->isError() ||
           ((storage == Storage::ParameterOut || convertsImplicitly(context, argument, parameter.type)) &&
            (!ir::isWrittenParameter(storage) || convertsImplicitly(context, parameter.type, argument)));
}

/// How many leading arguments the candidate accepts.
size_t acceptedArguments(const Context& context, const ir::Function& candidate, Arguments arguments) {
    size_t count = 0;
    while (count < std::min(arguments.size(), candidate.parameters.size()) &&
           accepts(context, *candidate.parameters[count], arguments[count]->type))
        ++count;
    return count;
}

bool isViable(const Context& context, const ir::Function& candidate, Arguments arguments) {
    return candidate.parameters.size() == arguments.size() &&
           acceptedArguments(context, candidate, arguments) == arguments.size();
}

bool isPromotion(ScalarKind from, ScalarKind to) {
    if (ir::isFloat(from))
        return to == (from == ScalarKind::Float ? ScalarKind::Double : ScalarKind::Float);
    return to == ScalarKind::Int;
}

/// Whether `parameter` suits an argument of kind `argument` better than `rival` does.
bool suitsBetter(const ir::Variable& parameter, const ir::Variable& rival, ScalarKind argument) {
    const ScalarKind ours = parameter.type->scalar;
    const ScalarKind theirs = rival.type->scalar;
    if (ours == theirs || theirs == argument)
        return false;
    if (ours == argument)
        return true;
    if (parameter.qualifiers.storage == Storage::ParameterOut)
        return isPromotion(ours, argument) && !isPromotion(theirs, argument);
    if (isPromotion(argument, ours) != isPromotion(argument, theirs))
        return isPromotion(argument, ours);
    return ours == ScalarKind::Float && theirs == ScalarKind::Double;
}

bool winsSomeArgument(const ir::Function& candidate, const ir::Function& rival, Arguments arguments) {
    for (size_t index = 0; index < arguments.size(); ++index)
        if (suitsBetter(*candidate.parameters[index], *rival.parameters[index], arguments[index]->type->scalar))
            return true;
    return false;
}

bool isBetter(const ir::Function& candidate, const ir::Function& rival, Arguments arguments) {
    return winsSomeArgument(candidate, rival, arguments) && !winsSomeArgument(rival, candidate, arguments);
}

/// Before GLSL 4.00, any two candidates that need conversions are equally good.
bool ranksConversions(const Context& context) {
    return context.isEs() || context.version() >= 400 || hasExplicitArithmeticTypes(context) ||
           context.features.enabledAny({Extension::ARB_gpu_shader5, Extension::ARB_gpu_shader_fp64});
}

void reportNoMatch(Context& context, ir::Name name, std::span<ir::Function* const> candidates, Arguments arguments,
                   ir::SourceLoc loc) {
    context.diagnostics.report(GlslNoMatchingFunction, loc, name, spellArgumentTypes(context, arguments));
    const auto closeness = [&](const ir::Function* candidate) {
        return std::pair(candidate->parameters.size() == arguments.size(),
                         acceptedArguments(context, *candidate, arguments));
    };
    std::vector<ir::Function*> closest(candidates.begin(), candidates.end());
    std::stable_sort(closest.begin(), closest.end(), [&](const ir::Function* left, const ir::Function* right) {
        return closeness(left) > closeness(right);
    });
    for (const ir::Function* candidate : std::span(closest).first(std::min(closest.size(), mostCandidatesShown))) {
        const ir::SourceLoc where = candidate->loc ? candidate->loc : loc;
        const auto [hasArity, accepted] = closeness(candidate);
        if (hasArity)
            context.diagnostics.report(GlslCandidateMismatch, where, spellSignature(context, *candidate),
                                       candidate->parameters[accepted]->type, accepted + 1, arguments[accepted]->type);
        else
            context.diagnostics.report(GlslCandidateArity, where, spellSignature(context, *candidate),
                                       candidate->parameters.size(), arguments.size());
    }
    if (closest.size() > mostCandidatesShown)
        context.diagnostics.report(GlslMoreCandidates, loc, closest.size() - mostCandidatesShown);
}

} // namespace

bool matchesExactly(const ir::Function& candidate, Arguments arguments) {
    return std::equal(candidate.parameters.begin(), candidate.parameters.end(), arguments.begin(), arguments.end(),
                      [](const ir::Variable* parameter, const ir::Expr* argument) {
                          return ir::sameType(parameter->type, argument->type);
                      });
}

ir::Function* resolveOverload(Context& context, ir::Name name, std::span<ir::Function* const> candidates,
                              Arguments arguments, ir::SourceLoc loc) {
    for (ir::Function* candidate : candidates)
        if (matchesExactly(*candidate, arguments))
            return candidate;

    ir::ArenaList<ir::Function*> viable;
    for (ir::Function* candidate : candidates)
        if (isViable(context, *candidate, arguments))
            viable.push(context.arena, candidate);
    if (viable.empty()) {
        reportNoMatch(context, name, candidates, arguments, loc);
        return nullptr;
    }

    ir::Function* best = viable[0];
    for (ir::Function* candidate : viable)
        if (isBetter(*candidate, *best, arguments))
            best = candidate;
    const auto ties = [&](const ir::Function* rival) {
        return rival != best && !(ranksConversions(context) && isBetter(*best, *rival, arguments));
    };
    const auto* rival = std::find_if(viable.begin(), viable.end(), ties);
    if (rival == viable.end())
        return best;
    context.diagnostics.report(GlslAmbiguousCall, loc, name, spellArgumentTypes(context, arguments));
    for (const ir::Function* candidate : {best, *rival})
        context.diagnostics.report(GlslCandidate, candidate->loc ? candidate->loc : loc,
                                   spellSignature(context, *candidate));
    return nullptr;
}

bool passArguments(Context& context, const ir::Function& callee, std::span<ir::Expr*> arguments, ir::SourceLoc loc) {
    bool isValid = true;
    for (size_t index = 0; index < arguments.size(); ++index) {
        const ir::Variable& parameter = *callee.parameters[index];
        ir::Expr*& argument = arguments[index];
        const ir::SourceLoc where = argument->loc ? argument->loc : loc;
        const bool isWritten = ir::isWrittenParameter(parameter.qualifiers.storage);
        if (isWritten)
            isValid &= requireWritable(context, argument, where, "an 'out' argument");
        if (parameter.qualifiers.storage != Storage::ParameterOut && !argument->type->withoutArrays()->isOpaque() &&
            !parameter.qualifiers.has({ir::Qualifier::WriteOnly, ir::Qualifier::ByReference}))
            isValid &= requireReadable(context, argument, where);
        if (ir::Expr* converted = isWritten ? nullptr : convertImplicitly(context, argument, parameter.type))
            argument = converted;
    }
    return isValid;
}

ir::Expr* convertOutArguments(Context& context, const ir::Function& callee, ir::Expr* call,
                              std::span<ir::Expr*> arguments) {
    const auto needsTemporary = [&](size_t index) {
        const ir::Variable& parameter = *callee.parameters[index];
        return parameter.qualifiers.storage == Storage::ParameterOut && parameter.type->isBasic() &&
               parameter.type != arguments[index]->type;
    };
    ir::AstBuilder& ast = context.ast;
    const auto temporary = [&](std::string_view name, const ir::Type* type, ir::Precision precision) {
        ir::Variable* variable = ast.temporary(name, type, call->loc);
        variable->qualifiers.precision = precision;
        return variable;
    };

    ir::ArenaList<ir::Expr*> steps;
    for (size_t index = 0; index < arguments.size(); ++index) {
        if (!needsTemporary(index))
            continue;
        if (steps.empty())
            steps.push(context.arena, call);
        const ir::Variable& parameter = *callee.parameters[index];
        ir::Variable* written = temporary("tempArg", parameter.type, parameter.qualifiers.precision);
        ir::Expr* target = std::exchange(arguments[index], ast.reference(written, call->loc));
        ir::Expr* value = ast.convert(ast.reference(written, target->loc), target->type);
        steps.push(context.arena, ast.assign(target, value, target->loc));
        unifyPrecision(steps.back(), std::array{target, value});
    }
    if (steps.empty())
        return call;
    if (!call->type->isVoid()) {
        ir::Variable* result = temporary("tempReturn", call->type, call->precision);
        steps[0] = makeInitialization(context, result, call, call->loc);
        steps.push(context.arena, ast.reference(result, call->loc));
        steps.back()->storage = steps[0]->to<ir::Assign>().target->storage = call->storage;
    }
    ir::Expr* comma = ast.comma(steps.span(), call->loc);
    comma->flags.add(ir::ExprFlag::Implicit);
    comma->type = call->type;
    comma->storage = call->storage;
    comma->precision = call->precision;
    return comma;
}

} // namespace kiln::front::glsl
