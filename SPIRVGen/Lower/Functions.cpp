#include "Lower/Functions.h"

#include "Lower/Debug/DebugInfo.h"
#include "Lower/Decorations.h"
#include "Lower/Statements.h"
#include "Lower/Types.h"
#include "Lower/Variables.h"

#include <algorithm>

namespace kiln::spirv {
namespace {

bool holdsState(const ir::Type& type) {
    return type.kind == ir::TypeKind::RayQuery || type.kind == ir::TypeKind::HitObject;
}

void addLinkage(Context& context, const ir::Function& source, Function& function) {
    const bool isExported = source.isExported || context.options.link.compileOnly;
    if (source.isDefined && !isExported)
        return;
    WordList operands;
    operands.appendString(source.name.text())
        .push(source.isDefined ? spv::LinkageType::Export : spv::LinkageType::Import);
    context.module.addCapability(spv::Capability::Linkage);
    context.module.decorate(function.id, spv::Decoration::LinkageAttributes, operands);
}

std::string_view nameOf(const Context& context, const ir::Function& source) {
    for (const ir::EntryPoint* entry : context.unit.entryPoints)
        if (entry->function == &source)
            return entry->name.text();
    return source.mangledName.empty() ? source.name.text() : source.mangledName;
}

Function* makeFunction(Context& context, const ir::Function& source, Words parameterTypes) {
    Module& module = context.module;
    const auto control = source.isNoInline ? spv::FunctionControl::DontInline
                         : source.isInline ? spv::FunctionControl::Inline
                                           : spv::FunctionControl::None;
    Function* function = context.builder.createFunction(lowerType(context, source.returnType), parameterTypes, control);
    module.addName(function->id, nameOf(context, source));
    context.mark(function->id, precisionMarks(source.returnQualifiers.precision, source.returnType));
    addLinkage(context, source, *function);
    for (std::size_t i = 0; i < source.parameters.size(); ++i) {
        const ir::Variable& parameter = *source.parameters[i];
        module.addName(function->parameter(i), parameter.name.text());
        decorateParameter(context, function->parameter(i), parameter);
    }
    if (!source.isDefined)
        function->blocks.truncate(0);
    return function;
}

/// Parameters beyond those of the source are the indices of elements that were passed as their whole arrays.
void bindParameters(Context& context, const ir::Function& source) {
    const Module& module = context.module;
    const Function& function = *context.builder.function;
    std::size_t nextIndex = source.parameters.size();
    for (std::size_t i = 0; i < source.parameters.size(); ++i) {
        const ir::Variable& parameter = *source.parameters[i];
        Id id = function.parameter(i);
        const bool isValue = module.typeOf(id) == lowerDeclaredType(context, parameter.type, parameter.qualifiers) ||
                             module.opcode(module.typeOf(id)) != spv::Op::TypePointer;
        while (nextIndex < function.parameters.size() && !isValue && parameter.type->contains(holdsState) &&
               module.pointee(module.typeOf(id)) != lowerType(context, parameter.type))
            id = context.builder.accessChain(id, {function.parameter(nextIndex++)});
        entryAt(context.variables, parameter.index) = {id, &function, isValue};
        if (context.debug)
            context.debug->declareLocal(parameter, function.parameter(i), Word(i + 1));
    }
}

} // namespace

Passing passingOf(const Context& context, const ir::Variable& parameter) {
    const ir::Type* type = parameter.type;
    if (parameter.qualifiers.has(ir::Qualifier::ByReference) ||
        type->withoutArrays()->is(ir::ParameterizedKind::Tensor))
        return Passing::Reference;
    if (!type->isBasic() &&
        (context.conventions.resourcesAreValues ? type->contains(holdsState) : type->containsOpaque()))
        return Passing::Reference;
    const ir::Storage storage = parameter.qualifiers.storage;
    return storage == ir::Storage::ReadOnly || storage == ir::Storage::Const ? Passing::Value : Passing::Copy;
}

Id parameterType(Context& context, const ir::Variable& parameter) {
    const Id type = lowerDeclaredType(context, parameter.type, parameter.qualifiers);
    if (passingOf(context, parameter) == Passing::Value)
        return type;
    return context.module.pointerType(storageClassOf(context, parameter.type, parameter.qualifiers), type);
}

Function* instantiate(Context& context, const ir::Function& source, Words parameterTypes) {
    Context::FunctionInstance* first = entryAt(context.instances, source.index);
    for (const Context::FunctionInstance* instance = first; instance; instance = instance->next)
        if (std::ranges::equal(instance->function->parameters, parameterTypes, {}, &Instruction::type))
            return instance->function;
    Function* function = makeFunction(context, source, parameterTypes);
    context.instances[source.index] = context.module.arena.make<Context::FunctionInstance>(&source, function, first);
    context.declared.push_back(context.instances[source.index]);
    return function;
}

Function* declareFunction(Context& context, const ir::Function* function) {
    const ir::Function& source = function->linkedTo ? *function->linkedTo : *function;
    WordList types;
    for (const ir::Variable* parameter : source.parameters)
        types.push(parameterType(context, *parameter));
    return instantiate(context, source, types);
}

void lowerBody(Context& context, const ir::Function& source) {
    Builder& builder = context.builder;
    context.function = &source;
    bindParameters(context, source);
    if (source.body && source.body->scope)
        declareLocals(context, *source.body->scope);
    if (source.body)
        for (const ir::Node* statement : source.body->statements)
            lowerStatement(context, statement);

    if (builder.isTerminated())
        return;
    context.locate(source.endLoc);
    if (source.returnType->isVoid())
        builder.emit(spv::Op::Return, 0, {});
    else
        builder.emit(spv::Op::ReturnValue, 0, {builder.emit(spv::Op::Undef, builder.function->type, {})});
}

} // namespace kiln::spirv
