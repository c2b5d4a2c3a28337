#include "HLSL/Interface/EntryDescription.h"

#include "HLSL/Context.h"
#include "HLSL/Interface/Attributes.h"
#include "HLSL/Interface/Resources.h"
#include "HLSL/Objects/ObjectTypes.h"

namespace kiln::front::hlsl {

using namespace ir;

namespace {

KILN_ERROR(InvalidEntryParameter, "parameter '{}' {}");
KILN_ERROR(InvalidEntrySignature, "entry point '{}' {}");
KILN_ERROR(MissingPatchConstantFunction, "patch constant function '{}' is not defined");

struct StagePoints {
    Point input;
    std::optional<Point> output{};
};

/// By Stage, up to Mesh.
constexpr StagePoints stagePoints[] = {
    {Point::VertexIn, Point::VertexOut},
    {Point::HullIn, Point::HullControlPointOut},
    {Point::DomainIn, Point::DomainOut},
    {Point::GeometryIn},
    {Point::PixelIn, Point::PixelOut},
    {Point::ComputeIn},
    {Point::MeshIn},
    {Point::MeshIn},
};

struct InputPrimitive {
    Modifier modifier;
    Primitive primitive;
    uint32_t vertices;
};

constexpr InputPrimitive inputPrimitives[] = {
    {Modifier::Point, Primitive::Points, 1},
    {Modifier::Line, Primitive::Lines, 2},
    {Modifier::Triangle, Primitive::Triangles, 3},
    {Modifier::LineAdj, Primitive::LinesAdjacency, 4},
    {Modifier::TriangleAdj, Primitive::TrianglesAdjacency, 6},
};

struct RayParameters {
    std::array<Storage, 2> storages;
    size_t count;
    const char* expected;
};

/// By Stage, from RayGeneration on.
constexpr RayParameters rayParameters[] = {
    {{}, 0, "takes no parameters"},
    {{}, 0, "takes no parameters"},
    {{Storage::RayPayloadIn, Storage::HitAttribute}, 2, "takes an 'inout' payload and the hit's attributes"},
    {{Storage::RayPayloadIn, Storage::HitAttribute}, 2, "takes an 'inout' payload and the hit's attributes"},
    {{Storage::RayPayloadIn}, 1, "takes an 'inout' payload"},
    {{Storage::CallableDataIn}, 1, "takes one 'inout' parameter"},
};

class Describer {
public:
    Describer(Context& context, EntryDescription& description)
        : context_(context), description_(description), entry_(description.entry), layout_(entry_.layout) {}

    void describe(Function& function, FunctionUse& use);
    void describeRayStage(Function& function);
    void finish();

private:
    bool isPatchFunction() const { return current_ == &description_.patchConstants; }
    std::optional<Point> outputPoint() const {
        return isPatchFunction() ? Point::PatchConstantOut : stagePoints[static_cast<size_t>(entry_.stage)].output;
    }
    void reject(const Variable& parameter, std::string_view why) const {
        context_.diagnostics.report(InvalidEntryParameter, parameter.loc, parameter.name, why);
    }
    PortDeclaration declarationOf(const Variable& parameter, Point point) const;
    /// For a parameter that is an array over vertices or primitives.
    PortDeclaration elementsOf(const Variable& parameter, Point point) const;
    Port* addOutput(PortDeclaration declaration);
    Port* addBuiltinInput(const SystemValue& system, Point point, std::string_view name);
    Expr* passByReference(Variable& parameter, Storage storage);
    void describeParameter(ParameterUse& use);
    void describePatch(ParameterUse& use);
    void describeStream(ParameterUse& use);
    void describeVertices(ParameterUse& use, const InputPrimitive& primitive);
    void describeMeshOutput(ParameterUse& use);

    Context& context_;
    EntryDescription& description_;
    EntryPoint& entry_;
    StageLayout& layout_;
    FunctionUse* current_ = nullptr;
    Port* inputPatch_ = nullptr;
};

PortDeclaration Describer::declarationOf(const Variable& parameter, Point point) const {
    return {std::string(parameter.name.text()), parameter.type, &annotationsOf(parameter), parameter.loc, point};
}

PortDeclaration Describer::elementsOf(const Variable& parameter, Point point) const {
    PortDeclaration declaration = declarationOf(parameter, point);
    declaration.type = parameter.type->element;
    declaration.vertexCount = parameter.type->arraySize();
    return declaration;
}

Port* Describer::addOutput(PortDeclaration declaration) {
    if (declaration.point == Point::HullControlPointOut)
        declaration.vertexCount = layout_.vertices;
    return description_.signature.add(declaration);
}

Port* Describer::addBuiltinInput(const SystemValue& system, Point point, std::string_view name) {
    return description_.signature.addBuiltin({std::string(name), context_.types.uintType(), &noAnnotations, {}, point},
                                             system);
}

/// The parameter is the variable itself, so that it is up to date when IgnoreHit() ends the shader.
Expr* Describer::passByReference(Variable& parameter, Storage storage) {
    if (parameter.type->containsOpaque())
        reject(parameter, "must be plain data");
    Variable* variable = context_.ast.variable(parameter.name, parameter.type, storage, parameter.loc);
    variable->flags.add(VariableFlag::AtGlobalScope);
    description_.payloads.push_back(variable);
    if (storage != Storage::HitAttribute)
        parameter.qualifiers.flags.add(Qualifier::ByReference);
    return context_.ast.reference(variable, {});
}

void Describer::describePatch(ParameterUse& use) {
    const Variable& parameter = *use.parameter;
    const bool isInputPatch = variantOf(parameter.type) == ObjectVariant::InputPatch;
    if (entry_.stage == Stage::TessControl && isInputPatch) {
        if (!inputPatch_)
            inputPatch_ = description_.signature.add(elementsOf(parameter, Point::HullControlPointIn));
        if (inputPatch_->type != parameter.type->element || inputPatch_->vertexCount != parameter.type->count)
            return reject(parameter, "must have the type of the hull shader's input patch");
        use.input = inputPatch_;
    } else if (isPatchFunction()) {
        Port* points = description_.main.result;
        if (!points || points->type != parameter.type->element || points->vertexCount != parameter.type->count)
            return reject(parameter, "must have the type and number of the hull shader's output control points");
        use.input = points;
    } else if (entry_.stage == Stage::TessEvaluation && !isInputPatch) {
        use.input = description_.signature.add(elementsOf(parameter, Point::DomainControlPointIn));
    } else {
        reject(parameter, "is a patch, which this stage does not have");
    }
}

void Describer::describeStream(ParameterUse& use) {
    constexpr Primitive primitives[] = {Primitive::Points, Primitive::LineStrip, Primitive::TriangleStrip};
    const Variable& parameter = *use.parameter;
    const Primitive primitive = primitives[parameter.type->variant - static_cast<size_t>(ObjectVariant::PointStream)];
    if (entry_.stage != Stage::Geometry)
        return reject(parameter, "is a stream, which only geometry shaders have");
    if (layout_.outputPrimitive != Primitive::None && layout_.outputPrimitive != primitive)
        return reject(parameter, "must be the same kind of stream as the one before it");
    layout_.outputPrimitive = primitive;

    const auto parameters = current_->function->parameters;
    const auto streams =
        std::count_if(parameters.begin(), parameters.end(), [](const Variable* each) { return isStream(each->type); });
    PortDeclaration declaration = declarationOf(parameter, Point::GeometryOut);
    declaration.type = parameter.type->element;
    use.stream = description_.streamCount++;
    if (streams > 1)
        declaration.stream = use.stream;
    use.running = description_.signature.add(declaration);
}

void Describer::describeVertices(ParameterUse& use, const InputPrimitive& primitive) {
    const Variable& parameter = *use.parameter;
    const Type* type = parameter.type;
    if (!type->isArray() || (type->arraySize() != primitive.vertices && type->element->flatSize() != 0))
        return reject(parameter, "must be an array with an element for each vertex of its primitive");
    if (layout_.inputPrimitive != Primitive::None && layout_.inputPrimitive != primitive.primitive)
        return reject(parameter, "must have the same primitive type as the one before it");
    layout_.inputPrimitive = primitive.primitive;
    use.input = description_.signature.add(elementsOf(parameter, Point::GeometryVertexIn));
}

void Describer::describeMeshOutput(ParameterUse& use) {
    const Variable& parameter = *use.parameter;
    const Annotations& annotations = annotationsOf(parameter);
    if (!parameter.type->isArray() || parameter.type->isUnsizedArray() || !annotations.has(Modifier::Out))
        return reject(parameter, "must be an 'out' array with a size");
    const bool isVertices = annotations.has(Modifier::Vertices);
    uint32_t& count = isVertices ? layout_.vertices : layout_.primitives;
    if (count != StageLayout::unset && (isVertices || count != parameter.type->arraySize()))
        return reject(parameter,
                      isVertices ? "is a second array of vertices" : "must have an element for each primitive");
    count = parameter.type->arraySize();

    const PortDeclaration declaration =
        elementsOf(parameter, isVertices ? Point::MeshVertexOut : Point::MeshPrimitiveOut);
    const Primitive primitive = layout_.outputPrimitive;
    const uint32_t corners = primitive == Primitive::Points ? 1 : primitive == Primitive::Lines ? 2 : 3;
    use.running = annotations.has(Modifier::Indices)
                      ? description_.signature.addBuiltin(declaration, primitiveIndices(corners))
                      : description_.signature.add(declaration);
}

void Describer::describeParameter(ParameterUse& use) {
    Variable& parameter = *use.parameter;
    const Annotations& annotations = annotationsOf(parameter);
    const ObjectVariant variant = variantOf(parameter.type);
    if (variant == ObjectVariant::InputPatch || variant == ObjectVariant::OutputPatch)
        return describePatch(use);
    if (isStream(parameter.type))
        return describeStream(use);
    const bool isUniform = annotations.has(Modifier::Uniform) && context_.hlsl.names == HlslConvention::Glslang;
    if (isUniform || isResource(parameter.type->withoutArrays())) {
        use.argument = declareExternal(context_, {parameter.name, parameter.type, parameter.loc, &annotations});
        return;
    }
    if (entry_.stage == Stage::Geometry)
        for (const InputPrimitive& primitive : inputPrimitives)
            if (annotations.has(primitive.modifier))
                return describeVertices(use, primitive);
    if (entry_.stage == Stage::Mesh && annotations.has({Modifier::Vertices, Modifier::Primitives, Modifier::Indices}))
        return describeMeshOutput(use);
    if (entry_.stage == Stage::Mesh && annotations.has(Modifier::Payload)) {
        if (annotations.has(Modifier::Out))
            return reject(parameter, "is the payload, which a mesh shader can only read");
        use.argument = passByReference(parameter, Storage::TaskPayload);
        return;
    }

    const Storage storage = parameter.qualifiers.storage;
    if (storage != Storage::ParameterOut)
        use.input =
            description_.signature.add(declarationOf(parameter, stagePoints[static_cast<size_t>(entry_.stage)].input));
    if (isWrittenParameter(storage) && !outputPoint())
        reject(parameter, "is an output, which this stage cannot have");
    else if (isWrittenParameter(storage))
        use.output = addOutput(declarationOf(parameter, *outputPoint()));
}

void Describer::describe(Function& function, FunctionUse& use) {
    current_ = &use;
    use.function = &function;
    if (!function.returnType->isVoid() && !outputPoint()) {
        context_.diagnostics.reportAs(context_.strictness(), InvalidEntrySignature, function.loc, function.name,
                                      "must return 'void'");
    } else if (!function.returnType->isVoid()) {
        use.result = addOutput({isPatchFunction() ? "@patchConstantOutput" : "@entryPointOutput", function.returnType,
                                &annotationsOf(function), function.loc, *outputPoint()});
    }
    for (Variable* parameter : function.parameters)
        describeParameter(use.parameters.emplace_back(ParameterUse{parameter}));
}

void Describer::describeRayStage(Function& function) {
    const RayParameters& row =
        rayParameters[static_cast<size_t>(entry_.stage) - static_cast<size_t>(Stage::RayGeneration)];
    description_.main.function = &function;
    if (!function.returnType->isVoid())
        context_.diagnostics.report(InvalidEntrySignature, function.loc, function.name, "must return 'void'");
    if (function.parameters.size() != row.count) {
        context_.diagnostics.report(InvalidEntrySignature, function.loc, function.name, row.expected);
        return;
    }
    for (size_t index = 0; index < row.count; ++index) {
        Variable* parameter = function.parameters[index];
        description_.main.parameters.push_back(
            {.parameter = parameter, .argument = passByReference(*parameter, row.storages[index])});
    }
}

void Describer::finish() {
    const Function& function = *description_.main.function;
    Signature& signature = description_.signature;
    const auto require = [&](bool isPresent, std::string_view what) {
        if (!isPresent && !context_.diagnostics.hasErrors())
            context_.diagnostics.report(InvalidEntrySignature, function.loc, function.name, what);
    };
    if (entry_.stage == Stage::Geometry) {
        require(layout_.inputPrimitive != Primitive::None,
                "needs a parameter with a primitive type, such as 'triangle'");
        require(layout_.outputPrimitive != Primitive::None, "needs a stream parameter");
    }
    if (entry_.stage == Stage::Mesh)
        require(layout_.vertices != StageLayout::unset && layout_.primitives != StageLayout::unset,
                "needs 'vertices' and 'indices' parameters");
    if (entry_.stage == Stage::TessControl) {
        const SystemValue& system = *findSystemValue("SV_OutputControlPointID", Point::HullIn).builtin;
        description_.controlPointId = addBuiltinInput(system, Point::HullIn, "InvocationId");
    }
    if (context_.hlsl.nonzeroBaseVertex && signature.findBuiltin(spv::BuiltIn::VertexIndex, Storage::Input))
        addBuiltinInput(*findVkBuiltin("BaseVertex"), Point::VertexIn, "BaseVertex");
    if (context_.hlsl.nonzeroBaseInstance && signature.findBuiltin(spv::BuiltIn::InstanceIndex, Storage::Input))
        addBuiltinInput(*findVkBuiltin("BaseInstance"), Point::VertexIn, "BaseInstance");
    signature.finish();
}

} // namespace

Function* findPatchConstantFunction(Context& context, const Function& hull) {
    const Attribute* attribute = findPlain(annotationsOf(hull), "patchconstantfunc");
    if (!attribute)
        return nullptr;
    const Name name = attribute->arguments[0].text;
    const std::vector<Function*> candidates = findFunctions(context, name);
    const auto found =
        std::find_if(candidates.rbegin(), candidates.rend(), [](const Function* each) { return each->isDefined; });
    if (found != candidates.rend())
        return *found;
    context.diagnostics.report(MissingPatchConstantFunction, attribute->loc, name);
    return nullptr;
}

void describeEntry(Context& context, Function& function, Function* patchConstants, EntryDescription& description) {
    Describer describer(context, description);
    if (description.entry.stage >= Stage::RayGeneration)
        return describer.describeRayStage(function);
    describer.describe(function, description.main);
    if (patchConstants)
        describer.describe(*patchConstants, description.patchConstants);
    describer.finish();
}

} // namespace kiln::front::hlsl
