#include "Passes/Pipeline.h"

#include "Module/BlockOrder.h"
#include "Module/Capabilities.h"
#include "Module/DebugLines.h"
#include "Module/Writer.h"
#include "Passes/CallGraph.h"
#include "Passes/Legalize.h"
#include "Passes/Passes.h"

#include <algorithm>

namespace kiln::spirv {
namespace {

/// Each round resolves another level of nested unrolling, or of arrays that index arrays.
constexpr unsigned mostRounds = 16;

/// The passes expect a variable to get its values from stores.
void storeInitializers(PassContext& context, Function& function) {
    std::vector<Instruction*> stores;
    for (Instruction* variable : function.variables) {
        if (variable->count > 1) {
            stores.push_back(context.createAt(*variable, spv::Op::Store, 0, {variable->id, (*variable)[1]}));
            variable->count = 1;
        }
    }
    context.prepend(function.entry(), stores);
}

bool promoteMemory(PassContext& context, Function& function) {
    const bool wasSplit = replaceAggregates(context, function);
    return promoteVariables(context, function) || wasSplit;
}

void inlineFunctions(PassContext& context, const PassOptions& options) {
    for (Function* function : context.module.functions) {
        if (function->blocks.empty())
            continue;
        orderBlocksForAnalysis(context.module, *function);
        storeInitializers(context, *function);
    }
    const CallGraph calls(context, options.legalize);
    for (const CallGraph::Node& node : calls.nodes()) {
        if (!node.isInlined())
            continue;
        mergeReturns(context, *node.function);
        // Once, rather than in each copy.
        if (node.copies > 1)
            promoteMemory(context, *node.function);
    }
    inlineCalls(context, calls);
}

void reduce(PassContext& context, Function& function, Unrolling unrolling) {
    promoteMemory(context, function);
    bool changed = true;
    for (unsigned round = 1; changed; ++round) {
        changed = simplify(context, function);
        eliminateDeadCode(context, function);
        if (round == mostRounds)
            return;
        changed |= dissolveConstructs(context, function);
        changed |= unrollLoops(context, function, unrolling) || promoteMemory(context, function) ||
                   forwardCopies(context, function);
    }
}

void transform(PassContext& context, Function& function, const PassOptions& options) {
    if (options.legalize)
        detachAddresses(context, function);
    reduce(context, function, Unrolling::Innermost);
    bool mayHaveDeadCode = false;
    if (options.legalize) {
        if (std::ranges::any_of(function.blocks, &Block::asksForUnrolling) && hasIllegalCode(context, function))
            reduce(context, function, Unrolling::Outermost);
        if (branchOverResources(context, function))
            reduce(context, function, Unrolling::Innermost);
        mayHaveDeadCode = resolveResourceChoices(context, function);
        mayHaveDeadCode |= attachAddresses(context, function);
    }
    if (options.optimize)
        convertIfsToSelects(context, function);
    propagateNonUniform(context, function);
    if (localizeSampledImages(context, function) || mayHaveDeadCode)
        eliminateDeadCode(context, function);
    mendContinueConstructs(context, function);
    mergeBlocks(context, function);
}

/// False if there was nothing to do.
bool runPasses(Module& module, const PassOptions& options, ir::Diagnostics& diagnostics) {
    PassContext context(module);
    if (!options.optimize && !(options.legalize && needsLegalization(context)))
        return false;
    inlineFunctions(context, options);
    privateToLocal(context);
    for (Function* function : module.functions) {
        if (!function->blocks.empty())
            transform(context, *function, options);
    }
    if (options.legalize)
        reportIllegalCode(context, diagnostics);
    eliminateDeadGlobals(context, options);
    return true;
}

} // namespace

std::vector<Word> finishModule(Module& module, const PassOptions& options, ir::Diagnostics& diagnostics) {
    if (options.stripDebug)
        stripDebugInformation(module);
    const bool wasTransformed = runPasses(module, options, diagnostics);
    inferCapabilities(module);
    if (!wasTransformed) {
        for (Function* function : module.functions)
            orderBlocksForReading(module, *function, options.keepUnreachable);
    }
    insertDebugLines(module);
    return writeModule(module, wasTransformed ? Numbering::Compact : Numbering::Keep, diagnostics);
}

} // namespace kiln::spirv
