#pragma once

#include "Support/Arena.h"
#include "Support/HashMap.h"
#include "Support/Name.h"

#include <cstdint>
#include <vector>

namespace kiln::front {

enum class NameKind : uint8_t { Value, ValueTemplate, Type, TypeTemplate, Namespace };

struct MemberNames;

/// All that parsing has to know about a name.
struct NameMeaning {
    NameKind kind = NameKind::Value;
    MemberNames* members = nullptr; ///< of a struct or a namespace

    bool isType() const { return kind == NameKind::Type || kind == NameKind::TypeTemplate; }
    bool isTemplate() const { return kind == NameKind::ValueTemplate || kind == NameKind::TypeTemplate; }
};

struct MemberNames {
    ir::ArenaList<ir::Name> names;
    uint32_t id = 0;
};

/// The declared names that change how text parses: types, templates and namespaces, and the values that hide one.
/// The checker's scopes can't serve, since it sees a declaration only when all of it is parsed.
class NameScopes {
public:
    explicit NameScopes(ir::Arena& arena) : arena_(arena), open_(1) {}

    /// Returns the depth to give to close().
    uint32_t open();
    /// Opens the body of a struct or namespace, and makes visible the members that it has already.
    uint32_t openMembers(MemberNames* members);
    /// Opens a template's parameters. What is declared next belongs to the scope around them, and is a template.
    uint32_t openTemplate();
    /// Closes every scope that was opened since, as error recovery may have passed over some closings.
    void close(uint32_t depth);
    void closeAll() { close(1); }
    void closeInnermost() { close(static_cast<uint32_t>(open_.size() > 1 ? open_.size() - 1 : 1)); }
    bool inTemplateHead() const { return open_.back().isTemplate; }

    void declare(ir::Name name, NameMeaning meaning);
    void declareTemplateParameter(ir::Name name, NameKind kind) { bind(open_.back(), name, {kind}); }
    /// Declares a struct or namespace, or finds its earlier declaration in this scope.
    MemberNames* declareWithMembers(ir::Name name, NameKind kind);
    /// Declares here the members of a base or of a used namespace.
    void import(const MemberNames* members);

    /// Null for a name that is not recorded.
    const NameMeaning* find(ir::Name name) const {
        const Binding* binding = visible_.get(name);
        return binding ? &binding->meaning : nullptr;
    }
    const NameMeaning* findMember(const MemberNames* members, ir::Name name) const;

private:
    struct Binding {
        NameMeaning meaning;
        ir::Name name;
        size_t depth;
        Binding* hidden;
        Binding* previousInScope;
    };
    struct Scope {
        Binding* last = nullptr;
        MemberNames* members = nullptr;
        bool isTemplate = false;
    };

    static uint64_t key(const MemberNames& members, ir::Name name) { return uint64_t{members.id} << 32 | name.id(); }
    Scope& declaringScope();
    void bind(Scope& scope, ir::Name name, NameMeaning meaning);

    ir::Arena& arena_;
    std::vector<Scope> open_;
    ir::NameMap<Binding*> visible_;
    ir::HashMap<uint64_t, NameMeaning> members_;
    uint32_t memberScopeCount_ = 0;
};

} // namespace kiln::front
