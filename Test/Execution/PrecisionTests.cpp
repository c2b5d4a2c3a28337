// `precise` and precision qualifiers, as properties of random programs. Each operation has a constant of its own as an
// operand, its tag, by which its instruction is found in the module.
#include "Harness.h"

#include <gtest/gtest.h>
#include <spirv.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>

namespace kiln::test {
namespace {

using Tags = std::set<uint32_t>;

/// For each tag, the decorations of each arithmetic instruction that has it.
std::multimap<uint32_t, std::set<uint32_t>> findOperations(std::span<const uint32_t> module) {
    std::map<uint32_t, std::set<uint32_t>> decorations;
    std::map<uint32_t, uint32_t> constants;
    std::multimap<uint32_t, std::set<uint32_t>> operations;
    for (size_t index = 5; index < module.size(); index += module[index] >> spv::WordCountShift) {
        const uint32_t* words = &module[index];
        const uint32_t opcode = words[0] & spv::OpCodeMask;
        if (opcode == spv::OpDecorate)
            decorations[words[1]].insert(words[2]);
        if (opcode == spv::OpConstant)
            constants[words[2]] = words[3];
        if (opcode != spv::OpFAdd && opcode != spv::OpFSub && opcode != spv::OpFMul && opcode != spv::OpFDiv)
            continue;
        for (const uint32_t operand : {words[3], words[4]}) {
            if (constants.contains(operand))
                operations.emplace(constants[operand], decorations[words[2]]);
        }
    }
    return operations;
}

/// Computes values from one another, and passes them through members, elements, components, branches, loops and calls.
class FlowProgram {
public:
    struct Value {
        std::string text;
        Tags feeders; ///< the operations that it depends on
        bool isHighp = false;
    };

    FlowProgram(Random& random, Dialect dialect) : random_(random), dialect_(dialect) {
        for (uint32_t index = 0; index < 3; ++index) {
            const bool isHighp = random.oneIn(2);
            body_ += "    " + floatType(isHighp) + " a" + std::to_string(index) + " = float(inputs[" +
                     std::to_string(index) + "]);\n";
            values_.push_back({std::string("a").append(std::to_string(index)), {}, isHighp});
        }
        for (uint32_t count = 4 + random.below(8); count > 0; --count)
            addStatement();

        const Value result = operation(operand());
        preciseTags = result.feeders;
        body_ += std::string(dialect == Dialect::Essl ? "    highp" : "    precise") +
                 " float result = " + result.text + ";\n";
        values_.push_back({"result"});
        for (size_t index = 0; index < values_.size(); ++index)
            body_ += "    outputs[" + std::to_string(index) + "] = uint(" + values_[index].text + ");\n";
    }

    std::string source() const { return bufferPrelude(dialect_) + declarations_ + mainHead(dialect_) + body_ + "}\n"; }

    Tags preciseTags;
    Tags highpTags;
    Tags mediumpTags;

private:
    std::string floatType(bool isHighp) const {
        return dialect_ != Dialect::Essl ? "float" : isHighp ? "highp float" : "mediump float";
    }

    /// An operation has the highest precision of its operands: ESSL 3.10, section 4.7.3.
    Value operation(Value operand) {
        const char* const operators[] = {" + ", " - ", " * ", " / "};
        const float tag = nextTag_ += 2;
        operand.feeders.insert(std::bit_cast<uint32_t>(tag));
        (operand.isHighp ? highpTags : mediumpTags).insert(std::bit_cast<uint32_t>(tag));
        const bool comesFirst = random_.oneIn(3);
        const std::string constant = std::to_string(tag);
        operand.text = std::string("(").append(comesFirst ? constant : operand.text) + random_.pick(operators) +
                       (comesFirst ? operand.text : constant) + ")";
        return operand;
    }

    Value operand() {
        Value left = random_.pick(values_);
        if (random_.oneIn(2))
            return left;
        const Value right = operation(random_.pick(values_));
        left.text = random_.oneIn(2) ? "(" + left.text + " * " + right.text + ")"
                                     : "max(" + left.text + ", " + right.text + ")";
        left.feeders.insert(right.feeders.begin(), right.feeders.end());
        left.isHighp = left.isHighp || right.isHighp;
        return left;
    }

    void addStatement() {
        const std::string name = std::string("v").append(std::to_string(values_.size()));
        const Value first = operation(operand());
        Value stored{name, first.feeders, random_.oneIn(2)};
        const std::string type = floatType(stored.isHighp);
        const auto second = [&](const Value& from) {
            const Value value = operation(from);
            stored.feeders.insert(value.feeders.begin(), value.feeders.end());
            return value.text;
        };

        std::string text = type + " " + name + " = " + first.text + ";";
        switch (random_.below(7)) {
        case 0:
            declarations_ += "struct S" + name + " { float other; " + type + " member; };\n";
            stored.text += ".member";
            text = "S" + name + " " + name + "; " + stored.text + " = " + first.text + ";";
            break;
        case 1:
            stored.text += "[1]";
            text = type + " " + name + "[2]; " + stored.text + " = " + first.text + ";";
            break;
        case 2:
            stored.text += ".y";
            text = (dialect_ == Dialect::Hlsl ? "float2" : type.substr(0, type.size() - 5) + "vec2") + " " + name +
                   "; " + stored.text + " = " + first.text + ";";
            break;
        case 3: text += " if (inputs[3] > 1u) " + name + " = " + second(operand()) + ";"; break;
        case 4: text += " for (uint i = 0u; i < inputs[4]; ++i) " + name + " = " + second(Value(stored)) + ";"; break;
        case 5:
            // GLSL 4.60, section 4.9: a function is affected only by its own `precise`.
            declarations_ += (dialect_ == Dialect::Essl ? "" : "precise ") + type + " f" + name + "(" + type +
                             " x) { return " + second({"x", {}, stored.isHighp}) + "; }\n";
            text = type + " " + name + " = f" + name + "(" + first.text + ");";
            break;
        default: break;
        }
        body_ += "    " + text + "\n";
        values_.push_back(stored);
    }

    Random& random_;
    Dialect dialect_;
    float nextTag_ = 101;
    std::vector<Value> values_;
    std::string declarations_;
    std::string body_;
};

/// An optimizer may fold an operation away, unless it is precise.
void expectDecoration(std::span<const uint32_t> module, const Tags& tags, spv::Decoration decoration, bool isWanted,
                      Optimization level) {
    const auto operations = findOperations(module);
    for (const uint32_t tag : tags) {
        const auto [first, last] = operations.equal_range(tag);
        const bool mayVanish = level != Optimization::None && decoration != spv::DecorationNoContraction;
        const auto isRight = [&](const auto& operation) { return operation.second.contains(decoration) == isWanted; };
        if ((first == last && !mayVanish) || !std::all_of(first, last, isRight)) {
            throw std::runtime_error(std::string(describe(level)) + ", the operation with " +
                                     std::to_string(std::bit_cast<float>(tag)) +
                                     (first == last ? " is missing"
                                      : isWanted    ? " lacks its decoration"
                                                    : " is decorated"));
        }
    }
}

void checkPrograms(Dialect dialect) {
    forEachSeed(200, [&](uint32_t seed, std::string& source) {
        Random random(seed);
        const FlowProgram program(random, dialect);
        source = program.source();
        for (const Optimization level : optimizations) {
            const std::vector<uint32_t> module = compile(source, dialect, level);
            if (dialect == Dialect::Essl) {
                expectDecoration(module, program.highpTags, spv::DecorationRelaxedPrecision, false, level);
                if (level == Optimization::None)
                    expectDecoration(module, program.mediumpTags, spv::DecorationRelaxedPrecision, true, level);
            } else {
                expectDecoration(module, program.preciseTags, spv::DecorationNoContraction, true, level);
            }
        }
    });
}

TEST(Precision, GlslOperationsThatFeedPreciseAreNotContracted) { checkPrograms(Dialect::Glsl); }
TEST(Precision, HlslOperationsThatFeedPreciseAreNotContracted) { checkPrograms(Dialect::Hlsl); }
TEST(Precision, EsslHighpOperationsAreNotRelaxed) { checkPrograms(Dialect::Essl); }

} // namespace
} // namespace kiln::test
