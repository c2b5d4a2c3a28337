#pragma once

#include "Compilation.h"
#include "Preprocessor/PreprocessorHost.h"
#include "Preprocessor/SourceInput.h"

#include <string>

namespace kiln::front {

/// The text of `-E`, laid out as the tool of the options' dialect does. `glslHost` is null for HLSL.
std::string printPreprocessed(ir::Compilation& compilation, const SourceInput& input, GlslPreprocessorHost* glslHost);

} // namespace kiln::front
