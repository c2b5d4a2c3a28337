#pragma once

#include "Ast/Decl.h"
#include "Support/HashMap.h"

#include <vector>

namespace kiln::front {

struct Scope;

enum class SymbolKind : uint8_t {
    Variable,
    BlockMember, ///< member `memberIndex` of `variable`, a block without an instance name
    Function,    ///< `function` heads the overloads
    Type,
    Namespace, ///< `inner`
    Other,     ///< one language's own, described by `detail`
};

struct Symbol {
    SymbolKind kind{};
    ir::Name name;
    ir::SourceLoc loc;
    uint32_t memberIndex = 0;
    ir::Variable* variable = nullptr;
    ir::Function* function = nullptr;
    const ir::Type* type = nullptr;
    Scope* inner = nullptr;
    void* detail = nullptr;

    // Set by Scopes::declare().
    Scope* scope = nullptr;
    Symbol* shadowed = nullptr;
    Symbol* previousInScope = nullptr;
};

struct Scope {
    Scope* parent = nullptr;
    uint32_t depth = 0;     ///< 0 for the global scope
    bool isLasting = false; ///< a namespace, struct or set of template bindings, which can be entered again
    ir::Name name;
    ir::ArenaList<Scope*> imports; ///< lasting scopes searched with this one: base classes, `using namespace`
    Symbol* newest = nullptr;
};

/// Name lookup. Globals and locals hang off their name, so finding one is an array index.
class Scopes {
public:
    explicit Scopes(ir::Arena& arena);

    Scope* global() const { return path_.front(); }
    Scope* current() const { return path_.back(); }
    bool atGlobalScope() const { return path_.size() == 1; }

    /// A block scope; its symbols are forgotten when it is closed.
    void open();
    void close();
    Scope* makeLasting(Scope* parent, ir::Name name = {});
    /// Makes `scope` current, with its parents around it, and returns the previous one, to switch back to.
    Scope* switchTo(Scope* scope);

    /// Does not look for a redefinition.
    Symbol* declare(const Symbol& symbol) { return declareIn(current(), symbol); }
    Symbol* declareIn(Scope* scope, const Symbol& symbol);

    /// The innermost visible symbol, or null.
    Symbol* find(ir::Name name) const;
    /// Declared directly in `scope`.
    Symbol* findIn(const Scope* scope, ir::Name name) const;
    /// In `scope` or its imports.
    Symbol* findMember(const Scope* scope, ir::Name name) const;

private:
    bool isOnPath(const Scope* scope) const { return scope->depth < path_.size() && path_[scope->depth] == scope; }

    using Key = std::pair<const Scope*, uint32_t>;
    struct KeyHasher {
        size_t operator()(const Key& key) const {
            return ir::hashCombine(std::hash<const Scope*>{}(key.first), key.second);
        }
    };

    ir::Arena& arena_;
    std::vector<Scope*> path_; ///< indexed by depth
    bool hasLastingScopes_ = false;
    ir::NameMap<Symbol*> chains_; ///< symbols of open block scopes, newest first, then the global one
    ir::HashMap<Key, Symbol*, KeyHasher> lasting_;
};

/// A block scope for the lifetime of this object.
class BlockScope {
public:
    explicit BlockScope(Scopes& scopes) : scopes_(scopes) { scopes.open(); }
    ~BlockScope() { scopes_.close(); }
    BlockScope(const BlockScope&) = delete;
    BlockScope& operator=(const BlockScope&) = delete;

private:
    Scopes& scopes_;
};

} // namespace kiln::front
