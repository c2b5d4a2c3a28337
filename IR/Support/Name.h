#pragma once

#include "Support/Arena.h"
#include "Support/HashMap.h"

#include <string_view>
#include <vector>

namespace kiln::ir {

/// An interned spelling: equal names are equal pointers. The default name is absent, and its text is empty.
class Name {
public:
    constexpr Name() = default;

    std::string_view text() const { return entry_ ? std::string_view(entry_->text, entry_->size) : ""; }
    /// Dense, in order of first appearance; not for the absent name.
    uint32_t id() const { return entry_->id; }
    explicit operator bool() const { return entry_ != nullptr; }
    friend bool operator==(Name, Name) = default;
    friend bool operator==(Name name, std::string_view text) { return name.text() == text; }

private:
    friend class NameTable;
    struct Entry {
        const char* text;
        uint32_t size;
        uint32_t id;
    };
    explicit Name(const Entry* entry) : entry_(entry) {}

    const Entry* entry_ = nullptr;
};

class NameTable {
public:
    explicit NameTable(Arena& arena);

    Name intern(std::string_view text);
    /// The name if it was ever interned, else the absent one.
    Name find(std::string_view text) const;

private:
    struct Hasher {
        size_t operator()(std::string_view text) const;
        size_t operator()(Name name) const { return (*this)(name.text()); }
    };

    struct Equal {
        using is_transparent = void;
        bool operator()(Name left, Name right) const { return left == right; }
        bool operator()(Name name, std::string_view text) const;
    };

    Arena& arena_;
    tsl::robin_set<Name, Hasher, Equal, ArenaAllocator<Name>, true> names_;
};

/// A value for every name, value-initialized at first: a lookup is one array index.
template <class T>
class NameMap {
public:
    T get(Name name) const { return name.id() < values_.size() ? values_[name.id()] : T{}; }
    /// The reference lasts until the next call.
    T& operator[](Name name) {
        if (name.id() >= values_.size())
            values_.resize(size_t{name.id()} * 2 + 128);
        return values_[name.id()];
    }

private:
    std::vector<T> values_;
};

} // namespace kiln::ir
