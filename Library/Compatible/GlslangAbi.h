// The layouts and values that glslang 16's C interface passes. Callers compile against glslang's own headers.
#pragma once

#include <kiln/options.hpp>

#include <cstddef>

namespace kiln::glslang {

/// Indexed by glslang's stage numbers.
constexpr Stage stages[] = {Stage::Vertex,   Stage::TessControl, Stage::TessEvaluation, Stage::Geometry,
                            Stage::Fragment, Stage::Compute,     Stage::RayGeneration,  Stage::Intersection,
                            Stage::AnyHit,   Stage::ClosestHit,  Stage::Miss,           Stage::Callable,
                            Stage::Task,     Stage::Mesh};

enum MessageBit : unsigned {
    RelaxedErrors = 1U << 0,
    SuppressWarnings = 1U << 1,
    DumpTree = 1U << 2,
    ReadHlsl = 1U << 6,
    CascadingErrors = 1U << 7,
    KeepUncalled = 1U << 8,
    HlslOffsets = 1U << 9,
    Hlsl16BitTypes = 1U << 11,
    HlslDx9 = 1U << 13,
    ErrorColumns = 1U << 17,
    LinkTimeOptimization = 1U << 18,
    ValidateInterfaces = 1U << 19,
    RelaxSetBindingLimits = 1U << 20,
};

enum ShaderOptionBit : unsigned { AutoBindings = 1, AutoLocations = 2, RelaxedVulkan = 4, BindingsPerResourceType = 8 };

enum ProfileBit : unsigned { CoreProfile = 2, CompatibilityProfile = 4, EsProfile = 8 };

constexpr int hlslLanguage = 2;
constexpr size_t numericLimitCount = static_cast<size_t>(Limit::nonInductiveForLoops);

/// In the order of kiln::Limit.
struct Resources {
    int numbers[numericLimitCount];
    bool switches[limitCount - numericLimitCount];
};

struct IncludeResult {
    const char* name; ///< Null or empty if the file was not found.
    const char* data;
    size_t size;
};

using IncludeFunction = IncludeResult* (*)(void* context, const char* name, const char* includer, size_t depth);

struct Input {
    int language;
    unsigned stage;
    int client; ///< As kiln::Client.
    unsigned clientVersion;
    int targetLanguage; ///< 0 for none.
    SpirvVersion spirvVersion;
    const char* code;
    int defaultVersion;
    unsigned defaultProfile;
    int forcesDefaults;
    int isForwardCompatible;
    unsigned messages;
    const Resources* resources;
    IncludeFunction includeSystem;
    IncludeFunction includeLocal;
    int (*freeInclude)(void* context, IncludeResult* result);
    void* includeContext;
};

/// The first members of the caller's struct, which are all that Kiln reads.
struct SpirvOptions {
    bool debugInfo = false;
    bool stripDebugInfo = false;
    bool disableOptimizer = true;
    bool optimizeSize = false;
    bool optimizePerformance = false;
    bool disassemble = false;
    bool validate = false;
    bool nonSemanticInfo = false;
    bool nonSemanticSource = false;
    bool compileOnly = false;

    friend bool operator==(const SpirvOptions&, const SpirvOptions&) = default;
};

struct Version {
    int major, minor, patch;
    const char* flavor;
};

constexpr Resources toResources(const ResourceLimits& limits) {
    Resources resources{};
    for (size_t i = 0; i < limitCount; ++i) {
        if (i < numericLimitCount)
            resources.numbers[i] = limits.values[i];
        else
            resources.switches[i - numericLimitCount] = limits.values[i] != 0;
    }
    return resources;
}

constexpr ResourceLimits toLimits(const Resources& resources) {
    ResourceLimits limits;
    for (size_t i = 0; i < limitCount; ++i)
        limits.values[i] = i < numericLimitCount ? resources.numbers[i] : resources.switches[i - numericLimitCount];
    return limits;
}

} // namespace kiln::glslang
