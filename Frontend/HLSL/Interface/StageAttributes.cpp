#include "HLSL/Interface/StageAttributes.h"

#include "HLSL/Context.h"
#include "HLSL/Interface/Attributes.h"

#include <string>

namespace kiln::front::hlsl {

using namespace ir;

namespace {

KILN_ERROR(MissingStageAttribute, "{} entry point '{}' needs the attribute [{}]");
KILN_ADVICE(WaveSizeIgnored, "vk-ignored-features",
            "[WaveSize] has no effect: in Vulkan the pipeline sets the subgroup size");
KILN_ERROR(StageAttributeValue, "[{}] must be {}");
KILN_ERROR(ConflictingStageAttributes, "[[vk::{}]] conflicts with [[vk::{}]]");

template <class Value>
struct Choice {
    std::string_view name;
    Value value;
};

constexpr Choice<Stage> stages[] = {
    {"vertex", Stage::Vertex},
    {"hull", Stage::TessControl},
    {"domain", Stage::TessEvaluation},
    {"geometry", Stage::Geometry},
    {"pixel", Stage::Fragment},
    {"compute", Stage::Compute},
    {"amplification", Stage::Task},
    {"mesh", Stage::Mesh},
    {"raygeneration", Stage::RayGeneration},
    {"intersection", Stage::Intersection},
    {"anyhit", Stage::AnyHit},
    {"closesthit", Stage::ClosestHit},
    {"miss", Stage::Miss},
    {"callable", Stage::Callable},
};
constexpr Choice<Primitive> domains[] = {
    {"tri", Primitive::Triangles}, {"quad", Primitive::Quads}, {"isoline", Primitive::Isolines}};
constexpr Choice<VertexSpacing> partitionings[] = {{"integer", VertexSpacing::Equal},
                                                   {"fractional_even", VertexSpacing::FractionalEven},
                                                   {"fractional_odd", VertexSpacing::FractionalOdd}};
constexpr Choice<VertexOrder> hullTopologies[] = {{"point", VertexOrder::None},
                                                  {"line", VertexOrder::None},
                                                  {"triangle_cw", VertexOrder::Clockwise},
                                                  {"triangle_ccw", VertexOrder::CounterClockwise}};
constexpr Choice<Primitive> meshTopologies[] = {
    {"point", Primitive::Points}, {"line", Primitive::Lines}, {"triangle", Primitive::Triangles}};

using enum spv::ExecutionMode;

/// Of the attributes that end in "front", and of those that end in "back", a shader may have one each.
constexpr Choice<spv::ExecutionMode> pixelModes[] = {
    {"post_depth_coverage", PostDepthCoverage},
    {"early_and_late_tests", EarlyAndLateFragmentTestsAMD},
    {"depth_unchanged", DepthUnchanged},
    {"stencil_ref_unchanged_front", StencilRefUnchangedFrontAMD},
    {"stencil_ref_greater_equal_front", StencilRefGreaterFrontAMD},
    {"stencil_ref_less_equal_front", StencilRefLessFrontAMD},
    {"stencil_ref_unchanged_back", StencilRefUnchangedBackAMD},
    {"stencil_ref_greater_equal_back", StencilRefGreaterBackAMD},
    {"stencil_ref_less_equal_back", StencilRefLessBackAMD},
};

template <class Value, size_t Size>
std::optional<Value> choose(Context& context, const Attribute* attribute, const Choice<Value> (&choices)[Size]) {
    if (!attribute)
        return std::nullopt;
    std::string expected = "one of";
    for (const Choice<Value>& choice : choices)
        if (equalsIgnoringCase(choice.name, attribute->arguments[0].text.text()))
            return choice.value;
    for (const Choice<Value>& choice : choices)
        expected += (&choice == choices ? " \"" : ", \"") + std::string(choice.name) + "\"";
    context.diagnostics.report(StageAttributeValue, attribute->loc, attribute->name, expected);
    return std::nullopt;
}

class AttributeReader {
public:
    AttributeReader(Context& context, const Function& function, EntryPoint& entry)
        : context_(context),
          function_(function),
          annotations_(annotationsOf(function)),
          entry_(entry),
          layout_(entry.layout) {}

    void read();

private:
    const Attribute* require(std::string_view name, Severity severity = Severity::Error) const;
    uint32_t count(const Attribute* attribute, uint32_t least, uint32_t most) const;
    void readThreads();
    void readHull();
    void readPixel();
    void readFloatModes();

    Context& context_;
    const Function& function_;
    const Annotations& annotations_;
    EntryPoint& entry_;
    StageLayout& layout_;
};

const Attribute* AttributeReader::require(std::string_view name, Severity severity) const {
    if (!annotations_.find(name))
        context_.diagnostics.reportAs(severity, MissingStageAttribute, function_.loc,
                                      stages[static_cast<size_t>(entry_.stage)].name, function_.name, name);
    return findPlain(annotations_, name);
}

/// `least` if the attribute is missing.
uint32_t AttributeReader::count(const Attribute* attribute, uint32_t least, uint32_t most) const {
    const uint32_t value = attribute ? integerArgument(*attribute, 0) : least;
    if (value >= least && value <= most)
        return value;
    context_.diagnostics.report(StageAttributeValue, attribute->loc, attribute->name,
                                "between " + std::to_string(least) + " and " + std::to_string(most));
    return least;
}

void AttributeReader::readThreads() {
    if (const Attribute* waveSize = findPlain(annotations_, "wavesize"))
        context_.diagnostics.report(WaveSizeIgnored, waveSize->loc);
    layout_.localSize = {1, 1, 1};
    const Attribute* threads = require("numthreads", context_.strictness());
    for (size_t axis = 0; threads && axis < layout_.localSize.size(); ++axis) {
        Expr* size = threads->arguments[axis].value;
        if (size->has(ExprFlag::SpecConstant))
            layout_.localSizeExpressions[axis] = context_.ast.convert(size, ScalarKind::Uint);
        else if ((layout_.localSize[axis] = integerArgument(*threads, axis)) == 0)
            context_.diagnostics.report(StageAttributeValue, size->loc, threads->name, "at least 1 in each dimension");
    }
}

void AttributeReader::readHull() {
    constexpr uint32_t mostControlPoints = 32;
    const Severity severity = context_.strictness();
    layout_.inputPrimitive = choose(context_, findPlain(annotations_, "domain"), domains).value_or(Primitive::None);
    layout_.spacing =
        choose(context_, findPlain(annotations_, "partitioning"), partitionings).value_or(VertexSpacing::None);
    const Attribute* topology = require("outputtopology", severity);
    layout_.order = choose(context_, topology, hullTopologies).value_or(VertexOrder::None);
    if (topology && equalsIgnoringCase(topology->arguments[0].text.text(), "point"))
        addMode(context_, entry_, PointMode);
    layout_.vertices = count(require("outputcontrolpoints"), 1, mostControlPoints);
    require("patchconstantfunc", severity);
}

void AttributeReader::readPixel() {
    addMode(context_, entry_, OriginUpperLeft);
    if (findPlain(annotations_, "earlydepthstencil"))
        addMode(context_, entry_, EarlyFragmentTests);
    if (findPlain(annotations_, "waveopsincludehelperlanes")) {
        addMode(context_, entry_, MaximallyReconvergesKHR);
        addMode(context_, entry_, RequireFullQuadsKHR);
    }
    std::string_view previous;
    for (const auto& [name, mode] : pixelModes) {
        const Attribute* attribute = findVk(annotations_, name);
        if (!attribute)
            continue;
        if (name.starts_with("stencil") && previous.ends_with(name.substr(name.rfind('_'))))
            context_.diagnostics.report(ConflictingStageAttributes, function_.loc, name, previous);
        addMode(context_, entry_, mode);
        previous = name;
    }
}

void AttributeReader::readFloatModes() {
    const auto addFor32Bits = [this](spv::ExecutionMode mode) {
        Expr* width = context_.ast.uintConstant(32, {});
        layout_.modes.push(context_.arena, {mode, context_.arena.list({width})});
    };
    if (context_.hlsl.ieeeStrict)
        addFor32Bits(SignedZeroInfNanPreserve);
    if (context_.hlsl.denormals != DenormalMode::Any)
        addFor32Bits(context_.hlsl.denormals == DenormalMode::Preserve ? DenormPreserve : DenormFlushToZero);
}

void AttributeReader::read() {
    constexpr uint32_t mostEmittedVertices = 1024;
    switch (entry_.stage) {
    case Stage::TessControl: readHull(); break;
    case Stage::TessEvaluation:
        layout_.inputPrimitive = choose(context_, require("domain"), domains).value_or(Primitive::None);
        break;
    case Stage::Geometry:
        layout_.vertices = count(require("maxvertexcount"), 1, mostEmittedVertices);
        layout_.invocations = count(findPlain(annotations_, "instance"), 1, INT32_MAX);
        break;
    case Stage::Fragment: readPixel(); break;
    case Stage::Mesh:
        layout_.outputPrimitive = choose(context_, require("outputtopology"), meshTopologies).value_or(Primitive::None);
        [[fallthrough]];
    case Stage::Compute:
    case Stage::Task: readThreads(); break;
    default: break;
    }

    for (const Attribute& attribute : annotations_.attributes)
        if (isVk(attribute, "spvexecutionmode"))
            addMode(context_, entry_, static_cast<spv::ExecutionMode>(integerArgument(attribute, 0)));
    if (context_.hlsl.maximalReconvergence)
        addMode(context_, entry_, MaximallyReconvergesKHR);
    readFloatModes();
}

} // namespace

std::optional<Stage> declaredStage(Context& context, const Function& function) {
    return choose(context, findPlain(annotationsOf(function), "shader"), stages);
}

void readStageAttributes(Context& context, const Function& function, EntryPoint& entry) {
    AttributeReader(context, function, entry).read();
}

void addMode(Context& context, EntryPoint& entry, spv::ExecutionMode mode) {
    if (!entry.layout.has(mode))
        entry.layout.modes.push(context.arena, {mode});
}

} // namespace kiln::front::hlsl
