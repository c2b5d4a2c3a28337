// Which attributes declarations may have, and reading them.
#pragma once

#include "HLSL/Annotations.h"

namespace kiln::front::hlsl {

enum class AttributeSite : uint8_t { Function, Parameter, Member, External, Buffer, Variable, Alias, Struct };

/// Reports attributes that are unknown, misplaced or have the wrong arguments.
/// A misplaced one is reported at `declaration`, if that is given.
void checkAttributes(Context& context, const Annotations& annotations, AttributeSite site,
                     ir::SourceLoc declaration = {});

// These overlook an attribute whose arguments are wrong, so that the arguments of those that they find can be trusted.
bool isVk(const Attribute& attribute, std::string_view name);
const Attribute* findVk(const Annotations& annotations, std::string_view name);
const Attribute* findPlain(const Annotations& annotations, std::string_view name);

uint32_t integerArgument(const Attribute& attribute, size_t index);
/// The first argument of the vk:: attribute, if it is present.
std::optional<uint32_t> vkInteger(const Annotations& annotations, std::string_view name);

/// That of [[vk::offset]], which is checked against the type.
std::optional<uint32_t> statedOffset(Context& context, const Annotations& annotations, const ir::Type* type);

} // namespace kiln::front::hlsl
