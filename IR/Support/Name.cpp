#include "Support/Name.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace kiln::ir {

size_t NameTable::Hasher::operator()(std::string_view text) const { return XXH3_64bits(text.data(), text.size()); }

NameTable::NameTable(Arena& arena) : arena_(arena), names_(256) {}

Name NameTable::intern(std::string_view text) {
    if (const Name known = find(text))
        return known;
    const Name name(arena_.make<Name::Entry>(arena_.text(text).data(), static_cast<uint32_t>(text.size()),
                                             static_cast<uint32_t>(names_.size())));
    names_.insert(name);
    return name;
}

Name NameTable::find(std::string_view text) const {
    const auto found = names_.find(text);
    return found == names_.end() ? Name() : *found;
}

} // namespace kiln::ir
