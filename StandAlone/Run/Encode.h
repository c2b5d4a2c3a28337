#pragma once

#include <kiln/cli.hpp>

#include <kiln/kiln.hpp>

#include <string>

namespace kiln::cli {

/// The bytes of one of a module's output files.
std::string encodeModule(const Module& module, const Output& output);

} // namespace kiln::cli
