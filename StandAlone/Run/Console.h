// The process's arguments and standard streams, which carry UTF-8 and binary data unchanged on every platform.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kiln::cli {

/// Prepares the streams and returns the arguments.
std::vector<std::string> openConsole(int argc, char** argv);

std::string readStandardInput();
/// False if the bytes could not be written.
bool printOutput(std::string_view bytes);
void printError(std::string_view text);
void printUsageError(std::string_view message);

bool errorsGoToTerminal();
bool wantsColor();

} // namespace kiln::cli
