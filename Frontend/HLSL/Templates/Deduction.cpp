#include "HLSL/Templates/Deduction.h"

#include "HLSL/Declarations/Types.h"
#include "HLSL/Names.h"
#include "HLSL/Templates/Templates.h"

namespace kiln::front::hlsl {
using namespace ir;

namespace {

/// Collects what a match says about each parameter. What it cannot see through, such as `N + 1` or `T::type`, it
/// skips; the caller checks the result by substitution.
class Deducer {
public:
    Deducer(Context& context, Syntax parameters, TemplateArguments explicitArguments)
        : context_(context),
          parameters_(parameters),
          explicitCount_(explicitArguments.size()),
          deduced_(explicitArguments.begin(), explicitArguments.end()) {
        deduced_.resize(std::max<size_t>(parameters.size(), explicitCount_));
    }

    unsigned specificity = 0;
    bool hasConflict = false;

    /// `type` is a Type node, and `outerSizes` are those of its declarator.
    void matchType(Syntax type, Syntax outerSizes, const Type* actual) {
        const NestingGuard guard(context_.compilation, type.loc());
        for (const Syntax sizes : {outerSizes, type.child(2)}) {
            for (const Syntax size : sizes) {
                if (!actual->isArray())
                    return;
                matchArgument(size.child(0), number(actual->arraySize()));
                actual = actual->element;
                ++specificity;
            }
        }
        const Syntax name = type.child(1);
        if (!name.is(SyntaxKind::TypeName) || bind(name, {actual}))
            return;
        ++specificity;
        if (name.child(1))
            matchInstance(name, actual);
    }

    void matchArgument(Syntax argument, const TypeParameter& actual) {
        if (argument.is(SyntaxKind::Type) && actual.type)
            matchType(argument, {}, actual.type);
        else if (!argument.is(SyntaxKind::Identifier) || !bind(argument, actual))
            ++specificity;
    }

    /// A type that only literals have suggested becomes their default.
    TemplateArguments finish() {
        for (TypeParameter& argument : deduced_)
            if (isWeak(argument))
                argument.type = context_.types.withScalar(argument.type, traitsOf(argument.type->scalar).lowered);
        return deduced_;
    }

private:
    static bool isWeak(const TypeParameter& argument) { return argument.type && isLiteral(argument.type->scalar); }

    TypeParameter number(uint32_t value) {
        return {nullptr, context_.ast.intConstant(static_cast<int32_t>(value), {})};
    }

    /// Returns whether `name` is a parameter.
    bool bind(Syntax name, const TypeParameter& actual) {
        const std::optional<uint32_t> position = name.child(0) ? std::nullopt : findParameter(parameters_, name.name());
        if (!position || *position < explicitCount_)
            return position.has_value();
        TypeParameter& known = deduced_[*position];
        if (known.type || known.value)
            ++specificity;
        if ((!known.type && !known.value) || (isWeak(known) && (!isWeak(actual) || isFloat(actual.type->scalar))))
            known = actual;
        else if (!isWeak(actual) && !sameArgument(known, actual))
            hasConflict = true;
        return true;
    }

    void matchArguments(Syntax arguments, TemplateArguments actual) {
        for (uint32_t index = 0; index < std::min<size_t>(arguments.size(), actual.size()); ++index)
            if (actual[index].type || actual[index].value)
                matchArgument(arguments.child(index), actual[index]);
    }

    const Template* findAlias(Syntax name) const {
        const Entity* entity =
            name.child(0) ? nullptr : entityOf(context_.scopes.find(name.name()), Entity::Kind::Template);
        return entity && entity->pattern->kind == Template::Kind::Alias ? entity->pattern : nullptr;
    }

    /// `name<...>`: an alias, a vector, a matrix, an instance of a struct template or a struct derived from one, or an
    /// object.
    void matchInstance(Syntax name, const Type* actual) {
        const Syntax arguments = name.child(1);
        if (const Template* alias = findAlias(name)) {
            Deducer inner(context_, alias->first.parameters, {});
            inner.matchType(alias->first.declaration.child(1), {}, actual);
            matchArguments(arguments, inner.deduced_);
        } else if (actual->isBasic()) {
            const TypeParameter scalar{context_.types.scalar(actual->scalar)};
            if (actual->isVector() && name.name() == "vector")
                matchArguments(arguments, std::array{scalar, number(actual->count)});
            else if (actual->isMatrix() && name.name() == "matrix")
                matchArguments(arguments, std::array{scalar, number(actual->count), number(actual->element->count)});
        } else if (recordOf(actual)) {
            for (; actual; actual = baseOf(actual))
                if (const TemplateInstance* instance = recordOf(actual)->instance;
                    instance && instance->pattern->name == name.name())
                    return matchArguments(arguments, instance->arguments);
        } else if (actual->kind == TypeKind::RayQuery) {
            matchArgument(arguments.child(0), number(actual->count));
        } else if (actual->element) {
            matchArguments(arguments, std::array{TypeParameter{actual->element}, number(actual->count)});
        }
    }

    Context& context_;
    Syntax parameters_;
    size_t explicitCount_;
    std::vector<TypeParameter> deduced_;
};

} // namespace

std::optional<uint32_t> findParameter(Syntax parameters, Name name) {
    for (uint32_t index = 0; index < parameters.size(); ++index)
        if (parameters.child(index).name() == name)
            return index;
    return std::nullopt;
}

Function* deduceFunction(Context& context, Template& pattern, TemplateArguments explicitArguments,
                         std::span<const Type* const> argumentTypes, SourceLoc loc) {
    const Syntax parameters = pattern.first.declaration.child(2);
    if (argumentTypes.size() > parameters.size())
        return nullptr;
    const ScopeSwitch declaration(context, pattern.first.scope);
    Deducer deducer(context, pattern.first.parameters, explicitArguments);
    for (uint32_t index = 0; index < argumentTypes.size(); ++index) {
        const Syntax parameter = parameters.child(index);
        deducer.matchType(parameter.child(1), parameter.child(2).child(0), argumentTypes[index]);
    }
    const SubstitutionTrap trap(context);
    const TemplateInstance* instance =
        deducer.hasConflict ? nullptr : instantiate(context, pattern, deducer.finish(), loc);
    if (!instance || !instance->function)
        return nullptr;
    infoOf(*instance->function).specificity = deducer.specificity;
    return instance->function;
}

PartialMatch matchPartial(Context& context, const PartialSyntax& partial, TemplateArguments arguments) {
    if (partial.arguments.size() > arguments.size())
        return {};
    Deducer deducer(context, partial.syntax.parameters, {});
    for (uint32_t index = 0; index < partial.arguments.size(); ++index)
        deducer.matchArgument(partial.arguments.child(index), arguments[index]);
    const TemplateArguments deduced = deducer.finish();
    if (deducer.hasConflict ||
        std::ranges::any_of(deduced, [](const TypeParameter& argument) { return !argument.type && !argument.value; }))
        return {};

    Scope* scope = bindParameters(context, partial.syntax, deduced);
    const Detour detour(context, scope);
    const SubstitutionTrap trap(context, partial.syntax.parameters.size() != 0);
    const TemplateArguments substituted = checkTemplateArguments(context, partial.arguments);
    if (trap.hasFailed() || !std::ranges::equal(substituted, arguments.first(substituted.size()), sameArgument))
        return {};
    return {scope, partial.syntax.parameters.size() == 0 ? UINT32_MAX : deducer.specificity};
}

} // namespace kiln::front::hlsl
