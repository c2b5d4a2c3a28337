// What memory qualifiers mean for one access, under Vulkan's memory model and through physical pointers.
#pragma once

#include "Lower/Place.h"

namespace kiln::spirv {

enum class Access : std::uint8_t { Read, Write };

constexpr ir::QualifierFlags coherenceQualifiers{
    ir::Qualifier::Coherent,          ir::Qualifier::DeviceCoherent,   ir::Qualifier::QueueFamilyCoherent,
    ir::Qualifier::WorkgroupCoherent, ir::Qualifier::SubgroupCoherent, ir::Qualifier::ShaderCallCoherent};

/// The memory qualifiers of a variable or member, and those that they imply: for Place::memory.
ir::QualifierFlags memoryFlags(const ir::Qualifiers& qualifiers);
/// The scope in which accesses with these qualifiers are coherent.
spv::Scope coherenceScope(Context& context, ir::QualifierFlags memory);
/// What `pointer`, the address of `place`, is sure to be a multiple of; 0 unless it is a physical pointer.
Word physicalAlignment(const Context& context, const Place& place, Id pointer);
/// The memory operands for an access to `place` through `pointer`, its address; empty if it needs none.
WordList memoryOperands(Context& context, const Place& place, Id pointer, Access access);

} // namespace kiln::spirv
