#pragma once

#include "Ast/Decl.h"
#include "Ast/StageLayout.h"

#include <kiln/options.hpp>

namespace kiln::ir {

enum class Profile : uint8_t { None, Core, Compatibility, Es };

struct EntryPoint {
    Stage stage{};
    Name name;                    ///< in the module
    Function* function = nullptr; ///< void, without parameters: GLSL's main, HLSL's wrapper
    StageLayout layout;
    /// Variables that belong to its interface even if its code never names them.
    ArenaList<Variable*> interface;
};

/// One checked source file; after linking, one stage.
struct Unit {
    Language language{};
    Stage stage{};
    int version = 0;
    Profile profile = Profile::None;
    /// FunctionDefinitions, and Sequences that initialize globals, in source order. Those run before each entry point.
    ArenaList<Node*> nodes;
    ArenaList<Variable*> globals;           ///< the tree dump's linker objects
    ArenaList<Variable*> builtins;          ///< GLSL's builtin variables that are in use, among `globals` or not
    ArenaList<ImplicitSize*> implicitSizes; ///< those that linking has to settle
    /// GLSL has exactly one, whose `function` is null if this unit doesn't define it; an HLSL library has any number.
    ArenaList<EntryPoint*> entryPoints;
    ArenaList<std::string_view> requestedExtensions; ///< by #extension, sorted

    // What the source asks of the module, beyond what its instructions need.
    ArenaList<spv::Capability> spirvCapabilities;
    ArenaList<std::string_view> spirvExtensions;
    bool usesStorageBufferClass = false;
    bool usesVulkanMemoryModel = false;
    bool usesVariablePointers = false;
    bool usesPhysicalStorage = false;
    bool usesReplicatedComposites = false;

    bool requests(std::string_view extension) const {
        return std::binary_search(requestedExtensions.begin(), requestedExtensions.end(), extension);
    }
};

} // namespace kiln::ir
