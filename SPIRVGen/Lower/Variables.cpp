#include "Lower/Variables.h"

#include "Lower/BuiltinVariables.h"
#include "Lower/Constants.h"
#include "Lower/Debug/DebugInfo.h"
#include "Lower/Decorations.h"
#include "Lower/DescriptorHeap.h"
#include "Lower/MemoryAccess.h"
#include "Lower/Types.h"

namespace kiln::spirv {
namespace {

using ir::Qualifier;
using ir::Storage;
using spv::StorageClass;

const ir::Variable& canonical(const ir::Variable* variable) {
    while (variable->linkedTo)
        variable = variable->linkedTo;
    return *variable;
}

StorageClass resourceStorageClass(const Context& context, const ir::Type* element, const ir::Qualifiers& qualifiers) {
    if (qualifiers.has(Qualifier::PushConstant))
        return StorageClass::PushConstant;
    if (qualifiers.has(Qualifier::ShaderRecord))
        return StorageClass::ShaderRecordBufferKHR;
    if (element->kind == ir::TypeKind::Buffer)
        return bufferStorageClass(context, element->bufferKind());
    if (!element->isBlock())
        return StorageClass::UniformConstant;
    const bool isStorage = qualifiers.storage == Storage::Buffer && context.usesStorageBufferClass;
    return isStorage ? StorageClass::StorageBuffer : StorageClass::Uniform;
}

bool isDescriptorMemory(const Module& module, Id pointer) {
    const StorageClass storage = module.storageClass(module.typeOf(pointer));
    return storage != StorageClass::Function && storage != StorageClass::Private;
}

void addToInterface(Context& context, Id variable, StorageClass storage, const ir::Type* type) {
    const bool isEmpty = type->isStruct() && type->members().empty();
    if (context.targets(1, 4) || (!isEmpty && (storage == StorageClass::Input || storage == StorageClass::Output)))
        context.interface.push_back(variable);
}

void requireStorageFeatures(Context& context, Id type, StorageClass storage, const ir::Variable& variable) {
    Module& module = context.module;
    if (module.opcode(type) == spv::Op::TypeRuntimeArray)
        module.addCapability(spv::Capability::RuntimeDescriptorArray);
    if (storage == StorageClass::Workgroup && variable.type->withoutArrays()->isBlock())
        module.addCapability(spv::Capability::WorkgroupMemoryExplicitLayoutKHR);
}

/// Workgroup blocks lie over one another (GL_EXT_shared_memory_block).
bool overlapsOtherBlocks(const Context& context, const ir::Variable& variable) {
    const auto isSharedBlock = [](const ir::Variable* each) {
        return each->qualifiers.storage == Storage::Shared && each->type->withoutArrays()->isBlock();
    };
    return isSharedBlock(&variable) &&
           std::count_if(context.unit.globals.begin(), context.unit.globals.end(), isSharedBlock) > 1;
}

Id initializerOf(Context& context, const ir::Variable& variable, Id type) {
    if (variable.qualifiers.has(Qualifier::NullInitialized) && !variable.type->containsOpaque())
        return context.module.nullConstant(type);
    const bool isPlainUniform = variable.qualifiers.storage == Storage::Uniform && !variable.type->isBlock();
    return isPlainUniform && variable.value ? lowerConstantExpression(context, variable.value) : 0;
}

Id makeGlobal(Context& context, const ir::Variable& variable, Id type, StorageClass storage) {
    Module& module = context.module;
    const Id initializer = initializerOf(context, variable, type);
    const Id id = module.globalVariable(module.pointerType(storage, type), initializer);
    module[id].loc = variable.loc;
    module.addName(id, variable.has(ir::VariableFlag::Anonymous) ? "" : variable.name.text());
    addToInterface(context, id, storage, variable.type);
    requireStorageFeatures(context, type, storage, variable);
    if (overlapsOtherBlocks(context, variable))
        module.decorate(id, spv::Decoration::Aliased);
    decorateVariable(context, id, variable);
    entryAt(context.variables, variable.index) = {id};
    if (context.debug)
        context.debug->declareGlobal(variable, id);
    return id;
}

/// The counter comes first, because the buffer's decoration may name it.
void makeCountedBuffer(Context& context, const ir::Variable& buffer, Id type, StorageClass storage) {
    const Id counter = makeGlobal(context, *buffer.counter,
                                  lowerArrayAround(context, buffer.type, counterBlockType(context)), storage);
    const Id id = makeGlobal(context, buffer, type, storage);
    if (context.options.hlsl.semanticDecorations)
        context.module.decorate(id, spv::Decoration::CounterBuffer, {counter});
}

void makeConstant(Context& context, const ir::Variable& variable) {
    const Id id = lowerConstantVariable(context, variable);
    if (context.module.isSpecConstant(id) && !variable.qualifiers.builtin)
        context.module.addName(id, variable.name.text());
    decorateVariable(context, id, variable);
    context.module[id].marks.add(precisionMarks(variable.qualifiers.precision, variable.type));
    entryAt(context.variables, variable.index) = {id, nullptr, true};
    if (context.debug && variable.has(ir::VariableFlag::AtGlobalScope))
        context.debug->declareGlobal(variable, id);
    else if (context.debug && context.function && !variable.qualifiers.builtin)
        context.debug->declareLocal(variable, id, 0);
}

void makeLocal(Context& context, const ir::Variable& variable, Id type) {
    Module& module = context.module;
    const Id initializer = initializerOf(context, variable, type);
    const Id id = context.builder.localVariable(module.pointerType(StorageClass::Function, type), initializer);
    if (variable.name)
        module.addName(id, variable.name.text());
    decorateVariable(context, id, variable);
    entryAt(context.variables, variable.index) = {id, context.builder.function};
    if (context.debug)
        context.debug->declareLocal(variable, id, 0);
}

/// An entry point may have each builtin only once, whatever names the language has for it.
Id findBuiltinInput(const Context& context, const ir::Variable& variable, Id type) {
    const Module& module = context.module;
    if (variable.qualifiers.storage != Storage::Input || context.unit.entryPoints.size() != 1)
        return 0;
    for (const Id each : context.interface) {
        const Instruction* builtin = module.findDecoration(each, spv::Decoration::BuiltIn);
        if (builtin && (*builtin)[2] == word(variable.qualifiers.builtin->id) &&
            module.storageClass(module.typeOf(each)) == StorageClass::Input &&
            module.pointee(module.typeOf(each)) == type)
            return each;
    }
    return 0;
}

void makeVariable(Context& context, const ir::Variable& variable) {
    if (variable.qualifiers.storage == Storage::Const)
        return makeConstant(context, variable);
    if (variable.qualifiers.has(Qualifier::DescriptorHeap)) {
        const Id array = declareHeapArray(context, variable);
        entryAt(context.variables, variable.index) = {array};
        return;
    }
    const StorageClass storage = storageClassOf(context, variable.type, variable.qualifiers);
    const ir::Type* stored = variable.qualifiers.builtin ? builtinStorageType(context, variable) : variable.type;
    const Id type = lowerDeclaredType(context, stored, variable.qualifiers);
    if (const Id twin = variable.qualifiers.builtin ? findBuiltinInput(context, variable, type) : 0)
        entryAt(context.variables, variable.index) = {twin};
    else if (storage == StorageClass::Function)
        makeLocal(context, variable, type);
    else if (variable.counter)
        makeCountedBuffer(context, variable, type, storage);
    else
        makeGlobal(context, variable, type, storage);
}

} // namespace

StorageClass storageClassOf(Context& context, const ir::Type* type, const ir::Qualifiers& qualifiers) {
    const ir::Type* element = type->withoutArrays();
    if (!element->isBasic() && qualifiers.storage <= Storage::Uniform && !context.conventions.resourcesAreValues) {
        if (element->kind == ir::TypeKind::RayQuery || element->kind == ir::TypeKind::HitObject)
            return StorageClass::Private;
        if (qualifiers.has(Qualifier::TileAttachment))
            return StorageClass::TileAttachmentQCOM;
        if (element->kind == ir::TypeKind::AtomicCounter)
            return StorageClass::AtomicCounter;
        if (element->isImage() && element->image.usage == ir::ImageUsage::Attachment)
            return StorageClass::TileImageEXT;
        if (!element->isBlock() && (element->containsOpaque() || element->is(ir::ParameterizedKind::Tensor)))
            return StorageClass::UniformConstant;
    }
    switch (qualifiers.storage) {
    case Storage::Global: return StorageClass::Private;
    case Storage::Input: return StorageClass::Input;
    case Storage::Output: return StorageClass::Output;
    case Storage::Uniform:
    case Storage::Buffer: return resourceStorageClass(context, element, qualifiers);
    case Storage::Shared: return StorageClass::Workgroup;
    case Storage::TaskPayload: return StorageClass::TaskPayloadWorkgroupEXT;
    case Storage::RayPayload: return StorageClass::RayPayloadKHR;
    case Storage::RayPayloadIn: return StorageClass::IncomingRayPayloadKHR;
    case Storage::HitAttribute: return StorageClass::HitAttributeKHR;
    case Storage::CallableData: return StorageClass::CallableDataKHR;
    case Storage::CallableDataIn: return StorageClass::IncomingCallableDataKHR;
    case Storage::HitObjectAttribute:
        return context.unit.requests("GL_EXT_shader_invocation_reorder") ? StorageClass::HitObjectAttributeEXT
                                                                         : StorageClass::HitObjectAttributeNV;
    case Storage::TileImage: return StorageClass::TileImageEXT;
    case Storage::SpirvClass: return qualifiers.storageClass;
    default: return StorageClass::Function;
    }
}

Id declareVariable(Context& context, const ir::Variable* declared) {
    const ir::Variable& variable = canonical(declared);
    const Context::VariableEntry known = entryAt(context.variables, variable.index);
    if (!known.id || (known.owner && known.owner != context.builder.function))
        makeVariable(context, variable);
    return context.variables[variable.index].id;
}

void declareLocals(Context& context, const ir::LexicalScope& scope) {
    for (std::size_t i = scope.locals.size(); i-- > 0;) {
        const ir::Variable& local = *scope.locals[i];
        const Storage storage = local.qualifiers.storage;
        const bool isInMemory = storage == Storage::Temporary || storage == Storage::ReadOnly;
        if (isInMemory && local.has(ir::VariableFlag::Used) && !local.type->containsOpaque())
            declareVariable(context, &local);
    }
}

Place variablePlace(Context& context, const ir::Variable* named) {
    const ir::Variable& variable = canonical(named);
    const ir::Qualifiers& qualifiers = variable.qualifiers;
    const Id id = declareVariable(context, &variable);
    if (context.variables[variable.index].isValue)
        return Place::ofValue(id, variable.type);

    Place place = Place::ofPointer(id, variable.type);
    place.memory = memoryFlags(qualifiers);
    if (qualifiers.has(Qualifier::DescriptorHeap)) {
        place.root = Place::Root::Heap;
    } else if (qualifiers.builtin) {
        useBuiltin(context, *qualifiers.builtin, variable.name);
        if (isVolatileBuiltin(context, qualifiers))
            place.memory.add(Qualifier::Volatile);
        if (builtinStorageType(context, variable) != variable.type)
            return Place::ofValue(adaptBuiltinValue(context, context.builder.load(id), variable), variable.type);
    } else if (variable.type->withoutArrays()->kind == ir::TypeKind::Buffer && isDescriptorMemory(context.module, id)) {
        place.root = Place::Root::Descriptor;
        place.counter = variable.counter ? declareVariable(context, variable.counter) : 0;
    }
    return place;
}

} // namespace kiln::spirv
