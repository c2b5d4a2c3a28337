// The passes, one a file. Pipeline.cpp orders them. Those that return a bool say whether they changed anything that
// gives other passes more to do.
#pragma once

#include "Passes/PassContext.h"

namespace kiln::spirv {

class CallGraph;
struct PassOptions;

/// Leaves a function with at most one return, at the end of its last block.
void mergeReturns(PassContext& context, Function& function);

/// Expands every call to a function that the graph says is inlined, and drops those functions and the unused ones.
void inlineCalls(PassContext& context, const CallGraph& calls);

/// Turns Private variables that only entry points use into variables of each.
void privateToLocal(PassContext& context);

/// Splits struct and array variables into one for each member.
bool replaceAggregates(PassContext& context, Function& function);

/// Replaces variables by the values stored in them, and phis.
bool promoteVariables(PassContext& context, Function& function);

/// Reads a variable that is a copy of a constant or of read-only memory from the original.
bool forwardCopies(PassContext& context, Function& function);

/// Folds constants, prunes branches, applies identities and merges common subexpressions, in one walk.
bool simplify(PassContext& context, Function& function);

/// Copying a loop that contains another seldom pays, but may be what makes an index constant.
enum class Unrolling : std::uint8_t { Innermost, Outermost };

/// Unrolls one level of the loops that ask for it and have a constant trip count.
bool unrollLoops(PassContext& context, Function& function, Unrolling level);

/// Removes instructions, variables and whole constructs that have no effect.
void eliminateDeadCode(PassContext& context, Function& function);

/// Dissolves switches that have one target and loops that never repeat.
bool dissolveConstructs(PassContext& context, Function& function);

/// Turns short selections without effects into OpSelect.
void convertIfsToSelects(PassContext& context, Function& function);

/// Gives the unreachable blocks of a continue construct a way to its back edge.
void mendContinueConstructs(PassContext& context, Function& function);

/// Joins blocks that follow one another. Afterwards the function is not fit for the passes above.
void mergeBlocks(PassContext& context, Function& function);

/// Repeats OpSampledImage in each block that uses it, as SPIR-V requires.
bool localizeSampledImages(PassContext& context, Function& function);

/// Decorates the accesses that depend on a NonUniform descriptor index.
void propagateNonUniform(PassContext& context, Function& function);

/// Removes unused types, constants and variables, and rebuilds each entry point's interface.
void eliminateDeadGlobals(PassContext& context, const PassOptions& options);

/// Removes names, sources and debug instructions.
void stripDebugInformation(Module& module);

} // namespace kiln::spirv
