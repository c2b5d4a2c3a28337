#pragma once

#include "Compilation.h"
#include "Preprocessor/PreprocessorHost.h"

#include <string>

#include <kiln/source.hpp>

namespace kiln::front {

/// The text of `-E`, laid out as the tool of the options' dialect does. `glslHost` is null for HLSL.
std::string printPreprocessed(ir::Compilation& compilation, const Source& source, IncludeResolver& includes,
                              GlslPreprocessorHost* glslHost);

} // namespace kiln::front
