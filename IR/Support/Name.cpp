#include "Support/Name.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstring>

namespace kiln::ir {
namespace {

/// For texts of one size, from `Width` to twice that. A memcmp of constant size is a single comparison.
template <size_t Width>
bool endsMatch(std::string_view left, std::string_view right) {
    const size_t last = left.size() - Width;
    return std::memcmp(left.data(), right.data(), Width) == 0 && std::memcmp(&left[last], &right[last], Width) == 0;
}

} // namespace

size_t NameTable::Hasher::operator()(std::string_view text) const { return XXH3_64bits(text.data(), text.size()); }

// Every word of a source comes here, and most are so short that calling memcmp costs more than comparing them.
bool NameTable::Equal::operator()(Name name, std::string_view text) const {
    const std::string_view known(name.entry_->text, name.entry_->size);
    if (known.size() != text.size())
        return false;
    if (text.size() > 16 || text.empty())
        return known == text;
    if (text.size() > 8)
        return endsMatch<8>(known, text);
    if (text.size() > 3)
        return endsMatch<4>(known, text);
    return known[0] == text[0] && known[text.size() / 2] == text[text.size() / 2] && known.back() == text.back();
}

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
