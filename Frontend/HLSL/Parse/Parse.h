#pragma once

#include "Compilation.h"
#include "Preprocessor/PreprocessorHost.h"
#include "Syntax/SyntaxTree.h"

#include <kiln/source.hpp>

namespace kiln::front::hlsl {

enum class BuiltinName : uint8_t {
    None,
    Type,             ///< `float4`, `SamplerState`, `void`
    TypeTemplate,     ///< may take `<arguments>`: `vector`, `Texture2D`
    FunctionTemplate, ///< `vk::RawBufferLoad`
};

/// The checker, as the parser sees it. The parser itself knows the types, templates and namespaces that the shader
/// declares, in every scope, and which words are qualifiers.
class ParserHost : public PreprocessorHost {
public:
    /// What the language predeclares under a name; `scope` is absent, or a builtin namespace such as `vk`.
    /// Asked about once for each name.
    virtual BuiltinName classify(ir::Name scope, ir::Name name) = 0;

    /// Each top-level declaration (a namespace is one), as soon as it is complete. Parts with syntax errors are Error
    /// nodes.
    ///
    /// Its nodes last for the whole compilation if it is a namespace or a buffer, or has a struct's body, a template, a
    /// default argument or a qualified function's name in it. Otherwise they are valid only during the call, except
    /// that a function's body stays as an empty Compound.
    virtual void declare(Syntax declaration) = 0;
};

/// Preprocesses and parses one file, after the macros and preambles of the compilation's options.
void parse(ir::Compilation& compilation, const Source& source, IncludeResolver& includes, SyntaxTree& tree,
           ParserHost& host);

} // namespace kiln::front::hlsl
