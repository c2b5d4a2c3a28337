#include "Lower/Calls.h"

#include "Ast/Intrinsic.h"
#include "Ast/Walk.h"
#include "Lower/Conversions.h"
#include "Lower/DescriptorHeap.h"
#include "Lower/Functions.h"
#include "Lower/Place.h"
#include "Lower/Types.h"

#include <algorithm>

namespace kiln::spirv {
namespace {

struct Argument {
    Place place;
    Passing passing = Passing::Value;
    Id passed = 0;
};

bool isWritableElsewhere(const ir::Variable& variable) {
    using enum ir::Storage;
    const ir::Storage storage = variable.qualifiers.storage;
    return storage == Global || storage >= Output || variable.qualifiers.has(ir::Qualifier::ByReference);
}

bool isWrittenBack(const ir::Variable& parameter) {
    return ir::isWrittenParameter(parameter.qualifiers.storage) || parameter.qualifiers.has(ir::Qualifier::ByReference);
}

/// Calls `visit` with the variable of each place that the node itself writes; null if the place has none.
template <class Visitor>
void forEachWritten(const ir::Node& node, const Visitor& visit) {
    if (const auto* assign = node.as<ir::Assign>()) {
        visit(ir::rootVariable(assign->target));
    } else if (const auto* unary = node.as<ir::Unary>(); unary && ir::isIncrement(unary->op)) {
        visit(ir::rootVariable(unary->operand));
    } else if (const auto* intrinsic = node.as<ir::IntrinsicCall>()) {
        for (std::size_t i = 0; i < intrinsic->arguments.size(); ++i)
            if (intrinsic->intrinsic->writes(i))
                visit(ir::rootVariable(intrinsic->arguments[i]));
    } else if (const auto* call = node.as<ir::Call>()) {
        for (std::size_t i = 0; i < call->arguments.size(); ++i)
            if (isWrittenBack(*call->function->parameters[i]))
                visit(ir::rootVariable(call->arguments[i]));
    }
}

/// The variables that some function other than an entry point writes.
ir::HashSet<const ir::Variable*> findWrittenByCalls(const ir::Unit& unit) {
    ir::HashSet<const ir::Variable*> written;
    for (ir::Node* node : unit.nodes) {
        const auto* definition = node->as<ir::FunctionDefinition>();
        if (!definition || std::ranges::find(unit.entryPoints, definition->function, &ir::EntryPoint::function) !=
                               unit.entryPoints.end())
            continue;
        ir::walk(node, [&written](const ir::Node& each) {
            forEachWritten(each, [&written](ir::Variable* variable) {
                if (variable && isWritableElsewhere(*variable))
                    written.insert(variable->canonical());
            });
            return true;
        });
    }
    return written;
}

bool mayCallWrite(Context& context, ir::Variable* variable) {
    if (variable && !isWritableElsewhere(*variable))
        return false;
    if (context.conventions.callsWriteAnything || !variable)
        return context.conventions.callsWriteAnything;
    if (!context.writtenByCalls)
        context.writtenByCalls = findWrittenByCalls(context.unit);
    return context.writtenByCalls->contains(variable->canonical());
}

/// Arguments are read once all are evaluated, except those that a later one may change.
bool isChangedByLater(Context& context, std::span<ir::Expr* const> arguments, std::size_t index) {
    ir::Variable* variable = ir::rootVariable(arguments[index]);
    bool isChanged = false;
    for (ir::Expr* later : arguments.subspan(index + 1)) {
        if (later->is<ir::VariableRef>() || later->is<ir::Constant>())
            continue;
        ir::walk(later, [&](const ir::Node& node) {
            forEachWritten(node, [&](const ir::Variable* written) { isChanged = isChanged || written == variable; });
            isChanged = isChanged || (node.is<ir::Call>() && mayCallWrite(context, variable));
            return !isChanged;
        });
    }
    return isChanged;
}

/// Whether an `out` argument can be passed as it is. Copying in and back would show only if the callee could also
/// reach it another way. Memory that invocations share is never copied, since that would race and defeat atomics.
bool needsNoCopy(Context& context, const ir::Call& call, std::size_t index, const Place& place) {
    const ir::Expr* argument = call.arguments[index];
    if (place.root != Place::Root::Pointer || !hasAddress(place) ||
        argument->type != call.function->parameters[index]->type)
        return false;
    const spv::StorageClass storage = context.module.storageClass(context.module.typeOf(place.base));
    if (storage == spv::StorageClass::Private || storage == spv::StorageClass::Output)
        return false;
    if (storage != spv::StorageClass::Function)
        return true;
    // A pointer to part of a variable is legal only once the call is inlined.
    if (call.function->isNoInline)
        return false;
    const ir::Variable* variable = ir::rootVariable(argument);
    for (std::size_t other = 0; other < call.arguments.size(); ++other) {
        const ir::Variable& parameter = *call.function->parameters[other];
        const bool isPointer =
            ir::isWrittenParameter(parameter.qualifiers.storage) || passingOf(context, parameter) == Passing::Reference;
        if (other != index && isPointer && ir::rootVariable(call.arguments[other]) == variable)
            return false;
    }
    return true;
}

/// A call that is not inlined takes only resources and whole variables of the invocation's own.
bool canPassPointer(const Context& context, const Place& place) {
    if (place.root != Place::Root::Pointer || !hasAddress(place))
        return false;
    if (context.conventions.passesByReference || place.type->containsOpaque() ||
        place.type->withoutArrays()->is(ir::ParameterizedKind::Tensor))
        return true;
    const spv::StorageClass storage = context.module.storageClass(context.module.typeOf(place.base));
    return place.indices.empty() && !place.swizzled &&
           (storage == spv::StorageClass::Function || storage == spv::StorageClass::Private);
}

/// An array of resources is indexed where it lies: it may have no size, and a copy could not be indexed at run time.
bool isDescriptorArray(const Context& context, const Place& place) {
    if (!place.type->isArray() || !place.type->withoutArrays()->isOpaque())
        return false;
    if (place.root == Place::Root::Descriptor)
        return !place.counter || place.type->isUnsizedArray();
    return place.root == Place::Root::Pointer &&
           context.module.storageClass(context.module.typeOf(place.base)) == spv::StorageClass::UniformConstant;
}

void evaluate(Context& context, const ir::Call& call, std::size_t index, Argument& argument) {
    const ir::Variable& parameter = *call.function->parameters[index];
    const bool isWritten = ir::isWrittenParameter(parameter.qualifiers.storage);
    Place& place = argument.place;
    place = lowerPlace(context, call.arguments[index]);
    argument.passing = passingOf(context, parameter);
    if (argument.passing == Passing::Reference) {
        if (place.root == Place::Root::Heap ||
            (place.root == Place::Root::Pointer && isHeapPointer(context.module, place.base))) {
            place = Place::ofValue(load(context, place), place.type);
            argument.passing = Passing::Value;
        } else if (!canPassPointer(context, place))
            argument.passing = Passing::Copy;
    } else if (isWritten) {
        if (context.conventions.passesByReference && context.options.optimizer.legalize &&
            needsNoCopy(context, call, index, place))
            argument.passing = Passing::Reference;
    } else if (isDescriptorArray(context, place)) {
        argument.passing = Passing::Reference;
    } else if (argument.passing == Passing::Value ||
               (place.root != Place::Root::Value && isChangedByLater(context, call.arguments, index))) {
        place = Place::ofValue(load(context, place), place.type);
    }
}

Id copyIn(Context& context, const ir::Variable& parameter, Place source, std::string_view name) {
    const Marks precision = precisionMarks(parameter.qualifiers.precision, parameter.type);
    const Id type = lowerDeclaredType(context, parameter.type, parameter.qualifiers);
    Place copy = Place::ofPointer(temporary(context, type, name, precision), parameter.type);
    if (parameter.qualifiers.storage != ir::Storage::ParameterOut) {
        const Id value = load(context, source);
        store(context, copy,
              source.type->scalar == parameter.type->scalar ? value
                                                            : convert(context, value, source.type, parameter.type));
    }
    return copy.base;
}

/// An element of an array of ray queries can be neither copied nor passed: the callee gets the array and the indices.
bool isPrivateElement(const Context& context, const Place& place) {
    return !context.conventions.passesByReference && !place.indices.empty() &&
           context.module.storageClass(context.module.typeOf(place.base)) == spv::StorageClass::Private;
}

Id pass(Context& context, const ir::Variable& parameter, const ir::Expr& expr, Argument& argument, WordList& indices) {
    if (argument.passing == Passing::Reference && isPrivateElement(context, argument.place)) {
        indices.append(argument.place.indices.span());
        return argument.place.base;
    }
    if (argument.passing == Passing::Reference)
        return address(context, argument.place);
    if (argument.passing == Passing::Copy)
        return copyIn(context, parameter, argument.place, "param");
    const Marks precision = precisionMarks(parameter.qualifiers.precision, parameter.type);
    const Id value = argument.place.base;
    if (passingOf(context, parameter) == Passing::Reference ||
        (context.module.typeOf(value) == parameterType(context, parameter) &&
         precision == precisionOnly(resultMarks(expr))))
        return value;
    return context.mark(context.builder.load(copyIn(context, parameter, argument.place, "arg")), precision);
}

void copyBack(Context& context, const ir::Variable& parameter, Argument& argument) {
    const ir::Type* type = argument.place.type;
    const Id value =
        context.mark(context.builder.load(argument.passed), argument.place.isNonUniform ? Mark::NonUniform : Marks{});
    const bool converts = type->withoutArrays()->scalar != parameter.type->withoutArrays()->scalar;
    store(context, argument.place, converts ? convert(context, value, parameter.type, type) : value);
}

} // namespace

Id lowerCall(Context& context, const ir::Call& call) {
    const ir::Function& callee = *call.function->canonical();
    const std::span<Argument> arguments = context.module.arena.array<Argument>(call.arguments.size());
    for (std::size_t i = 0; i < arguments.size(); ++i)
        evaluate(context, call, i, arguments[i]);
    context.locate(call.loc);

    WordList values;
    WordList indices;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        arguments[i].passed = pass(context, *callee.parameters[i], *call.arguments[i], arguments[i], indices);
        values.push(arguments[i].passed);
    }
    WordList types;
    for (const Id value : values.append(indices))
        types.push(context.module.typeOf(value));
    const Id result =
        context.mark(context.builder.call(instantiate(context, callee, types), values), resultMarks(call));

    for (std::size_t i = 0; i < arguments.size(); ++i)
        if (arguments[i].passing == Passing::Copy && isWrittenBack(*callee.parameters[i]))
            copyBack(context, *callee.parameters[i], arguments[i]);
    return result;
}

} // namespace kiln::spirv
