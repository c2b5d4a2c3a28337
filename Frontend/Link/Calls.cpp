#include "Ast/Walk.h"
#include "Link/Steps.h"

namespace kiln::front {
namespace {

KILN_ERROR(RecursiveCall, "this call makes '{}' recursive, which shaders cannot be");
KILN_ERROR(FunctionNotDefined, "'{}' is called but never defined");

/// A search in depth, without recursion of its own.
class CallSearch {
public:
    explicit CallSearch(ir::Compilation& compilation)
        : diagnostics_(compilation.diagnostics), marks_(compilation.functionCount) {}

    bool requiresDefinitions = true;

    bool hasReached(const ir::Function& function) const { return marks_[function.index] != Mark::New; }

    void visit(ir::Function* root, ir::SourceLoc loc) {
        enter(root, loc);
        while (!path_.empty()) {
            auto& [function, nextCall] = path_.back();
            if (nextCall == function->calls.size()) {
                marks_[function->index] = Mark::Done;
                path_.pop_back();
            } else {
                const ir::Call* call = function->calls[nextCall++];
                enter(call->function, call->loc);
            }
        }
    }

private:
    enum class Mark : uint8_t { New, OnPath, Done };

    void enter(ir::Function* declared, ir::SourceLoc loc) {
        ir::Function* function = declared->canonical();
        Mark& mark = marks_[function->index];
        if (mark == Mark::OnPath)
            diagnostics_.report(RecursiveCall, loc, function->name);
        if (mark != Mark::New)
            return;
        if (!function->isDefined && !function->intrinsic && requiresDefinitions)
            diagnostics_.report(FunctionNotDefined, loc, function->name);
        mark = Mark::OnPath;
        path_.emplace_back(function, 0);
    }

    ir::Diagnostics& diagnostics_;
    std::vector<Mark> marks_;
    std::vector<std::pair<ir::Function*, size_t>> path_;
};

ir::Function* definedBy(ir::Node* node) {
    const auto* definition = node->as<ir::FunctionDefinition>();
    return definition ? definition->function : nullptr;
}

} // namespace

void checkCalls(ir::Compilation& compilation, ir::Unit& unit) {
    const LinkOptions& options = compilation.options.link;
    CallSearch search(compilation);
    search.requiresDefinitions = !options.compileOnly;
    for (const ir::EntryPoint* entry : unit.entryPoints)
        if (entry->function)
            search.visit(entry->function, entry->function->loc);
    for (ir::Node* node : unit.nodes) {
        ir::Function* function = definedBy(node);
        if (function && (function->isExported || options.keepUncalled))
            search.visit(function, function->loc);
        ir::walk(function ? nullptr : node, [&](ir::Node& part) {
            if (const auto* call = part.as<ir::Call>())
                search.visit(call->function, call->loc);
            return true;
        });
    }

    std::vector<ir::Function*> uncalled;
    const auto dropped = std::ranges::remove_if(unit.nodes, [&](ir::Node* node) {
        ir::Function* function = definedBy(node);
        return function && !search.hasReached(*function) && uncalled.emplace_back(function);
    });
    unit.nodes.truncate(unit.nodes.size() - dropped.size());
    // GLSL forbids recursion even in functions that are never called (GLSL 4.60 section 6.1.1).
    search.requiresDefinitions = false;
    if (unit.language == Language::Glsl)
        for (ir::Function* function : uncalled)
            search.visit(function, function->loc);
}

} // namespace kiln::front
