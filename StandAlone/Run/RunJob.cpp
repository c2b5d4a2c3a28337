#include "Run/RunJob.h"

#include "Run/Console.h"
#include "Run/Depfile.h"
#include "Run/Encode.h"
#include "UsageError.h"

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

std::string pathOf(const Output& output, const Module& module) {
    return output.path.empty() ? std::string(stageSuffix(module.stage)) + ".spv" : output.path;
}

/// In Make's syntax.
std::vector<std::string> depfileTargets(const Step& step, const Result& result) {
    if (!step.depfileTarget.empty())
        return {step.isTargetEscaped ? step.depfileTarget : escapeForMake(step.depfileTarget)};
    if (step.outputs.empty() || !step.outputs[0].path.empty())
        return {escapeForMake(step.outputs.empty() ? step.inputs[0].path : step.outputs[0].path)};
    std::vector<std::string> targets;
    for (const Module& module : result.modules)
        targets.push_back(escapeForMake(pathOf(step.outputs[0], module)));
    return targets;
}

class JobRunner : FileIncluder {
public:
    JobRunner(const Job& job, Compiler& compiler, FileCache& files)
        : FileIncluder(files, job.options.preprocessor.includeDirectories, job.directory),
          job_(job),
          compiler_(compiler) {
        currentFolder = job.currentFolder;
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
        deliverMessages();
        return std::move(report_);
    }

private:
    const FileContents& read(const std::string& path) override {
        const FileContents& file = FileIncluder::read(path);
        report_.filesTried.push_back({path, file.stamp});
        return file;
    }

    void fail(int status) { report_.status = report_.status != 0 ? report_.status : status; }

    std::string_view load(const Input& input) {
        if (input.path == standardStream)
            return standardInput_ = readStandardInput();
        const FileContents& file = read(joinPath(job_.directory, input.path));
        if (file.error)
            throw UsageError{"can't read '" + input.path + "': " + file.error.message()};
        return file.bytes;
    }

    void runStep(const Step& step) {
        std::vector<std::string_view> texts;
        texts.reserve(step.inputs.size());
        for (const Input& input : step.inputs)
            texts.push_back(load(input));
        Result result = compileStep(compiler_, job_.options, step, texts, this);
        std::ranges::move(result.diagnostics, std::back_inserter(diagnostics_));
        printTexts(step.inputs, result);
        if (result)
            writeOutputs(step, result);
        else
            fail(result.status == Status::LinkError ? job_.linkErrorStatus : job_.compileErrorStatus);
    }

    void printTexts(std::span<const Input> inputs, const Result& result) {
        // Standard output stays clean for a module that is written there.
        const bool isDump = job_.options.outputs.tree || job_.options.outputs.listing;
        std::string& names = isDump || job_.messages.toStandardOutput ? report_.standardOutput : report_.standardError;
        for (size_t i = 0; i < inputs.size(); ++i) {
            if (job_.messages.echoFileNames && !job_.messages.silent)
                names.append(nameOf(inputs[i])).append("\n");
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
                files.emplace_back(pathOf(output, module), encodeModule(module, output));
        }
        // The first output is written last: once a build sees it as fresh, the others must be too.
        if (!step.depfile.empty())
            write(step.depfile, dependencyRules(step, result));
        for (const bool isFirstOutput : {false, true}) {
            for (const auto& [path, bytes] : files) {
                if ((path == files[0].first) == isFirstOutput)
                    write(path, bytes);
            }
        }
    }

    std::string dependencyRules(const Step& step, const Result& result) const {
        std::vector<std::string> prerequisites;
        for (const Input& input : step.inputs) {
            if (input.path != standardStream)
                prerequisites.push_back(input.path);
        }
        std::ranges::copy(result.dependencies, std::back_inserter(prerequisites));
        std::ranges::copy(job_.flagFiles, std::back_inserter(prerequisites));
        std::string rules;
        for (const std::string& target : depfileTargets(step, result))
            rules += makeRule(target, prerequisites);
        return rules;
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

    void deliverMessages() {
        if (job_.messages.file.empty())
            return;
        try {
            write(job_.messages.file, report_.standardError);
            report_.standardError.clear();
        } catch (const UsageError& error) {
            report_.standardError += "kiln: error: " + error.message + '\n';
            fail(1);
        }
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
