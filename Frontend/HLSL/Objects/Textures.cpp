// The methods of textures, typed buffers and subpass inputs that need no sampler.
#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Expressions/Expressions.h"
#include "HLSL/Expressions/Flatten.h"
#include "HLSL/Objects/Methods.h"
#include "HLSL/Objects/ObjectTypes.h"

#include <iterator>

namespace kiln::front::hlsl {

using namespace ir;

namespace {

bool hasLevels(const ImageInfo& image) {
    return image.usage != ImageUsage::Storage && image.dim != ImageDim::Buffer && !image.isMultisampled;
}

uint32_t coordinateSize(const ImageInfo& image) { return dimensionsOf(image) + (image.isArrayed ? 1 : 0); }

/// Load(location [, sample] [, offset] [, status]); the level is the location's last component.
Expr* load(const ApiCall& call) {
    Context& context = call.context;
    const ImageInfo& image = call.object->type->image;
    const bool isStorage = image.usage == ImageUsage::Storage;
    const bool takesOffset = !isStorage && image.dim != ImageDim::Buffer;
    const size_t required = image.isMultisampled ? 2 : 1;
    if (!call.takes(required, required + (takesOffset ? 2 : 1)))
        return call.invalid();

    Steps steps(context, call.loc);
    const uint32_t size = coordinateSize(image);
    Expr* coordinate = call.in(0, ScalarKind::Int, size + (hasLevels(image) ? 1 : 0));
    Expr* level = nullptr;
    if (hasLevels(image)) {
        Expr* location = steps.hold(coordinate);
        coordinate = componentsOf(context, location, 0, size);
        level = componentsOf(context, location, size, 1);
    }

    Operation read(call, recipe::step(isStorage ? Procedure::ImageRead : Procedure::ImageFetch));
    read.value(plainImage(context, call.object), Role::Image).value(coordinate, Role::Coordinate);
    if (level)
        read.value(level, Role::Lod);
    if (image.isMultisampled)
        read.value(call.in(1, ScalarKind::Int), Role::Sample);
    size_t next = required;
    if (takesOffset && next < call.arguments.size())
        read.value(call.in(next++, ScalarKind::Int, dimensionsOf(image)), Role::Offset);
    if (next < call.arguments.size())
        read.target(call.status(next), Role::Status);
    return steps.finish(asDeclaredTexel(context, call.object->type, read.result(call.object->type->element)));
}

Expr* subpassLoad(const ApiCall& call) {
    Context& context = call.context;
    const bool isMultisampled = call.object->type->image.isMultisampled;
    if (!call.takes(isMultisampled ? 1 : 0))
        return call.invalid();
    call.restrictTo(Stage::Fragment);
    Operation read(call, recipe::step(Procedure::ImageRead));
    read.value(call.object, Role::Image);
    read.value(context.ast.zero(context.types.vector(ScalarKind::Int, 2), call.loc), Role::Coordinate);
    if (isMultisampled)
        read.value(call.in(0, ScalarKind::Int), Role::Sample);
    return read.result(call.object->type->element);
}

Expr* query(const ApiCall& call, Procedure procedure, Expr* image) {
    return Operation(call, recipe::step(procedure)).value(image, Role::Image).result(call.context.types.uintType());
}

/// GetDimensions([level,] sizes... [, levels or samples]).
Expr* getDimensions(const ApiCall& call) {
    Context& context = call.context;
    const ImageInfo& info = call.object->type->image;
    const uint32_t size = coordinateSize(info) - (info.dim == ImageDim::Cube ? 1 : 0);
    const bool takesLevel = hasLevels(info) && call.arguments.size() > size;
    if (!call.takes(size + (takesLevel ? 2 : info.isMultisampled ? 1 : 0)))
        return call.invalid();

    Steps steps(context, call.loc);
    Expr* image = plainImage(context, steps.hold(call.object));
    Operation measure(call, recipe::step(Procedure::ImageQuerySize));
    measure.value(image, Role::Image);
    size_t next = 0;
    if (takesLevel)
        measure.value(call.in(next++, ScalarKind::Uint), Role::Lod);
    Expr* sizes = steps.hold(measure.result(context.types.scalarOrVector(ScalarKind::Uint, size)));
    const auto output = [&](Expr* value) {
        steps.add(applyAssignment(context, Op::Assign, call.arguments[next++], value, call.loc));
    };
    for (uint32_t axis = 0; axis < size; ++axis)
        output(componentsOf(context, sizes, axis, 1));
    if (next < call.arguments.size())
        output(query(call, takesLevel ? Procedure::ImageQueryLevels : Procedure::ImageQuerySamples, image));
    return steps.finish();
}

/// Direct3D's standard sample patterns, in sixteenths of a pixel. That of N samples starts at position N.
constexpr int8_t samplePositions[] = {
    0,  0,  0,  0,  4,  4,  -4, -4, -2, -6, 6,  -2, -6, 2,  2,  6,  1, -3, -1, 3,  5, 1,
    -3, -5, -5, 5,  -7, -1, 3,  7,  7,  -7, 1,  1,  -1, -3, -3, 2,  4, -1, -5, -2, 2, 5,
    5,  3,  3,  -5, -2, 6,  0,  -7, -4, -6, -6, 4,  -8, 0,  7,  -4, 6, 7,  -7, -8,
};

Expr* getSamplePosition(const ApiCall& call) {
    Context& context = call.context;
    if (!call.takes(1))
        return call.invalid();
    constexpr uint32_t count = std::size(samplePositions) / 2;
    const auto values = context.arena.array<Scalar>(std::size(samplePositions));
    for (size_t index = 0; index < values.size(); ++index)
        values[index] = Scalar::ofFloat(samplePositions[index] / 16.0);
    const Type* tableType = context.types.array(context.types.vector(ScalarKind::Float, 2), count);
    Expr* samples = query(call, Procedure::ImageQuerySamples, plainImage(context, call.object));
    Expr* position = arithmetic(context, Op::Add, samples, call.in(0, ScalarKind::Uint));
    return context.ast.index(context.ast.constant(tableType, values, call.loc),
                             arithmetic(context, Op::BitAnd, position, count - 1), call.loc);
}

} // namespace

uint32_t dimensionsOf(const ImageInfo& image) {
    constexpr uint32_t dimensions[] = {1, 2, 3, 3, 2, 1};
    return dimensions[static_cast<size_t>(image.dim)];
}

Expr* asDeclaredTexel(Context& context, const Type* image, Expr* texel) {
    if (image->parameters.empty() || texel->isError())
        return texel;
    return assemble(context, image->parameters.front().type, {&texel, 1}, texel->loc);
}

Expr* plainImage(Context& context, Expr* image) {
    if (image->type->image.usage != ImageUsage::Combined)
        return image;
    Expr* plain = Operation(context, "image", image->loc, recipe::step(spv::Op::Image))
                      .value(image)
                      .result(plainImageType(context, image->type));
    plain->flags.set(ExprFlag::NonUniform, image->has(ExprFlag::NonUniform));
    return plain;
}

Expr* texelAt(Context& context, Expr* image, Expr* coordinate, Expr* lodOrSample, SourceLoc loc) {
    const uint32_t size = coordinateSize(image->type->image);
    auto* texel = context.ast.expr<TexelAccess>(image->type->element, loc);
    texel->image = plainImage(context, image);
    texel->coordinate = convertImplicitly(context, coordinate, context.types.scalarOrVector(ScalarKind::Uint, size));
    texel->lodOrSample = lodOrSample;
    texel->qualifiers = image->qualifiers;
    return texel->coordinate->isError() ? texel->coordinate : asDeclaredTexel(context, image->type, texel);
}

Expr* callImageMethod(const ApiCall& call) {
    const ImageInfo& image = call.object->type->image;
    if (image.usage == ImageUsage::SubpassInput)
        return call.name == "SubpassLoad" ? subpassLoad(call) : call.noSuchMethod({"SubpassLoad"});
    if (call.name == "Load" && image.dim != ImageDim::Cube)
        return load(call);
    if (call.name == "GetDimensions")
        return getDimensions(call);
    if (call.name == "GetSamplePosition" && image.isMultisampled)
        return getSamplePosition(call);
    return hasLevels(image) ? callSamplingMethod(call) : call.noSuchMethod({"Load", "GetDimensions"});
}

} // namespace kiln::front::hlsl
