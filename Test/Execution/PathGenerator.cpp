#include "PathProgram.h"

namespace kiln::test {
namespace {

using Block = PathProgram::Block;
using Condition = PathProgram::Condition;
using Statement = PathProgram::Statement;

class Generator {
public:
    explicit Generator(Random& random) : random_(random) {}

    PathProgram run() {
        const uint32_t count = 1 + random_.below(3);
        while (program_.functions.size() < count) {
            const bool isLast = program_.functions.size() + 1 == count;
            branchesLeft_ = isLast ? 3 + random_.below(5) : 1 + random_.below(3);
            callsLeft_ = 2;
            Block body;
            while (branchesLeft_ > 0)
                body.push_back(statement({}));
            program_.functions.push_back(std::move(body));
        }
        return std::move(program_);
    }

private:
    struct Place {
        bool inLoop = false;
        bool inSwitch = false;
        bool inCounted = false;
    };

    Condition condition(int depth) {
        using enum Condition::Kind;
        if (callsLeft_ > 0 && !program_.functions.empty() && random_.oneIn(3)) {
            --callsLeft_;
            return {Call, random_.below(program_.functions.size())};
        }
        switch (depth < 2 ? random_.below(14) : 99) {
        case 0: return {Not, 0, {condition(depth + 1)}};
        case 1: return {And, 0, {condition(depth + 1), condition(depth + 1)}};
        case 2: return {Or, 0, {condition(depth + 1), condition(depth + 1)}};
        case 3: return {Select, 0, {condition(depth + 1), condition(depth + 1), condition(depth + 1)}};
        case 4: return {Constant, random_.below(2)};
        default: return {Direction};
        }
    }

    Condition loopCondition() {
        Condition result = condition(0);
        return program_.holdsAtRest(result) ? Condition{Condition::Kind::Not, 0, {result}} : result;
    }

    Statement jump(Place place) {
        using enum Statement::Kind;
        if (place.inLoop && random_.oneIn(2))
            return {Continue};
        if ((place.inLoop || place.inSwitch) && !random_.oneIn(4))
            return {Break};
        return {Return, 0, condition(1)};
    }

    Block block(Place place, uint32_t jumpOdds) {
        Block result;
        for (uint32_t count = random_.oneIn(10) ? 0 : 1 + random_.below(2); count > 0; --count)
            result.push_back(statement(place));
        if (random_.oneIn(jumpOdds)) {
            result.push_back(jump(place));
            if (random_.oneIn(8))
                result.push_back(statement(place)); // unreachable
        }
        return result;
    }

    Statement selection(Place place) {
        Statement result{Statement::Kind::Switch};
        place.inSwitch = true;
        std::vector<uint32_t> unused{0, 1, 2, 3, PathProgram::defaultLabel};
        for (uint32_t count = 1 + random_.below(4); count > 0; --count) {
            result.labels.push_back(random_.pick(unused));
            std::erase(unused, result.labels.back());
            result.blocks.push_back(block(place, 2));
        }
        if (result.blocks.back().empty())
            result.blocks.back().push_back({Statement::Kind::Break});
        return result;
    }

    Statement statement(Place place) {
        using enum Statement::Kind;
        if (branchesLeft_ == 0 || random_.oneIn(3))
            return random_.oneIn(6) ? Statement{Checksum} : Statement{Visit, nextNumber_++};
        --branchesLeft_;
        const Place loop{true, false, place.inCounted};
        switch (random_.below(12)) {
        case 0: return {While, 0, loopCondition(), {block(loop, 6)}};
        case 1: return {DoWhile, 0, loopCondition(), {block(loop, 6)}};
        case 2: return {For, nextNumber_++, loopCondition(), {block(loop, 6)}};
        case 3: return {Endless, 0, loopCondition(), {block(loop, 6)}};
        case 4: return {Counted, random_.below(place.inCounted ? 2 : 4), {}, {block({true, false, true}, 6)}};
        case 5:
        case 6: return selection(place);
        case 7: return {Evaluate, 0, condition(0)};
        case 8:
        case 9: return {If, 0, condition(0), {block(place, 2)}};
        default: return {If, 0, condition(0), {block(place, 3), block(place, 3)}};
        }
    }

    Random& random_;
    PathProgram program_;
    uint32_t branchesLeft_ = 0;
    uint32_t callsLeft_ = 0;
    uint32_t nextNumber_ = 1;
};

} // namespace

PathProgram PathProgram::generate(Random& random) { return Generator(random).run(); }

} // namespace kiln::test
