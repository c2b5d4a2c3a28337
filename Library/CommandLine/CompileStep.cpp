#include <kiln/cli.hpp>
#include <kiln/dialects.hpp>

namespace kiln::cli {
namespace {

Result stageError(const Source& source, std::string message) {
    Diagnostic diagnostic{Severity::Error, "UnknownStage", {}, std::move(message)};
    diagnostic.where.location.file = source.path;
    return {Status::CompileError, {std::move(diagnostic)}};
}

} // namespace

Result compileStep(Compiler& compiler, const Options& options, const Step& step,
                   std::span<const std::string_view> texts, IncludeResolver* includes) {
    std::vector<Source> sources;
    for (const Input& input : step.inputs)
        sources.push_back({nameOf(input), texts[sources.size()], input.stage.value_or(Stage::Vertex), input.language});

    // Only glslang's dialect has steps of several inputs, and those are all plain sources.
    const Input& first = step.inputs[0];
    if (step.preprocessOnly)
        return first.isAssembly ? Result() : compiler.preprocess(sources[0], options, includes);
    if (first.isAssembly)
        return compiler.assemble(sources[0], options);
    if (first.stagePragmaWins) {
        StagePragma pragma = stageFromPragma(compiler, sources[0], options, includes);
        if (!pragma.problem.empty())
            return stageError(sources[0], std::move(pragma.problem));
        if (!pragma.stage && !first.stage)
            return stageError(sources[0], "can't tell the stage; give -fshader-stage before the file, or use "
                                          "#pragma shader_stage or a suffix such as .frag");
        sources[0].stage = pragma.stage.value_or(sources[0].stage);
    }
    if (first.entryPoint.empty())
        return compiler.compile(sources, options, includes);
    Options renamed = options;
    renamed.entryPoint = first.entryPoint;
    return compiler.compile(sources, renamed, includes);
}

} // namespace kiln::cli
