#include "Lower/Context.h"

#include "Ast/Intrinsic.h"
#include "Ast/Walk.h"
#include "Lower/Debug/DebugInfo.h"

#include <algorithm>

namespace kiln::spirv {
namespace {

KILN_ERROR(NoSpirvForm, "{} can't be represented in SPIR-V");

Conventions conventionsOf(const ir::Unit& unit, const Options& options) {
    if (unit.language == Language::Glsl)
        return {};
    const bool keepsUnused = options.hlsl.names == HlslConvention::Glslang || options.optimizer.preserveBindings ||
                             options.optimizer.preserveInterface || !options.optimizer.legalize;
    return {.resourcesAreValues = true,
            .passesByReference = true,
            .masksShifts = true,
            .multipliesByReciprocal = false,
            .declaresEverything = keepsUnused,
            .widensTexels = true,
            .callsWriteAnything = true,
            .assignsValueFirst = true};
}

bool impliesStorageBufferClass(const ir::Unit& unit) {
    return unit.language == Language::Glsl &&
           (unit.usesPhysicalStorage || unit.requests("GL_EXT_descriptor_heap") || unit.requests("GL_ARM_tensors"));
}

bool hasSeveralStreams(const ir::Unit& unit) {
    if (unit.stage != Stage::Geometry)
        return false;
    bool found = std::ranges::any_of(unit.globals, [](const ir::Variable* global) {
        return global->qualifiers.layout.stream != ir::Layout::unset && global->qualifiers.layout.stream != 0;
    });
    for (ir::Node* node : unit.nodes) {
        ir::walk(node, [&found](const ir::Node& each) {
            const auto* call = each.as<ir::IntrinsicCall>();
            found = found || (call && call->intrinsic->name == "EmitStreamVertex");
            return !found;
        });
    }
    return found;
}

/// The opcodes that OpSpecConstantOp takes in a shader.
bool isSpecializable(spv::Op op) {
    using enum spv::Op;
    constexpr spv::Op allowed[] = {SConvert,
                                   UConvert,
                                   FConvert,
                                   SNegate,
                                   Not,
                                   IAdd,
                                   ISub,
                                   IMul,
                                   UDiv,
                                   SDiv,
                                   UMod,
                                   SRem,
                                   SMod,
                                   ShiftRightLogical,
                                   ShiftRightArithmetic,
                                   ShiftLeftLogical,
                                   BitwiseOr,
                                   BitwiseXor,
                                   BitwiseAnd,
                                   VectorShuffle,
                                   CompositeExtract,
                                   CompositeInsert,
                                   LogicalOr,
                                   LogicalAnd,
                                   LogicalNot,
                                   LogicalEqual,
                                   LogicalNotEqual,
                                   Select,
                                   IEqual,
                                   INotEqual,
                                   ULessThan,
                                   SLessThan,
                                   UGreaterThan,
                                   SGreaterThan,
                                   ULessThanEqual,
                                   SLessThanEqual,
                                   UGreaterThanEqual,
                                   SGreaterThanEqual,
                                   QuantizeToF16,
                                   CooperativeMatrixLengthKHR,
                                   CooperativeMatrixLengthNV};
    return std::ranges::find(allowed, op) != std::end(allowed);
}

} // namespace

Context::Context(ir::Compilation& source, const ir::Unit& lowered, Module& target)
    : compilation(source),
      options(source.options),
      unit(lowered),
      module(target),
      builder(target),
      conventions(conventionsOf(lowered, source.options)),
      stage(lowered.entryPoints.size() == 1 ? lowered.entryPoints[0]->stage : lowered.stage),
      usesVulkanMemoryModel(lowered.usesVulkanMemoryModel || options.code.vulkanMemoryModel),
      usesStorageBufferClass(lowered.usesStorageBufferClass || impliesStorageBufferClass(lowered) || targets(1, 3)),
      usesStreams(hasSeveralStreams(lowered)),
      types(source.types.count()) {}

Id Context::emitSpecConstant(spv::Op op, Id type, Words operands) {
    if (op == spv::Op::CompositeConstruct || op == spv::Op::CompositeConstructReplicateEXT) {
        const bool replicates = op != spv::Op::CompositeConstruct;
        if (std::ranges::any_of(operands, [this](Id part) { return module.isSpecConstant(part); }))
            return module.addGlobal(replicates ? spv::Op::SpecConstantCompositeReplicateEXT
                                               : spv::Op::SpecConstantComposite,
                                    type, operands);
        return module.intern(replicates ? spv::Op::ConstantCompositeReplicateEXT : spv::Op::ConstantComposite, type,
                             operands);
    }
    if (!isSpecializable(op))
        cannotRepresent("this operation on a specialization constant");
    return module.addGlobal(spv::Op::SpecConstantOp, type, WordList{word(op)}.append(operands));
}

void Context::addMarks(Id value, Marks marks) {
    // A constant is shared by uses of every precision.
    Instruction* definition = module.find(value);
    if (definition && (!module.isConstant(value) || module.isSpecConstant(value)))
        definition->marks.add(marks);
}

void Context::locate(ir::SourceLoc loc) {
    if (!loc)
        return;
    builder.loc = loc;
    if (debug)
        debug->locate(loc);
}

void Context::cannotRepresent(std::string_view what) const {
    compilation.diagnostics.fatal(NoSpirvForm, builder.loc, what);
}

void Context::requireMode(spv::ExecutionMode mode) {
    if (std::ranges::find(requiredModes, mode) == requiredModes.end())
        requiredModes.push_back(mode);
}

Marks precisionMarks(ir::Precision precision, const ir::Type* type) {
    const bool isRelaxed = precision == ir::Precision::Low || precision == ir::Precision::Medium ||
                           ir::traitsOf(type->withoutArrays()->scalar).isRelaxed;
    return isRelaxed ? Mark::RelaxedPrecision : Marks{};
}

Marks resultMarks(const ir::Expr& expr) {
    Marks marks = precisionMarks(expr.precision, expr.type);
    marks.set(Mark::NonUniform, expr.has(ir::ExprFlag::NonUniform));
    return marks;
}

Marks operationMarks(const ir::Expr& expr) {
    const bool differs = expr.operationPrecision != ir::Precision::None;
    Marks marks = precisionMarks(differs ? expr.operationPrecision : expr.precision, expr.type);
    marks.set(Mark::NonUniform, expr.has(ir::ExprFlag::NonUniform));
    marks.set(Mark::NoContraction, expr.has(ir::ExprFlag::Precise));
    return marks;
}

} // namespace kiln::spirv
