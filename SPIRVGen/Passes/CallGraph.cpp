#include "Passes/CallGraph.h"

#include "Module/Builder.h"
#include "Passes/ControlFlow.h"
#include "Passes/Legalize.h"

#include <algorithm>

namespace kiln::spirv {

using spv::Op;

namespace {

/// The most instructions that the copies of a function may come to. Functions that each call the next twice would
/// otherwise grow without bound. Legalization is given more room, as it fails where a call remains.
constexpr std::uint64_t largestExpansion = 1 << 15;
constexpr std::uint64_t largestNeededExpansion = 1 << 19;

bool isKill(Op op) {
    return isTerminator(op) && op != Op::Branch && op != Op::BranchConditional && op != Op::Switch &&
           op != Op::Return && op != Op::ReturnValue && op != Op::Unreachable;
}

} // namespace

CallGraph::CallGraph(PassContext& context, bool mustInline) : nodes_(context.module.functions.size()) {
    const Module& module = context.module;
    std::vector<Word> roots;
    for (Word i = 0; i < nodes_.size(); ++i) {
        Function& function = *(nodes_[i].function = module.functions[i]);
        indices_.set(function.id, i);
        if (module.findDecoration(function.id, spv::Decoration::LinkageAttributes))
            roots.push_back(i);
    }
    for (const EntryPoint& entry : module.entryPoints)
        roots.push_back(indexOf(entry.function));
    for (Node& node : nodes_)
        scan(context, node, roots);
    for (const Word root : roots) {
        nodes_[root].isKept = true;
        nodes_[root].copies = 1;
    }

    std::vector<Word> callCounts(nodes_.size());
    const std::vector<Word> order = calleesFirst(roots);
    for (const Word index : order) {
        for (const Word callee : nodes_[index].callees)
            ++callCounts[callee];
    }
    for (const Word index : order) {
        Node& node = nodes_[index];
        measure(node);
        if (has(spv::FunctionControl((*node.function)[0]), spv::FunctionControl::DontInline))
            node.isKept |= !(mustInline && (node.getsIllegalArgument || passesResources(context, *node.function)));
        // A continue construct must reach its back edge, so it can't hold a kill.
        node.isKept |= node.mayKill && node.isCalledInContinue;
        node.isKept |= callCounts[index] > 1 &&
                       node.size * callCounts[index] > (mustInline ? largestNeededExpansion : largestExpansion);
    }
    for (std::size_t i = order.size(); i-- > 0;) {
        const Node& caller = nodes_[order[i]];
        for (const Word callee : caller.callees)
            nodes_[callee].copies = nodes_[callee].isKept ? 1 : nodes_[callee].copies + caller.copies;
    }
}

void CallGraph::scan(PassContext& context, Node& node, std::vector<Word>& roots) {
    const Module& module = context.module;
    if (node.function->blocks.empty())
        return;
    const ControlFlow flow(module, *node.function);
    for (const Block* block : node.function->blocks) {
        node.size += block->code.size() + 2;
        node.mayKill |= isKill(block->terminator->op);
        for (const Instruction* instruction : block->code) {
            if (instruction->op == Op::FunctionCall) {
                Node& callee = nodes_[node.callees.emplace_back(indexOf((*instruction)[0]))];
                callee.isCalledInContinue |= flow.isInContinueConstruct(*block);
                callee.getsIllegalArgument |= hasIllegalArgument(module, *instruction);
                callee.isKept |= block->isLoopHeader();
            } else if (instruction->op >= Op::TerminateInvocation || instruction->marks.has(Mark::Foreign)) {
                // Some extensions take a function as an operand.
                forEachId(module, *instruction, [&](Id id) {
                    if (module.opcode(id) == Op::Function)
                        roots.push_back(indexOf(id));
                });
            }
        }
    }
}

std::vector<Word> CallGraph::calleesFirst(std::span<const Word> roots) const {
    struct Visit {
        Word node;
        bool isFinished;
    };
    std::vector<Word> order;
    std::vector<bool> isSeen(nodes_.size());
    std::vector<Visit> stack;
    for (const Word root : roots)
        stack.push_back({root, false});
    while (!stack.empty()) {
        const Visit visit = stack.back();
        stack.pop_back();
        if (visit.isFinished) {
            order.push_back(visit.node);
        } else if (!isSeen[visit.node]) {
            isSeen[visit.node] = true;
            stack.push_back({visit.node, true});
            for (const Word callee : nodes_[visit.node].callees)
                stack.push_back({callee, false});
        }
    }
    return order;
}

void CallGraph::measure(Node& node) {
    for (const Word index : node.callees) {
        const Node& callee = nodes_[index];
        node.mayKill |= callee.mayKill;
        if (!callee.isKept)
            node.size += callee.size;
    }
}

} // namespace kiln::spirv
