#include "PathProgram.h"

namespace kiln::test {
namespace {

using Block = PathProgram::Block;
using Condition = PathProgram::Condition;
using Statement = PathProgram::Statement;

constexpr uint32_t digestFactor = 0x9E3779B1;

std::string number(uint32_t value) { return std::to_string(value) + "u"; }

std::string call(size_t function) { return std::string("f").append(std::to_string(function)) + "(sum)"; }

std::string text(const Condition& condition, size_t firstFunction) {
    using enum Condition::Kind;
    const auto operand = [&](size_t index) { return text(condition.operands[index], firstFunction); };
    switch (condition.kind) {
    case Direction: return "(next() > 1u)";
    case Constant: return condition.value != 0 ? "true" : "false";
    case Not: return std::string("!").append(operand(0));
    case And: return std::string("(").append(operand(0)) + " && " + operand(1) + ")";
    case Or: return std::string("(").append(operand(0)) + " || " + operand(1) + ")";
    case Select: return std::string("(").append(operand(0)) + " ? " + operand(1) + " : " + operand(2) + ")";
    default: return call(firstFunction + condition.value);
    }
}

class Printer {
public:
    Printer(Dialect dialect, std::string_view globals) : source(bufferPrelude(dialect)), dialect_(dialect) {
        line(std::string(dialect == Dialect::Hlsl ? "static uint " : "uint ").append(globals).append(";"));
    }

    /// Prints the functions, and returns a call of the last.
    std::string program(const PathProgram& program) {
        for (size_t index = 0; index < program.functions.size(); ++index)
            block("bool f" + std::to_string(firstFunction_ + index) + "(inout uint sum) {", program.functions[index],
                  "    return false;\n}");
        firstFunction_ += program.functions.size();
        return call(firstFunction_ - 1);
    }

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
        const std::string condition = text(statement.condition, firstFunction_);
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
    size_t firstFunction_ = 0;
};

} // namespace

std::string PathProgram::source(Dialect dialect) const {
    Printer printer(dialect, "reading, lastDirection, writing, lastEntry");
    printer.line("uint next() { return inputs[min(reading++, lastDirection)]; }");
    printer.line("void record(uint entry) { outputs[min(++writing, lastEntry)] = entry; }");
    const std::string call = printer.program(*this);

    printer.source += mainHead(dialect);
    printer.line("    reading = group * " + number(directionCount) + "; lastDirection = reading + " +
                 number(directionCount - 1) + ";");
    printer.line("    writing = group * " + number(recordSize) + "; lastEntry = writing + " + number(recordSize - 1) +
                 ";");
    printer.line("    uint start = writing, sum = 0u;");
    printer.line("    bool result = " + call + ";");
    printer.line("    record(sum + (result ? 1u : 0u));");
    printer.line("    outputs[start] = writing - start;\n}");
    return std::move(printer.source);
}

std::string PathProgram::batchSource(std::span<const PathProgram> programs, uint32_t paths, Dialect dialect) {
    Printer printer(dialect, "low, high, digest");
    printer.line(
        "uint next() { uint direction = low & 3u; low = low >> 2 | high << 30; high >>= 2; return direction; }");
    printer.line("void record(uint entry) { digest = digest * " + number(digestFactor) + " + entry; }");
    std::string calls;
    for (uint32_t index = 0; index < programs.size(); ++index)
        calls += "    if (group / " + number(paths) + " == " + number(index) +
                 ") result = " + printer.program(programs[index]) + ";\n";

    printer.source += mainHead(dialect);
    printer.line("    low = inputs[group * 2u]; high = inputs[group * 2u + 1u]; digest = 1u;");
    printer.line("    uint sum = 0u; bool result = false;");
    printer.line(calls + "    record(sum + (result ? 1u : 0u));");
    printer.line("    outputs[group] = digest;\n}");
    return std::move(printer.source);
}

uint32_t PathProgram::digestOf(std::span<const uint32_t> path) {
    uint32_t digest = 1;
    for (const uint32_t entry : path)
        digest = digest * digestFactor + entry;
    return digest;
}

} // namespace kiln::test
