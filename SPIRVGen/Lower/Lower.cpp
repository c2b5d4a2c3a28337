#include "Lower/Lower.h"

#include "Ast/Walk.h"
#include "Lower/Constants.h"
#include "Lower/Debug/DebugInfo.h"
#include "Lower/EntryPoints.h"
#include "Lower/Functions.h"
#include "Lower/Statements.h"
#include "Lower/Variables.h"

#include <algorithm>
#include <optional>

namespace kiln::spirv {
namespace {

KILN_ERROR(MemoryModelNeedsVersion, "Vulkan's memory model needs SPIR-V 1.3 or later; target Vulkan 1.1");

/// By Function::index: whether an entry point or a global's initializer may call it.
std::vector<char> findReachable(const ir::Unit& unit) {
    std::vector<char> isReachable;
    std::vector<const ir::Function*> pending;
    const auto reach = [&](ir::Function* function) {
        if (function && !std::exchange(entryAt(isReachable, function->canonical()->index), 1))
            pending.push_back(function->canonical());
    };
    for (const ir::EntryPoint* entry : unit.entryPoints)
        reach(entry->function);
    for (ir::Node* node : unit.nodes) {
        if (node->is<ir::FunctionDefinition>())
            continue;
        ir::walk(node, [&](const ir::Node& each) {
            if (const auto* call = each.as<ir::Call>())
                reach(call->function);
            return true;
        });
    }
    while (!pending.empty()) {
        const ir::Function* function = pending.back();
        pending.pop_back();
        for (const ir::Call* call : function->calls)
            reach(call->function);
    }
    return isReachable;
}

/// The functions whose bodies are lowered first, in source order. Any other is declared by its first call.
std::vector<const ir::Function*> declareFunctions(Context& context) {
    const LinkOptions& link = context.options.link;
    std::vector<char> isReachable =
        context.conventions.declaresEverything ? findReachable(context.unit) : std::vector<char>{};
    std::vector<const ir::Function*> functions;
    for (const ir::Node* node : context.unit.nodes) {
        const auto* definition = node->as<ir::FunctionDefinition>();
        const ir::Function* function = definition ? definition->function : nullptr;
        if (function &&
            (entryAt(isReachable, function->index) || function->isExported || link.keepUncalled || link.compileOnly)) {
            declareFunction(context, function);
            functions.push_back(function);
        }
    }
    return functions;
}

void enterFunction(Context& context, const Context::FunctionInstance& instance) {
    context.builder.enter(instance.function);
    if (context.debug)
        context.debug->enterFunction(*instance.source, *instance.function);
}

/// Without an entry point to run it, a global's initializer must be a constant, which the variable itself holds.
void initializeStatically(Context& context, const ir::Node& node) {
    if (const auto* sequence = node.as<ir::Sequence>()) {
        for (const ir::Node* statement : sequence->statements)
            initializeStatically(context, *statement);
        return;
    }
    if (node.is<ir::FunctionDefinition>())
        return;
    context.locate(node.loc);
    const auto* assign = node.as<ir::Assign>();
    if (!assign || !assign->target->is<ir::VariableRef>() || !ir::isConstantExpression(assign->value))
        context.cannotRepresent("a global initializer that is not constant, in a module without an entry point,");
    const Id value = lowerConstantExpression(context, assign->value);
    Instruction& variable = context.module[declareVariable(context, assign->target->to<ir::VariableRef>().variable)];
    context.module.rewrite(variable, spv::Op::Variable, {variable[0], value});
}

void lowerCode(Context& context, const std::vector<LoweredEntryPoint>& entries) {
    const std::vector<const ir::Function*> inSourceOrder = declareFunctions(context);

    // Globals are initialized at the start of each entry point, whose body goes on from there.
    std::vector<Block*> resumeAt;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        enterFunction(context, *context.declared[i]);
        for (const ir::Node* node : context.unit.nodes)
            if (!node->is<ir::FunctionDefinition>())
                lowerStatement(context, node);
        resumeAt.push_back(context.builder.block);
    }

    const auto lowerOnce = [&](Context::FunctionInstance& instance) {
        if (std::exchange(instance.isLowered, true) || !instance.source->isDefined)
            return;
        enterFunction(context, instance);
        const auto entry = std::ranges::find(entries, instance.function, &LoweredEntryPoint::function);
        if (entry != entries.end())
            context.builder.enter(resumeAt[std::size_t(entry - entries.begin())]);
        lowerBody(context, *instance.source);
        context.function = nullptr;
    };
    for (const ir::Function* function : inSourceOrder)
        for (Context::FunctionInstance* instance = context.instances[function->index]; instance;
             instance = instance->next)
            lowerOnce(*instance);
    // The list grows as calls are lowered.
    for (std::size_t next = 0; next < context.declared.size();)
        lowerOnce(*context.declared[next++]);
}

void declareUnusedGlobals(Context& context) {
    ir::HashSet<const ir::Variable*> counters;
    for (const ir::Variable* global : context.unit.globals)
        if (global->counter)
            counters.insert(global->counter);
    for (const ir::Variable* global : context.unit.globals) {
        const bool isSpecializable = global->qualifiers.layout.constantId != ir::Layout::unset;
        const bool isShown =
            context.options.debug.nonSemantic && global->has(ir::VariableFlag::Used) && global->isShownConstant();
        if ((context.conventions.declaresEverything || isSpecializable || isShown) && !counters.contains(global))
            declareVariable(context, global);
    }
}

spv::SourceLanguage sourceLanguage(const ir::Unit& unit) {
    if (unit.language == Language::Hlsl)
        return spv::SourceLanguage::HLSL;
    return unit.profile == ir::Profile::Es ? spv::SourceLanguage::ESSL : spv::SourceLanguage::GLSL;
}

void addHeader(Context& context) {
    const ir::Unit& unit = context.unit;
    Module& module = context.module;
    if (context.debug)
        context.debug->addSources(sourceLanguage(unit));
    else
        module.addSource(sourceLanguage(unit), Word(unit.version));
    module.importSet(glslSetName);
    for (const std::string_view extension : unit.requestedExtensions)
        module.addSourceExtension(extension);
    for (const spv::Capability capability : unit.spirvCapabilities)
        module.addCapability(capability);
    for (const std::string_view extension : unit.spirvExtensions)
        module.addExtension(extension);

    if (unit.usesPhysicalStorage)
        module.addressingModel = spv::AddressingModel::PhysicalStorageBuffer64;
    if (context.usesVulkanMemoryModel && !context.targets(1, 3))
        context.compilation.diagnostics.report(MemoryModelNeedsVersion, {});
    if (context.usesVulkanMemoryModel)
        module.memoryModel = spv::MemoryModel::Vulkan;
    if (unit.usesVariablePointers)
        module.addCapability(spv::Capability::VariablePointers);
}

Module lowerModule(ir::Compilation& compilation, const ir::Unit& unit, bool needsVulkanMemoryModel) {
    Module module(compilation.arena, word(compilation.options.target.spirv));
    Context context(compilation, unit, module);
    context.usesVulkanMemoryModel = context.usesVulkanMemoryModel || needsVulkanMemoryModel;
    std::optional<DebugInfo> debug;
    if (compilation.options.debug.lines || compilation.options.debug.nonSemantic)
        context.debug = &debug.emplace(context);
    addHeader(context);

    std::vector<LoweredEntryPoint> entries;
    for (const ir::EntryPoint* entry : unit.entryPoints)
        if (entry->function && !compilation.options.link.compileOnly)
            entries.push_back(declareEntryPoint(context, *entry));
    if (entries.empty()) {
        module.addCapability(spv::Capability::Shader);
        module.addCapability(spv::Capability::Linkage);
        for (const ir::Node* node : unit.nodes)
            initializeStatically(context, *node);
    }
    lowerCode(context, entries);
    // Imported functions come before all that have bodies.
    if (module.hasCapability(spv::Capability::Linkage))
        std::ranges::stable_partition(module.functions,
                                      [](const Function* function) { return function->blocks.empty(); });
    declareUnusedGlobals(context);
    for (const LoweredEntryPoint& entry : entries)
        finishEntryPoint(context, entry);
    return module;
}

} // namespace

Module lowerUnit(ir::Compilation& compilation, const ir::Unit& unit) {
    Module module = lowerModule(compilation, unit, false);
    // One scope or semantics operand can call for Vulkan's memory model, which changes how every access is written.
    if (module.memoryModel != spv::MemoryModel::Vulkan && module.hasCapability(spv::Capability::VulkanMemoryModel) &&
        !compilation.diagnostics.hasErrors())
        return lowerModule(compilation, unit, true);
    return module;
}

} // namespace kiln::spirv
