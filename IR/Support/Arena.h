#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace kiln::ir {

/// Bump allocation for everything that lives as long as one compilation. Nothing in it is ever destroyed.
class Arena {
public:
    Arena() = default;
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;

    /// `alignment` is a power of two, at most that of std::max_align_t.
    void* allocate(size_t size, size_t alignment) {
        const size_t start = (used_ + alignment - 1) & ~(alignment - 1);
        if (start + size > capacity_)
            return allocateInNextChunk(size);
        used_ = start + size;
        return memory_ + start;
    }

    template <class T, class... Arguments>
    T* make(Arguments&&... arguments) {
        static_assert(std::is_trivially_destructible_v<T>, "the arena runs no destructors");
        return new (allocate(sizeof(T), alignof(T))) T{std::forward<Arguments>(arguments)...};
    }

    /// Value-initialized elements.
    template <class T>
    std::span<T> array(size_t count) {
        T* elements = uninitialized<T>(count);
        std::uninitialized_value_construct_n(elements, count);
        return {elements, count};
    }

    /// A lasting copy of any contiguous range.
    template <class Range>
    auto copy(const Range& range) {
        using T = std::remove_cvref_t<decltype(*std::data(range))>;
        T* elements = uninitialized<T>(std::size(range));
        std::uninitialized_copy_n(std::data(range), std::size(range), elements);
        return std::span<T>(elements, std::size(range));
    }
    template <class T>
    std::span<T> list(std::initializer_list<T> elements) {
        return copy(elements);
    }
    std::string_view text(std::string_view text) { return {copy(text).data(), text.size()}; }

    template <class T>
    T* uninitialized(size_t count) {
        static_assert(std::is_trivially_destructible_v<T>, "the arena runs no destructors");
        return static_cast<T*>(allocate(sizeof(std::array<T, 1>) * count, alignof(T)));
    }

    /// Forgets every allocation and keeps the memory, up to a bound, for the next compilation.
    void reset();

private:
    struct FreeChunk {
        size_t size;
        void operator()(std::byte* memory) const;
    };
    using Chunk = std::unique_ptr<std::byte, FreeChunk>;

    static Chunk makeChunk(size_t size);

    void* allocateInNextChunk(size_t size);

    std::byte* memory_ = nullptr;
    size_t used_ = 0;
    size_t capacity_ = 0;
    std::vector<Chunk> chunks_;
    size_t chunksInUse_ = 0;
};

/// For standard containers. What they outgrow stays in the arena.
template <class T>
struct ArenaAllocator {
    using value_type = T;

    ArenaAllocator(Arena& memory) : arena(&memory) {}
    template <class Other>
    ArenaAllocator(const ArenaAllocator<Other>& other) : arena(other.arena) {}

    T* allocate(size_t count) { return static_cast<T*>(arena->allocate(sizeof(std::array<T, 1>) * count, alignof(T))); }
    void deallocate(T* /*elements*/, size_t /*count*/) {}
    friend bool operator==(const ArenaAllocator&, const ArenaAllocator&) = default;

    Arena* arena;
};

/// A growable list in an arena. Copies share their elements, so only one of them may grow.
template <class T>
class ArenaList {
public:
    void push(Arena& arena, const T& element) {
        if (size_ == capacity_) {
            capacity_ = std::max(4U, capacity_ * 2);
            T* grown = arena.uninitialized<T>(capacity_);
            std::uninitialized_copy_n(elements_, size_, grown);
            elements_ = grown;
        }
        std::construct_at(elements_ + size_++, element);
    }
    void truncate(size_t size) { size_ = static_cast<uint32_t>(size); }

    T* data() const { return elements_; }
    T* begin() const { return elements_; }
    T* end() const { return elements_ + size_; }
    size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    T& operator[](size_t index) const { return elements_[index]; }
    T& back() const { return elements_[size_ - 1]; }
    std::span<T> span() const { return {elements_, size_}; }

private:
    T* elements_ = nullptr;
    uint32_t size_ = 0;
    uint32_t capacity_ = 0;
};

} // namespace kiln::ir
