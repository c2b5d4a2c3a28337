#include "Builtins/Instance.h"

namespace kiln::front::builtins {

using namespace ir;

namespace {

int shapeBits(const ImageInfo& image) {
    return int(image.dim) | (image.isArrayed ? imageArray : 0) | (image.isMultisampled ? imageMS : 0) |
           (image.isShadow ? imageShadow : 0) | (image.isExternal ? imageExternal : 0) | (image.isYuv ? imageYuv : 0);
}

const Type* imageType(TypeTable& types, const TypePattern& pattern, ScalarKind element) {
    const auto has = [&](uint8_t trait) { return (pattern.second & trait) != 0; };
    return types.image(types.scalar(element), {.usage = ImageUsage(pattern.first),
                                               .dim = ImageDim(pattern.second % imageArray),
                                               .isArrayed = has(imageArray),
                                               .isMultisampled = has(imageMS),
                                               .isShadow = has(imageShadow),
                                               .isExternal = has(imageExternal),
                                               .isYuv = has(imageYuv)});
}

const Type* basicType(TypeTable& types, const Instance& instance, const TypePattern& pattern) {
    const ScalarKind scalar = pattern.scalar == ScalarKind::None ? instance.element : pattern.scalar;
    switch (pattern.form) {
    case Form::Generic: return types.withScalar(instance.shape, scalar);
    case Form::Vector:
        if (instance.vectorShape && pattern.first == sizeN)
            return types.withScalar(instance.vectorShape, scalar);
        return types.vector(scalar, instance.sizeOf(pattern.first));
    case Form::Matrix: return types.matrix(scalar, instance.sizeOf(pattern.first), instance.sizeOf(pattern.second));
    default: return types.scalar(scalar);
    }
}

/// What picks among a row's opcodes: T, or else the first argument.
size_t opcodeChoice(const Instance& instance, std::span<Expr* const> arguments) {
    ScalarKind element = instance.element;
    if (element == ScalarKind::None && !arguments.empty())
        element = arguments[0]->type->scalar;
    return element == ScalarKind::None ? 0 : size_t(classOf(element));
}

} // namespace

bool matchOpaque(Instance& instance, const TypePattern& pattern, const Expr& argument) {
    const Type* type = argument.type;
    if (argument.is<FunctionRef>())
        return pattern.form == Form::Function;
    switch (pattern.form) {
    case Form::Image:
        if (!type->isImage() || uint8_t(type->image.usage) != pattern.first || shapeBits(type->image) != pattern.second)
            return false;
        instance.element = type->element->scalar;
        return instance.overload->elements.has(instance.element);
    case Form::Kind: return uint8_t(type->kind) == pattern.first;
    case Form::Parameterized: return type->is(ParameterizedKind(pattern.first));
    case Form::Any: return pattern.arrayLength == 0 ? !type->isVoid() : type->isArray();
    default: return false;
    }
}

const Type* typeOf(TypeTable& types, const Instance& instance, const TypePattern& pattern, const Expr* argument) {
    if (isBasic(pattern)) {
        const Type* type = basicType(types, instance, pattern);
        return pattern.arrayLength == 0 ? type : types.array(type, pattern.arrayLength);
    }
    if (argument)
        return argument->type;
    if (pattern.form == Form::Image)
        return imageType(types, pattern, instance.element);
    if (pattern.form == Form::Kind && TypeKind(pattern.first) == TypeKind::Void)
        return types.voidType();
    return types.error();
}

const Type* resultType(TypeTable& types, const Instance& instance, std::span<Expr* const> arguments) {
    const TypePattern& pattern = instance.table->patternOf(instance.table->resultOf(*instance.overload));
    const bool copies = pattern.form == Form::TypeOfArgument && pattern.first < arguments.size();
    return typeOf(types, instance, pattern, copies ? arguments[pattern.first] : nullptr);
}

Intrinsic* makeIntrinsic(Compilation& compilation, const Instance& instance, std::string_view name,
                         std::span<Expr* const> arguments) {
    const Table& table = *instance.table;
    const Operation& operation = instance.operation();
    Intrinsic* intrinsic = compilation.arena.make<Intrinsic>();
    intrinsic->name = name;
    intrinsic->dumpName = table.textOf(operation.dumpName);
    intrinsic->instructionSet = table.textOf(operation.instructionSet);
    if (operation.extension.count != 0)
        intrinsic->extensions = compilation.arena.list({table.textOf(operation.extension)});
    intrinsic->flags = operation.flags;

    uint32_t bit = 1;
    for (const Parameter& parameter : instance.parameters()) {
        if (parameter.flags.has(ParameterFlag::Out))
            intrinsic->writtenArguments |= bit;
        bit <<= 1;
    }

    Instance ofSteps = instance;
    if (instance.shape)
        ofSteps.shape = partPerRun(compilation.types, operation.flags, instance.shape);
    const size_t choice = opcodeChoice(instance, arguments);
    const std::span<RecipeItem> recipe = compilation.arena.array<RecipeItem>(operation.recipe.count);
    for (size_t index = 0; index < recipe.size(); ++index) {
        const ItemPattern& item = table.items[operation.recipe.first + index];
        const TypePattern& pattern = table.patterns[item.pattern];
        recipe[index] = {item.kind, item.role, item.values[choice]};
        if (pattern.form == Form::TypeOfArgument)
            recipe[index].type = arguments[pattern.first]->type;
        else if (pattern.form != Form::CallType)
            recipe[index].type = typeOf(compilation.types, ofSteps, pattern);
    }
    intrinsic->recipe = recipe;
    return intrinsic;
}

} // namespace kiln::front::builtins
