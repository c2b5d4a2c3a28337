#include "Support/Name.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace kiln::ir {

size_t NameTable::Hasher::operator()(std::string_view text) const { return XXH3_64bits(text.data(), text.size()); }

NameTable::NameTable(Arena& arena) : arena_(arena), names_(256, ArenaAllocator<Name>(arena)) {}

Name NameTable::intern(std::string_view text) {
    const size_t hash = Hasher()(text);
    if (const auto known = names_.find(text, hash); known != names_.end())
        return *known;
    auto* entry =
        arena_.make<Name::Entry>(nullptr, static_cast<uint32_t>(text.size()), static_cast<uint32_t>(names_.size()));
    entry->text = arena_.text(text).data(); // right after the entry, so that a lookup touches one cache line
    const Name name(entry);
    names_.insert(name);
    return name;
}

Name NameTable::find(std::string_view text) const {
    const auto found = names_.find(text);
    return found == names_.end() ? Name() : *found;
}

} // namespace kiln::ir
