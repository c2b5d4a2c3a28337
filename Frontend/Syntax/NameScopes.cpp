#include "Syntax/NameScopes.h"

namespace kiln::front {

uint32_t NameScopes::open() {
    open_.emplace_back();
    return static_cast<uint32_t>(open_.size() - 1);
}

uint32_t NameScopes::openMembers(MemberNames* members) {
    const uint32_t depth = open();
    import(members);
    open_.back().members = members;
    return depth;
}

uint32_t NameScopes::openTemplate() {
    const uint32_t depth = open();
    open_.back().isTemplate = true;
    return depth;
}

void NameScopes::close(uint32_t depth) {
    for (; open_.size() > depth; open_.pop_back()) {
        for (const Binding* binding = open_.back().last; binding; binding = binding->previousInScope)
            visible_[binding->name] = binding->hidden;
    }
}

NameScopes::Scope& NameScopes::declaringScope() {
    Scope* scope = &open_.back();
    while (scope->isTemplate)
        --scope;
    return *scope;
}

void NameScopes::bind(Scope& scope, ir::Name name, NameMeaning meaning) {
    if (!name)
        return;
    const auto depth = static_cast<size_t>(&scope - open_.data());
    Binding*& visible = visible_[name];
    if (visible && visible->depth == depth)
        visible->meaning = meaning;
    else
        visible = scope.last = arena_.make<Binding>(meaning, name, depth, visible, scope.last);
    if (scope.members && members_.insert_or_assign(key(*scope.members, name), meaning).second)
        scope.members->names.push(arena_, name);
}

void NameScopes::declare(ir::Name name, NameMeaning meaning) {
    if (inTemplateHead())
        meaning.kind = meaning.isType() ? NameKind::TypeTemplate : NameKind::ValueTemplate;
    bind(declaringScope(), name, meaning);
}

MemberNames* NameScopes::declareWithMembers(ir::Name name, NameKind kind) {
    const Binding* earlier = name ? visible_.get(name) : nullptr;
    if (earlier && earlier->meaning.members && earlier->depth == static_cast<size_t>(&declaringScope() - open_.data()))
        return earlier->meaning.members;
    auto* members = arena_.make<MemberNames>();
    members->id = ++memberScopeCount_;
    declare(name, {kind, members});
    return members;
}

void NameScopes::import(const MemberNames* members) {
    if (!members)
        return;
    for (const ir::Name name : members->names.span())
        bind(open_.back(), name, *findMember(members, name));
}

const NameMeaning* NameScopes::findMember(const MemberNames* members, ir::Name name) const {
    const auto found = members ? members_.find(key(*members, name)) : members_.end();
    return found == members_.end() ? nullptr : &found->second;
}

} // namespace kiln::front
