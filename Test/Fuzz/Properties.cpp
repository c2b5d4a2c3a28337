#include "Properties.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace kiln::fuzz {

IncludedFile InputIncludes::resolve(const IncludeRequest& request) {
    const size_t start = input_.find('\f');
    if (start == std::string_view::npos)
        return {};
    return {.found = true, .path = std::string(request.name), .bytes = input_.substr(start + 1)};
}

Stage guessStage(std::string_view text) {
    static constexpr std::pair<std::string_view, Stage> hints[] = {{"-T lib_", Stage::Library},
                                                                   {"-T as_", Stage::Task},
                                                                   {"EmitMeshTasks", Stage::Task},
                                                                   {"SetMeshOutput", Stage::Mesh},
                                                                   {"outputcontrolpoints", Stage::TessControl},
                                                                   {"gl_TessLevel", Stage::TessControl},
                                                                   {"SV_DomainLocation", Stage::TessEvaluation},
                                                                   {"gl_TessCoord", Stage::TessEvaluation},
                                                                   {"maxvertexcount", Stage::Geometry},
                                                                   {"max_vertices", Stage::Geometry},
                                                                   {"hitAttribute", Stage::ClosestHit},
                                                                   {"rayPayload", Stage::RayGeneration},
                                                                   {"numthreads", Stage::Compute},
                                                                   {"local_size", Stage::Compute},
                                                                   {"-T vs_", Stage::Vertex},
                                                                   {"gl_Position", Stage::Vertex}};
    for (const auto& [word, stage] : hints) {
        if (text.find(word) != std::string_view::npos)
            return stage;
    }
    return Stage::Fragment;
}

void expectOrderly(const Result& result) {
    const std::string messages = formatDiagnostics(result.diagnostics);
    const bool hasError = std::ranges::count(result.diagnostics, Severity::Error, &Diagnostic::severity) != 0;
    const bool isRejected = result.status == Status::CompileError || result.status == Status::LinkError;
    // Debian 12's validator predates the KHR form of compute derivatives, and Vulkan has no place for a library of
    // exported functions.
    const bool isBeyondValidator =
        result.status == Status::InvalidModule && (messages.find("ComputeDerivativeGroup") != std::string::npos ||
                                                   messages.find("Capability Linkage") != std::string::npos);
    if (isBeyondValidator || (hasError ? isRejected : result.status == Status::Success))
        return;
    std::fprintf(stderr, "status %d\n%s", static_cast<int>(result.status), messages.c_str());
    std::abort();
}

void expectValidOrRejected(const Source& source, Options options) {
    Compiler compiler;
    InputIncludes includes(source.bytes);
    // Inline SPIR-V is copied into the module as it is written, valid or not.
    const auto mentions = [&](std::string_view text) { return source.bytes.find(text) != std::string_view::npos; };
    options.outputs.validate = !mentions("spirv_") && !mentions("vk::ext_") && !mentions("vk::Spirv");
    for (const Optimization level : {Optimization::None, Optimization::Performance}) {
        options.optimizer.level = level;
        const Result result = compiler.compile(source, options, &includes);
        expectOrderly(result);
        if (!result)
            return;
    }
}

} // namespace kiln::fuzz
