#include "Module/NarrowTypes.h"

#include "Module/Operands.h"

#include <algorithm>

namespace kiln::spirv {

using spv::Capability;
using spv::Op;
using spv::StorageClass;

namespace {

enum class Narrow : std::uint8_t { Int8, Int16, Float16 };
using NarrowSet = ir::Flags<Narrow, std::uint8_t>;
constexpr NarrowSet sixteenBit{Narrow::Int16, Narrow::Float16};

NarrowSet narrowScalar(const Instruction& type) {
    if (type.op == Op::TypeInt && (type[0] == 8 || type[0] == 16))
        return type[0] == 8 ? Narrow::Int8 : Narrow::Int16;
    // A float with an encoding has its own capability.
    return type.op == Op::TypeFloat && type[0] == 16 && type.count == 1 ? Narrow::Float16 : NarrowSet();
}

class NarrowInference {
public:
    explicit NarrowInference(Module& module) : module_(module), contents_(module.bound()) {}

    void run() {
        NarrowSet declared;
        for (const Instruction* global : module_.globals) {
            declared.add(narrowScalar(*global));
            visitGlobal(*global);
        }
        for (const Function* function : module_.functions)
            forEachInstruction(*function, [&](const Instruction& instruction) { visit(instruction); });

        declared.remove(stored_);
        computed_.add(declared);
        if (computed_.has(Narrow::Int8))
            module_.addCapability(Capability::Int8);
        if (computed_.has(Narrow::Int16))
            module_.addCapability(Capability::Int16);
        if (computed_.has(Narrow::Float16))
            module_.addCapability(Capability::Float16);
    }

private:
    void visitGlobal(const Instruction& global) {
        if (global.op == Op::TypeStruct) {
            for (const Id member : global.operands())
                contents_[global.id].add(contents_[member]);
        } else if (global.op == Op::TypePointer) {
            if (module_.storageClass(global.id) == StorageClass::PhysicalStorageBuffer)
                addStorage(global.id);
        } else if (global.op == Op::Variable) {
            addStorage(global.type);
        } else if (global.type) {
            visit(global);
        } else if (global.id) {
            const bool hasElements = module_.scalarType(global.id) != global.id;
            contents_[global.id] = hasElements ? contents_[global[0]] : narrowScalar(global);
        }
    }

    void addStorage(Id pointer) {
        const Id pointee = module_.pointee(pointer);
        const NarrowSet contents = contents_[pointee];
        const auto store = [&](Capability eight, Capability sixteen) {
            if (contents.has(Narrow::Int8)) {
                module_.addCapability(eight);
                stored_.add(Narrow::Int8);
            }
            if (contents.has(sixteenBit)) {
                module_.addCapability(sixteen);
                stored_.add(sixteenBit);
            }
        };
        const auto isDecorated = [&](spv::Decoration decoration) {
            return module_.findDecoration(module_.scalarType(pointee), decoration) != nullptr;
        };
        switch (module_.storageClass(pointer)) {
        case StorageClass::Input:
        case StorageClass::Output: return store(Capability::Int8, Capability::StorageInputOutput16);
        case StorageClass::PushConstant:
            return store(Capability::StoragePushConstant8, Capability::StoragePushConstant16);
        case StorageClass::StorageBuffer:
        case StorageClass::PhysicalStorageBuffer:
            return store(Capability::StorageBuffer8BitAccess, Capability::StorageBuffer16BitAccess);
        case StorageClass::Uniform:
            return store(Capability::UniformAndStorageBuffer8BitAccess,
                         isDecorated(spv::Decoration::BufferBlock) ? Capability::StorageBuffer16BitAccess
                                                                   : Capability::UniformAndStorageBuffer16BitAccess);
        case StorageClass::Workgroup:
            if (isDecorated(spv::Decoration::Block))
                store(Capability::WorkgroupMemoryExplicitLayout8BitAccessKHR,
                      Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR);
            [[fallthrough]];
        default: computed_.add(contents);
        }
    }

    void visit(const Instruction& instruction) {
        switch (instruction.op) {
        case Op::Variable:
        case Op::FunctionParameter:
            if (module_.opcode(instruction.type) != Op::TypePointer)
                computed_.add(contents_[instruction.type]);
            else if (module_.storageClass(instruction.type) == StorageClass::Function)
                computed_.add(contents_[module_.pointee(instruction.type)]);
            return;
        case Op::Load: return visitTransfer(instruction.type);
        case Op::Store: return visitTransfer(module_.typeOf(instruction[1]));
        case Op::CopyObject:
        case Op::FConvert:
        case Op::SConvert:
        case Op::UConvert: return;
        default:
            computed_.add(contents_[instruction.type]);
            forEachId(module_, instruction, [&](Id id) {
                if (const Instruction* operand = module_.find(id))
                    computed_.add(contents_[operand->type]);
            });
        }
    }

    /// The storage capabilities cover scalars, vectors and matrices.
    void visitTransfer(Id type) {
        if (module_.opcode(type) == Op::TypeStruct || module_.opcode(type) == Op::TypeArray)
            computed_.add(contents_[type]);
    }

    Module& module_;
    std::vector<NarrowSet> contents_; ///< By type; nothing for pointers.
    NarrowSet stored_;                ///< What a storage capability allows to be declared.
    NarrowSet computed_;
};

} // namespace

void inferNarrowTypeCapabilities(Module& module) {
    if (std::ranges::any_of(module.globals, [](const Instruction* global) { return !narrowScalar(*global).empty(); }))
        NarrowInference(module).run();
}

} // namespace kiln::spirv
