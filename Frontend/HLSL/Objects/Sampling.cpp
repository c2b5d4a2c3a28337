// The methods of textures that take a sampler, and Direct3D 9's functions for the same.
#include "HLSL/Objects/Methods.h"
#include "HLSL/Objects/ObjectTypes.h"
#include "HLSL/Objects/SortedTable.h"

namespace kiln::front::hlsl {

using namespace ir;

namespace {

KILN_NOTE(SamplingParameters, "its parameters are ({})");

/// What a method takes after the coordinate, in this order. An offset comes before Clamp, and a status last.
enum class Takes : uint8_t { Reference, Bias, Level, Gradients, Clamp, LevelZero };
using enum Takes;

struct SamplingMethod {
    std::string_view name;
    Procedure procedure{};
    Flags<Takes, uint8_t> takes{};
    uint8_t component = 0; ///< of the texel that is gathered, or of the two levels that a query gives
};

constexpr auto methods = sortedByName<SamplingMethod>({
    {"Sample", Procedure::ImageSample, Clamp},
    {"SampleBias", Procedure::ImageSample, {Bias, Clamp}},
    {"SampleLevel", Procedure::ImageSample, Level},
    {"SampleGrad", Procedure::ImageSample, {Gradients, Clamp}},
    {"SampleCmp", Procedure::ImageSample, {Reference, Clamp}},
    {"SampleCmpBias", Procedure::ImageSample, {Reference, Bias, Clamp}},
    {"SampleCmpLevel", Procedure::ImageSample, {Reference, Level}},
    {"SampleCmpLevelZero", Procedure::ImageSample, {Reference, LevelZero}},
    {"SampleCmpGrad", Procedure::ImageSample, {Reference, Gradients, Clamp}},
    {"Gather", Procedure::ImageGather},
    {"GatherRed", Procedure::ImageGather},
    {"GatherGreen", Procedure::ImageGather, {}, 1},
    {"GatherBlue", Procedure::ImageGather, {}, 2},
    {"GatherAlpha", Procedure::ImageGather, {}, 3},
    {"GatherCmp", Procedure::ImageGather, Reference},
    {"GatherCmpRed", Procedure::ImageGather, Reference},
    {"GatherCmpGreen", Procedure::ImageGather, Reference, 1},
    {"GatherCmpBlue", Procedure::ImageGather, Reference, 2},
    {"GatherCmpAlpha", Procedure::ImageGather, Reference, 3},
    {"CalculateLevelOfDetail", Procedure::ImageQueryLod},
    {"CalculateLevelOfDetailUnclamped", Procedure::ImageQueryLod, {}, 1},
});

constexpr Stages derivativeStages = groupStages | Stage::Fragment;

/// Reads a sampling method's arguments in order.
class Sampling {
public:
    Sampling(const ApiCall& call, const SamplingMethod& method)
        : call_(call), context_(call.context), method_(method), info_(call.object->type->image) {}

    Expr* build();

private:
    bool has(Takes what) const { return method_.takes.has(what); }
    size_t remaining() const { return call_.arguments.size() - next_; }
    Expr* take(ScalarKind kind, uint32_t size = 1) { return call_.in(next_++, kind, size); }
    bool takesSampler() const {
        return info_.usage == ImageUsage::Texture || variantOf(call_.object->type) == ObjectVariant::AttachedSampler;
    }
    bool checkArgumentCount() const;
    std::string spellParameters() const;
    void takeOperands();
    Expr* takeSampler();
    Operation begin() const;
    const Type* gatheredType() const { return context_.types.vector(call_.object->type->element->scalar, 4); }
    Expr* sample();
    Expr* gather(Operation& operation);
    Expr* gatherWithFourOffsets();

    const ApiCall& call_;
    Context& context_;
    const SamplingMethod& method_;
    const ImageInfo& info_;
    size_t next_ = 0;
    Expr* image_ = nullptr;
    Expr* sampler_ = nullptr;
    Expr* coordinate_ = nullptr;
    Expr* reference_ = nullptr;
};

bool Sampling::checkArgumentCount() const {
    const size_t least = (takesSampler() ? 2U : 1U) + has(Reference) + has(Bias) + has(Level) + 2U * has(Gradients);
    if (method_.procedure == Procedure::ImageQueryLod)
        return call_.takes(least);
    const bool isCube = info_.dim == ImageDim::Cube;
    if (method_.procedure == Procedure::ImageGather && !isCube && call_.arguments.size() > least + 2)
        return call_.takes(least + 4, least + 5);
    return call_.takes(least, least + !isCube + has(Clamp) + 1);
}

std::string Sampling::spellParameters() const {
    const bool hasOptions = method_.procedure != Procedure::ImageQueryLod;
    const std::pair<bool, std::string_view> parts[] = {{takesSampler(), "sampler, "},
                                                       {true, "coordinate"},
                                                       {has(Reference), ", reference"},
                                                       {has(Bias), ", bias"},
                                                       {has(Level), ", level"},
                                                       {has(Gradients), ", ddx, ddy"},
                                                       {hasOptions && info_.dim != ImageDim::Cube, " [, offset]"},
                                                       {has(Clamp), " [, clamp]"},
                                                       {hasOptions, " [, out status]"}};
    std::string text;
    for (const auto& [isTaken, part] : parts)
        text += isTaken ? part : "";
    return text;
}

Expr* Sampling::takeSampler() {
    Expr* sampler = call_.arguments[next_];
    const Type* wanted = context_.types.sampler(has(Reference));
    if (sampler->type->kind != TypeKind::Sampler && objectConverts(sampler->type, wanted, false))
        sampler = convertObject(context_, sampler, wanted);
    const bool anyWillDo = context_.hlsl.lenient || method_.procedure == Procedure::ImageQueryLod;
    if (sampler->type != wanted && !(anyWillDo && sampler->type->kind == TypeKind::Sampler))
        sampler = call_.wrongArgument(next_, has(Reference) ? "a 'SamplerComparisonState'" : "a 'SamplerState'");
    ++next_;
    return sampler;
}

void Sampling::takeOperands() {
    image_ = call_.object;
    sampler_ = takesSampler() ? takeSampler() : nullptr;
    if (sampler_ && info_.usage == ImageUsage::Combined) {
        const Variable* variable = rootVariable(sampler_);
        if (context_.options.bindings.combineTexturesAndSamplers ||
            (variable && annotationsOf(*variable).find("combinedimagesampler", "vk")))
            sampler_ = nullptr;
        else
            image_ = plainImage(context_, image_);
    }
    const bool takesLayer = info_.isArrayed && method_.procedure != Procedure::ImageQueryLod;
    coordinate_ = take(ScalarKind::Float, dimensionsOf(info_) + takesLayer);
    if (has(Reference))
        reference_ = take(ScalarKind::Float);
}

Operation Sampling::begin() const {
    Operation operation(call_, recipe::step(method_.procedure));
    operation.value(image_, Role::Image);
    if (sampler_)
        operation.value(sampler_, Role::Sampler);
    operation.value(coordinate_, Role::Coordinate);
    if (reference_)
        operation.value(reference_, Role::Reference);
    else if (method_.procedure == Procedure::ImageGather)
        operation.add(recipe::intConstant(method_.component).as(Role::Component));
    return operation;
}

Expr* Sampling::sample() {
    const uint32_t dimensions = dimensionsOf(info_);
    Operation operation = begin();
    if (has(Bias))
        operation.value(take(ScalarKind::Float), Role::Bias);
    if (has(Level))
        operation.value(take(ScalarKind::Float), Role::Lod);
    if (has(LevelZero))
        operation.value(context_.ast.floatConstant(0, call_.loc), Role::Lod);
    if (has(Gradients)) {
        operation.value(take(ScalarKind::Float, dimensions), Role::GradientX);
        operation.value(take(ScalarKind::Float, dimensions), Role::GradientY);
    }
    if (remaining() && info_.dim != ImageDim::Cube)
        operation.value(take(ScalarKind::Int, dimensions), Role::Offset);
    if (remaining() && has(Clamp))
        operation.value(take(ScalarKind::Float), Role::MinLod);
    if (remaining())
        operation.target(call_.status(next_), Role::Status);
    if (!method_.takes.has({Level, LevelZero, Gradients}) && !context_.hlsl.lenient)
        call_.restrictTo(derivativeStages);
    if (reference_)
        return operation.result(context_.types.floatType());
    return asDeclaredTexel(context_, call_.object->type, operation.result(call_.object->type->element));
}

Expr* Sampling::gather(Operation& operation) {
    if (remaining())
        operation.target(call_.status(next_), Role::Status);
    return operation.result(gatheredType());
}

/// SPIR-V takes four offsets only as constants. Otherwise each component comes from a gather of its own.
Expr* Sampling::gatherWithFourOffsets() {
    std::array<Expr*, 4> parts{};
    for (Expr*& offset : parts)
        offset = take(ScalarKind::Int, 2);
    if (std::all_of(parts.begin(), parts.end(), [](const Expr* offset) { return offset->is<Constant>(); })) {
        Expr* offsets = context_.ast.construct(context_.types.array(parts[0]->type, 4), parts, call_.loc);
        return gather(begin().value(offsets, Role::Offsets));
    }
    Steps steps(context_, call_.loc);
    for (Expr** operand : {&image_, &sampler_, &coordinate_, &reference_})
        if (*operand)
            *operand = steps.hold(*operand);
    for (uint32_t index = 0; index < parts.size(); ++index)
        parts[index] = componentsOf(context_, gather(begin().value(parts[index], Role::Offset)), index, 1);
    return steps.finish(context_.ast.construct(gatheredType(), parts, call_.loc));
}

Expr* Sampling::build() {
    const bool gathers = method_.procedure == Procedure::ImageGather;
    if ((gathers && info_.dim == ImageDim::Dim1D) || ((gathers || has(Reference)) && info_.dim == ImageDim::Dim3D))
        return call_.noSuchMethod();
    if (has(Reference) && method_.component != 0)
        return call_.unsupported("comparing another component than red");
    if (bitsOf(call_.object->type->element->scalar) == 64)
        return call_.unsupported("sampling 64-bit texels");
    if (!checkArgumentCount()) {
        context_.diagnostics.report(SamplingParameters, call_.loc, spellParameters());
        return call_.invalid();
    }
    takeOperands();
    if (method_.procedure == Procedure::ImageSample)
        return sample();
    if (method_.procedure == Procedure::ImageQueryLod) {
        call_.restrictTo(derivativeStages);
        return componentsOf(context_, begin().result(context_.types.vector(ScalarKind::Float, 2)), method_.component,
                            1);
    }
    if (remaining() >= 4)
        return gatherWithFourOffsets();
    Operation operation = begin();
    if (remaining() && info_.dim != ImageDim::Cube)
        operation.value(take(ScalarKind::Int, 2), Role::Offset);
    return gather(operation);
}

struct LegacyFunction {
    ImageDim dim;
    std::string_view form; ///< "", "bias", "grad", "lod" or "proj"
};

std::optional<LegacyFunction> parseLegacyName(std::string_view name) {
    constexpr std::string_view prefixes[] = {"tex1D", "tex2D", "tex3D", "texCUBE"};
    for (size_t dim = 0; dim < std::size(prefixes); ++dim) {
        if (!name.starts_with(prefixes[dim]))
            continue;
        const std::string_view form = name.substr(prefixes[dim].size());
        if (form.empty() || form == "bias" || form == "grad" || form == "lod" || form == "proj")
            return LegacyFunction{static_cast<ImageDim>(dim), form};
    }
    return std::nullopt;
}

} // namespace

Expr* callSamplingMethod(const ApiCall& call) {
    const SamplingMethod* method = findRow(methods, call.name);
    return method ? Sampling(call, *method).build() : call.noSuchMethod({"GetDimensions"}, namesOf(methods));
}

bool isLegacySampling(std::string_view name) { return parseLegacyName(name).has_value(); }

Expr* callLegacySampling(const ApiCall& call) {
    Context& context = call.context;
    const auto [dim, form] = *parseLegacyName(call.name);
    const bool hasGradients = form == "grad" || (form.empty() && call.arguments.size() > 2);
    if (!call.takes(hasGradients ? 4 : 2))
        return call.invalid();
    const Type* sampler = call.arguments[0]->type;
    if (!sampler->isImage() || sampler->image.usage != ImageUsage::Combined || sampler->image.dim != dim)
        return call.wrongArgument(0, "a sampler of the same dimensions");

    const uint32_t size = dimensionsOf(sampler->image);
    Steps steps(context, call.loc);
    Operation sample(call, recipe::step(Procedure::ImageSample));
    sample.value(call.arguments[0], Role::Image);
    if (form.empty() || hasGradients) {
        sample.value(call.in(1, ScalarKind::Float, size), Role::Coordinate);
        if (hasGradients) {
            sample.value(call.in(2, ScalarKind::Float, size), Role::GradientX);
            sample.value(call.in(3, ScalarKind::Float, size), Role::GradientY);
        }
        return sample.result(sampler->element);
    }
    Expr* packed = steps.hold(call.in(1, ScalarKind::Float, 4));
    Expr* coordinate = componentsOf(context, packed, 0, size);
    Expr* last = componentsOf(context, packed, 3, 1);
    if (form == "proj")
        sample.value(arithmetic(context, Op::Divide, coordinate, last), Role::Coordinate);
    else
        sample.value(coordinate, Role::Coordinate).value(last, form == "lod" ? Role::Lod : Role::Bias);
    return steps.finish(sample.result(sampler->element));
}

} // namespace kiln::front::hlsl
