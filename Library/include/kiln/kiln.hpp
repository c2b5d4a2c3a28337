// Kiln's C++ interface. It needs no initialization, keeps no global state, prints nothing and reports every failure in
// its result.
//
//     kiln::Compiler compiler;
//     kiln::Result result = compiler.compile({"blur.frag", text, kiln::Stage::Fragment});
//     if (!result)
//         log(kiln::formatDiagnostics(result.diagnostics));
//     upload(result.words());
#pragma once

#include <kiln/diagnostics.hpp>
#include <kiln/export.h>
#include <kiln/options.hpp>
#include <kiln/source.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kiln {

class AstVisitor;

enum class Status : uint8_t {
    Success,
    CompileError,
    LinkError,
    InvalidModule, ///< SPIRV-Tools, when asked to assemble, validate, optimize or disassemble, refused.
    InternalError, ///< Memory ran out, or an include resolver or visitor threw.
};

/// The SPIR-V of one stage, and the texts that Options::outputs asked for.
struct Module {
    Stage stage = Stage::Vertex;
    std::vector<uint32_t> words;
    std::string listing;    ///< In the form of glslang's -H.
    std::string assembly;   ///< Standard SPIR-V assembly.
    std::string reflection; ///< JSON.
};

struct Result {
    Status status = Status::Success;
    std::vector<Diagnostic> diagnostics;
    std::vector<Module> modules;           ///< One a stage, in pipeline order; none after an error.
    std::vector<std::string> dependencies; ///< The included files, each once, in order of first use.
    std::vector<std::string> trees;        ///< The tree dump of each source.
    std::string linkedTree;                ///< The tree dump of every stage after linking.
    std::string reflectionQuery;           ///< In the form of glslang's -q.
    std::string preprocessed;

    explicit operator bool() const { return status == Status::Success; }
    /// The first module's words, if there is one.
    std::span<const uint32_t> words() const { return modules.empty() ? std::span<const uint32_t>() : modules[0].words; }
};

/// Keeps its memory from one compilation to the next. Use one on each thread; they share nothing.
///
/// Without an IncludeResolver, includes are read from the file system, as by a FileIncluder.
class KILN_API Compiler {
public:
    Compiler() noexcept;
    Compiler(Compiler&&) noexcept;
    Compiler& operator=(Compiler&&) noexcept;
    ~Compiler();

    Result compile(const Source& source, const Options& options = {}, IncludeResolver* includes = nullptr) noexcept;
    /// Links the sources of each stage into one module, and checks the stages against each other.
    Result compile(std::span<const Source> sources, const Options& options = {},
                   IncludeResolver* includes = nullptr) noexcept;
    Result preprocess(const Source& source, const Options& options = {}, IncludeResolver* includes = nullptr) noexcept;
    /// Reads standard SPIR-V assembly; `source.stage` and `source.language` are not used.
    Result assemble(const Source& source, const Options& options = {}) noexcept;
    /// Checks a source and, if it is correct, shows its typed tree to `visitor` (kiln/ast.hpp). Makes no SPIR-V.
    Result inspect(const Source& source, AstVisitor& visitor, const Options& options = {},
                   IncludeResolver* includes = nullptr) noexcept;

private:
    struct Memory;
    template <class Work>
    Result guarded(const Options& options, IncludeResolver* includes, std::string_view mainPath, Work work) noexcept;

    std::unique_ptr<Memory> memory_;
};

/// "major.minor.patch"
KILN_API const char* version() noexcept;

} // namespace kiln
