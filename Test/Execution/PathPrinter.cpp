#include "PathProgram.h"

namespace kiln::test {
namespace {

using Block = PathProgram::Block;
using Condition = PathProgram::Condition;
using Statement = PathProgram::Statement;

std::string number(uint32_t value) { return std::to_string(value) + "u"; }

std::string text(const Condition& condition) {
    using enum Condition::Kind;
    const auto operand = [&](size_t index) { return text(condition.operands[index]); };
    switch (condition.kind) {
    case Direction: return "(next() > 1u)";
    case Constant: return condition.value != 0 ? "true" : "false";
    case Not: return std::string("!").append(operand(0));
    case And: return std::string("(").append(operand(0)) + " && " + operand(1) + ")";
    case Or: return std::string("(").append(operand(0)) + " || " + operand(1) + ")";
    case Select: return std::string("(").append(operand(0)) + " ? " + operand(1) + " : " + operand(2) + ")";
    default: return std::string("f").append(std::to_string(condition.value)) + "(sum)";
    }
}

class Printer {
public:
    explicit Printer(Dialect dialect) : dialect_(dialect) {}

    void line(std::string_view text) { source.append(4 * depth_, ' ').append(text).append("\n"); }

    void block(std::string_view head, const Block& statements, std::string_view tail = "}",
               std::string_view first = {}) {
        line(head);
        ++depth_;
        if (!first.empty())
            line(first);
        for (const Statement& statement : statements)
            print(statement);
        --depth_;
        if (!tail.empty())
            line(tail);
    }

    std::string source;

private:
    void printSwitch(const Statement& statement) {
        line("switch (next()) {");
        for (size_t index = 0; index < statement.labels.size(); ++index) {
            const uint32_t label = statement.labels[index];
            block(label == PathProgram::defaultLabel ? "default:" : "case " + number(label) + ":",
                  statement.blocks[index], "");
        }
        line("}");
    }

    void print(const Statement& statement) {
        using enum Statement::Kind;
        const std::string condition = text(statement.condition);
        const std::string value = number(statement.value);
        const std::string unroll = dialect_ == Dialect::Hlsl ? "[unroll]" : "[[unroll]]";
        switch (statement.kind) {
        case Visit: return line("record(" + value + "); sum = sum * 5u + " + value + ";");
        case Checksum: return line("record(sum);");
        case Evaluate: return line(condition + ";");
        case If:
            block("if (" + condition + ") {", statement.blocks[0], statement.blocks.size() == 1 ? "}" : "");
            if (statement.blocks.size() == 2)
                block("} else {", statement.blocks[1]);
            return;
        case While: return block("while (" + condition + ") {", statement.blocks[0]);
        case DoWhile: return block("do {", statement.blocks[0], "} while (" + condition + ");");
        case For: return block("for (; " + condition + "; record(" + value + ")) {", statement.blocks[0]);
        case Endless: return block("for (;;) {", statement.blocks[0], "}", "if (!" + condition + ") break;");
        case Counted:
            return block(unroll + " for (uint i = 0u; i < " + value + "; ++i) {", statement.blocks[0], "}",
                         "sum += i;");
        case Switch: return printSwitch(statement);
        case Break: return line("break;");
        case Continue: return line("continue;");
        case Return: return line("return " + condition + ";");
        }
    }

    Dialect dialect_;
    size_t depth_ = 0;
};

} // namespace

std::string PathProgram::source(Dialect dialect) const {
    Printer printer(dialect);
    printer.source = bufferPrelude(dialect);
    printer.line(std::string(dialect == Dialect::Hlsl ? "static " : "") +
                 "uint reading, lastDirection, writing, lastEntry;");
    printer.line("uint next() { return inputs[min(reading++, lastDirection)]; }");
    printer.line("void record(uint entry) { outputs[min(++writing, lastEntry)] = entry; }");
    for (size_t index = 0; index < functions.size(); ++index)
        printer.block("bool f" + std::to_string(index) + "(inout uint sum) {", functions[index],
                      "    return false;\n}");

    printer.source += mainHead(dialect);
    printer.line("    reading = group * " + number(directionCount) + "; lastDirection = reading + " +
                 number(directionCount - 1) + ";");
    printer.line("    writing = group * " + number(recordSize) + "; lastEntry = writing + " + number(recordSize - 1) +
                 ";");
    printer.line("    uint start = writing, sum = 0u;");
    printer.line("    bool result = f" + std::to_string(functions.size() - 1) + "(sum);");
    printer.line("    record(sum + (result ? 1u : 0u));");
    printer.line("    outputs[start] = writing - start;\n}");
    return std::move(printer.source);
}

} // namespace kiln::test
