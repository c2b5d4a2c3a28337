#include "Preprocessor/Literals.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <span>

namespace kiln::front {
namespace {

KILN_ERROR(InvalidNumber, "invalid number '{}': {}");
KILN_ERROR(InvalidEscape, "invalid escape sequence '\\{}'");
KILN_ERROR(UnterminatedString, "this string has no closing '\"'");
KILN_ERROR(StrayCharacter, "{} can't appear here");
KILN_ERROR(LookalikeCharacter, "this character is {}; write {} instead");

struct SuffixSpelling {
    char text[4];
    LiteralSuffix suffix;
};

using enum LiteralSuffix;
constexpr SuffixSpelling glslIntSuffixes[] = {
    {"u", Unsigned}, {"l", Long}, {"ul", UnsignedLong}, {"s", Short}, {"us", UnsignedShort}};
constexpr SuffixSpelling hlslIntSuffixes[] = {{"u", Unsigned},          {"l", Long},      {"ul", UnsignedLong},
                                              {"lu", UnsignedLong},     {"ll", LongLong}, {"ull", UnsignedLongLong},
                                              {"llu", UnsignedLongLong}};
constexpr SuffixSpelling glslFloatSuffixes[] = {{"f", Float}, {"lf", Double}, {"hf", Half}};
constexpr SuffixSpelling hlslFloatSuffixes[] = {{"f", Float}, {"l", Long}, {"lf", Double}, {"h", Half}};

char toLower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

bool readSuffix(std::string_view text, std::span<const SuffixSpelling> spellings, Number& number) {
    if (text.empty())
        return true;
    for (const SuffixSpelling& spelling : spellings) {
        if (std::ranges::equal(text, std::string_view(spelling.text), {}, toLower)) {
            number.suffix = spelling.suffix;
            return true;
        }
    }
    return false;
}

/// For a literal that a double can't hold: whether it is too large, rather than too small.
bool isHuge(std::string_view digits, bool isHex) {
    const size_t marker = digits.find_first_of(isHex ? "pP" : "eE");
    if (marker != std::string_view::npos)
        return digits[marker + 1] != '-';
    return digits.find_first_not_of('0') < digits.find('.');
}

/// Each returns what is wrong, or null.
const char* readFloat(std::string_view text, bool isHex, bool isHlsl, Number& number) {
    number.isFloat = true;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number.floatValue,
                                              isHex ? std::chars_format::hex : std::chars_format::general);
    const auto length = static_cast<size_t>(end - text.data());
    if (error == std::errc::result_out_of_range)
        number.floatValue = isHuge(text.substr(0, length), isHex) ? std::numeric_limits<double>::infinity() : 0;
    std::string_view suffix = text.substr(length);
    if (suffix.starts_with("#INF")) {
        number.floatValue = std::numeric_limits<double>::infinity();
        suffix.remove_prefix(4);
    }
    const bool isKnown =
        isHlsl ? readSuffix(suffix, hlslFloatSuffixes, number) : readSuffix(suffix, glslFloatSuffixes, number);
    if (isKnown)
        return nullptr;
    return toLower(suffix[0]) == 'e' ? "its exponent has no digits" : "no floating-point literal ends that way";
}

const char* readInteger(std::string_view text, int base, bool isHlsl, Number& number) {
    number.isDecimal = base == 10;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number.intValue, base);
    if (error == std::errc::invalid_argument)
        return "it has no digits";
    if (error == std::errc::result_out_of_range)
        return "it doesn't fit in 64 bits";
    const std::string_view suffix = text.substr(static_cast<size_t>(end - text.data()));
    if (isHlsl ? readSuffix(suffix, hlslIntSuffixes, number) : readSuffix(suffix, glslIntSuffixes, number))
        return nullptr;
    if (base == 8 && (suffix[0] == '8' || suffix[0] == '9'))
        return "a leading zero makes it octal, which has no digits 8 and 9";
    if (base != 16 && readFloat(text, false, isHlsl, number) == nullptr)
        return isHlsl ? nullptr : "a floating-point literal needs a '.' or an exponent";
    return "no integer literal ends that way";
}

const char* readAnyNumber(std::string_view text, bool isHlsl, Number& number) {
    const char prefix = text.size() > 1 && text[0] == '0' ? toLower(text[1]) : '\0';
    if (prefix == 'x') {
        text.remove_prefix(2);
        const bool isFloat = text.find_first_of("pP") != std::string_view::npos;
        return isFloat ? readFloat(text, true, isHlsl, number) : readInteger(text, 16, isHlsl, number);
    }
    if (prefix == 'b' && isHlsl)
        return readInteger(text.substr(2), 2, isHlsl, number);
    const auto rest = std::ranges::find_if(text, [](char c) { return c < '0' || c > '9'; });
    if (rest != text.end() && (*rest == '.' || toLower(*rest) == 'e'))
        return readFloat(text, false, isHlsl, number);
    return readInteger(text, text[0] == '0' && rest - text.begin() > 1 ? 8 : 10, isHlsl, number);
}

struct Lookalike {
    std::string_view bytes;
    std::string_view description;
    std::string_view replacement;
};

constexpr Lookalike lookalikes[] = {
    {"\xC2\xA0", "a non-breaking space (U+00A0)", "a plain space"},
    {"\xC3\x97", "a multiplication sign (U+00D7)", "'*'"},
    {"\xCD\xBE", "a Greek question mark (U+037E)", "';'"},
    {"\xE2\x80\x8B", "a zero-width space (U+200B)", "nothing"},
    {"\xE2\x80\x93", "an en dash (U+2013)", "'-'"},
    {"\xE2\x80\x94", "an em dash (U+2014)", "'-'"},
    {"\xE2\x80\x98", "a smart quote (U+2018)", "a straight quote"},
    {"\xE2\x80\x99", "a smart quote (U+2019)", "a straight quote"},
    {"\xE2\x80\x9C", "a smart quote (U+201C)", "a straight quote"},
    {"\xE2\x80\x9D", "a smart quote (U+201D)", "a straight quote"},
    {"\xE2\x80\xAF", "a narrow non-breaking space (U+202F)", "a plain space"},
    {"\xE2\x88\x92", "a minus sign (U+2212)", "'-'"},
    {"\xE3\x80\x80", "an ideographic space (U+3000)", "a plain space"},
    {"\xEF\xBB\xBF", "a byte-order mark (U+FEFF) in the middle of a file", "nothing"},
    {"\xEF\xBC\x8C", "a full-width comma (U+FF0C)", "','"},
    {"\xEF\xBC\x9B", "a full-width semicolon (U+FF1B)", "';'"},
};

} // namespace

Number readNumber(const Token& token, bool isHlsl, ir::Diagnostics& diagnostics) {
    Number number;
    if (token.is(TokenKind::Character))
        number.intValue = static_cast<unsigned char>(readString(token, diagnostics)[0]);
    else if (const char* problem = readAnyNumber(token.name.text(), isHlsl, number))
        diagnostics.report(InvalidNumber, token.loc, token.name, problem);
    return number;
}

size_t glslLiteralLength(std::string_view text) {
    constexpr size_t longestSuffix = 2;
    const size_t digits = text.find_last_of(".0123456789") + 1;
    Number number;
    if (!readAnyNumber(text, false, number))
        return text.size();
    for (size_t length = std::min(text.size(), digits + longestSuffix); length >= digits; --length) {
        if (!readAnyNumber(text.substr(0, length), false, number))
            return length;
    }
    return text.size();
}

std::string readString(const Token& token, ir::Diagnostics& diagnostics) {
    constexpr std::string_view escapeLetters = "abfnrtv\\'\"?";
    constexpr std::string_view escapedCharacters = "\a\b\f\n\r\t\v\\'\"?";
    const std::string_view text = token.name.text();
    const char* const end = text.data() + text.size() - 1;
    std::string value;
    for (const char* position = text.data() + 1; position < end;) {
        if (*position++ != '\\') {
            value += position[-1];
        } else if (const size_t index = escapeLetters.find(*position); index != std::string_view::npos) {
            value += escapedCharacters[index];
            ++position;
        } else {
            unsigned code = 0;
            const auto result =
                *position == 'x'
                    ? std::from_chars(position + 1, end, code, 16)
                    : std::from_chars(position, position + std::min<std::ptrdiff_t>(3, end - position), code, 8);
            if (result.ec != std::errc())
                diagnostics.report(InvalidEscape, token.loc, std::string_view(position, 1));
            value += static_cast<char>(code);
            position = result.ptr;
        }
    }
    return value;
}

void reportStrayToken(const Token& token, ir::Diagnostics& diagnostics) {
    const std::string_view text = token.text();
    const auto* lookalike = std::ranges::find(lookalikes, text, &Lookalike::bytes);
    const auto byte = static_cast<unsigned char>(text[0]);
    if (byte == '"') {
        diagnostics.report(UnterminatedString, token.loc);
    } else if (lookalike != std::end(lookalikes)) {
        diagnostics.report(LookalikeCharacter, token.loc, lookalike->description, lookalike->replacement);
    } else if (text.size() == 1 && (byte < ' ' || byte > '~')) {
        constexpr std::string_view digits = "0123456789ABCDEF";
        diagnostics.report(StrayCharacter, token.loc,
                           std::string("the byte 0x") + digits[byte / 16] + digits[byte % 16]);
    } else {
        diagnostics.report(StrayCharacter, token.loc, std::string("'").append(text).append("'"));
    }
}

} // namespace kiln::front
