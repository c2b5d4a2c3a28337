#include "Source/SourceManager.h"

#include <utf8.h>

#include <algorithm>
#include <iterator>
#include <string>

namespace kiln::ir {
namespace {

/// Half a surrogate pair can't be encoded, and becomes the replacement character.
std::string fromUtf16(std::string_view bytes, bool isBigEndian) {
    std::u16string units(bytes.size() / 2, u'\0');
    for (size_t index = 0; index < units.size(); ++index) {
        const auto high = static_cast<unsigned char>(bytes[2 * index + (isBigEndian ? 0 : 1)]);
        const auto low = static_cast<unsigned char>(bytes[2 * index + (isBigEndian ? 1 : 0)]);
        units[index] = static_cast<char16_t>(high << 8 | low);
    }
    for (size_t index = 0; index < units.size(); ++index) {
        if ((units[index] & 0xFC00) == 0xD800 && (units[index + 1] & 0xFC00) == 0xDC00)
            ++index;
        else if ((units[index] & 0xF800) == 0xD800)
            units[index] = 0xFFFD;
    }
    std::string text;
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    return text;
}

} // namespace

std::string_view SourceManager::decode(std::string_view bytes) {
    std::string converted;
    if (bytes.starts_with("\xEF\xBB\xBF")) {
        bytes.remove_prefix(3);
    } else if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        converted = fromUtf16(bytes.substr(2), bytes[0] == '\xFE');
        bytes = converted;
    }

    char* const text = arena_.uninitialized<char>(bytes.size() + 1);
    char* end = text;
    for (size_t cr = bytes.find('\r'); cr != std::string_view::npos; cr = bytes.find('\r')) {
        end = std::copy_n(bytes.begin(), cr, end);
        bytes.remove_prefix(cr + 1);
        if (!bytes.starts_with('\n'))
            *end++ = '\n';
    }
    end = std::copy(bytes.begin(), bytes.end(), end);
    *end = '\0';
    return {text, static_cast<size_t>(end - text)};
}

} // namespace kiln::ir
