// How each parameter of an entry point, and of its patch constant function, meets the pipeline.
#pragma once

#include "HLSL/Interface/Api.h"
#include "HLSL/Interface/Signature.h"

namespace kiln::front::hlsl {

struct Reach;

struct ParameterUse {
    ir::Variable* parameter;
    Port* input = nullptr;  ///< copied to it before the call
    Port* output = nullptr; ///< copied from it after the call
    /// A mesh shader's output or a geometry shader's stream, which the function writes as it runs.
    Port* running = nullptr;
    uint32_t stream = 0;
    ir::Expr* argument = nullptr; ///< what is passed where no port is: a payload or a uniform
};

struct FunctionUse {
    ir::Function* function = nullptr;
    Port* result = nullptr;
    std::vector<ParameterUse> parameters;
};

struct EntryDescription {
    EntryDescription(Context& context, ir::EntryPoint& point) : entry(point), signature(context, point) {}

    ir::EntryPoint& entry;
    Signature signature;
    FunctionUse main;
    FunctionUse patchConstants;
    Port* controlPointId = nullptr;
    uint32_t streamCount = 0;
    std::vector<ir::Variable*> payloads; ///< and hit attributes
};

/// The function that a hull shader's [patchconstantfunc] names, or null.
ir::Function* findPatchConstantFunction(Context& context, const ir::Function& hull);
// EntryDescription.cpp
void describeEntry(Context& context, ir::Function& function, ir::Function* patchConstants,
                   EntryDescription& description);

// MeshOutputs.cpp
/// Turns a mesh shader's writes to its output parameters into writes to stage variables, and drops those parameters.
void redirectMeshOutputs(Context& context, EntryDescription& description);

// VertexAttributes.cpp

/// Gives GetAttributeAtVertex the stage variables behind a pixel shader's parameters.
void redirectVertexAttributes(Context& context, const EntryDescription& description, const Reach& reach);
bool readsVertexAttribute(const ir::IntrinsicCall& call);

// Wrapper.cpp
/// Writes the body of the entry point's function.
void buildWrapper(Context& context, const EntryDescription& description);
/// After the last wrapper.
void defineStreamFunctions(Context& context);

} // namespace kiln::front::hlsl
