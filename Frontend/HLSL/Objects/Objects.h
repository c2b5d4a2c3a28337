// HLSL's builtin objects, and the names that tie HLSL to Vulkan: what the checker asks about them.
#pragma once

#include "Ast/Expr.h"

#include "Types/Type.h"

#include <span>
#include <string_view>

namespace kiln::front::hlsl {

class Context;

/// A builtin name, in the global namespace or in `vk`. Declarations in the source hide it.
struct ApiName {
    ir::Name name;
    bool isInVk = false;
    ir::SourceLoc loc;
    /// Of the first template argument, by `row_major`, a typedef or `#pragma pack_matrix`.
    ir::Majorness majorness = ir::Majorness::None;
};

enum class ApiNameKind : uint8_t { None, Type, TypeTemplate, Value, Function, FunctionTemplate };

using TemplateArguments = std::span<const ir::TypeParameter>;
/// Checked, with literal types unresolved. The span must outlive nested checking, so it is not a ScratchList's.
using Arguments = std::span<ir::Expr* const>;

/// A few binary searches; the answer depends on nothing but the name and the options.
ApiNameKind classifyApiName(const Context& context, std::string_view name, bool isInVk);
/// RAY_FLAG and the like: a `uint` whose named values are global.
bool isFlagType(std::string_view name);

/// For a Type, or a TypeTemplate, whose arguments may be left out: `Texture2D`.
const ir::Type* apiType(Context& context, const ApiName& name, TemplateArguments arguments);
/// RAY_FLAG_NONE, ResourceDescriptorHeap, vk::DeviceScope.
ir::Expr* apiValue(Context& context, const ApiName& name);
/// TraceRay, DispatchMesh, vk::RawBufferLoad.
ir::Expr* callApiFunction(Context& context, const ApiName& name, TemplateArguments templateArguments,
                          Arguments arguments);

/// Whether `.` and `[]` on a value of this type go to the functions below. Patches and streams are structs.
bool isObject(const ir::Type* type);
ir::Expr* callMethod(Context& context, ir::Expr* object, ir::Name method, TemplateArguments templateArguments,
                     Arguments arguments, ir::SourceLoc loc);
ir::Expr* subscriptObject(Context& context, ir::Expr* object, ir::Expr* index, ir::SourceLoc loc);
/// `.mips`, `.sample`, `.Length`.
ir::Expr* memberOfObject(Context& context, ir::Expr* object, ir::Name member, ir::SourceLoc loc);
/// The struct in a ConstantBuffer or TextureBuffer, to be used for `.` and wherever no buffer is wanted. Any other
/// expression is returned as it is.
ir::Expr* constantBufferContents(Context& context, ir::Expr* value);
/// A block with the members of the struct `contents`, as a value of that struct: a Construct whose one argument is the
/// block. finishInterface() turns it into an access to the one member that is wanted, or to all of them.
ir::Expr* viewBlockAs(Context& context, ir::Expr* block, const ir::Type* contents);
bool isBlockView(const ir::Expr* value);
/// For a heap, its element or a texture's `mips` that is left over as a value.
ir::Expr* reportIncompleteAccess(Context& context, const ir::Expr* value);

/// Between different types: a heap's element to a resource, a ConstantBuffer to its struct, an image to one of another
/// format and, if `isExplicit`, a buffer pointer to and from an integer.
bool objectConverts(const ir::Type* from, const ir::Type* to, bool isExplicit);
/// Only where objectConverts().
ir::Expr* convertObject(Context& context, ir::Expr* value, const ir::Type* to);

/// Why `target`, whose chain of selections starts at a texel or a buffer's block, is read-only; empty if it isn't.
std::string_view whyResourceIsReadOnly(const ir::Expr* target);

} // namespace kiln::front::hlsl
