#include "Module/Words.h"

#include <algorithm>

namespace kiln::spirv {

void WordList::spill(Word value) {
    if (size_ == local_.size())
        heap_.assign(local_.begin(), local_.end());
    heap_.push_back(value);
    ++size_;
}

WordList& WordList::appendString(std::string_view text) {
    for (std::size_t start = 0; start <= text.size(); start += 4) {
        Word packed = 0;
        for (std::size_t i = start; i < std::min(start + 4, text.size()); ++i)
            packed |= Word(static_cast<unsigned char>(text[i])) << (i - start) * 8;
        push(packed);
    }
    return *this;
}

std::string decodeString(Words words) {
    std::string text;
    for (const Word packed : words) {
        for (unsigned shift = 0; shift < 32; shift += 8) {
            const auto byte = static_cast<char>(packed >> shift);
            if (byte == 0)
                return text;
            text += byte;
        }
    }
    return text;
}

std::size_t stringWordCount(Words words) {
    const auto last = std::ranges::find_if(words, [](Word packed) { return packed >> 24 == 0; });
    return std::min<std::size_t>(last - words.begin() + 1, words.size());
}

} // namespace kiln::spirv
