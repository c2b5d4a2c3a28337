// Lists of SPIR-V words.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::spirv {

using Word = std::uint32_t;
using Id = Word; ///< 0 is no id.

template <class Enum>
constexpr Word word(Enum value) {
    return static_cast<Word>(value);
}

/// A parameter that takes a braced list or any contiguous words, and owns nothing.
struct Words : std::span<const Word> {
    using std::span<const Word>::span;
    Words(std::span<const Word> words) : span(words) {}
    Words(std::initializer_list<Word> words) : span(words.begin(), words.size()) {}
};

/// Operands under construction. Short lists stay off the heap.
class WordList {
public:
    WordList() = default;
    WordList(std::initializer_list<Word> words) { append(words); }
    explicit WordList(Words words) { append(words); }

    /// An id, a number or an enumerant.
    template <class T>
    WordList& push(T value) {
        if (size_ < local_.size())
            local_[size_++] = word(value);
        else
            spill(word(value));
        return *this;
    }
    WordList& append(Words words) {
        for (const Word each : words)
            push(each);
        return *this;
    }
    /// A literal string: the bytes, a terminating zero and padding.
    WordList& appendString(std::string_view text);
    void clear() { size_ = 0; }

    Word* data() { return size_ <= local_.size() ? local_.data() : heap_.data(); }
    const Word* data() const { return size_ <= local_.size() ? local_.data() : heap_.data(); }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    Word* begin() { return data(); }
    Word* end() { return data() + size_; }
    const Word* begin() const { return data(); }
    const Word* end() const { return data() + size_; }
    Word& operator[](std::size_t index) { return data()[index]; }
    Word operator[](std::size_t index) const { return data()[index]; }

private:
    void spill(Word value);

    std::array<Word, 16> local_{};
    std::vector<Word> heap_;
    std::size_t size_ = 0;
};

/// The literal string at the start of `words`.
std::string decodeString(Words words);
/// How many words that string takes.
std::size_t stringWordCount(Words words);

} // namespace kiln::spirv
