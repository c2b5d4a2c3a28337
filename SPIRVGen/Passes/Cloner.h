#pragma once

#include "Passes/PassContext.h"

namespace kiln::spirv {

/// Copies code. Ids are renamed first and instructions copied afterwards, since branches and phis refer forward.
/// One cloner is in use at a time.
class Cloner {
public:
    explicit Cloner(PassContext& context) : module_(context.module), names_(context.clones) { names_.clear(); }

    /// Gives new ids to what the instructions define.
    void rename(const InstructionList& instructions);
    void rename(const Block& block);
    /// Copies will use `value` where the originals use `original`.
    void substitute(Id original, Id value) { names_.set(original, value); }
    Id renamed(Id id) const { return names_.get(id) ? names_.get(id) : id; }

    Instruction* copy(const Instruction& original);
    InstructionList copy(const InstructionList& originals);
    Block* copy(const Block& original);

private:
    Module& module_;
    IdMap& names_;
};

} // namespace kiln::spirv
