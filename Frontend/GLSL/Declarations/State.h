#pragma once

#include "Ast/Decl.h"
#include "Support/HashMap.h"

#include <vector>

namespace kiln::front::glsl {

struct Word;

/// What the variables at one location have in common.
struct LocationUse {
    uint8_t components = 0; ///< a bit for each
    ir::ScalarKind scalar = ir::ScalarKind::None;
    ir::QualifierFlags interpolation;
};

/// Bytes from `first` up to `end`, in a transform feedback or atomic counter buffer.
struct BufferRange {
    uint32_t buffer;
    uint64_t first;
    uint64_t end;
};

/// What one source's declarations leave for the later ones.
struct DeclarationState {
    ir::NameMap<const Word*> words;
    ir::NameMap<const ir::Type*> typeNames;
    ir::NameMap<uint8_t> usedInterfaceNames; ///< builtins and members of nameless blocks

    // Set by `layout(...) uniform;` and its like.
    ir::Layout uniformDefaults;
    ir::Layout bufferDefaults;
    ir::Layout sharedDefaults;
    ir::Layout outputDefaults;
    bool outputsAreInvariant = false;

    /// Declared in each scope that has `precision` statements; no identifier can be spelled like it.
    ir::Name precisionKey;
    unsigned structDepth = 0;
    unsigned anonymousBlocks = 0;

    std::vector<ir::Variable*> ioArrays; ///< those whose size a layout gives
    std::vector<ir::Variable*> builtinBlocks;
    std::vector<const ir::Type*> builtinStructs;
    ir::HashMap<uint32_t, LocationUse> locations;
    ir::HashSet<uint32_t> constantIds;
    std::vector<BufferRange> xfbRanges;
    std::vector<BufferRange> atomicRanges;
    ir::HashMap<uint32_t, uint32_t> nextAtomicOffset; ///< by binding
    std::vector<ir::Variable*> implicitBlocks;        ///< of relaxed Vulkan rules
    ir::NameMap<ir::Variable*> opaqueMembers;         ///< likewise, by names such as "lights[1].shadow"
};

} // namespace kiln::front::glsl
