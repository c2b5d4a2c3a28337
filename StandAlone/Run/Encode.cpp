#include "Run/Encode.h"

#include <span>

namespace kiln::cli {
namespace {

/// Hexadecimal numbers of the elements' full width, with commas between them.
template <class Element>
std::string listNumbers(std::span<const Element> elements, size_t perLine, std::string_view indent) {
    std::string text(indent);
    for (size_t i = 0; i < elements.size(); ++i) {
        if (i != 0)
            text.append(i % perLine == 0 ? ",\n" : ",").append(i % perLine == 0 ? indent : "");
        text += "0x";
        for (size_t digit = 2 * sizeof(Element); digit-- > 0;)
            text += "0123456789abcdef"[elements[i] >> 4 * digit & 15];
    }
    return text;
}

std::string wordHeader(std::span<const uint32_t> words, const std::string& declaration) {
    return "#pragma once\n#include <stdint.h>\n" + declaration + "[] = {\n" + listNumbers(words, 8, "\t") + "\n};\n";
}

std::string byteHeader(std::span<const uint32_t> words, const std::string& name) {
    const std::span bytes(reinterpret_cast<const unsigned char*>(words.data()), words.size_bytes());
    return "const unsigned char " + name + "[] = {\n" + listNumbers(bytes, 16, "\t") + "\n};\n";
}

} // namespace

std::string encodeModule(const Module& module, const Output& output) {
    const std::span<const uint32_t> words = module.words;
    switch (output.kind) {
    case OutputKind::CHeader: return wordHeader(words, "const uint32_t " + output.variableName);
    case OutputKind::StaticCHeader: return wordHeader(words, "static const uint32_t " + output.variableName);
    case OutputKind::ByteCHeader: return byteHeader(words, output.variableName);
    case OutputKind::CInitializer: return '{' + listNumbers(words, 4, "") + "}\n";
    case OutputKind::Numbers: return listNumbers(words, 4, "") + '\n';
    case OutputKind::Assembly: return module.assembly;
    case OutputKind::Listing: return module.listing;
    case OutputKind::Reflection: return module.reflection;
    default: return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
    }
}

} // namespace kiln::cli
