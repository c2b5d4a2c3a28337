// Finding and declaring names, with or without `::`.
#pragma once

#include "HLSL/Symbols.h"

namespace kiln::front::hlsl {

/// What stands before a `::`. Without a scope, a mistake has been reported.
struct NamedScope {
    Scope* scope = nullptr;
    Record* record = nullptr;
};
NamedScope resolveScope(Context& context, Syntax scope);

struct FoundName {
    Symbol* symbol = nullptr;
    Scope* qualifier = nullptr; ///< the scope that was named, if any
    bool failed = false;        ///< that scope had a mistake
    bool mayBeGlobalBuiltin = false;
    bool mayBeVkBuiltin = false;
};
/// An Identifier or a TypeName. A variable doesn't hide a type from a TypeName.
FoundName findName(Context& context, Syntax name);

/// Which of the builtin objects, values and functions a name without a symbol is.
struct FoundApiName {
    ApiNameKind kind = ApiNameKind::None;
    ApiName name;
};
FoundApiName findApiName(const Context& context, Syntax name, const FoundName& found);

/// For an Identifier or a TypeName that nothing declares.
ir::Expr* reportUnknownName(Context& context, Syntax name, const FoundName& found);

/// A new scope inside the current one that also sees into `named` and what is around that, for `void S::f() {...}`.
Scope* scopeWithMembersOf(Context& context, Scope* named);
Scope* vkScope(Context& context);
bool namesType(const Symbol& symbol);
/// With the namespaces and structs around the current scope: `N::S::f`.
ir::Name qualifiedName(Context& context, ir::Name name);
/// Declares in the current scope, and reports a redefinition.
Symbol* declareUnique(Context& context, const Symbol& symbol);
Symbol* declareEntity(Context& context, Symbol symbol, const Entity& entity);

/// Checks in another scope for the lifetime of this object.
class ScopeSwitch {
public:
    ScopeSwitch(Context& context, Scope* scope) : scopes_(context.scopes), previous_(scopes_.switchTo(scope)) {}
    ~ScopeSwitch() { scopes_.switchTo(previous_); }
    ScopeSwitch(const ScopeSwitch&) = delete;
    ScopeSwitch& operator=(const ScopeSwitch&) = delete;

private:
    Scopes& scopes_;
    Scope* previous_;
};

/// Sets aside the function and struct being checked, to check a declaration from somewhere else.
class Detour {
public:
    Detour(Context& context, Scope* scope, Record* record = nullptr)
        : context_(context),
          scope_(context, scope),
          function_(std::exchange(context.current, {})),
          record_(std::exchange(context.openRecord, record)) {}
    ~Detour() {
        context_.current = function_;
        context_.openRecord = record_;
    }
    Detour(const Detour&) = delete;
    Detour& operator=(const Detour&) = delete;

private:
    Context& context_;
    ScopeSwitch scope_;
    FunctionState function_;
    Record* record_;
};

} // namespace kiln::front::hlsl
