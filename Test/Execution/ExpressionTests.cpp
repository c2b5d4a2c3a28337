// A random constant expression must fold to the value that the device computes from the same operands.
#include "ExpressionRules.h"
#include "Harness.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace kiln::test {
namespace {

constexpr size_t expressionsPerProgram = 12;
constexpr int maxDepth = 3;

/// Writes each expression twice: over constants k0, k1..., and over variables v0, v1... that are read from the buffer.
class ExpressionProgram {
public:
    struct Result {
        std::string text;
        char type;
        float tolerance;
    };

    ExpressionProgram(Random& random, Dialect dialect) : random_(random), dialect_(dialect) {
        for (size_t count = 0; count < expressionsPerProgram; ++count)
            addExpression();
    }

    std::string source() const { return bufferPrelude(dialect_) + constants_ + mainHead(dialect_) + body_ + "}\n"; }

    std::vector<uint32_t> inputs;
    std::vector<Result> results; ///< Of each, the outputs hold the folded value and then the computed one.

private:
    bool isHlsl() const { return dialect_ == Dialect::Hlsl; }
    std::string_view patternOf(const ExpressionRule& rule) const {
        return isHlsl() && rule.hlsl != same ? rule.hlsl : rule.glsl;
    }

    std::string typeName(char type, uint32_t width) const {
        const size_t index = std::string_view("IUFB").find(type);
        const char* const scalars[] = {"int", "uint", "float", "bool"};
        const char* const vectors[] = {"ivec", "uvec", "vec", "bvec"};
        return width == 1 ? scalars[index] : (isHlsl() ? scalars : vectors)[index] + std::to_string(width);
    }

    uint32_t operandBits(char kind) {
        constexpr uint32_t edges[] = {0, 1, 2, 31, 255, 0xFFFF, 0x7FFFFFFF, 0x80000000, 0x80000001, 0xFFFFFFFF};
        const auto multiple = [&](int lowest, uint32_t count, float step) {
            return std::bit_cast<uint32_t>(static_cast<float>(lowest + static_cast<int>(random_.below(count))) * step);
        };
        switch (kind) {
        case 'F':
        case 'f': return multiple(-32, 65, 0.25F);
        case 'p': return multiple(1, 32, 0.25F);
        case 'n': return multiple(-7, 15, 0.125F);
        case 'd': return 1 + random_.below(1000);
        case 's': return random_.below(32);
        case 'B': return random_.below(2);
        default: return random_.oneIn(3) ? random_.pick(edges) : random_.bits();
        }
    }

    /// Declares a constant and a variable, and returns their name with '`' for the first letter.
    std::string operand(char kind, uint32_t width) {
        const char type = kind == 'd' ? 'I' : kind == 's' ? 'U' : kind >= 'a' ? 'F' : kind;
        const std::string convert = type != 'F' ? typeName(type, 1) : isHlsl() ? "asfloat" : "uintBitsToFloat";
        std::string literals;
        std::string loads;
        for (uint32_t component = 0; component < width; ++component) {
            const char* separator = component == 0 ? "" : ", ";
            loads.append(separator)
                .append(convert)
                .append("(inputs[")
                .append(std::to_string(inputs.size()))
                .append("])");
            inputs.push_back(operandBits(kind));
            literals.append(separator).append(type == 'F' ? std::to_string(std::bit_cast<float>(inputs.back()))
                                                          : convert + "(" + std::to_string(inputs.back()) + "u)");
        }
        const std::string name = std::to_string(inputs.size());
        const std::string declared = typeName(type, width);
        addConstant(declared + " k" + name + " = " + declared + "(" + literals + ")");
        body_ += "    " + declared + " v" + name + " = " + declared + "(" + loads + ");\n";
        return std::string("`").append(name);
    }

    void addConstant(const std::string& declaration) {
        constants_.append(isHlsl() ? "static const " : "const ").append(declaration).append(";\n");
    }

    /// Any type will do if `type` is 0, and then an inexact rule too.
    const ExpressionRule& pickRule(char type, uint32_t width) {
        for (;;) {
            const ExpressionRule& rule = random_.pick(expressionRules);
            const bool fits = rule.shapes != (width == 1 ? ExpressionRule::Vectors : ExpressionRule::Scalars);
            if (fits && !patternOf(rule).empty() && (type == 0 || (rule.type == type && rule.tolerance == 0)))
                return rule;
        }
    }

    std::string expression(char type, uint32_t width, int depth) {
        if (type >= 'a' || depth == maxDepth || random_.oneIn(3))
            return operand(type, width);
        return expand(pickRule(type, width), width, depth);
    }

    std::string expand(const ExpressionRule& rule, uint32_t width, int depth) {
        const std::string_view pattern = patternOf(rule);
        std::string text;
        for (size_t index = 0; index < pattern.size(); ++index) {
            if (pattern[index] == '$') {
                const char kind = pattern[++index];
                text += kind == 'C' ? expression('B', 1, depth + 1) : expression(kind, width, depth + 1);
            } else if (pattern[index] == '@') {
                const char kind = pattern[++index];
                text += kind == '#'   ? std::to_string(width)
                        : kind == '.' ? std::string("wxzy", width)
                                      : typeName(kind, width);
            } else {
                text += pattern[index];
            }
        }
        return text;
    }

    void addExpression() {
        const uint32_t width = random_.oneIn(2) ? 1 : 2 + random_.below(3);
        const ExpressionRule& rule = pickRule(0, width);
        std::string folded = expand(rule, width, 0);
        std::string computed = folded;
        std::ranges::replace(folded, '`', 'k');
        std::ranges::replace(computed, '`', 'v');
        const std::string number = std::to_string(results.size());
        addConstant(typeName(rule.type, width) + " folded" + number + " = " + folded);
        body_ += "    " + typeName(rule.type, width) + " computed" + number + " = " + computed + ";\n";

        const char* toBits = rule.type != 'F' ? "uint" : isHlsl() ? "asuint" : "floatBitsToUint";
        for (uint32_t component = 0; component < width; ++component) {
            const std::string element = width == 1 ? number : number + "." + "xyzw"[component];
            const size_t slot = 2 * results.size();
            body_ += "    outputs[" + std::to_string(slot) + "] = " + toBits + "(folded" + element + ");";
            body_ += " outputs[" + std::to_string(slot + 1) + "] = " + toBits + "(computed" + element + ");\n";
            results.push_back({"folded" + element + " = " + folded, rule.type, rule.tolerance});
        }
    }

    Random& random_;
    Dialect dialect_;
    std::string constants_;
    std::string body_;
};

void compare(const ExpressionProgram::Result& result, uint32_t folded, uint32_t computed, Optimization level) {
    const auto a = std::bit_cast<float>(folded);
    const auto b = std::bit_cast<float>(computed);
    const bool isFloat = result.type == 'F';
    if (isFloat ? std::abs(a - b) <= result.tolerance * std::max(1.0F, std::abs(a)) : folded == computed)
        return;
    const auto show = [&](uint32_t bits) {
        return isFloat ? testing::PrintToString(double{std::bit_cast<float>(bits)}) : std::to_string(bits);
    };
    throw std::runtime_error(std::string(describe(level)) + ", " + result.text + " is " + show(folded) +
                             ", but the device computes " + show(computed));
}

void checkPrograms(Dialect dialect) {
    forEachSeed(50, [&](uint32_t seed, std::string& source) {
        Random random(seed * 3 + static_cast<uint32_t>(dialect));
        const ExpressionProgram program(random, dialect);
        source = program.source();
        for (const Optimization level : optimizations) {
            Dispatch dispatch{{{program.inputs}, {std::vector<uint32_t>(2 * program.results.size(), 0xDEADBEEF)}}};
            runOnDevice(compile(source, dialect, level), dispatch);
            const std::vector<uint32_t>& outputs = dispatch.buffers[1].words;
            for (size_t index = 0; index < program.results.size(); ++index) {
                if (outputs[2 * index] == 0xDEADBEEF)
                    throw std::runtime_error("the shader left an output unwritten");
                compare(program.results[index], outputs[2 * index], outputs[2 * index + 1], level);
            }
        }
    });
}

TEST(Expressions, Glsl) { checkPrograms(Dialect::Glsl); }
TEST(Expressions, Essl) { checkPrograms(Dialect::Essl); }
TEST(Expressions, Hlsl) { checkPrograms(Dialect::Hlsl); }

} // namespace
} // namespace kiln::test
