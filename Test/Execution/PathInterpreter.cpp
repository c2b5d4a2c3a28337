// What a PathProgram means, stated without any compiler.
#include "PathProgram.h"

#include <algorithm>

namespace kiln::test {
namespace {

using Block = PathProgram::Block;
using Condition = PathProgram::Condition;
using Statement = PathProgram::Statement;

class Interpreter {
public:
    Interpreter(const PathProgram& program, std::span<const uint32_t> directions)
        : program_(program), directions_(directions) {}

    bool test(const Condition& condition) {
        using enum Condition::Kind;
        const auto operand = [&](size_t index) { return test(condition.operands[index]); };
        switch (condition.kind) {
        case Direction: return next() > 1;
        case Constant: return condition.value != 0;
        case Not: return !operand(0);
        case And: return operand(0) && operand(1);
        case Or: return operand(0) || operand(1);
        case Select: return operand(0) ? operand(1) : operand(2);
        default: return run(program_.functions[condition.value]) == Flow::Return && result_;
        }
    }

    std::vector<uint32_t> path;
    uint32_t checksum = 0;

private:
    enum class Flow : uint8_t { Next, Break, Continue, Return };

    uint32_t next() { return position_ < directions_.size() ? directions_[position_++] : 0; }

    Flow run(const Block& block) {
        for (const Statement& statement : block) {
            if (const Flow flow = run(statement); flow != Flow::Next)
                return flow;
        }
        return Flow::Next;
    }

    Flow runLoop(const Statement& loop) {
        using enum Statement::Kind;
        for (uint32_t round = 0;; ++round) {
            const bool goesOn = loop.kind == Counted ? round < loop.value
                                                     : (loop.kind == DoWhile && round == 0) || test(loop.condition);
            if (!goesOn)
                return Flow::Next;
            if (loop.kind == Counted)
                checksum += round;
            const Flow flow = run(loop.blocks[0]);
            if (flow == Flow::Break || flow == Flow::Return)
                return flow == Flow::Break ? Flow::Next : flow;
            if (loop.kind == For)
                path.push_back(loop.value);
        }
    }

    Flow runSwitch(const Statement& selection) {
        auto label = std::ranges::find(selection.labels, next());
        if (label == selection.labels.end())
            label = std::ranges::find(selection.labels, PathProgram::defaultLabel);
        Flow flow = Flow::Next;
        for (; flow == Flow::Next && label != selection.labels.end(); ++label)
            flow = run(selection.blocks[static_cast<size_t>(label - selection.labels.begin())]);
        return flow == Flow::Break ? Flow::Next : flow;
    }

    Flow run(const Statement& statement) {
        using enum Statement::Kind;
        switch (statement.kind) {
        case Visit:
            path.push_back(statement.value);
            checksum = checksum * 5 + statement.value;
            return Flow::Next;
        case Checksum: path.push_back(checksum); return Flow::Next;
        case Evaluate: test(statement.condition); return Flow::Next;
        case If: {
            const size_t branch = test(statement.condition) ? 0 : 1;
            return branch < statement.blocks.size() ? run(statement.blocks[branch]) : Flow::Next;
        }
        case Switch: return runSwitch(statement);
        case Break: return Flow::Break;
        case Continue: return Flow::Continue;
        case Return: result_ = test(statement.condition); return Flow::Return;
        default: return runLoop(statement);
        }
    }

    const PathProgram& program_;
    std::span<const uint32_t> directions_;
    size_t position_ = 0;
    bool result_ = false;
};

} // namespace

std::vector<uint32_t> PathProgram::follow(std::span<const uint32_t> directions) const {
    Interpreter interpreter(*this, directions);
    const bool result = interpreter.test({Condition::Kind::Call, static_cast<uint32_t>(functions.size() - 1)});
    interpreter.path.push_back(interpreter.checksum + (result ? 1 : 0));
    return std::move(interpreter.path);
}

bool PathProgram::holdsAtRest(const Condition& condition) const { return Interpreter(*this, {}).test(condition); }

} // namespace kiln::test
