#include "Check/Scopes.h"

namespace kiln::front {

Scopes::Scopes(ir::Arena& arena) : arena_(arena) {
    path_.reserve(16);
    path_.push_back(arena.make<Scope>());
}

void Scopes::open() { path_.push_back(arena_.make<Scope>(current(), current()->depth + 1)); }

void Scopes::close() {
    for (const Symbol* symbol = current()->newest; symbol && !current()->isLasting; symbol = symbol->previousInScope) {
        Symbol** link = &chains_[symbol->name];
        while (*link && *link != symbol)
            link = &(*link)->shadowed;
        if (*link)
            *link = symbol->shadowed;
    }
    // An aborted compilation may unwind past a switchTo() without switching back.
    if (path_.size() > 1)
        path_.pop_back();
}

Scope* Scopes::makeLasting(Scope* parent, ir::Name name) {
    hasLastingScopes_ = true;
    return arena_.make<Scope>(parent, parent->depth + 1, true, name);
}

Scope* Scopes::switchTo(Scope* scope) {
    Scope* previous = current();
    path_.resize(scope->depth + 1);
    for (; scope; scope = scope->parent)
        path_[scope->depth] = scope;
    return previous;
}

Symbol* Scopes::declareIn(Scope* scope, const Symbol& symbol) {
    Symbol* declared = arena_.make<Symbol>(symbol);
    declared->scope = scope;
    if (!symbol.name)
        return declared;
    declared->previousInScope = std::exchange(scope->newest, declared);
    if (scope->isLasting) {
        lasting_[{scope, symbol.name.id()}] = declared;
        return declared;
    }
    // A global may be declared while locals hide it, as builtins are on first use.
    Symbol** link = &chains_[symbol.name];
    while (*link && (*link)->scope->depth > scope->depth && (scope->depth == 0 || isOnPath((*link)->scope)))
        link = &(*link)->shadowed;
    declared->shadowed = std::exchange(*link, declared);
    return declared;
}

Symbol* Scopes::find(ir::Name name) const {
    Symbol* chained = chains_.get(name);
    while (chained && !isOnPath(chained->scope))
        chained = chained->shadowed;
    if (!hasLastingScopes_)
        return chained;
    for (const Scope* scope = current(); scope && (!chained || scope != chained->scope); scope = scope->parent)
        if (scope->isLasting || !scope->imports.empty())
            if (Symbol* member = findMember(scope, name))
                return member;
    return chained;
}

Symbol* Scopes::findIn(const Scope* scope, ir::Name name) const {
    if (!name)
        return nullptr;
    if (scope->isLasting) {
        const auto found = lasting_.find({scope, name.id()});
        return found == lasting_.end() ? nullptr : found->second;
    }
    Symbol* symbol = chains_.get(name);
    while (symbol && symbol->scope != scope)
        symbol = symbol->shadowed;
    return symbol;
}

Symbol* Scopes::findMember(const Scope* scope, ir::Name name) const {
    if (scope->imports.empty())
        return findIn(scope, name);
    std::vector<const Scope*> reached{scope}; // namespaces may import each other
    for (size_t next = 0; next < reached.size(); ++next) {
        if (Symbol* symbol = findIn(reached[next], name))
            return symbol;
        for (const Scope* imported : reached[next]->imports)
            if (std::find(reached.begin(), reached.end(), imported) == reached.end())
                reached.push_back(imported);
    }
    return nullptr;
}

} // namespace kiln::front
