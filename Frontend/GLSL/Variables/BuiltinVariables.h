// GLSL's builtin variables, blocks and constants (GLSL 4.60 chapter 7). Each is declared when it is first named.
#pragma once

#include "Check/Lookup.h"
#include "GLSL/Context.h"

namespace kiln::front::glsl {

/// A builtin's Variable::detail. A builtin member's Member::detail is its Gate.
struct BuiltinState {
    const Gate* gate;
    bool isClaimed = false; ///< the source has changed or sized it
    bool isRedeclared = false;
};

inline BuiltinState& stateOf(const ir::Variable& builtin) { return *static_cast<BuiltinState*>(builtin.detail); }

/// The builtin of that name that this version and stage have, perhaps through an extension; else null.
Symbol* findBuiltin(Context& context, ir::Name name);
/// Where else a variable of that name exists; null if nowhere.
const Gate* gateOfUnavailableBuiltin(std::string_view name);
/// The block that a redeclaration of `blockName` with that storage means; else null.
ir::Variable* findBuiltinBlock(Context& context, ir::Name blockName, ir::Storage storage);

/// False if it was claimed before.
bool claimBuiltin(Context& context, ir::Variable& builtin);
/// Claims it, and adds it to the unit's linker objects.
void listBuiltin(Context& context, ir::Variable& builtin);
bool hasBeenUsed(const Context& context, const Symbol& symbol);
/// After a `local_size` layout.
void updateWorkGroupSize(Context& context);
void specializeBuiltinConstant(Context& context, ir::Variable& constant, uint32_t constantId);
/// gl_ClipDistance and a few more have a greatest size.
void checkBuiltinArraySize(Context& context, const ir::Qualifiers& qualifiers, uint64_t size, ir::SourceLoc loc);

// What the files of tables share.

Symbol* declareBuiltinConstant(Context& context, ir::Name name);
Symbol* declareBuiltinBlockName(Context& context, ir::Name name);
ir::Variable* makeBuiltin(Context& context, ir::Name name, const ir::Type* type, ir::Storage storage, const Gate& gate);
Symbol* publishBuiltin(Context& context, ir::Variable* variable);
/// From a table's spelling such as "mediump vec4[MaxDrawBuffers]"; the precision is by default for ESSL only.
const ir::Type* readBuiltinType(Context& context, std::string_view spelling, ir::Qualifiers& qualifiers,
                                bool isForDesktopToo = false);
void completeBuiltinOutput(Context& context, ir::Qualifiers& qualifiers);

constexpr spv::BuiltIn noSpirvId = ir::Builtin::noId;

constexpr Gate meshEXT = with({Extension::EXT_mesh_shader});
constexpr Gate meshNV = with({Extension::NV_mesh_shader});
constexpr Gate stereo = with({Extension::NV_stereo_view_rendering}, 450, never);
constexpr Gate perView = with({Extension::NVX_multiview_per_view_attributes}, 450, never);
constexpr Gate shadingRate = with({Extension::EXT_fragment_shading_rate}, 450, 310);
/// The fixed-function interface, which SPIR-V lacks.
constexpr Gate compatibility = since(110, never).compatibilityFrom(150).onlyFor(Client::None);

} // namespace kiln::front::glsl
