// The steps of linking, in the order that they run.
#pragma once

#include "Ast/Unit.h"
#include "Compilation.h"

namespace kiln::front {

/// A function's body, or the statement that initializes globals: what a top-level node runs. May be null.
inline ir::Node* codeOf(ir::Node* topLevel) {
    const auto* definition = topLevel->as<ir::FunctionDefinition>();
    return definition ? definition->function->body : topLevel;
}

/// Moves what `other` has into `unit`, of the same stage.
void mergeUnits(ir::Compilation& compilation, ir::Unit& unit, ir::Unit& other);
/// Structures that several sources declare alike become one type (GLSL 4.60 section 4.2).
void unifyStructures(ir::Compilation& compilation, ir::Unit& unit);
/// Arrays of vertices take their size from a layout that may be in another source.
void sizeMergedIoArrays(ir::Compilation& compilation, ir::Unit& unit);
/// Reports recursion and missing definitions, and drops the functions that nothing calls.
void checkCalls(ir::Compilation& compilation, ir::Unit& unit);
/// What a whole GLSL stage must have, and its defaults.
void completeStage(ir::Compilation& compilation, ir::Unit& unit);
/// Uniforms across all stages, and each stage's outputs against the next one's inputs.
void checkStageInterfaces(ir::Compilation& compilation, std::span<ir::Unit* const> stages);
/// The blocks that relaxed Vulkan rules make get the same members, at the same offsets, in all stages.
void unifyImplicitBlocks(ir::Compilation& compilation, std::span<ir::Unit* const> units);
/// --auto-sampled-textures: each texture becomes a combined image and sampler, and the samplers go.
void combineTexturesAndSamplers(ir::Compilation& compilation, ir::Unit& unit);
/// --lto: takes the inputs that `consumer` never reads out of both stages' interfaces.
void trimInterface(const ir::Compilation& compilation, ir::Unit& producer, ir::Unit& consumer);
void assignBindings(ir::Compilation& compilation, ir::Unit& unit);
void assignLocations(ir::Compilation& compilation, ir::Unit& unit);
/// Leaves in the qualifiers and the stage's modes exactly what the module is to say.
void prepareForSpirv(ir::Compilation& compilation, ir::Unit& unit);

/// The graphics stages of GLSL, in the order in which data passes through them.
std::vector<ir::Unit*> pipelineOf(std::span<ir::Unit* const> stages);
/// By Variable::index: whether code that can run names it.
std::vector<bool> findLiveVariables(const ir::Compilation& compilation, const ir::Unit& unit);
/// Checks that two declarations of one global agree, and gives their arrays of unknown size one size.
/// `left` and `right` are the stages that they belong to.
void matchDeclarations(ir::Compilation& compilation, const ir::Variable& first, Stage left, const ir::Variable& second,
                       Stage right);

} // namespace kiln::front
