// The flow from sources to modules, and the boundary that no exception crosses.
#include "Compilation.h"
#include "Core/Finish.h"
#include "Core/Inspect.h"
#include "Dump/TreeDump.h"
#include "Frontend.h"
#include "GLSL/Glsl.h"
#include "Messages/Collect.h"
#include "Preprocessor/PrintPreprocessed.h"
#include "Reflect/Query.h"

#include <kiln/dialects.hpp>
#include <kiln/files.hpp>
#include <kiln/kiln.hpp>

#include <algorithm>
#include <new>

namespace kiln {
namespace {

/// Passes requests on, to the file system if the caller gave no resolver, and lists the files that were found.
class RecordingIncluder : public IncludeResolver {
public:
    RecordingIncluder(IncludeResolver* callers, const Options& options, std::vector<std::string>& dependencies)
        : fileSystem_(files_, options.preprocessor.includeDirectories),
          resolver_(callers ? *callers : fileSystem_),
          dependencies_(dependencies) {}

    IncludedFile resolve(const IncludeRequest& request) override {
        IncludedFile file = resolver_.resolve(request);
        if (file.found && listed_.insert(file.identity.empty() ? file.path : file.identity).second)
            dependencies_.push_back(file.path);
        return file;
    }

private:
    FileCache files_;
    FileIncluder fileSystem_;
    IncludeResolver& resolver_;
    std::vector<std::string>& dependencies_;
    ir::HashSet<std::string> listed_;
};

/// One call of the compiler.
struct Session {
    Session(const Options& options, ir::Arena& arena, IncludeResolver* callers)
        : includes(callers, options, result.dependencies), compilation(options, arena) {}

    bool failed() const { return compilation.diagnostics.hasErrors(); }

    Result result;
    RecordingIncluder includes;
    ir::Compilation compilation;
    Status statusOfErrors = Status::CompileError; ///< Depends on the phase.
};

std::vector<ir::Unit*> check(Session& session, std::span<const Source> sources) {
    std::vector<ir::Unit*> units;
    for (const Source& source : sources) {
        units.push_back(front::checkSource(session.compilation, source, session.includes));
        if (session.compilation.options.outputs.tree && !session.failed()) {
            ir::dumpTree(session.compilation, *units.back(), session.result.trees.emplace_back());
            session.result.trees.back() += '\n';
        }
    }
    return units;
}

std::string dumpLinkedStages(const ir::Compilation& compilation, std::span<ir::Unit* const> stages) {
    std::string text;
    for (const ir::Unit* stage : stages)
        text.append("\nLinked ").append(stageName(stage->stage)).append(" stage:\n\n");
    text += '\n';
    for (const ir::Unit* stage : stages)
        ir::dumpTree(compilation, *stage, text);
    return text + '\n';
}

void compileSources(Session& session, std::span<const Source> sources) {
    ir::Compilation& compilation = session.compilation;
    const Options& options = compilation.options;
    const std::vector<ir::Unit*> units = check(session, sources);
    if (session.failed() || units.empty() || !(options.link.enabled || options.target.isSpirv()))
        return;

    session.statusOfErrors = Status::LinkError;
    const std::vector<ir::Unit*> stages = front::linkUnits(compilation, units, [&](auto linked) {
        if (options.outputs.tree)
            session.result.linkedTree = dumpLinkedStages(compilation, linked);
    });
    if (session.failed())
        return;
    if (options.outputs.reflectionQuery)
        session.result.reflectionQuery = spirv::queryReflection(compilation, stages);
    if (!options.target.isSpirv())
        return;

    for (const ir::Unit* stage : stages) {
        session.statusOfErrors = Status::CompileError;
        Module module = generateModule(compilation, *stage);
        if (session.failed())
            return;
        session.statusOfErrors = Status::InvalidModule;
        finishOutputs(compilation, module, stage);
        session.result.modules.push_back(std::move(module));
    }
}

template <class Work>
Result runSession(ir::Arena& arena, const Options& options, IncludeResolver* includes, std::string_view mainPath,
                  Work work) {
    arena.reset();
    Session session(options, arena, includes);
    try {
        work(session);
    } catch (const ir::CompilationAborted&) {
        // Its error is among the diagnostics.
    }
    session.result.diagnostics = collectDiagnostics(session.compilation, mainPath);
    if (session.failed()) {
        session.result.status = session.statusOfErrors;
        session.result.modules.clear();
    }
    return std::move(session.result);
}

Result internalError(const char* what) noexcept {
    Result result{Status::InternalError};
    try {
        result.diagnostics.push_back({Severity::Error, "CompilationFailed", {}, what});
    } catch (const std::bad_alloc&) {
        return Result{Status::InternalError};
    }
    return result;
}

} // namespace

struct Compiler::Memory {
    ir::Arena arena;
};

Compiler::Compiler() noexcept = default;
Compiler::Compiler(Compiler&&) noexcept = default;
Compiler& Compiler::operator=(Compiler&&) noexcept = default;
Compiler::~Compiler() = default;

template <class Work>
Result Compiler::guarded(const Options& options, IncludeResolver* includes, std::string_view mainPath,
                         Work work) noexcept {
    try {
        // The memory is taken out while in use, so that a callback may use this compiler too.
        std::unique_ptr<Memory> memory = memory_ ? std::move(memory_) : std::make_unique<Memory>();
        Result result = runSession(memory->arena, options, includes, mainPath, work);
        memory_ = std::move(memory);
        return result;
    } catch (const std::bad_alloc&) {
        return internalError("out of memory");
    } catch (const std::exception& error) {
        return internalError(error.what());
    } catch (...) {
        return internalError("a callback threw an exception");
    }
}

Result Compiler::compile(const Source& source, const Options& options, IncludeResolver* includes) noexcept {
    return compile(std::span(&source, 1), options, includes);
}

Result Compiler::compile(std::span<const Source> sources, const Options& options, IncludeResolver* includes) noexcept {
    return guarded(options, includes, sources.size() == 1 ? sources[0].path : "",
                   [&](Session& session) { compileSources(session, sources); });
}

Result Compiler::preprocess(const Source& source, const Options& options, IncludeResolver* includes) noexcept {
    return guarded(options, includes, source.path, [&](Session& session) {
        session.result.preprocessed =
            source.language == Language::Glsl
                ? front::glsl::preprocessSource(session.compilation, source, session.includes)
                : front::printPreprocessed(session.compilation, source, session.includes, nullptr);
    });
}

Result Compiler::assemble(const Source& source, const Options& options) noexcept {
    return guarded(options, nullptr, source.path, [&](Session& session) {
        session.statusOfErrors = Status::InvalidModule;
        Module module = assembleModule(session.compilation, source);
        if (session.failed())
            return;
        finishOutputs(session.compilation, module, nullptr);
        session.result.modules.push_back(std::move(module));
    });
}

Result Compiler::inspect(const Source& source, AstVisitor& visitor, const Options& options,
                         IncludeResolver* includes) noexcept {
    return guarded(options, includes, source.path, [&](Session& session) {
        const ir::Unit* unit = check(session, std::span(&source, 1))[0];
        if (!session.failed())
            showUnit(session.compilation, *unit, visitor);
    });
}

const char* version() noexcept { return KILN_VERSION; }

} // namespace kiln
