#pragma once

#include "Compilation.h"
#include "Preprocessor/PreprocessorHost.h"
#include "Syntax/SyntaxTree.h"

#include <kiln/source.hpp>

namespace kiln::front::glsl {

enum class WordClass : uint8_t {
    Identifier,
    BuiltinType,
    Qualifier, ///< becomes a Qualifier node: storage, precision, interpolation, memory...
    Keyword,   ///< one of the grammar's words listed at ParserHost::classify
};

/// The checker, as the parser sees it. The parser itself knows which names the shader has declared as types.
class ParserHost : public GlslPreprocessorHost {
public:
    /// What a word is under the current version and extensions. Reports a reserved word, and then says how to go on.
    /// The answer is kept until the next #extension, unless the call reported something.
    ///
    /// Not asked about the words that every version has: if else for while do break continue return discard struct
    /// true false. Keyword is the answer, where they exist, for: switch case default layout precision subroutine demote
    /// terminateInvocation terminateRayEXT ignoreIntersectionEXT spirv_type spirv_instruction spirv_execution_mode
    /// spirv_execution_mode_id spirv_decorate spirv_decorate_id spirv_decorate_string spirv_storage_class.
    /// `coopmat` is the BuiltinType that takes `<arguments>`, which are its TypeName's second child as in HLSL.
    virtual WordClass classify(ir::Name word, ir::SourceLoc loc) = 0;

    /// Each top-level declaration, as soon as it is complete. Parts with syntax errors are Error nodes.
    /// Its nodes are valid only during the call.
    virtual void declare(Syntax declaration) = 0;
};

/// Preprocesses and parses one file, after the macros and preambles of the compilation's options.
void parse(ir::Compilation& compilation, const Source& source, IncludeResolver& includes, SyntaxTree& tree,
           ParserHost& host);

} // namespace kiln::front::glsl
