// Shifts and masks, because Vulkan allows the bit-field instructions on 32-bit integers only.
#include "Lower/BitFields.h"

#include "Lower/Types.h"

namespace kiln::spirv {

Id extractBitField(Context& context, Id storage, const ir::Member& field) {
    Module& module = context.module;
    const Id type = module.typeOf(storage);
    const Word width = module.scalarWidth(type);
    const Id atTop = context.emit(spv::Op::ShiftLeftLogical, type,
                                  {storage, module.uintConstant(width - field.bitOffset - field.bitWidth)});
    const spv::Op shift = ir::isSigned(field.type->scalar) ? spv::Op::ShiftRightArithmetic : spv::Op::ShiftRightLogical;
    const Id value = context.emit(shift, type, {atTop, module.uintConstant(width - field.bitWidth)});

    const Id wanted = lowerType(context, field.type);
    if (field.type->scalar == ir::ScalarKind::Bool)
        return context.emit(spv::Op::INotEqual, wanted, {value, module.constant(type, 0)});
    return wanted == type ? value : context.emit(spv::Op::Bitcast, wanted, {value});
}

Id insertBitField(Context& context, Id storage, const ir::Member& field, Id value) {
    Module& module = context.module;
    const Id type = module.typeOf(storage);
    if (field.type->scalar == ir::ScalarKind::Bool)
        value = context.emit(spv::Op::Select, type, {value, module.constant(type, 1), module.constant(type, 0)});
    else if (module.typeOf(value) != type)
        value = context.emit(spv::Op::Bitcast, type, {value});

    const std::uint64_t mask = UINT64_MAX >> (64 - field.bitWidth) << field.bitOffset;
    const Id shifted = context.emit(spv::Op::ShiftLeftLogical, type, {value, module.uintConstant(field.bitOffset)});
    const Id inside = context.emit(spv::Op::BitwiseAnd, type, {shifted, module.constant(type, mask)});
    const Id outside = context.emit(spv::Op::BitwiseAnd, type, {storage, module.constant(type, ~mask)});
    return context.emit(spv::Op::BitwiseOr, type, {outside, inside});
}

} // namespace kiln::spirv
