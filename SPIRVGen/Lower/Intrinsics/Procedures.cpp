// The procedures that are about neither images nor synchronization.
#include "Lower/Composites.h"
#include "Lower/Constants.h"
#include "Lower/Conversions.h"
#include "Lower/Intrinsics/Step.h"
#include "Lower/Statements.h"
#include "Lower/Types.h"
#include "Lower/Variables.h"

namespace kiln::spirv {
namespace {

using ir::Procedure;
using ir::ScalarKind;
using spv::Op;

/// Each of these sets has one instruction.
Id emitNonSemantic(Context& context, std::string_view set, const Step& step) {
    constexpr Word instruction = 1;
    const Id type = context.module.voidType();
    context.module.addExtension("SPV_KHR_non_semantic_info");
    context.builder.extended(type, context.module.importSet(set), instruction, step.plainOperands());
    return 0;
}

/// SPV_KHR_abort: the message is a structure of the format's bytes and the values, in scalar layout.
Id abort(Context& context, const Step& step) {
    Module& module = context.module;
    constexpr std::array<Word, 1> emptyText{};
    const Words text = step.operands.empty() ? Words(emptyText) : module[step.operands[0].value].operands();
    const Word length = Word(text.size() * sizeof(Word));
    const Id byte = module.intType(8, true);
    const Id size = module.uintConstant(length);
    const Id plainText = module.addGlobal(Op::TypeArray, 0, {byte, size});
    const Id storedText = module.arrayType(byte, size, 1);
    for (const Id type : {plainText, storedText})
        module.decorate(type, spv::Decoration::UTFEncodedKHR);

    WordList parts{module.addGlobal(Op::ConstantDataKHR, plainText, text)};
    WordList plainMembers{plainText}, storedMembers{storedText}, offsets{0};
    Word end = length;
    for (const Operand& operand : step.operands.subspan(step.operands.empty() ? 0 : 1)) {
        const Id type = module.typeOf(operand.value);
        const Word componentSize = bitsOf(operand.type->scalar) / 8;
        end = (end + componentSize - 1) / componentSize * componentSize;
        parts.push(operand.value);
        plainMembers.push(type);
        storedMembers.push(type);
        offsets.push(end);
        end += componentSize * operand.type->componentCount();
    }
    const Id plain = module.structType(plainMembers);
    const Id stored = module.structType(storedMembers);
    module.addName(plain, "abortMessageValueType");
    module.addName(stored, "abortMessageLoadType");
    for (Word member = 0; member < offsets.size(); ++member)
        module.decorateMember(stored, member, spv::Decoration::Offset, {offsets[member]});
    const Id message = context.builder.emit(Op::CompositeConstruct, plain, parts);
    return endBlock(context, Op::AbortKHR, {stored, message});
}

Id interpolate(Context& context, const Step& step) {
    const Place& place = *step.operands[1].place;
    const Id type = context.module.pointee(context.module.typeOf(step.operands[1].value));
    context.module.addCapability(spv::Capability::InterpolationFunction);
    if (context.module.scalarWidth(type) == 16)
        context.module.addExtension("SPV_AMD_gpu_shader_half_float");
    Id result = context.builder.glsl(type, spv::Glsl(step.operands[0].value), step.plainOperands(1));
    context.mark(result, precisionOnly(step.marks));
    if (type == lowerType(context, step.type) && place.swizzleSize == 0)
        return result;

    // The pointer is to the whole vector that the argument selects from.
    WordList components;
    for (size_t index = 0; index < place.swizzleSize; ++index)
        components.push(place.swizzle[index]);
    if (!components.empty())
        result = shuffle(context, result, components, precisionOnly(step.marks));
    if (place.component)
        result = context.emit(Op::VectorExtractDynamic, lowerType(context, step.type), {result, place.component});
    return result;
}

/// GLSL.std.450 finds bits in 32-bit integers only, so narrower ones are extended and wider ones searched by halves.
Id findBit(Context& context, const Step& step) {
    const auto instruction = spv::Glsl(step.operands[0].value);
    const Operand& operand = step.operands[1];
    ir::TypeTable& types = context.compilation.types;
    const unsigned bits = bitsOf(operand.type->scalar);
    if (bits == 32)
        return context.mark(context.builder.glsl(lowerType(context, step.type), instruction, {operand.value}),
                            precisionOnly(step.marks));

    const ir::Type* ints = types.withScalar(operand.type, ScalarKind::Int);
    const Id intType = lowerType(context, ints);
    const auto search = [&](spv::Glsl how, Id value) {
        return context.builder.glsl(intType, how, {convert(context, value, operand.type, ints)});
    };
    if (bits < 32)
        return convert(context, search(instruction, operand.value), ints, step.type);

    const auto constant = [&](ScalarKind kind, int number) {
        return repeatConstant(context, numberConstant(context, kind, number), operand.type->componentCount());
    };
    const Id wideType = context.module.typeOf(operand.value);
    Id value = operand.value;
    if (instruction == spv::Glsl::FindSMsb) {
        const Id sign = context.emit(Op::ShiftRightArithmetic, wideType, {value, constant(ScalarKind::Int, 63)});
        value = context.emit(Op::BitwiseXor, wideType, {value, sign});
    }
    const bool isLowest = instruction == spv::Glsl::FindILsb;
    const spv::Glsl inHalf = isLowest ? spv::Glsl::FindILsb : spv::Glsl::FindUMsb;
    const Id low = search(inHalf, value);
    const Id upper = context.emit(Op::ShiftRightLogical, wideType, {value, constant(ScalarKind::Int, 32)});
    // "Not found" is -1, which stays so here, and loses both the unsigned minimum and the signed maximum.
    const Id high = context.emit(Op::BitwiseOr, intType, {search(inHalf, upper), constant(ScalarKind::Int, 32)});
    const Id position = context.builder.glsl(intType, isLowest ? spv::Glsl::UMin : spv::Glsl::SMax, {low, high});
    return convert(context, position, ints, step.type);
}

Id saturate(Context& context, const Step& step) {
    const Id result = convert(context, step.operands[0].value, step.operands[0].type, step.type);
    context.module.decorate(result, spv::Decoration::SaturatedToLargestFloat8NormalConversionEXT);
    return result;
}

Id emitMeshTasks(Context& context, const Step& step) {
    WordList operands = step.plainOperands();
    for (const ir::Variable* global : context.unit.globals)
        if (global->qualifiers.storage == ir::Storage::TaskPayload && operands.size() == 3)
            operands.push(variablePlace(context, global).base);
    return endBlock(context, Op::EmitMeshTasksEXT, operands);
}

Id discardIf(Context& context, const Step& step) {
    Builder& builder = context.builder;
    Block* discard = builder.createBlock();
    Block* merge = builder.createBlock();
    builder.selectionMerge(merge);
    builder.branchIf(step.operands[1].value, discard, merge);
    builder.enter(discard);
    builder.emit(step.opcode(), 0, {});
    if (!builder.isTerminated())
        builder.branch(merge);
    builder.enter(merge);
    return 0;
}

Id variableAt(Context& context, const Step& step) {
    using ir::Storage;
    const auto storageClass = spv::StorageClass(step.operands[0].value);
    const ir::Flags<Storage> wanted = storageClass == spv::StorageClass::RayPayloadKHR
                                          ? ir::Flags<Storage>{Storage::RayPayload, Storage::RayPayloadIn}
                                      : storageClass == spv::StorageClass::CallableDataKHR
                                          ? ir::Flags<Storage>{Storage::CallableData, Storage::CallableDataIn}
                                          : Storage::HitObjectAttribute;
    for (const ir::Variable* global : context.unit.globals)
        if (wanted.has(global->qualifiers.storage) && global->qualifiers.layout.location == step.operands[1].value)
            return variablePlace(context, global).base;
    return 0; // The front end has reported it.
}

Id cooperativeMultiply(Context& context, const Step& step) {
    using Mask = spv::CooperativeMatrixOperands;
    const auto ifSigned = [](const ir::Type* type, Mask bit) { return isSigned(type->scalar) ? bit : Mask::NoneKHR; };
    Mask mask = ifSigned(step.type, Mask::MatrixResultSignedComponentsKHR);
    WordList operands;
    if (step.opcode() == Op::CooperativeMatrixMulAddKHR) {
        const auto matrices = step.operands.subspan(1, 3);
        operands = {matrices[0].value, matrices[1].value, matrices[2].value};
        mask |= ifSigned(matrices[0].type, Mask::MatrixASignedComponentsKHR) |
                ifSigned(matrices[1].type, Mask::MatrixBSignedComponentsKHR) |
                ifSigned(matrices[2].type, Mask::MatrixCSignedComponentsKHR);
        if (step.operands.size() > 4)
            mask |= Mask(context.module.constantBits(step.operands[4].value).value_or(0));
    } else {
        operands = step.plainOperands(1);
        mask |= ifSigned(step.operands[1].type, Mask::MatrixBSignedComponentsKHR);
    }
    if (mask != Mask::NoneKHR)
        operands.push(mask);
    return context.emit(step.opcode(), lowerType(context, step.type), operands);
}

Id tensorAccess(Context& context, const Step& step) {
    const bool isRead = step.opcode() == Op::TensorReadARM;
    const size_t maskPosition = isRead ? 2 : 3;
    WordList operands = step.plainOperands(1);
    if (operands.size() > maskPosition)
        operands[maskPosition] = Word(context.module.constantBits(operands[maskPosition]).value_or(0));
    return context.builder.emit(step.opcode(), isRead ? lowerType(context, step.type) : 0, operands);
}

/// SPV_QCOM_image_processing wants a decoration on the pointers that its special operands are loaded from.
void decorateSource(Module& module, Id value, spv::Decoration forImage, bool decoratesSampler) {
    const auto decorate = [&module](Id loaded, spv::Decoration decoration) {
        if (module.opcode(loaded) == Op::Load)
            module.decorate(module[loaded][0], decoration);
    };
    const bool isSeparate = module.opcode(value) == Op::SampledImage;
    decorate(isSeparate ? module[value][0] : value, forImage);
    if (decoratesSampler)
        decorate(isSeparate ? module[value][1] : value, spv::Decoration::BlockMatchSamplerQCOM);
}

Id processImages(Context& context, const Step& step) {
    const Op op = step.opcode();
    const WordList operands = step.plainOperands(1);
    const bool hasWindow = op == Op::ImageBlockMatchWindowSADQCOM || op == Op::ImageBlockMatchWindowSSDQCOM;
    if (op == Op::ImageSampleWeightedQCOM) {
        decorateSource(context.module, operands[2], spv::Decoration::WeightTextureQCOM, false);
    } else {
        decorateSource(context.module, operands[0], spv::Decoration::BlockMatchTextureQCOM, hasWindow);
        decorateSource(context.module, operands[2], spv::Decoration::BlockMatchTextureQCOM, hasWindow);
    }
    return context.emit(op, lowerType(context, step.type), operands, precisionOnly(step.marks));
}

} // namespace

Id runProcedure(Context& context, Procedure procedure, const Step& step) {
    switch (procedure) {
    case Procedure::Printf: return emitNonSemantic(context, "NonSemantic.DebugPrintf", step);
    case Procedure::DebugBreak: return emitNonSemantic(context, "NonSemantic.DebugBreak", step);
    case Procedure::Abort: return abort(context, step);
    case Procedure::Interpolate: return interpolate(context, step);
    case Procedure::FindBit: return findBit(context, step);
    case Procedure::Convert:
        return convert(context, step.operands[0].value, step.operands[0].type, step.type, precisionOnly(step.marks));
    case Procedure::Saturate: return saturate(context, step);
    case Procedure::Barrier: return emitBarrier(context, step);
    case Procedure::FlaggedBarrier: return emitFlaggedBarrier(context, step);
    case Procedure::PatchBarrier: return emitPatchBarrier(context);
    case Procedure::EmitMeshTasks: return emitMeshTasks(context, step);
    case Procedure::DiscardIf: return discardIf(context, step);
    case Procedure::VariableAt: return variableAt(context, step);
    case Procedure::CooperativeMultiply: return cooperativeMultiply(context, step);
    case Procedure::TensorAccess: return tensorAccess(context, step);
    case Procedure::ImageProcessing: return processImages(context, step);
    default: return runImageProcedure(context, procedure, step);
    }
}

Id endBlock(Context& context, Op op, Words operands) {
    context.builder.emit(op, 0, operands);
    enterDeadBlock(context);
    return 0;
}

Id resultStructType(Context& context, Words members) {
    const Id firstNew = context.module.bound();
    const Id type = context.module.intern(Op::TypeStruct, 0, members);
    if (type >= firstNew)
        context.module.addName(type, "ResType");
    return type;
}

} // namespace kiln::spirv
