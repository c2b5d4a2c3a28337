#include "Run/RunJob.h"

#include "Dialects/Dialect.h"
#include "Run/Console.h"
#include "Run/Depfile.h"
#include "Run/Encode.h"

#include <kiln/dialects.hpp>

#include <algorithm>
#include <filesystem>
#include <iterator>

namespace kiln::cli {
namespace {

std::string absolutePath(const std::string& path) {
    std::error_code error;
    const std::u8string absolute =
        std::filesystem::absolute(std::u8string(path.begin(), path.end()), error).lexically_normal().u8string();
    return error ? path : std::string(absolute.begin(), absolute.end());
}

class JobRunner : FileIncluder {
public:
    JobRunner(const Job& job, Compiler& compiler, FileCache& files)
        : FileIncluder(files, job.options.preprocessor.includeDirectories, job.directory),
          job_(job),
          compiler_(compiler) {
        currentFolder = job.dialect->currentFolder;
    }

    JobReport run() {
        report_.standardOutput = job_.answer;
        for (const std::string& warning : job_.warnings)
            diagnostics_.push_back({Severity::Warning, "UnusedArgument", {}, warning});
        for (const Step& step : job_.steps) {
            try {
                runStep(step);
            } catch (UsageError& error) {
                diagnostics_.push_back({Severity::Error, "CommandFailed", {}, std::move(error.message)});
                fail(1);
            }
            // SARIF is one document for the whole command, even one without findings.
            if (job_.messages.style.format != DiagnosticFormat::Sarif || &step == &job_.steps.back())
                printDiagnostics();
        }
        return std::move(report_);
    }

private:
    const FileContents& read(const std::string& path) override {
        const FileContents& file = FileIncluder::read(path);
        report_.filesTried.push_back({path, file.stamp});
        return file;
    }

    void fail(int status) { report_.status = report_.status != 0 ? report_.status : status; }

    Source load(const Input& input, bool needsStage) {
        Source source{input.path, {}, input.stage.value_or(Stage::Vertex), input.language};
        if (input.path == standardStream) {
            source.path = "stdin";
            source.bytes = standardInput_ = readStandardInput();
        } else {
            const FileContents& file = read(joinPath(job_.directory, input.path));
            if (file.error)
                throw UsageError{"can't read '" + input.path + "': " + file.error.message()};
            source.bytes = file.bytes;
        }
        if (!input.stagePragmaWins || !needsStage || input.isAssembly)
            return source;
        if (const std::optional<Stage> stage = stageFromPragma(compiler_, source, job_.options, this))
            source.stage = *stage;
        else if (!input.stage)
            throw UsageError{"can't tell the stage of '" + input.path +
                             "'; give -fshader-stage before it, or use #pragma shader_stage or a suffix such as .frag"};
        return source;
    }

    Result compile(const Step& step, std::span<const Source> sources) {
        const Input& first = step.inputs[0];
        if (step.preprocessOnly)
            return first.isAssembly ? Result() : compiler_.preprocess(sources[0], job_.options, this);
        if (first.isAssembly)
            return compiler_.assemble(sources[0], job_.options);
        if (first.entryPoint.empty())
            return compiler_.compile(sources, job_.options, this);
        Options options = job_.options;
        options.entryPoint = first.entryPoint;
        return compiler_.compile(sources, options, this);
    }

    void runStep(const Step& step) {
        std::vector<Source> sources;
        sources.reserve(step.inputs.size());
        for (const Input& input : step.inputs)
            sources.push_back(load(input, !step.preprocessOnly));
        Result result = compile(step, sources);
        std::ranges::move(result.diagnostics, std::back_inserter(diagnostics_));
        printTexts(sources, result);
        if (result)
            writeOutputs(step, result);
        else
            fail(result.status == Status::LinkError ? job_.dialect->linkErrorStatus : job_.dialect->compileErrorStatus);
    }

    void printTexts(std::span<const Source> sources, const Result& result) {
        // Standard output stays clean for a module that is written there.
        const bool isDump = job_.options.outputs.tree || job_.options.outputs.listing;
        std::string& names = isDump || job_.messages.toStandardOutput ? report_.standardOutput : report_.standardError;
        for (size_t i = 0; i < sources.size(); ++i) {
            if (job_.messages.echoFileNames && !job_.messages.silent)
                names.append(sources[i].path).append("\n");
            if (i < result.trees.size())
                report_.standardOutput += result.trees[i];
        }
        report_.standardOutput += result.linkedTree + result.reflectionQuery;
    }

    void writeOutputs(const Step& step, const Result& result) {
        std::vector<std::pair<std::string, std::string>> files;
        for (const Output& output : step.outputs) {
            if (output.kind == OutputKind::Preprocessed)
                files.emplace_back(output.path, result.preprocessed);
            if (result.modules.size() > 1 && output.kind == OutputKind::Reflection && output.path != standardStream)
                throw UsageError{"--reflect describes one module; compile the stages one at a time"};
            // As in glslang, of several stages that are given one name, the last remains.
            for (const Module& module : result.modules)
                files.emplace_back(output.path.empty() ? std::string(stageSuffix(module.stage)) + ".spv" : output.path,
                                   encodeModule(module, output));
        }
        // The first output is written last: once a build sees it as fresh, the others must be too.
        if (!step.depfile.empty())
            write(step.depfile, dependencyRule(step, result, files.empty() ? step.inputs[0].path : files[0].first));
        for (const bool isFirstOutput : {false, true}) {
            for (const auto& [path, bytes] : files) {
                if ((path == files[0].first) == isFirstOutput)
                    write(path, bytes);
            }
        }
    }

    std::string dependencyRule(const Step& step, const Result& result, const std::string& firstOutput) const {
        std::vector<std::string> prerequisites;
        for (const Input& input : step.inputs) {
            if (input.path != standardStream)
                prerequisites.push_back(input.path);
        }
        std::ranges::copy(result.dependencies, std::back_inserter(prerequisites));
        std::ranges::copy(job_.flagFiles, std::back_inserter(prerequisites));
        return makeRule(step.depfileTarget.empty() ? escapeForMake(firstOutput) : step.depfileTarget, prerequisites);
    }

    void write(const std::string& path, std::string_view bytes) {
        if (path == standardStream)
            report_.standardOutput += bytes;
        else if (const std::error_code error = writeFile(joinPath(job_.directory, path), bytes))
            throw UsageError{"can't write '" + path + "': " + error.message()};
    }

    void printDiagnostics() {
        const MessageOptions& messages = job_.messages;
        for (Diagnostic& diagnostic : diagnostics_) {
            std::string& file = diagnostic.where.location.file;
            if (!file.empty())
                file = messages.absolutePaths ? absolutePath(joinPath(job_.directory, file))
                                              : joinPath(job_.directory, file);
        }
        if (!messages.silent)
            (messages.toStandardOutput ? report_.standardOutput : report_.standardError) +=
                formatDiagnostics(diagnostics_, messages.style);
        diagnostics_.clear();
    }

    const Job& job_;
    Compiler& compiler_;
    JobReport report_;
    std::vector<Diagnostic> diagnostics_;
    std::string standardInput_;
};

} // namespace

JobReport runJob(const Job& job, Compiler& compiler, FileCache& files) { return JobRunner(job, compiler, files).run(); }

} // namespace kiln::cli
