// Rules for the functions of cooperative matrices, tensor layouts and tensors.
#include "GLSL/Builtins/Checks.h"
#include "GLSL/Context.h"

namespace kiln::front::glsl {

using namespace builtins;
using namespace ir;

namespace {

/// The parameters of a cooperative matrix type, after its component type.
enum MatrixParameter : uint8_t { Scope, Rows, Columns, Use };

/// Specialization constants are taken to agree.
bool differ(const Type* left, MatrixParameter inLeft, const Type* right, MatrixParameter inRight) {
    const auto first = constantInteger(left->parameters[inLeft].value);
    const auto second = constantInteger(right->parameters[inRight].value);
    return first && second && *first != *second;
}

void checkMultiplyAdd(Context& context, const BuiltinCall& call) {
    const Type* a = call.arguments[0]->type;
    const Type* b = call.arguments[1]->type;
    const Type* c = call.arguments[2]->type;
    for (int64_t use = 0; use < 3 && a->is(ParameterizedKind::CooperativeMatrix); ++use)
        if (constantInteger(call.arguments[size_t(use)]->type->parameters[Use].value).value_or(use) != use)
            return rejectArgument(context, call, "the matrices", "of use A, B and Accumulator, in this order");
    if (differ(a, Scope, b, Scope) || differ(a, Scope, c, Scope))
        rejectArgument(context, call, "the matrices", "of one scope");
    else if (differ(a, Rows, c, Rows) || differ(a, Columns, b, Rows) || differ(b, Columns, c, Columns))
        rejectArgument(context, call, "the matrices", "of sizes MxK, KxN and MxN");
}

void checkBuffer(Context& context, const BuiltinCall& call) {
    const bool isTensor = call.arguments[3]->type->is(ParameterizedKind::TensorLayout);
    if (!isTensor && !call.arguments[1]->type->element->isScalarOrVector())
        rejectArgument(context, call, "the buffer", "an array of scalars or vectors");
    else if (!isSharedMemory(call.arguments[1]))
        rejectArgument(context, call, "the buffer", "a buffer or shared variable");

    const auto layout = constantInteger(call.arguments.back());
    if (layout == int64_t(spv::CooperativeMatrixLayout::RowBlockedInterleavedARM) ||
        layout == int64_t(spv::CooperativeMatrixLayout::ColumnBlockedInterleavedARM))
        context.unit.spirvCapabilities.push(context.arena, spv::Capability::CooperativeMatrixLayoutsARM);
}

/// A function that the implementation calls takes its arguments by value.
bool checkCallback(Context& context, const BuiltinCall& call, const Function& function, size_t parameterCount) {
    const auto isByValue = [](const Variable* parameter) { return parameter->qualifiers.storage == Storage::ReadOnly; };
    if (function.parameters.size() != parameterCount)
        rejectArgument(context, call, "the function", "one with " + std::to_string(parameterCount) + " parameters");
    else if (!std::all_of(function.parameters.begin(), function.parameters.end(), isByValue))
        rejectArgument(context, call, "the function", "one whose parameters are all 'const in'");
    else
        return true;
    return false;
}

void checkReduce(Context& context, const BuiltinCall& call) {
    const Function& combine = *call.arguments[3]->to<FunctionRef>().function;
    const Type* component = call.arguments[1]->type->element;
    if (checkCallback(context, call, combine, 2) &&
        (combine.returnType != component || combine.parameters[0]->type != component ||
         combine.parameters[1]->type != component))
        rejectArgument(context, call, "the function", "one that combines two components into one");
}

void checkPerElement(Context& context, const BuiltinCall& call) {
    const Function& function = *call.arguments[2]->to<FunctionRef>().function;
    const Type* component = call.arguments[1]->type->element;
    if (!sameType(call.arguments[0]->type, call.arguments[1]->type))
        return rejectArgument(context, call, "the result", "of the input's type");
    if (!checkCallback(context, call, function, call.arguments.size()))
        return;
    const Type* index = context.types.uintType();
    bool suits = function.returnType == component && function.parameters[0]->type == index &&
                 function.parameters[1]->type == index && function.parameters[2]->type == component;
    for (size_t extra = 3; extra < call.arguments.size(); ++extra) {
        const Type* given = call.arguments[extra]->type;
        suits &= sameType(function.parameters[extra]->type, given->isCooperativeMatrix() ? given->element : given);
    }
    if (!suits)
        rejectArgument(context, call, "the function",
                       "one from a row, a column, a component and the further arguments to a component");
}

void checkDecode(Context& context, const BuiltinCall& call) {
    bool givesVector = false;
    for (const Expr* argument : call.arguments) {
        const FunctionRef* decode = argument->as<FunctionRef>();
        if (!decode || !checkCallback(context, call, *decode->function, 3))
            continue;
        const std::span<Variable*> parameters = decode->function->parameters;
        const Type* result = decode->function->returnType;
        const auto isCoordinate = [&](const Variable* parameter) {
            return parameter->type->isArray() && parameter->type->element == context.types.uintType();
        };
        if (!parameters[0]->type->isReference() || !isCoordinate(parameters[1]) || !isCoordinate(parameters[2]) ||
            result->scalar != call.arguments[0]->type->scalar || result->isScalar() == givesVector ||
            (result->isVector() && result->count == 3))
            rejectArgument(context, call, "the function",
                           "one from a buffer reference and two 'uint' arrays to the matrix's components");
        givesVector = true;
    }
}

/// The arguments are the type's parameters. Those left out mean no clamping, no dimensions and no permutation.
const Type* tensorType(Context& context, const BuiltinCall& call) {
    constexpr int64_t maxDimensions = 5;
    const auto kind =
        ParameterizedKind(call.instance.table->patternOf(call.instance.table->resultOf(*call.instance.overload)).first);
    const bool isView = kind == ParameterizedKind::TensorView;
    const int64_t dimensions = constantInteger(call.arguments[0]).value_or(maxDimensions);
    if (dimensions < 1 || dimensions > maxDimensions) {
        rejectArgument(context, call, "the number of dimensions", "from 1 to 5");
        return context.types.error();
    }
    const auto parameters = context.arena.array<TypeParameter>(isView ? size_t(2 + dimensions) : 2);
    for (size_t index = 0; index < parameters.size(); ++index) {
        if (index < call.arguments.size())
            parameters[index].value = call.arguments[index];
        else if (isView && index == 1)
            parameters[index].value = context.ast.boolConstant(false, call.loc);
        else
            parameters[index].value = context.ast.uintConstant(isView ? uint32_t(index - 2) : 0, call.loc);
    }
    return context.types.intern({.kind = TypeKind::Parameterized, .variant = uint8_t(kind), .parameters = parameters});
}

/// The mask's one operand, if it has the bit for it, is the value of reads that are out of bounds.
void checkTensorOperands(Context& context, const BuiltinCall& call) {
    const std::optional<int64_t> mask = constantInteger(call.arguments[3]);
    if (!mask)
        return rejectArgument(context, call, "the operand mask", "a constant expression");
    const bool hasValue = has(spv::TensorOperands(*mask), spv::TensorOperands::OutOfBoundsValueARM);
    if (hasValue && !call.intrinsic->writes(2))
        rejectArgument(context, call, "the operand mask", "without an out-of-bounds value");
    else if (call.arguments.size() != (hasValue ? 5 : 4))
        rejectArgument(context, call, "the last arguments", "those that the operand mask asks for");
    else if (hasValue &&
             (!isConstantExpression(call.arguments[4]) || call.arguments[4]->type != call.arguments[0]->type->element))
        rejectArgument(context, call, "the out-of-bounds value", "a constant of the tensor's element type");
}

void checkTensor(Context& context, const BuiltinCall& call) {
    const Type* tensor = call.arguments[0]->type;
    const Type* coordinates = call.arguments[1]->type;
    const auto rank = constantInteger(tensor->parameters[0].value);
    if (!coordinates->isArray()) {
        if (rank && constantInteger(call.arguments[1]).value_or(0) >= *rank)
            rejectArgument(context, call, "the dimension", "less than the tensor's rank");
    } else if (coordinates->element != context.types.uintType() || (rank && *rank != coordinates->arraySize())) {
        rejectArgument(context, call, "the coordinates", "a 'uint' array with an element for each dimension");
    } else if (call.arguments[2]->type->withoutArrays() != tensor->element) {
        rejectArgument(context, call, "the data", "of the tensor's element type");
    } else if (call.arguments.size() > 3) {
        checkTensorOperands(context, call);
    }
}

void checkSaturatedConvert(Context& context, const BuiltinCall& call) {
    const Type* to = call.arguments[0]->type;
    const Type* from = call.arguments[1]->type;
    if (!isFloat(to->scalar) || bitsOf(to->scalar) != 8)
        rejectArgument(context, call, "the result", "of an 8-bit floating-point type");
    else if (from->scalar == ScalarKind::None || from->scalar == to->scalar ||
             !(from->isCooperativeMatrix() ? to->isCooperativeMatrix()
                                           : sameType(context.types.withScalar(from, to->scalar), to)))
        rejectArgument(context, call, "the value", "of the result's shape, with other components");
}

} // namespace

void checkCooperativeCall(Context& context, BuiltinCall& call) {
    if (call.has(Check::Buffer))
        checkBuffer(context, call);
    if (call.has(Check::MultiplyAdd))
        checkMultiplyAdd(context, call);
    if (call.has(Check::OuterProduct) && call.arguments[0]->type->scalar != call.arguments[1]->type->scalar)
        rejectArgument(context, call, "the vectors", "of one component type");
    if (call.has(Check::Reduce))
        checkReduce(context, call);
    if (call.has(Check::PerElement))
        checkPerElement(context, call);
    if (call.has(Check::Decode))
        checkDecode(context, call);
    if (call.has(Check::TensorType))
        call.type = tensorType(context, call);
    if (call.has(Check::Tensor))
        checkTensor(context, call);
    if (call.has(Check::SaturatedConvert))
        checkSaturatedConvert(context, call);
}

} // namespace kiln::front::glsl
