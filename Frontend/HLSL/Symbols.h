// What the HLSL checker knows about declarations beyond the typed AST.
#pragma once

#include "HLSL/Context.h"
#include "HLSL/Objects/Objects.h"

namespace kiln::front::hlsl {

struct Template;

/// One of a name's overloads: a function, or else a function template.
struct Overload {
    ir::Function* function = nullptr;
    Template* pattern = nullptr;
};

/// The `detail` of a Symbol.
struct Entity {
    enum class Kind : uint8_t {
        Overloads,    ///< of SymbolKind::Function
        Typedef,      ///< of SymbolKind::Type
        Field,        ///< member `memberIndex` of the symbol's `type`
        External,     ///< a resource or a uniform
        Template,     ///< of a struct, an alias or a variable
        LoopVariable, ///< declared by a `for` and visible after it
    };

    Kind kind{};
    Modifiers modifiers;
    ir::ArenaList<Overload> overloads;
    const Annotations* annotations = nullptr; ///< of a typedef that has attributes
    ir::Expr* external = nullptr;
    Template* pattern = nullptr;
};

/// The `detail` of a struct or enum that the source declares.
struct Record {
    const ir::Type* type = nullptr;
    Scope* scope = nullptr;
    Record* outer = nullptr;
    TemplateInstance* instance = nullptr; ///< if it is one
    bool isStarted = false;               ///< its definition has been reached
    bool isScopedEnum = false;
    bool isInterface = false;  ///< only promises methods, so it adds nothing to a struct that derives from it
    unsigned usedBits = 0;     ///< of the last member's integer, if that is a bit-field
    bool isInTemplate = false; ///< so that its methods are checked only if they are called
    ir::ArenaList<ir::Function*> methodsToCheck; ///< once the outermost struct is complete
};

/// The `detail` of a function that the source declares.
struct FunctionInfo {
    const Annotations* annotations = nullptr;
    Record* owner = nullptr;
    bool hasThis = false; ///< as its first parameter
    bool isConst = false;
    bool isChecked = false;
    bool isLazy = false; ///< its body is checked only if it is called
    bool isWanted = false;
    bool isInstance = false;
    bool writesThis = false;
    ir::ArenaList<FunctionInfo*> callersOnThis; ///< methods that call it on their own object
    unsigned specificity = 0;                   ///< of an instance's template; the greater wins a tie
    Syntax body;
    Scope* scope = nullptr;     ///< around its parameters
    std::span<Syntax> defaults; ///< for each written parameter; checked at each call, in `defaultsScope`
    Scope* defaultsScope = nullptr;
    std::span<const ir::Diagnostics::Activity> backtrace; ///< of its first call, if it is lazy
};

/// A `template<...>` declaration and the scope around it.
struct TemplateSyntax {
    Syntax parameters;
    Syntax declaration;
    Scope* scope = nullptr;
};

/// A declaration that applies to the instances whose arguments match its own.
struct PartialSyntax {
    TemplateSyntax syntax;
    Syntax arguments;
};

struct Template {
    enum class Kind : uint8_t { Function, Struct, Alias, Variable };

    Kind kind{};
    ir::Name name;
    Record* owner = nullptr;
    TemplateSyntax first;                         ///< its first declaration, which has the default arguments
    TemplateSyntax definition;                    ///< empty until there is one
    ir::ArenaList<PartialSyntax> specializations; ///< of a struct or variable, explicit and partial
    ir::ArenaList<PartialSyntax> outOfLineMembers;
    ir::ArenaList<TemplateInstance*> instances;
};

/// A template with all of its arguments. One of the results is set, by the template's kind, unless substitution failed.
struct TemplateInstance {
    Template* pattern = nullptr;
    TemplateArguments arguments;
    TemplateInstance* next = nullptr; ///< with the same hash
    const ir::Type* type = nullptr;
    ir::Function* function = nullptr;
    Symbol* symbol = nullptr; ///< an alias or a variable
    bool isInProgress = false;
    bool isSpecialized = false; ///< a function with an explicit specialization
};

inline Entity* entityOf(const Symbol* symbol, Entity::Kind kind) {
    auto* entity = symbol ? static_cast<Entity*>(symbol->detail) : nullptr;
    return entity && entity->kind == kind ? entity : nullptr;
}
/// Null for builtin structs and every other type.
inline Record* recordOf(const ir::Type* type) {
    const bool isNominal = type->isStruct() || type->kind == ir::TypeKind::Enum;
    return isNominal ? static_cast<Record*>(type->structure->detail) : nullptr;
}
inline const ir::Type* baseOf(const ir::Type* type) {
    return type->isStruct() && type->structure->hasBase ? type->members()[0].type : nullptr;
}
inline FunctionInfo& infoOf(const ir::Function& function) { return *static_cast<FunctionInfo*>(function.detail); }
/// Without `this`.
inline std::span<ir::Variable*> writtenParameters(const ir::Function& function) {
    return function.parameters.subspan(infoOf(function).hasThis ? 1 : 0);
}

} // namespace kiln::front::hlsl
