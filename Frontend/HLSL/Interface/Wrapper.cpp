// The function that the pipeline calls: it reads the inputs, calls the source's entry point and writes the outputs.
#include "HLSL/Interface/EntryDescription.h"
#include "HLSL/Objects/Operation.h"

namespace kiln::front::hlsl {

using namespace ir;

namespace {

/// Whether writing a value to the port uses the value exactly once.
bool takesValueOnce(const Context& context, const Port& port) {
    if (port.variable)
        return !port.system || (port.system->arraySize == 0 && !context.options.code.invertY);
    return port.parts.size() == 1 && takesValueOnce(context, port.parts[0]);
}

class WrapperBuilder {
public:
    WrapperBuilder(Context& context, const EntryDescription& description)
        : context_(context), ast_(context.ast), description_(description), loc_(description.entry.function->loc) {}

    void build();

private:
    Expr* temporary(std::string_view name, const Type* type);
    Expr* controlPoint() const;
    /// One statement, or a Sequence of them for a struct.
    void append(Statements& statements, const Port& port, const Statements& transfers) const;
    Expr* prepareArgument(const ParameterUse& use, Statements& statements);
    void writeOutput(const Port& port, Expr* value, Statements& transfers) const;
    void callAndWrite(const FunctionUse& use, Statements& statements);
    void addStreamCases(const ParameterUse& use, uint32_t number);
    Node* ifEqual(Expr* value, uint32_t constant, const Statements& statements) const;
    Expr* interlock(spv::Op op) const { return Operation(context_, "Interlock", loc_, recipe::step(op)).effect(); }

    Context& context_;
    AstBuilder& ast_;
    const EntryDescription& description_;
    SourceLoc loc_;
};

Expr* WrapperBuilder::temporary(std::string_view name, const Type* type) {
    const std::string prefix = context_.hlsl.names == HlslConvention::Dxc ? "param.var." : "";
    return ast_.reference(ast_.temporary(prefix + std::string(name), type, loc_), {});
}

Expr* WrapperBuilder::controlPoint() const { return ast_.reference(description_.controlPointId->variable, {}); }

void WrapperBuilder::append(Statements& statements, const Port& port, const Statements& transfers) const {
    if (port.variable && transfers.size() == 1)
        statements.push_back(transfers.front());
    else if (!transfers.empty())
        statements.push_back(ast_.sequence(transfers, loc_));
}

Node* WrapperBuilder::ifEqual(Expr* value, uint32_t constant, const Statements& statements) const {
    Expr* wanted = ast_.constant(value->type->scalar, Scalar::ofUint(constant), loc_);
    Expr* condition = ast_.binary(Op::Equal, value, wanted, context_.types.boolType(), loc_);
    return ast_.ifStatement(condition, ast_.sequence(statements, loc_), nullptr, loc_);
}

/// A stream's value is a number that no other stream of the unit has. Its methods test that, which inlining folds.
void WrapperBuilder::addStreamCases(const ParameterUse& use, uint32_t number) {
    const auto emit = [&](std::string_view name, spv::Op plain, spv::Op streamed) {
        if (description_.streamCount == 1)
            return Operation(context_, name, loc_, recipe::step(plain)).effect();
        return Operation(context_, name, loc_, recipe::step(streamed)).add(recipe::uintConstant(use.stream)).effect();
    };
    const auto numberIn = [&](const Function* function) {
        return ast_.member(ast_.reference(function->parameters[0], {}), 0, loc_);
    };
    for (StreamFunctions& functions : context_.api->streamFunctions) {
        if (functions.stream != use.parameter->type)
            continue;
        Statements writes;
        writePort(context_, *use.running, nullptr, ast_.reference(functions.append->parameters[1], {}), loc_, writes);
        writes.push_back(emit("EmitVertex", spv::Op::EmitVertex, spv::Op::EmitStreamVertex));
        functions.appendCases.push(context_.arena, ifEqual(numberIn(functions.append), number, writes));
        const Statements end{emit("EndPrimitive", spv::Op::EndPrimitive, spv::Op::EndStreamPrimitive)};
        functions.restartCases.push(context_.arena, ifEqual(numberIn(functions.restartStrip), number, end));
    }
}

Expr* WrapperBuilder::prepareArgument(const ParameterUse& use, Statements& statements) {
    const Variable& parameter = *use.parameter;
    if (use.argument && parameter.qualifiers.has(Qualifier::ByReference))
        return use.argument;
    Expr* argument = temporary(parameter.name.text(), parameter.type);
    if (use.argument)
        statements.push_back(ast_.assign(argument, ast_.convert(use.argument, parameter.type), loc_));
    if (use.running) {
        const uint32_t number = context_.api->streamCount++;
        statements.push_back(ast_.assign(ast_.member(argument, 0, loc_), ast_.uintConstant(number, loc_), loc_));
        addStreamCases(use, number);
    }
    if (const Port* input = use.input) {
        Statements transfers;
        if (input->vertexCount == 0)
            readPort(context_, description_.signature, *input, nullptr, argument, loc_, transfers);
        for (uint32_t vertex = 0; vertex < input->vertexCount; ++vertex)
            readPort(context_, description_.signature, *input, ast_.uintConstant(vertex, loc_),
                     ast_.index(argument, vertex, loc_), loc_, transfers);
        append(statements, *input, transfers);
    }
    return argument;
}

void WrapperBuilder::writeOutput(const Port& port, Expr* value, Statements& transfers) const {
    writePort(context_, port, port.vertexCount != 0 ? controlPoint() : nullptr, value, loc_, transfers);
}

void WrapperBuilder::callAndWrite(const FunctionUse& use, Statements& statements) {
    std::vector<Expr*> arguments;
    for (const ParameterUse& parameter : use.parameters)
        arguments.push_back(prepareArgument(parameter, statements));
    Expr* value = ast_.call(description_.entry.function, use.function, arguments, loc_);
    if (use.result) {
        Statements transfers;
        if (!takesValueOnce(context_, *use.result)) {
            Expr* result = ast_.reference(ast_.temporary("flattenTemp", value->type, loc_), loc_);
            transfers.push_back(ast_.assign(result, value, loc_));
            value = result;
        }
        writeOutput(*use.result, value, transfers);
        append(statements, *use.result, transfers);
    } else {
        statements.push_back(value);
    }
    for (size_t index = 0; index < arguments.size(); ++index) {
        if (const Port* output = use.parameters[index].output) {
            Statements transfers;
            writeOutput(*output, arguments[index], transfers);
            append(statements, *output, transfers);
        }
    }
}

void WrapperBuilder::build() {
    using enum spv::ExecutionMode;
    const StageLayout& layout = description_.entry.layout;
    // The critical section must be entered and left once, in uniform control flow, so it spans the whole shader.
    const bool isOrdered = layout.has(PixelInterlockOrderedEXT) || layout.has(SampleInterlockOrderedEXT) ||
                           layout.has(ShadingRateInterlockOrderedEXT);
    Statements statements;
    if (isOrdered)
        statements.push_back(interlock(spv::Op::BeginInvocationInterlockEXT));
    callAndWrite(description_.main, statements);
    if (isOrdered)
        statements.push_back(interlock(spv::Op::EndInvocationInterlockEXT));

    // The patch constant function runs once, when every control point is written.
    if (description_.patchConstants.function) {
        statements.push_back(controlBarrier(context_, spv::Scope::Invocation, spv::MemorySemantics{}, loc_));
        Statements once;
        callAndWrite(description_.patchConstants, once);
        statements.push_back(ifEqual(controlPoint(), 0, once));
    }
    description_.entry.function->body = ast_.sequence(statements, {});
}

} // namespace

void buildWrapper(Context& context, const EntryDescription& description) {
    WrapperBuilder(context, description).build();
}

void defineStreamFunctions(Context& context) {
    for (const StreamFunctions& functions : context.api->streamFunctions) {
        functions.append->body = context.ast.sequence(functions.appendCases.span(), {});
        functions.restartStrip->body = context.ast.sequence(functions.restartCases.span(), {});
    }
}

} // namespace kiln::front::hlsl
