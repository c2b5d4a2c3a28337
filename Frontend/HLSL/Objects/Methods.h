// The methods of each family of objects, and the builtin functions that go with them.
#pragma once

#include "HLSL/Objects/Operation.h"

namespace kiln::front::hlsl {

// Textures.cpp
ir::Expr* callImageMethod(const ApiCall& call);
/// `image[coordinate]`; `lodOrSample` may be null.
ir::Expr* texelAt(Context& context, ir::Expr* image, ir::Expr* coordinate, ir::Expr* lodOrSample, ir::SourceLoc loc);
/// A texel as the image declares it: a struct, if Type::parameters has one, and else as it is.
ir::Expr* asDeclaredTexel(Context& context, const ir::Type* image, ir::Expr* texel);
/// A combined image without its sampler; any other as it is.
ir::Expr* plainImage(Context& context, ir::Expr* image);
/// Components of a coordinate, the array layer aside.
uint32_t dimensionsOf(const ir::ImageInfo& image);

// Sampling.cpp
ir::Expr* callSamplingMethod(const ApiCall& call);
/// Direct3D 9's tex2D and its kin.
bool isLegacySampling(std::string_view name);
ir::Expr* callLegacySampling(const ApiCall& call);

// Buffers.cpp
ir::Expr* callStructuredMethod(const ApiCall& call);
ir::Expr* bufferBlock(Context& context, ir::Expr* buffer);
/// The runtime array of a structured or byte-address buffer.
ir::Expr* bufferElements(Context& context, ir::Expr* buffer);
ir::Expr* bufferLength(Context& context, ir::Expr* buffer);

// ByteAddress.cpp
ir::Expr* callByteAddressMethod(const ApiCall& call);

// RayQuery.cpp
ir::Expr* callRayQueryMethod(const ApiCall& call);
/// Adds the origin, least distance, direction and greatest distance of a RayDesc, which is held in `steps`.
void addRay(const ApiCall& call, size_t argument, Steps& steps, Operation& operation);

// InputFunctions.cpp
bool isInputFunction(std::string_view name);
ir::Expr* callInputFunction(const ApiCall& call);
ir::Variable* helperInvocation(Context& context);
ir::Expr* isHelperLane(const ApiCall& call);

// RayTracing.cpp
ir::Expr* traceRay(const ApiCall& call);
ir::Expr* callShader(const ApiCall& call);
ir::Expr* reportHit(const ApiCall& call);
ir::Expr* ignoreHit(const ApiCall& call);
ir::Expr* acceptHitAndEndSearch(const ApiCall& call);

// Pointers.cpp
ir::Expr* callPointerMethod(const ApiCall& call);
ir::Expr* rawBufferLoad(const ApiCall& call);
ir::Expr* rawBufferStore(const ApiCall& call);
ir::Expr* staticPointerCast(const ApiCall& call);
ir::Expr* reinterpretPointerCast(const ApiCall& call);

// StageCalls.cpp
ir::Expr* callStreamMethod(const ApiCall& call);
ir::Expr* setMeshOutputCounts(const ApiCall& call);
ir::Expr* dispatchMesh(const ApiCall& call);
ir::Expr* getAttributeAtVertex(const ApiCall& call);
ir::Expr* readClock(const ApiCall& call);
constexpr uint32_t uavMemoryFlag = 1;
ir::Expr* barrier(const ApiCall& call);

} // namespace kiln::front::hlsl
