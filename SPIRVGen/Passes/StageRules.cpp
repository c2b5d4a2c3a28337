// HLSL's stages share functions, so one may call what it lacks behind a condition that only inlining shows to be false.
#include "Diagnostics/Diagnostics.h"
#include "Passes/Legalize.h"

namespace kiln::spirv {
namespace {

KILN_ERROR(DiscardOutsidePixelShader, "only a pixel shader can discard");
KILN_ERROR(DerivativeWithoutNeighbours, "only pixel, compute, mesh and amplification shaders can take derivatives");

const ir::DiagnosticKind* faultInModel(spv::ExecutionModel model, spv::Op op) {
    using Model = spv::ExecutionModel;
    if (model == Model::Fragment)
        return nullptr;
    if (op == spv::Op::Kill || op == spv::Op::DemoteToHelperInvocation)
        return &DiscardOutsidePixelShader;
    const bool takesDerivatives = op == spv::Op::ImageSampleImplicitLod || op == spv::Op::ImageSampleDrefImplicitLod ||
                                  (op >= spv::Op::DPdx && op <= spv::Op::FwidthCoarse);
    const bool hasGroups = model == Model::GLCompute || model == Model::TaskEXT || model == Model::MeshEXT;
    return takesDerivatives && !hasGroups ? &DerivativeWithoutNeighbours : nullptr;
}

} // namespace

const ir::DiagnosticKind* faultInStage(const Module& module, const Function& function, const Instruction& instruction) {
    const ir::DiagnosticKind* fault = nullptr;
    for (const EntryPoint& entry : module.entryPoints) {
        fault = faultInModel(entry.model, instruction.op);
        if (entry.function == function.id)
            return fault;
    }
    // Which of several entry points calls any other function is not known here.
    return module.entryPoints.size() == 1 ? fault : nullptr;
}

} // namespace kiln::spirv
