// Loads and stores.
#include "Lower/Place.h"

#include "Lower/BitFields.h"
#include "Lower/Composites.h"
#include "Lower/Conversions.h"
#include "Lower/Decorations.h"
#include "Lower/DescriptorHeap.h"
#include "Lower/Intrinsics/Intrinsics.h"
#include "Lower/LongArrays.h"
#include "Lower/MemoryAccess.h"
#include "Lower/Types.h"

#include <algorithm>

namespace kiln::spirv {
namespace {

using Root = Place::Root;

KILN_ERROR(HeapArrayAsValue, "an array in a descriptor heap can only be indexed");

WordList swizzleOf(const Place& place) {
    WordList components;
    for (std::size_t i = 0; i < place.swizzleSize; ++i)
        components.push(place.swizzle[i]);
    return components;
}

bool swizzlesColumns(const Place& place) { return place.swizzleSize != 0 && hasColumns(place.swizzled); }

/// `column` is 0 if the component is a vector's.
void pushIndices(Context& context, Place& place, Id column, Id component) {
    if (place.isTransposed)
        std::swap(column, component);
    if (column)
        place.indices.push(context.module.arena, column);
    place.indices.push(context.module.arena, component);
}

/// Appends the indices of a component that a swizzle names.
void pushComponent(Context& context, Place& place, Word component) {
    const Id column = hasColumns(place.swizzled) ? context.module.uintConstant(component / 4) : place.column;
    pushIndices(context, place, column, context.module.uintConstant(component % 4));
}

void foldSingleComponent(Context& context, Place& place) {
    if (place.swizzleSize == 1) {
        pushComponent(context, place, place.swizzle[0]);
        place.swizzleSize = 0;
    }
}

void foldDynamicComponent(Context& context, Place& place) {
    if (!place.component)
        return;
    Module& module = context.module;
    Id index = place.component;
    Id column = place.column;
    if (place.swizzleSize != 0) {
        WordList components;
        for (const Word each : swizzleOf(place))
            components.push(module.uintConstant(each));
        const Id uint = module.intType(32, false);
        const Id map = module.compositeConstant(module.vectorType(uint, place.swizzleSize), components);
        index = context.emit(spv::Op::VectorExtractDynamic, uint, {map, index});
        if (swizzlesColumns(place)) {
            column = context.emit(spv::Op::UDiv, uint, {index, module.uintConstant(4)});
            index = context.emit(spv::Op::UMod, uint, {index, module.uintConstant(4)});
        }
    }
    pushIndices(context, place, column, index);
    place.component = 0;
    place.swizzleSize = 0;
}

/// The pointer to what is left once every single component is an index.
Id pointerTo(Context& context, Place& place) {
    if (place.chain)
        return place.chain;
    foldSingleComponent(context, place);
    foldDynamicComponent(context, place);
    place.chain = place.indices.empty() ? place.base : context.builder.accessChain(place.base, place.indices.span());
    if (place.isNonUniform && !place.indices.empty())
        context.mark(place.chain, Mark::NonUniform);
    return place.chain;
}

/// The type at the end of the indices.
Id indexedType(const Module& module, const Place& place) {
    Id type = place.root == Root::Value ? module.typeOf(place.base) : pointeeOf(module, place.base);
    for (const Id index : place.indices)
        type = module.elementType(type, Word(module.constantBits(index).value_or(0)));
    return type;
}

void storeThroughPointer(Context& context, Place& place, Id value) {
    const Id pointer = pointerTo(context, place);
    context.builder.store(pointer, value, memoryOperands(context, place, pointer, Access::Write));
}

/// A value can only be indexed by constants; for anything else it is put in a variable.
Id loadFromValue(Context& context, Place& place) {
    Module& module = context.module;
    foldSingleComponent(context, place);
    if (place.indices.empty())
        return place.base;
    WordList literals;
    Id type = module.typeOf(place.base);
    for (const Id index : place.indices) {
        // HLSL can index past an array of one element, which only an access chain may do.
        const auto bits = module.constantBits(index);
        if (!bits || (*bits > 0 && module.opcode(type) == spv::Op::TypeArray && module.elementCount(type) == 1))
            break;
        literals.push(Word(*bits));
        type = module.elementType(type, Word(*bits));
    }
    if (literals.size() == place.indices.size())
        return extract(context, place.base, literals, precisionOnly(place.marks));

    // Vulkan forbids an explicit layout in a function's variables.
    if (place.rootType && place.rootType->isAggregate())
        place.base = changeLayout(context, place.base, place.rootType, lowerType(context, place.rootType));
    const Id pointerType = module.pointerType(spv::StorageClass::Function, module.typeOf(place.base));
    const bool isInitialized = context.targets(1, 4) && module.isConstant(place.base);
    const Id variable = context.builder.localVariable(pointerType, isInitialized ? place.base : 0);
    module.addName(variable, "indexable");
    if (isInitialized)
        module.decorate(variable, spv::Decoration::NonWritable);
    else
        context.builder.store(variable, place.base);
    place.root = Root::Pointer;
    place.base = variable;
    return loadAsStored(context, place);
}

/// The value of a global Buffer, or of an array of them.
Id loadDescriptor(Context& context, const Place& place, const ir::Type* type, const WordList& indices) {
    Module& module = context.module;
    const Id handleType = lowerType(context, type);
    if (type->isArray()) {
        WordList elements;
        for (Word i = 0; i < type->arraySize(); ++i)
            elements.push(
                loadDescriptor(context, place, type->element, WordList(indices).push(module.uintConstant(i))));
        return compose(context, handleType, elements);
    }
    const auto element = [&](Id variable) {
        if (indices.empty())
            return variable;
        return context.mark(context.builder.accessChain(variable, indices),
                            place.isNonUniform ? Mark::NonUniform : Marks{});
    };
    const Id block = element(place.base);
    if (!ir::hasCounter(type->bufferKind()))
        return block;
    const Id counter = place.counter ? element(place.counter) : module.undef(module.elementType(handleType, 1));
    return context.emit(spv::Op::CompositeConstruct, handleType, {block, counter});
}

Id applySwizzle(Context& context, const Place& place, Id value) {
    if (context.module.opcode(context.module.typeOf(value)) == spv::Op::TypeArray)
        value = changeLayout(context, value, place.swizzled, lowerType(context, place.swizzled));
    if (!swizzlesColumns(place))
        return shuffle(context, value, swizzleOf(place), precisionOnly(place.marks));
    WordList scalars;
    for (const Word each : swizzleOf(place))
        scalars.push(extract(context, value, {each / 4, each % 4}));
    return compose(context, context.module.vectorType(context.module.typeOf(scalars[0]), place.swizzleSize), scalars);
}

/// What a swizzle's source holds once `value` is written through the swizzle.
Id mergeSwizzle(Context& context, const Place& place, Id whole, Id value) {
    const Id type = context.module.typeOf(whole);
    const Word count = context.module.elementCount(type);
    WordList operands{whole, value};
    for (Word i = 0; i < count; ++i)
        operands.push(i);
    for (Word i = 0; i < place.swizzleSize; ++i)
        operands[2 + place.swizzle[i]] = count + i;
    return context.emit(spv::Op::VectorShuffle, type, operands);
}

/// A texel is written whole, so one that is only partly assigned is read first.
void storeTexel(Context& context, Place& place, Id value) {
    if (place.swizzleSize != 0 || place.component || !place.indices.empty()) {
        const ir::Type* type = place.texel->access->type;
        Place whole = Place::ofPointer(temporary(context, lowerType(context, type)), type);
        store(context, whole, readTexel(context, *place.texel));
        Place part = place;
        part.root = Root::Pointer;
        part.base = whole.base;
        store(context, part, value);
        value = load(context, whole);
    }
    writeTexel(context, *place.texel, value);
}

Place componentPlace(Context& context, const Place& place, Word i) {
    Place part = place;
    part.indices = {};
    for (const Id index : place.indices)
        part.indices.push(context.module.arena, index);
    part.chain = 0;
    part.swizzleSize = 0;
    pushComponent(context, part, place.swizzle[i]);
    return part;
}

/// The components of a column of a transposed matrix lie in different vectors.
Id gatherComponents(Context& context, const Place& place) {
    WordList scalars;
    for (Word i = 0; i < place.swizzleSize; ++i) {
        Place part = componentPlace(context, place, i);
        scalars.push(loadAsStored(context, part));
    }
    return changeLayout(context, compose(context, storedType(context, place), scalars), place.type,
                        lowerType(context, place.type));
}

/// One store for each component, so that the others, which another invocation may own, are left alone.
void storeComponents(Context& context, const Place& place, Id value) {
    for (Word i = 0; i < place.swizzleSize; ++i) {
        Place part = componentPlace(context, place, i);
        pointerTo(context, part);
        storeThroughPointer(context, part, extract(context, value, {i}));
    }
}

/// A long array is converted on its way from memory, because a value can't be indexed in a loop.
Id loadFromPointer(Context& context, Place& place) {
    if (!holdsLongArray(place.type) ||
        canCopyLogically(context, storedType(context, place), lowerType(context, place.type)))
        return loadAsStored(context, place);
    Place copy = Place::ofPointer(temporary(context, lowerType(context, place.type)), place.type);
    copyMemory(context, copy, place);
    return context.mark(loadAsStored(context, copy), place.marks);
}

void storeAggregate(Context& context, Place& place, Id value) {
    Module& module = context.module;
    const Id wanted = module.pointee(module.typeOf(pointerTo(context, place)));
    if (canCopyLogically(context, module.typeOf(value), wanted))
        return storeThroughPointer(context, place, changeLayout(context, value, place.type, wanted));
    if (holdsLongArray(place.type)) {
        Place source = spill(context, value, place.type);
        return copyMemory(context, place, source);
    }
    forEachPart(context, place.type, [&](const ir::Type* type, Word index) {
        const Id part = extract(context, value, {index});
        Place target = partOf(context, place, type, module.intConstant(std::int32_t(index)));
        store(context, target, part);
    });
}

} // namespace

Id loadAsStored(Context& context, Place& place) {
    const Id pointer = pointerTo(context, place);
    Module& module = context.module;
    const Id value = module.newId();
    context.builder.emitWithId(spv::Op::Load, pointeeOf(module, pointer), value,
                               WordList{pointer}.append(memoryOperands(context, place, pointer, Access::Read)));
    return context.mark(value, place.marks);
}

Place partOf(Context& context, Place& whole, const ir::Type* type, Id index) {
    Place part = Place::ofPointer(pointerTo(context, whole), type);
    part.memory = whole.memory;
    part.isNonUniform = whole.isNonUniform;
    part.alignment = physicalAlignment(context, whole, part.base);
    part.indices.push(context.module.arena, index);
    return part;
}

Id storedType(Context& context, const Place& place) {
    Module& module = context.module;
    if (place.root == Root::Texel || place.root == Root::Descriptor)
        return lowerType(context, place.type);
    const Id type = indexedType(module, place);
    if (place.component)
        return module.scalarType(type);
    return place.swizzleSize ? vectorOrScalarType(context, module.scalarType(type), place.swizzleSize) : type;
}

Id load(Context& context, Place& place) {
    if (place.swizzleSize > 1)
        storedType(context, place); // Its id comes before those of the load.

    if (place.isTransposed && place.swizzleSize > 1 && !place.component)
        return gatherComponents(context, place);

    Id value = 0;
    switch (place.root) {
    case Root::Pointer: value = loadFromPointer(context, place); break;
    case Root::Value: value = loadFromValue(context, place); break;
    case Root::Descriptor: return loadDescriptor(context, place, place.type, WordList(place.indices.span()));
    case Root::Heap: context.compilation.diagnostics.fatal(HeapArrayAsValue, context.builder.loc);
    case Root::Texel: {
        Place read = place;
        read.root = Root::Value;
        read.base = readTexel(context, *place.texel);
        return load(context, read);
    }
    }

    if (place.bitField)
        return extractBitField(context, value, *place.bitField);
    if (place.swizzleSize)
        value = applySwizzle(context, place, value);
    if (place.component)
        value = context.emit(spv::Op::VectorExtractDynamic, storedType(context, place), {value, place.component},
                             precisionOnly(place.marks));
    if (place.swizzleSize || place.component)
        context.mark(value, place.marks & Mark::NonUniform);
    if (place.type->isMatrix() || place.type->withoutArrays()->scalar == ir::ScalarKind::Bool)
        value = changeLayout(context, value, place.type, lowerType(context, place.type));
    return value;
}

void store(Context& context, Place& place, Id value) {
    if (place.root == Root::Texel)
        return storeTexel(context, place, value);
    if (place.root != Root::Pointer)
        return; // A temporary that nothing reads again.
    if (place.type->isAggregate())
        return storeAggregate(context, place, value);
    if (place.bitField)
        return storeThroughPointer(context, place,
                                   insertBitField(context, loadAsStored(context, place), *place.bitField, value));

    value = changeLayout(context, value, place.type, storedType(context, place));
    if (place.swizzleSize > 1 && !place.component) {
        const Module& module = context.module;
        const bool isVector = module.opcode(indexedType(module, place)) == spv::Op::TypeVector;
        const bool isWriteOnly =
            context.stage == Stage::Mesh && module.storageClass(module.typeOf(place.base)) == spv::StorageClass::Output;
        if (!isVector || isWriteOnly || place.swizzleSize != place.swizzled->componentCount())
            return storeComponents(context, place, value);
        const Id pointer = pointerTo(context, place);
        value =
            mergeSwizzle(context, place,
                         context.builder.load(pointer, memoryOperands(context, place, pointer, Access::Read)), value);
    }
    storeThroughPointer(context, place, value);
}

bool hasAddress(const Place& place) {
    return place.root != Root::Value && !place.bitField && (place.swizzleSize <= 1 || place.component);
}

Id address(Context& context, Place& place) {
    if (place.root != Root::Texel)
        return pointerTo(context, place);
    const Texel& texel = *place.texel;
    const Id image = address(context, *texel.image);
    const Id sample = texel.lodOrSample ? texel.lodOrSample : context.module.uintConstant(0);
    return texelPointer(context, image, texel.coordinate, sample,
                        texel.image->isNonUniform ? Mark::NonUniform : Marks{});
}

Id texelPointer(Context& context, Id image, Id coordinate, Id sample, Marks marks) {
    Module& module = context.module;
    const Id imageType = pointeeOf(module, image);
    if (!isHeapPointer(module, image))
        return context.emit(spv::Op::ImageTexelPointer,
                            module.pointerType(spv::StorageClass::Image, module[imageType][0]),
                            {image, coordinate, sample}, marks);
    const Id type = module.intern(spv::Op::TypeUntypedPointerKHR, 0, {word(spv::StorageClass::Image)});
    return context.emit(spv::Op::UntypedImageTexelPointerEXT, type, {imageType, image, coordinate, sample}, marks);
}

Id temporary(Context& context, Id type, std::string_view name, Marks marks) {
    const Id variable = context.builder.localVariable(context.module.pointerType(spv::StorageClass::Function, type));
    if (!name.empty())
        context.module.addName(variable, name);
    decorateAliasing(context, variable, false);
    return context.mark(variable, marks);
}

} // namespace kiln::spirv
