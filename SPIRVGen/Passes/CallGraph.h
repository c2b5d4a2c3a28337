#pragma once

#include "Passes/PassContext.h"

#include <span>
#include <vector>

namespace kiln::spirv {

/// Who calls whom, and which functions inlining will absorb. Shaders have no recursion.
class CallGraph {
public:
    struct Node {
        Function* function = nullptr;
        std::vector<Word> callees; ///< Indices into nodes(), one for each call.
        std::uint64_t size = 0;    ///< In instructions, with its callees inlined.
        Word copies = 0;           ///< How often its body appears once inlining is done; 0 if it is unused.
        bool isKept = false;       ///< It stays a function, and calls to it stay calls.
        bool mayKill = false;
        bool isCalledInContinue = false;
        bool getsIllegalArgument = false;

        bool isInlined() const { return copies && !isKept; }
    };

    /// With `mustInline`, DontInline doesn't protect a function that is illegal to call.
    CallGraph(PassContext& context, bool mustInline);

    std::span<const Node> nodes() const { return nodes_; }
    Word indexOf(Id function) const { return indices_.get(function); }

private:
    void scan(PassContext& context, Node& node, std::vector<Word>& roots);
    std::vector<Word> calleesFirst(std::span<const Word> roots) const;
    void measure(Node& node);

    std::vector<Node> nodes_;
    IdMap indices_;
};

} // namespace kiln::spirv
