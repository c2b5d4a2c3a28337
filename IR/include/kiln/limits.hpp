// The implementation-dependent limits that GLSL shaders see as gl_Max... constants and are checked against.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

// X(name as in a .conf file, default). The last nine are switches: zero restricts ESSL 1.00 to its appendix A.
#define KILN_RESOURCE_LIMITS(X)                                                                                        \
    X(MaxLights, 32)                                                                                                   \
    X(MaxClipPlanes, 6)                                                                                                \
    X(MaxTextureUnits, 32)                                                                                             \
    X(MaxTextureCoords, 32)                                                                                            \
    X(MaxVertexAttribs, 64)                                                                                            \
    X(MaxVertexUniformComponents, 4096)                                                                                \
    X(MaxVaryingFloats, 64)                                                                                            \
    X(MaxVertexTextureImageUnits, 32)                                                                                  \
    X(MaxCombinedTextureImageUnits, 80)                                                                                \
    X(MaxTextureImageUnits, 32)                                                                                        \
    X(MaxFragmentUniformComponents, 4096)                                                                              \
    X(MaxDrawBuffers, 32)                                                                                              \
    X(MaxVertexUniformVectors, 128)                                                                                    \
    X(MaxVaryingVectors, 8)                                                                                            \
    X(MaxFragmentUniformVectors, 16)                                                                                   \
    X(MaxVertexOutputVectors, 16)                                                                                      \
    X(MaxFragmentInputVectors, 15)                                                                                     \
    X(MinProgramTexelOffset, -8)                                                                                       \
    X(MaxProgramTexelOffset, 7)                                                                                        \
    X(MaxClipDistances, 8)                                                                                             \
    X(MaxComputeWorkGroupCountX, 65535)                                                                                \
    X(MaxComputeWorkGroupCountY, 65535)                                                                                \
    X(MaxComputeWorkGroupCountZ, 65535)                                                                                \
    X(MaxComputeWorkGroupSizeX, 1024)                                                                                  \
    X(MaxComputeWorkGroupSizeY, 1024)                                                                                  \
    X(MaxComputeWorkGroupSizeZ, 64)                                                                                    \
    X(MaxComputeUniformComponents, 1024)                                                                               \
    X(MaxComputeTextureImageUnits, 16)                                                                                 \
    X(MaxComputeImageUniforms, 8)                                                                                      \
    X(MaxComputeAtomicCounters, 8)                                                                                     \
    X(MaxComputeAtomicCounterBuffers, 1)                                                                               \
    X(MaxVaryingComponents, 60)                                                                                        \
    X(MaxVertexOutputComponents, 64)                                                                                   \
    X(MaxGeometryInputComponents, 64)                                                                                  \
    X(MaxGeometryOutputComponents, 128)                                                                                \
    X(MaxFragmentInputComponents, 128)                                                                                 \
    X(MaxImageUnits, 8)                                                                                                \
    X(MaxCombinedImageUnitsAndFragmentOutputs, 8)                                                                      \
    X(MaxCombinedShaderOutputResources, 8)                                                                             \
    X(MaxImageSamples, 0)                                                                                              \
    X(MaxVertexImageUniforms, 0)                                                                                       \
    X(MaxTessControlImageUniforms, 0)                                                                                  \
    X(MaxTessEvaluationImageUniforms, 0)                                                                               \
    X(MaxGeometryImageUniforms, 0)                                                                                     \
    X(MaxFragmentImageUniforms, 8)                                                                                     \
    X(MaxCombinedImageUniforms, 8)                                                                                     \
    X(MaxGeometryTextureImageUnits, 16)                                                                                \
    X(MaxGeometryOutputVertices, 256)                                                                                  \
    X(MaxGeometryTotalOutputComponents, 1024)                                                                          \
    X(MaxGeometryUniformComponents, 1024)                                                                              \
    X(MaxGeometryVaryingComponents, 64)                                                                                \
    X(MaxTessControlInputComponents, 128)                                                                              \
    X(MaxTessControlOutputComponents, 128)                                                                             \
    X(MaxTessControlTextureImageUnits, 16)                                                                             \
    X(MaxTessControlUniformComponents, 1024)                                                                           \
    X(MaxTessControlTotalOutputComponents, 4096)                                                                       \
    X(MaxTessEvaluationInputComponents, 128)                                                                           \
    X(MaxTessEvaluationOutputComponents, 128)                                                                          \
    X(MaxTessEvaluationTextureImageUnits, 16)                                                                          \
    X(MaxTessEvaluationUniformComponents, 1024)                                                                        \
    X(MaxTessPatchComponents, 120)                                                                                     \
    X(MaxPatchVertices, 32)                                                                                            \
    X(MaxTessGenLevel, 64)                                                                                             \
    X(MaxViewports, 16)                                                                                                \
    X(MaxVertexAtomicCounters, 0)                                                                                      \
    X(MaxTessControlAtomicCounters, 0)                                                                                 \
    X(MaxTessEvaluationAtomicCounters, 0)                                                                              \
    X(MaxGeometryAtomicCounters, 0)                                                                                    \
    X(MaxFragmentAtomicCounters, 8)                                                                                    \
    X(MaxCombinedAtomicCounters, 8)                                                                                    \
    X(MaxAtomicCounterBindings, 1)                                                                                     \
    X(MaxVertexAtomicCounterBuffers, 0)                                                                                \
    X(MaxTessControlAtomicCounterBuffers, 0)                                                                           \
    X(MaxTessEvaluationAtomicCounterBuffers, 0)                                                                        \
    X(MaxGeometryAtomicCounterBuffers, 0)                                                                              \
    X(MaxFragmentAtomicCounterBuffers, 1)                                                                              \
    X(MaxCombinedAtomicCounterBuffers, 1)                                                                              \
    X(MaxAtomicCounterBufferSize, 16384)                                                                               \
    X(MaxTransformFeedbackBuffers, 4)                                                                                  \
    X(MaxTransformFeedbackInterleavedComponents, 64)                                                                   \
    X(MaxCullDistances, 8)                                                                                             \
    X(MaxCombinedClipAndCullDistances, 8)                                                                              \
    X(MaxSamples, 4)                                                                                                   \
    X(MaxMeshOutputVerticesNV, 256)                                                                                    \
    X(MaxMeshOutputPrimitivesNV, 512)                                                                                  \
    X(MaxMeshWorkGroupSizeX_NV, 32)                                                                                    \
    X(MaxMeshWorkGroupSizeY_NV, 1)                                                                                     \
    X(MaxMeshWorkGroupSizeZ_NV, 1)                                                                                     \
    X(MaxTaskWorkGroupSizeX_NV, 32)                                                                                    \
    X(MaxTaskWorkGroupSizeY_NV, 1)                                                                                     \
    X(MaxTaskWorkGroupSizeZ_NV, 1)                                                                                     \
    X(MaxMeshViewCountNV, 4)                                                                                           \
    X(MaxMeshOutputVerticesEXT, 256)                                                                                   \
    X(MaxMeshOutputPrimitivesEXT, 256)                                                                                 \
    X(MaxMeshWorkGroupSizeX_EXT, 128)                                                                                  \
    X(MaxMeshWorkGroupSizeY_EXT, 128)                                                                                  \
    X(MaxMeshWorkGroupSizeZ_EXT, 128)                                                                                  \
    X(MaxTaskWorkGroupSizeX_EXT, 128)                                                                                  \
    X(MaxTaskWorkGroupSizeY_EXT, 128)                                                                                  \
    X(MaxTaskWorkGroupSizeZ_EXT, 128)                                                                                  \
    X(MaxMeshViewCountEXT, 4)                                                                                          \
    X(MaxDualSourceDrawBuffersEXT, 1)                                                                                  \
    X(nonInductiveForLoops, 1)                                                                                         \
    X(whileLoops, 1)                                                                                                   \
    X(doWhileLoops, 1)                                                                                                 \
    X(generalUniformIndexing, 1)                                                                                       \
    X(generalAttributeMatrixVectorIndexing, 1)                                                                         \
    X(generalVaryingIndexing, 1)                                                                                       \
    X(generalSamplerIndexing, 1)                                                                                       \
    X(generalVariableIndexing, 1)                                                                                      \
    X(generalConstantMatrixVectorIndexing, 1)

namespace kiln {

#define KILN_LIMIT_NAME(name, value) name,
#define KILN_LIMIT_TEXT(name, value) #name,
#define KILN_LIMIT_VALUE(name, value) value,

enum class Limit : uint8_t { KILN_RESOURCE_LIMITS(KILN_LIMIT_NAME) Count };

inline constexpr size_t limitCount = static_cast<size_t>(Limit::Count);

/// Indexed by Limit. Arrays of characters, since pointers would need relocating at start-up.
inline constexpr char limitNames[limitCount][48] = {KILN_RESOURCE_LIMITS(KILN_LIMIT_TEXT)};

struct ResourceLimits {
    int32_t values[limitCount] = {KILN_RESOURCE_LIMITS(KILN_LIMIT_VALUE)};

    constexpr int32_t& operator[](Limit limit) { return values[static_cast<size_t>(limit)]; }
    constexpr int32_t operator[](Limit limit) const { return values[static_cast<size_t>(limit)]; }

    /// Returns false if no limit has this name.
    constexpr bool set(std::string_view name, int32_t value) {
        for (size_t i = 0; i < limitCount; ++i) {
            if (name == limitNames[i]) {
                values[i] = value;
                return true;
            }
        }
        return false;
    }
};

#undef KILN_LIMIT_NAME
#undef KILN_LIMIT_TEXT
#undef KILN_LIMIT_VALUE

} // namespace kiln
