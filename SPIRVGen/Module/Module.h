// A SPIR-V module in memory. Ids are handed out in call order, and each section is written in the order it was filled.
#pragma once

#include "Module/Instruction.h"
#include "Support/HashMap.h"

#include <optional>
#include <string_view>
#include <vector>

namespace kiln::spirv {

constexpr Word spirvVersion(unsigned major, unsigned minor) { return major << 16 | minor << 8; }

constexpr Word magicNumber = 0x07230203;
constexpr std::size_t headerWords = 5;
constexpr std::size_t maxInstructionWords = 0xFFFF;

constexpr std::string_view glslSetName = "GLSL.std.450";
constexpr std::string_view debugSetName = "NonSemantic.Shader.DebugInfo.100";
/// Later versions only add to it.
constexpr std::string_view anyDebugSet = "NonSemantic.Shader.DebugInfo.";

struct EntryPoint {
    spv::ExecutionModel model;
    Id function;
    std::string_view name;
    std::vector<Id> variables; ///< The interface.
};

/// Where an instruction is for a debugger. Line and scope instructions are made from these after the passes have run.
struct DebugPosition {
    Id file = 0; ///< An OpString gives OpLine, and a DebugSource gives DebugLine.
    Word line = 0;
    Word column = 0;
    Id scope = 0; ///< For DebugScope, if any.
    Id inlinedAt = 0;

    friend bool operator==(const DebugPosition&, const DebugPosition&) = default;
};

class Module {
public:
    Module(ir::Arena& memory, Word targetVersion);

    // Ids and their definitions.

    Id newId() {
        ids_.push(arena, {});
        return bound() - 1;
    }
    Id bound() const { return Id(ids_.size()); }
    /// Null for an id that is only reserved.
    Instruction* find(Id id) const { return ids_[id].definition; }
    Instruction& operator[](Id id) const { return *ids_[id].definition; }
    Block& block(Id label) const { return static_cast<Block&>((*this)[label]); }
    Function& function(Id id) const { return static_cast<Function&>((*this)[id]); }
    spv::Op opcode(Id id) const { return find(id) ? find(id)->op : spv::Op::Nop; }
    Id typeOf(Id value) const { return (*this)[value].type; }

    /// An instruction that is in no list yet. `id` is from newId(), or 0 if there is no result.
    Instruction* create(spv::Op op, Id type, Id id, Words operands);
    /// Changes what an instruction computes; its id, type and marks stay.
    void rewrite(Instruction& instruction, spv::Op op, Words operands);
    /// A block that is in no function yet.
    Block* createBlock(Id label = 0);
    /// A function without parameters or blocks, at the end of the module.
    Function* createFunction(Id id, Id functionType, spv::FunctionControl control);

    // Types, constants and global variables: one section.

    /// Appends an instruction that is never shared: a struct, a specialization constant, a variable, debug information.
    /// It takes a new id unless a reserved one is given.
    Id addGlobal(spv::Op op, Id type, Words operands, Id reserved = 0);
    /// Finds or appends a type or constant. Those that differ in `variant` are kept apart.
    Id intern(spv::Op op, Id type, Words operands, Word variant = 0);
    /// Lets intern() find an instruction that addGlobal() made.
    void share(Id global);

    Id voidType() { return intern(spv::Op::TypeVoid, 0, {}); }
    Id boolType() { return intern(spv::Op::TypeBool, 0, {}); }
    Id intType(Word width, bool isSigned) { return intern(spv::Op::TypeInt, 0, {width, isSigned}); }
    Id floatType(Word width) { return intern(spv::Op::TypeFloat, 0, {width}); }
    Id vectorType(Id component, Word count) { return intern(spv::Op::TypeVector, 0, {component, count}); }
    Id matrixType(Id column, Word count) { return intern(spv::Op::TypeMatrix, 0, {column, count}); }
    Id pointerType(spv::StorageClass storage, Id pointee) {
        return intern(spv::Op::TypePointer, 0, {word(storage), pointee});
    }
    /// `length` is a constant, or 0 for a runtime array. A stride other than 0 becomes an ArrayStride decoration.
    Id arrayType(Id element, Id length, Word stride = 0);
    Id structType(Words members) { return addGlobal(spv::Op::TypeStruct, 0, members); }
    Id functionType(Id result, Words parameters);
    /// Declares a pointer type ahead of its pointee; definePointer() completes it.
    Id forwardPointer(spv::StorageClass storage);
    void definePointer(Id forward, spv::StorageClass storage, Id pointee);

    Id boolConstant(bool value);
    /// A constant of an integer or floating-point type from its bit pattern; bits beyond the width are ignored.
    Id constant(Id type, std::uint64_t bits);
    /// The same as a new OpSpecConstant, or for a boolean type OpSpecConstantTrue or False.
    Id specConstant(Id type, std::uint64_t bits);
    Id intConstant(std::int32_t value) { return constant(intType(32, true), Word(value)); }
    Id uintConstant(Word value) { return constant(intType(32, false), value); }
    Id floatConstant(float value);
    Id compositeConstant(Id type, Words parts) { return intern(spv::Op::ConstantComposite, type, parts); }
    Id nullConstant(Id type) { return intern(spv::Op::ConstantNull, type, {}); }
    Id undef(Id type) { return intern(spv::Op::Undef, type, {}); }
    /// `pointer` is the variable's own type.
    Id globalVariable(Id pointer, Id initializer = 0);

    // Questions about types and constants.

    spv::StorageClass storageClass(Id pointerType) const { return spv::StorageClass((*this)[pointerType][0]); }
    Id pointee(Id pointerType) const { return (*this)[pointerType][1]; }
    /// The type of a struct's member, or of any element, column or component.
    Id elementType(Id composite, Word index = 0) const;
    /// How many members, elements, columns or components; 1 for a scalar; 0 if only known later, or never.
    Word elementCount(Id type) const;
    /// Strips vectors, matrices, arrays and cooperative types.
    Id scalarType(Id type) const;
    /// Of the scalar type, in bits; 0 for anything but integers and floats.
    Word scalarWidth(Id type) const;
    /// Specialization constants included.
    bool isConstant(Id value) const;
    bool isSpecConstant(Id value) const;
    /// The bits of a scalar constant that can't be specialized, without sign extension.
    std::optional<std::uint64_t> constantBits(Id value) const;

    // Decorations, which are written sorted and without repeats, and only for ids that are written.

    /// Picks OpDecorate, OpDecorateId or OpDecorateString by the decoration.
    void decorate(Id target, spv::Decoration decoration, Words operands = {});
    void decorateMember(Id target, Word member, spv::Decoration decoration, Words operands = {});
    /// Any decorating instruction; the first operand is the target.
    void addDecoration(spv::Op op, Words operands);
    /// Those that are not marks.
    std::span<Instruction* const> decorationsOf(Id target) const {
        return decorations_[ids_[target].decorations].span();
    }
    /// Neither a mark nor a member's decoration.
    const Instruction* findDecoration(Id target, spv::Decoration decoration) const;

    // The module's header and debug section.

    /// Only what finishModule() can't infer needs stating: see Module/Capabilities.h.
    void addCapability(spv::Capability capability);
    bool hasCapability(spv::Capability capability) const;
    void addExtension(std::string_view name);
    bool hasExtension(std::string_view name) const;
    /// An OpExtInstImport, made once.
    Id importSet(std::string_view name, Id reserved = 0);
    /// 0 if it is not imported.
    Id findSet(std::string_view namePrefix) const;
    /// The reference is good until the next call.
    EntryPoint& addEntryPoint(spv::ExecutionModel model, Id function, std::string_view name);
    /// Picks OpExecutionMode or OpExecutionModeId by the mode.
    void addExecutionMode(Id function, spv::ExecutionMode mode, Words operands = {});
    /// An OpString, made once.
    Id string(std::string_view text);
    /// OpSource, with OpSourceContinued for long text. `file` is an OpString or 0.
    void addSource(spv::SourceLanguage language, Word languageVersion, Id file = 0, std::string_view text = {});
    void addSourceExtension(std::string_view name);
    void addProcess(std::string_view description); ///< OpModuleProcessed
    void addName(Id target, std::string_view name);
    void addMemberName(Id target, Word member, std::string_view name);
    /// A value for Instruction::position.
    std::uint32_t addPosition(const DebugPosition& position);

    ir::Arena& arena;
    Word version;
    spv::AddressingModel addressingModel = spv::AddressingModel::Logical;
    spv::MemoryModel memoryModel = spv::MemoryModel::GLSL450;
    std::vector<spv::Capability> capabilities; ///< Sorted.
    std::vector<std::string_view> extensions;  ///< Sorted.
    std::vector<EntryPoint> entryPoints;
    InstructionList imports, executionModes, strings, sources, names, processes, globals;
    std::vector<Function*> functions;
    std::vector<DebugPosition> positions;

private:
    struct IdEntry {
        Instruction* definition = nullptr;
        std::uint32_t decorations = 0;
    };
    struct SharedKey {
        const Word* words;
        Word count;
        Id type;
        Word variant;
        spv::Op op;

        bool operator==(const SharedKey& other) const;
    };
    struct SharedKeyHash {
        std::size_t operator()(const SharedKey& key) const;
    };

    void initialize(Instruction& instruction, spv::Op op, Id type, Id id, Words operands);
    WordList literal(Id type, std::uint64_t bits) const;
    void append(InstructionList& section, spv::Op op, Id id, Words operands);

    ir::ArenaList<IdEntry> ids_;
    ir::ArenaList<InstructionList> decorations_; ///< The first stays empty.
    ir::HashMap<SharedKey, Id, SharedKeyHash> shared_;
    ir::HashMap<std::string_view, Id> strings_;
    std::vector<std::pair<std::string_view, Id>> sets_;
};

} // namespace kiln::spirv
