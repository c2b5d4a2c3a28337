// From words back to instructions. The words must be a well-formed module.
#pragma once

#include "Module/Module.h"

namespace kiln::spirv {

/// One instruction of a binary.
struct RawInstruction {
    spv::Op op = spv::Op::Nop;
    Id type = 0;
    Id id = 0;
    Words operands;
};

/// Takes the first instruction off `rest`, which starts after the header.
RawInstruction takeInstruction(Words& rest);

/// Line and scope instructions in functions become positions.
Module readModule(ir::Arena& arena, Words binary);

} // namespace kiln::spirv
