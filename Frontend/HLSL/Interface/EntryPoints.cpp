// Finds the entry points, and completes the unit around them.
#include "Dump/TypeDump.h"
#include "HLSL/Context.h"
#include "HLSL/Interface/EntryDescription.h"
#include "HLSL/Interface/Reachable.h"
#include "HLSL/Interface/Resources.h"
#include "HLSL/Interface/StageAttributes.h"
#include "HLSL/Objects/InlineSpirv.h"

#include <string>

namespace kiln::front::hlsl {

using namespace ir;

namespace {

KILN_ERROR(EntryFunctionNotFound, "entry point '{}' is not defined");
KILN_NOTE(LikelyEntryFunction, "'{}' looks like an entry point; choose it with {}");
KILN_ERROR(OverloadedEntryFunction, "entry point '{}' is defined more than once");
KILN_ERROR(StageNeedsNewerTarget, "{} shaders need SPIR-V 1.4: target Vulkan 1.2 or later");
KILN_ERROR(NoPositionToInvert, "-fvk-invert-y does not apply to a {} shader, which gives the rasterizer no position");
KILN_ERROR(CallInWrongStage, "'{}' is not available in a {} shader");
KILN_ERROR(DerivativesNeedQuads, "'{}' takes derivatives, so its number of threads must be a multiple of 4");

std::optional<Stage> stageOf(Context& context, const Function& function) {
    if (context.unit.stage == Stage::Library)
        return declaredStage(context, function);
    if (function.name != context.options.entryFunction())
        return std::nullopt;
    const std::vector<Function*> overloads = findFunctions(context, function.name);
    if (std::find(overloads.begin(), overloads.end(), &function) == overloads.end())
        return std::nullopt;
    if (context.api->entries.empty())
        return context.unit.stage;
    context.diagnostics.report(OverloadedEntryFunction, function.loc, function.name);
    return std::nullopt;
}

bool looksLikeEntry(const Function& function) {
    const Annotations& annotations = annotationsOf(function);
    const auto hasSemantic = [](const auto& each) { return bool(annotationsOf(each).semantic); };
    return annotations.semantic || annotations.find("numthreads") || annotations.find("maxvertexcount") ||
           (function.returnType->isStruct() && std::ranges::any_of(function.returnType->members(), hasSemantic));
}

void reportMissingEntry(Context& context) {
    context.diagnostics.report(EntryFunctionNotFound, {}, context.options.entryFunction());
    unsigned notesLeft = 8;
    for (const Node* node : context.unit.nodes) {
        const auto* definition = node->as<FunctionDefinition>();
        if (definition && looksLikeEntry(*definition->function) && notesLeft > 0) {
            --notesLeft;
            context.diagnostics.report(LikelyEntryFunction, definition->function->loc, definition->function->name,
                                       context.hlsl.names == HlslConvention::Dxc ? "-E" : "-e or -fentry-point");
        }
    }
}

void checkTarget(Context& context, const PendingEntry& entry) {
    constexpr Stages withoutFinalPosition{Stage::TessControl, Stage::Fragment, Stage::Compute, Stage::Task};
    if (context.options.code.invertY && context.hlsl.names == HlslConvention::Dxc &&
        withoutFinalPosition.has(context.unit.stage))
        context.diagnostics.report(NoPositionToInvert, {}, stageName(entry.stage));
    if (entry.stage >= Stage::RayGeneration && requestNvIfPreferred(context, "ray_tracing"))
        return;
    if (entry.stage >= Stage::Task && context.options.target.spirv < SpirvVersion::V1_4)
        context.diagnostics.report(StageNeedsNewerTarget, entry.function->loc, stageName(entry.stage));
}

void checkStageUses(Context& context, const EntryPoint& entry, const Reach& reach) {
    for (const StageUse& use : context.api->stageUses)
        if (!use.stages.has(entry.stage) && reach.has(use.function))
            context.diagnostics.report(CallInWrongStage, use.loc, use.name, stageName(entry.stage));
}

/// Shader model 6.6: quads are 2x2 threads in groups of two or three dimensions, and runs of four in those of one.
void addDerivativeGroups(Context& context, EntryPoint& entry, const Function& function, bool areRequired) {
    requestNvIfPreferred(context, "compute_shader_derivatives");
    auto size = entry.layout.localSize;
    for (size_t axis = 0; axis < size.size(); ++axis)
        if (entry.layout.localSizeExpressions[axis])
            size[axis] = 4; // A specialized size is the application's to get right.
    if (size[0] % 2 == 0 && size[1] % 2 == 0)
        addMode(context, entry, spv::ExecutionMode::DerivativeGroupQuadsKHR);
    else if (size[0] * size[1] * size[2] % 4 == 0)
        addMode(context, entry, spv::ExecutionMode::DerivativeGroupLinearKHR);
    else if (areRequired)
        context.diagnostics.report(DerivativesNeedQuads, function.loc, function.name);
}

spv::ExecutionMode interlockMode(const Signature& signature) {
    if (signature.findBuiltin(spv::BuiltIn::ShadingRateKHR, Storage::Input))
        return spv::ExecutionMode::ShadingRateInterlockOrderedEXT;
    const auto variables = signature.variables();
    const bool isPerSample = signature.findBuiltin(spv::BuiltIn::SampleId, Storage::Input) ||
                             std::any_of(variables.begin(), variables.end(), [](const Variable* variable) {
                                 return variable->qualifiers.has(Qualifier::Sample);
                             });
    return isPerSample ? spv::ExecutionMode::SampleInterlockOrderedEXT : spv::ExecutionMode::PixelInterlockOrderedEXT;
}

/// Vulkan wants a pixel shader's integer inputs flat, and volatile whatever a ray's shader may see change as it runs.
void qualifyInputFunctions(Context& context, Stage stage) {
    for (Variable* variable : context.api->sharedVariables) {
        Qualifiers& qualifiers = variable->qualifiers;
        const spv::BuiltIn id = qualifiers.builtin ? qualifiers.builtin->id : Builtin::noId;
        const bool isOfWave = id == spv::BuiltIn::SubgroupSize || id == spv::BuiltIn::SubgroupLocalInvocationId;
        if (isOfWave && stage == Stage::Fragment)
            qualifiers.flags.add(Qualifier::Flat);
        const bool isHitDistance = id == spv::BuiltIn::RayTmaxKHR && !usesNvRayTracing(context);
        if (isOfWave ? stage >= Stage::RayGeneration : isHitDistance && stage == Stage::Intersection)
            qualifiers.flags.add(Qualifier::Volatile);
    }
}

void meetNeeds(Context& context, EntryDescription& description, const Reach& reach) {
    EntryPoint& entry = description.entry;
    const bool isDxc = context.hlsl.names == HlslConvention::Dxc;
    const Needs grouping = isDxc ? Needs{Need::Derivatives, Need::Quads} : Need::Derivatives;
    if (reach.needs.has(grouping) && groupStages.has(entry.stage))
        addDerivativeGroups(context, entry, *description.main.function, reach.needs.has(Need::Derivatives));
    if (reach.needs.has(Need::RasterOrder) && entry.stage == Stage::Fragment)
        addMode(context, entry, interlockMode(description.signature));
    if (reach.needs.has(Need::VertexAttributes) && entry.stage == Stage::Fragment)
        redirectVertexAttributes(context, description, reach);
    if (entry.stage == Stage::Mesh)
        redirectMeshOutputs(context, description);
    for (const ModeRequest& request : context.api->modeRequests)
        if (reach.has(request.function))
            entry.layout.modes.push(context.arena, request.mode);
}

/// The globals stay in order of declaration, with the result's variables first, then inputs, then other outputs.
void listVariables(Context& context, const EntryDescription& description, size_t position) {
    std::vector<Variable*> variables(description.signature.variables().begin(),
                                     description.signature.variables().end());
    const auto isInput = [](const Variable* variable) { return variable->qualifiers.storage == Storage::Input; };
    const auto afterResult = std::find_if(variables.begin(), variables.end(), [](const Variable* variable) {
        return !variable->name.text().starts_with('@');
    });
    std::stable_partition(afterResult, variables.end(), isInput);
    variables.insert(variables.end(), description.payloads.begin(), description.payloads.end());

    ArenaList<Variable*>& globals = context.unit.globals;
    for (Variable* variable : variables) {
        globals.push(context.arena, variable);
        if (!isInput(variable) || context.options.optimizer.preserveInterface)
            description.entry.interface.push(context.arena, variable);
    }
    std::rotate(globals.begin() + position, globals.end() - variables.size(), globals.end());
}

void completeEntry(Context& context, const PendingEntry& pending, ReachableCode& code) {
    const bool isLibrary = context.unit.stage == Stage::Library;
    Function& function = *pending.function;
    const Name name = isLibrary ? function.name : context.names.intern(context.options.entryPoint);
    EntryPoint& entry = *context.arena.make<EntryPoint>(pending.stage, name, pending.wrapper);
    context.unit.entryPoints.push(context.arena, &entry);
    readStageAttributes(context, function, entry);
    requireFeatures(context, annotationsOf(function));

    Function* patchConstants =
        entry.stage == Stage::TessControl ? findPatchConstantFunction(context, function) : nullptr;
    EntryDescription description(context, entry);
    describeEntry(context, function, patchConstants, description);
    if (context.diagnostics.hasErrors())
        return;
    const Reach reach = code.reach({&function, patchConstants});
    checkStageUses(context, entry, reach);
    for (const ParameterUse& use : description.main.parameters)
        code.visit(use.argument);
    meetNeeds(context, description, reach);
    qualifyInputFunctions(context, entry.stage);
    buildWrapper(context, description);
    listVariables(context, description, isLibrary ? context.unit.globals.size() : pending.globalsBefore);
}

} // namespace

void onFunctionDefined(Context& context, Function& function) {
    const std::optional<Stage> stage = stageOf(context, function);
    if (!stage)
        return;
    const bool isLibrary = context.unit.stage == Stage::Library;
    const Name name = isLibrary ? function.name : context.names.intern(context.options.entryPoint);
    Function* wrapper = context.ast.function(name, context.types.voidType(), bodyLoc(function));
    wrapper->endLoc = function.endLoc;
    if (context.hlsl.names == HlslConvention::Glslang) {
        wrapper->mangledName = context.arena.text(std::string(name.text()) + "(");
        function.mangledName = context.arena.text("@" + std::string(function.mangledName));
    } else {
        function.mangledName = context.arena.text("src." + std::string(function.name.text()));
    }
    appendDefinition(context, *wrapper);
    context.api->entries.push_back({&function, wrapper, *stage, context.unit.globals.size()});
}

void finishInterface(Context& context) {
    Api& api = *context.api;
    const bool needsEntry = context.unit.stage != Stage::Library && !context.options.link.compileOnly;
    if (api.entries.empty() && needsEntry && !context.diagnostics.hasErrors())
        reportMissingEntry(context);

    ReachableCode code(context);
    for (const PendingEntry& pending : api.entries)
        completeEntry(context, pending, code);
    closeGlobals(context);
    if (context.diagnostics.hasErrors())
        return;
    for (const PendingEntry& pending : api.entries)
        checkTarget(context, pending);
    const bool keepsAll = context.options.link.keepUncalled || context.options.link.compileOnly;
    for (const Node* node : context.unit.nodes)
        if (const auto* definition = node->as<FunctionDefinition>();
            definition && (keepsAll || definition->function->isExported))
            code.reach({definition->function});
    defineStreamFunctions(context);
    declareHeaps(context, code.liveVariables);
    assignBindings(context, code.liveVariables);
}

} // namespace kiln::front::hlsl
