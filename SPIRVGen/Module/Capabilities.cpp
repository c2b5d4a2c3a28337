#include "Module/Capabilities.h"

#include "Module/NarrowTypes.h"
#include "Module/Operands.h"

#include <algorithm>
#include <bit>

namespace kiln::spirv {

using spv::Capability;
using spv::Op;

namespace {

/// Lower is better: a cross-vendor name before a vendor's.
int rankOfExtension(std::string_view name) {
    return name.starts_with("SPV_KHR") ? 0 : name.starts_with("SPV_EXT") ? 1 : 2;
}

int rankOfCapability(Capability capability) {
    if (capability == Capability::Kernel || capability == Capability::Addresses)
        return 2;
    return spv::nameOf(capability).ends_with("NV") ? 1 : 0;
}

bool bringsExtension(Capability capability) {
    return spv::describe(spv::Kind::Capability, word(capability))->extensionCount() != 0;
}

/// Unused builtins need no capability, a Dim's depends on the rest of the image type, and a plain reduction or scan is
/// enabled by its opcode.
bool isInferredFrom(spv::Kind kind, Word value) {
    return kind != spv::Kind::BuiltIn && kind != spv::Kind::Dim &&
           (kind != spv::Kind::GroupOperation || value > word(spv::GroupOperation::ExclusiveScan));
}

class Inference {
public:
    explicit Inference(Module& module) : module_(module) {
        for (const Capability capability : module.capabilities)
            enable(capability);
    }

    /// What leaves a choice of capabilities comes after what doesn't: code before types, operands before opcodes.
    void run() {
        for (const EntryPoint& entry : module_.entryPoints)
            require(spv::Kind::ExecutionModel, word(entry.model));
        require(spv::Kind::AddressingModel, word(module_.addressingModel));
        require(spv::Kind::MemoryModel, word(module_.memoryModel));
        for (const Instruction* mode : module_.executionModes)
            visit(*mode);
        for (const Function* function : module_.functions) {
            visit(*function);
            forEachInstruction(*function, [&](const Instruction& instruction) { visit(instruction); });
        }
        for (const Instruction* global : module_.globals)
            visitGlobal(*global);
        inferNarrowTypeCapabilities(module_);
        addExtensions();
    }

private:
    void enable(Capability capability) {
        if (std::ranges::find(enabled_, capability) != enabled_.end())
            return;
        enabled_.push_back(capability);
        // SPV_NV_shader_atomic_fp16_vector reuses opcodes whose grammar doesn't mention it.
        if (capability == Capability::AtomicFloat16VectorNV)
            enabled_.insert(enabled_.end(), {Capability::AtomicFloat16AddEXT, Capability::AtomicFloat16MinMaxEXT});
        if (const spv::Enumerant* enumerant = spv::describe(spv::Kind::Capability, word(capability))) {
            for (const Capability implied : enumerant->capabilities())
                enable(implied);
        }
    }

    void add(Capability capability) {
        module_.addCapability(capability);
        enable(capability);
    }

    bool hasAny(std::span<const Capability> choices) const {
        return std::ranges::find_first_of(choices, enabled_) != choices.end();
    }

    void require(const spv::Enumerant& enumerant) {
        if (enumerant.capabilityRun.count && !hasAny(enumerant.capabilities()))
            add(std::ranges::min(enumerant.capabilities(), {}, rankOfCapability));
        if (enumerant.extensionCount() && std::ranges::find(extended_, &enumerant) == extended_.end())
            extended_.push_back(&enumerant);
    }

    void require(spv::Kind kind, Word value) {
        if (const spv::Enumerant* enumerant = spv::describe(kind, value))
            require(*enumerant);
    }

    /// The commonest instructions with an enumerant have just that one, in a fixed place.
    void visitEnumerants(const Instruction& instruction) {
        switch (instruction.op) {
        case Op::ExtInst:
        case Op::Switch:
        case Op::SelectionMerge: return;
        case Op::Variable:
        case Op::TypePointer: return require(spv::Kind::StorageClass, instruction[0]);
        case Op::MemberDecorate: return require(spv::Kind::Decoration, instruction[2]);
        case Op::Decorate:
            if (instruction.count <= 3 && instruction[1] != word(spv::Decoration::FPFastMathMode))
                return require(spv::Kind::Decoration, instruction[1]);
            [[fallthrough]];
        default: visitOperands(instruction);
        }
    }

    void visitOperands(const Instruction& instruction) {
        for (OperandReader operand(instruction.op, instruction.operands()); operand.next();) {
            const Word value = instruction[operand.first];
            if (spv::isMaskKind(operand.kind)) {
                for (Word bits = value; bits; bits &= bits - 1)
                    require(operand.kind, Word(1) << std::countr_zero(bits));
            } else if (isInferredFrom(operand.kind, value)) {
                require(operand.kind, value);
            }
        }
    }

    void visit(const Instruction& instruction) {
        if (!instruction.marks.empty())
            visitDecorations(instruction);
        if (instruction.marks.has(Mark::Foreign))
            return;
        const spv::Enumerant& form = spv::describe(instruction.op);
        const bool hasEnumerants =
            form.leadingIds != spv::Enumerant::OnlyIds && instruction.count > form.leadingIds && !form.literalTail;
        if (hasEnumerants)
            visitEnumerants(instruction);
        if (form.capabilityRun.count || form.extensionCount())
            require(form);
    }

    void visitDecorations(const Instruction& target) {
        if (target.marks.has(Mark::NonUniform)) {
            add(Capability::ShaderNonUniform);
            if (target.op == Op::AccessChain)
                addNonUniformIndexing(module_.typeOf(target[0]));
        }
        for (const Instruction* decoration : module_.decorationsOf(target.id))
            visit(*decoration);
    }

    void addNonUniformIndexing(Id pointer) {
        const Id array = module_.pointee(pointer);
        if (module_.opcode(array) != Op::TypeArray && module_.opcode(array) != Op::TypeRuntimeArray)
            return;
        const Instruction& element = module_[module_.scalarType(array)];
        const spv::StorageClass storage = module_.storageClass(pointer);
        if (element.op == Op::TypeImage || element.op == Op::TypeSampledImage)
            add(nonUniformIndexingOf(element.op == Op::TypeImage ? element : module_[element[0]]));
        else if (element.op == Op::TypeSampler)
            add(Capability::SampledImageArrayNonUniformIndexing);
        else if (storage == spv::StorageClass::StorageBuffer ||
                 module_.findDecoration(element.id, spv::Decoration::BufferBlock))
            add(Capability::StorageBufferArrayNonUniformIndexing);
        else if (storage == spv::StorageClass::Uniform && module_.findDecoration(element.id, spv::Decoration::Block))
            add(Capability::UniformBufferArrayNonUniformIndexing);
    }

    static Capability nonUniformIndexingOf(const Instruction& image) {
        const bool isStorage = image[5] == 2;
        switch (spv::Dim(image[1])) {
        case spv::Dim::SubpassData: return Capability::InputAttachmentArrayNonUniformIndexing;
        case spv::Dim::Buffer:
            return isStorage ? Capability::StorageTexelBufferArrayNonUniformIndexing
                             : Capability::UniformTexelBufferArrayNonUniformIndexing;
        default:
            return isStorage ? Capability::StorageImageArrayNonUniformIndexing
                             : Capability::SampledImageArrayNonUniformIndexing;
        }
    }

    void visitImageType(const Instruction& image) {
        const auto dim = spv::Dim(image[1]);
        const bool isArrayed = image[3];
        const bool isStorage = image[5] == 2;
        if (dim == spv::Dim::Dim1D)
            add(isStorage ? Capability::Image1D : Capability::Sampled1D);
        else if (dim == spv::Dim::Buffer)
            add(isStorage ? Capability::ImageBuffer : Capability::SampledBuffer);
        else if (dim == spv::Dim::Rect)
            add(isStorage ? Capability::ImageRect : Capability::SampledRect);
        else if (dim == spv::Dim::Cube && isArrayed)
            add(isStorage ? Capability::ImageCubeArray : Capability::SampledCubeArray);
        else
            require(spv::Kind::Dim, image[1]);

        if (image[4] && isStorage && dim != spv::Dim::SubpassData && dim != spv::Dim::TileImageDataEXT) {
            add(Capability::StorageImageMultisample);
            if (isArrayed)
                add(Capability::ImageMSArray);
        }
        if (module_.opcode(image[0]) == Op::TypeInt && module_.scalarWidth(image[0]) == 64)
            add(Capability::Int64ImageEXT);
    }

    void visitGlobal(const Instruction& global) {
        if (global.op == Op::TypeImage)
            visitImageType(global);
        else if (global.op == Op::TypeInt && global[0] == 64)
            add(Capability::Int64);
        else if (global.op == Op::TypeFloat && global[0] == 64)
            add(Capability::Float64);
        else if (global.op == Op::TypeAccelerationStructureKHR && !hasAny(spv::describe(global.op).capabilities()))
            add(Capability::RayQueryKHR);
        visit(global);
    }

    void addExtensionFor(const spv::Enumerant& enumerant) {
        if (enumerant.coreSince != spv::Enumerant::NeverCore && module_.version >= spirvVersion(1, enumerant.coreSince))
            return;
        std::string_view best;
        for (unsigned i = 0; i < enumerant.extensionCount(); ++i) {
            const std::string_view name = enumerant.extension(i);
            if (module_.hasExtension(name))
                return;
            if (best.empty() || rankOfExtension(name) < rankOfExtension(best))
                best = name;
        }
        if (!best.empty())
            module_.addExtension(best);
    }

    void addExtensions() {
        for (const Capability capability : module_.capabilities) {
            if (const spv::Enumerant* enumerant = spv::describe(spv::Kind::Capability, word(capability)))
                addExtensionFor(*enumerant);
        }
        for (const spv::Enumerant* enumerant : extended_) {
            if (std::ranges::none_of(enumerant->capabilities(), bringsExtension))
                addExtensionFor(*enumerant);
        }
        for (const Instruction* import : module_.imports) {
            const std::string name = decodeString(import->operands());
            if (name.starts_with("SPV_"))
                module_.addExtension(name);
            else if (name.starts_with("NonSemantic.") && module_.version < spirvVersion(1, 6))
                module_.addExtension("SPV_KHR_non_semantic_info");
        }
    }

    Module& module_;
    std::vector<Capability> enabled_;             ///< Declared or implied.
    std::vector<const spv::Enumerant*> extended_; ///< In use, and perhaps in need of an extension.
};

} // namespace

void inferCapabilities(Module& module) { Inference(module).run(); }

} // namespace kiln::spirv
