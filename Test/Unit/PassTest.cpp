// Each file in Test/Passes is named after a pass, and holds pairs of code before and after it:
//
//     ;; case NAME          the body of main, which may end that function and start others
//     ;; after              the same, after the pass
//
// Both go behind Prelude.spvasm, are validated, and are compared with their ids renumbered.
#ifdef KILN_WITH_SPIRV_TOOLS

#include "Diagnostics/Diagnostics.h"
#include "Module/BlockOrder.h"
#include "Module/Reader.h"
#include "Module/Writer.h"
#include "Passes/CallGraph.h"
#include "Passes/Legalize.h"
#include "Passes/Passes.h"
#include "Passes/Pipeline.h"
#include "Tools/SpirvTools.h"

#include <gtest/gtest.h>
#include <kiln/options.hpp>

#include <fstream>
#include <functional>
#include <map>
#include <sstream>

namespace kiln::spirv {
namespace {

constexpr ToolTarget target{.spirvVersion = spirvVersion(1, 3), .vulkanMinor = -1};

struct Pass {
    const char* name;
    std::function<void(PassContext&)> run;
};

void PrintTo(const Pass& pass, std::ostream* out) { *out << pass.name; }

template <class Result>
Pass onMain(const char* name, Result (*pass)(PassContext&, Function&)) {
    return {name, [pass](PassContext& context) { pass(context, *context.module.functions.front()); }};
}

std::string readFile(const std::string& name) {
    std::ostringstream text;
    text << std::ifstream(KILN_TEST_FOLDER "/Passes/" + name + ".spvasm").rdbuf();
    return text.str();
}

struct Case {
    std::string name, before, after;
};

std::vector<Case> readCases(const std::string& name) {
    std::vector<Case> cases;
    std::string* section = nullptr;
    std::istringstream lines(readFile(name));
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with(";; case "))
            section = &cases.emplace_back(Case{line.substr(8)}).before;
        else if (line == ";; after")
            section = &cases.back().after;
        else if (section)
            *section += line + '\n';
    }
    return cases;
}

/// Lines that start with "global" declare something, and those that start with "decorate" are decorations.
std::vector<Word> assembleBody(const std::string& body) {
    std::string module = readFile("Prelude");
    std::istringstream lines(body);
    for (std::string line; std::getline(lines, line);) {
        const std::string keyword = line.substr(0, line.find(' '));
        if (keyword == "global" || keyword == "decorate")
            module.insert(module.find("; " + keyword), line.substr(keyword.size()) + '\n');
        else
            module += line + '\n';
    }
    const ToolResult assembled = assemble(module + "OpFunctionEnd\n", target);
    EXPECT_EQ(assembled.error, "");
    return assembled.binary;
}

/// The functions of a module, followed by its variables and decorations.
std::string comparableText(Words binary) {
    const std::string text = disassemble(binary).text;
    const std::size_t start = text.find("%main = OpFunction");
    std::string lines = text.substr(start);
    std::istringstream header(text.substr(0, start));
    for (std::string line; std::getline(header, line);) {
        if (line.find("OpVariable") != std::string::npos || line.find("OpDecorate") != std::string::npos)
            lines += line + '\n';
    }

    std::map<std::string, std::size_t> numbers;
    std::string result;
    std::istringstream rest(lines);
    for (std::string line; std::getline(rest, line); result += '\n') {
        std::istringstream words(line);
        for (std::string word; words >> word; result += word + ' ') {
            if (word[0] == '%' && word.find_first_not_of("%0123456789") == std::string::npos)
                word = '%' + std::to_string(numbers.emplace(word, numbers.size()).first->second);
        }
    }
    return result;
}

std::string transformed(const std::string& body, const Pass* pass) {
    const std::vector<Word> binary = assembleBody(body);
    if (binary.empty())
        return {};
    ir::Arena arena;
    Module module = readModule(arena, binary);
    for (Function* function : module.functions)
        orderBlocksForAnalysis(module, *function);
    PassContext context(module);
    if (pass)
        pass->run(context);
    const Options options;
    ir::Diagnostics diagnostics(options);
    const std::vector<Word> result = writeModule(module, Numbering::Keep, diagnostics);
    EXPECT_EQ(validate(result, target).error, "");
    return comparableText(result);
}

class PassTest : public testing::TestWithParam<Pass> {};

TEST_P(PassTest, GivesTheExpectedCode) {
    const std::vector<Case> cases = readCases(GetParam().name);
    ASSERT_FALSE(cases.empty());
    for (const Case& each : cases) {
        SCOPED_TRACE(each.name);
        // Without an "after", the pass must leave the code alone.
        EXPECT_EQ(transformed(each.after.empty() ? each.before : each.after, nullptr),
                  transformed(each.before, &GetParam()));
    }
}

INSTANTIATE_TEST_SUITE_P(
    Passes, PassTest,
    testing::Values(onMain("MergeReturns", mergeReturns),
                    Pass{"Inline", [](PassContext& context) { inlineCalls(context, CallGraph(context, false)); }},
                    Pass{"PrivateToLocal", privateToLocal}, onMain("ScalarReplacement", replaceAggregates),
                    onMain("PromoteVariables", promoteVariables), onMain("ForwardCopies", forwardCopies),
                    onMain("Simplify", simplify),
                    Pass{"Unroll",
                         [](PassContext& context) {
                             unrollLoops(context, *context.module.functions.front(), Unrolling::Innermost);
                         }},
                    onMain("DeadCode", eliminateDeadCode), onMain("DissolveConstructs", dissolveConstructs),
                    onMain("IfConversion", convertIfsToSelects), onMain("MergeBlocks", mergeBlocks),
                    onMain("NonUniform", propagateNonUniform)),
    testing::PrintToStringParamName());

} // namespace
} // namespace kiln::spirv

#endif
