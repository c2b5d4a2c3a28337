// GetAttributeAtVertex. The input that it reads becomes an array over the triangle's vertices, and a function that
// reads one through a parameter gets that array as a further parameter.
#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Interface/EntryDescription.h"
#include "HLSL/Interface/Reachable.h"
#include "HLSL/Interface/Rewrite.h"

#include <algorithm>
#include <array>

namespace kiln::front::hlsl {

using namespace ir;

namespace {

KILN_ERROR(VertexAttributeNotAnInput,
           "'GetAttributeAtVertex' reads this value, so it must be a 'nointerpolation' input of the pixel shader");

constexpr uint32_t verticesPerTriangle = 3;

template <class Item>
std::span<Item*> appended(Context& context, std::span<Item*> list, Item* last) {
    const std::span<Item*> longer = context.arena.array<Item*>(list.size() + 1);
    *std::ranges::copy(list, longer.begin()).out = last;
    return longer;
}

void makePerVertex(Context& context, Port& leaf) {
    if (std::exchange(leaf.isPerVertex, true))
        return;
    Variable& variable = *leaf.variable;
    variable.type = context.types.array(variable.type, verticesPerTriangle);
    variable.qualifiers.flags.add(Qualifier::PerVertex);
    // Nothing interpolates it any more, so Flat is only for reflection, and stays where DXC has it.
    if (leaf.flatness == Flatness::Inherited)
        variable.qualifiers.flags.remove(Qualifier::Flat);
}

/// As in DXC, one use of GetAttributeAtVertex does this to every `nointerpolation` input.
void makeAllPerVertex(Context& context, Port& port) {
    if (port.flatness >= Flatness::Inherited)
        makePerVertex(context, port);
    for (Port& part : port.parts)
        makeAllPerVertex(context, part);
}

class VertexReader {
public:
    VertexReader(Context& context, const FunctionUse& main, const Reach& reach)
        : context_(context), ast_(context.ast), main_(main), reach_(reach) {}
    void run();

private:
    /// A part of a parameter, and the added parameter that holds its value at each vertex.
    struct Forwarded {
        Function* function;
        size_t position;
        const Expr* part; ///< a chain of members
        Variable* values;
    };

    Port* portOf(const Expr* value) const;
    Expr* forwardedValues(Function& function, const Expr* value);
    /// Null if `value` is not an input.
    Expr* atVertex(Function& function, const Expr* value, Expr* vertex);
    Expr* argumentFor(const Forwarded& forwarded, Function& caller, const Call& call);

    Context& context_;
    AstBuilder& ast_;
    const FunctionUse& main_;
    const Reach& reach_;
    std::vector<Forwarded> forwarded_;
};

Port* VertexReader::portOf(const Expr* value) const {
    if (const auto* reference = value->as<VariableRef>()) {
        const auto use = std::ranges::find(main_.parameters, reference->variable, &ParameterUse::parameter);
        return use != main_.parameters.end() ? use->input : nullptr;
    }
    const Port* whole = selectedFrom(value) ? portOf(selectedFrom(value)) : nullptr;
    const auto* member = value->as<MemberAccess>();
    const auto* element = value->as<Index>();
    const auto part = member ? member->index : element ? constantInteger(element->index) : std::nullopt;
    const bool isPart = whole && part && static_cast<uint64_t>(*part) < whole->parts.size();
    return isPart ? &whole->parts[static_cast<size_t>(*part)] : nullptr;
}

bool haveSameMembers(const Expr* left, const Expr* right) {
    for (; left->is<MemberAccess>() && right->is<MemberAccess>();
         left = selectedFrom(left), right = selectedFrom(right))
        if (left->to<MemberAccess>().index != right->to<MemberAccess>().index)
            return false;
    return left->is<VariableRef>() && right->is<VariableRef>() && rootVariable(left) == rootVariable(right);
}

/// Null unless `value` is a parameter, or a member of one, that callers can supply.
Expr* VertexReader::forwardedValues(Function& function, const Expr* value) {
    const auto parameter = std::ranges::find(function.parameters, rootVariable(value));
    if (&function == main_.function || parameter == function.parameters.end() || !haveSameMembers(value, value))
        return nullptr;
    for (const Forwarded& each : forwarded_)
        if (haveSameMembers(each.part, value))
            return ast_.reference(each.values, value->loc);
    Variable* values =
        ast_.variable(context_.names.intern("@vertices"), context_.types.array(value->type, verticesPerTriangle),
                      Storage::ParameterIn, function.loc);
    forwarded_.push_back({&function, static_cast<size_t>(parameter - function.parameters.begin()), value, values});
    function.parameters = appended(context_, function.parameters, values);
    return ast_.reference(values, value->loc);
}

Expr* VertexReader::atVertex(Function& function, const Expr* value, Expr* vertex) {
    if (Port* leaf = portOf(value)) {
        if (leaf->flatness == Flatness::None)
            return nullptr;
        makePerVertex(context_, *leaf);
        Expr* stored = ast_.index(ast_.reference(leaf->variable, value->loc), vertex, value->loc);
        return convertExplicitly(context_, stored, leaf->type, value->loc);
    }
    if (Expr* values = forwardedValues(function, value))
        return ast_.index(values, vertex, value->loc);
    Expr* whole = selectedFrom(value) ? atVertex(function, selectedFrom(value), vertex) : nullptr;
    return whole ? selectLike(context_, whole, *value) : nullptr;
}

Expr* sameMembersOf(Context& context, Expr* whole, const Expr* model) {
    return selectedFrom(model) ? selectLike(context, sameMembersOf(context, whole, selectedFrom(model)), *model)
                               : whole;
}

Expr* VertexReader::argumentFor(const Forwarded& forwarded, Function& caller, const Call& call) {
    const Type* type = forwarded.values->type;
    if (!reach_.has(&caller) && context_.api->entries.size() == 1)
        return ast_.zero(type, call.loc);
    Expr* argument = call.arguments[forwarded.position];
    const Expr* part = sameMembersOf(context_, argument, forwarded.part);
    std::array<Expr*, verticesPerTriangle> values{};
    for (uint32_t vertex = 0; vertex < values.size(); ++vertex)
        if (!(values[vertex] = atVertex(caller, part, ast_.uintConstant(vertex, call.loc))))
            return context_.fail(VertexAttributeNotAnInput, argument->loc);
    return ast_.construct(type, values, call.loc);
}

void VertexReader::run() {
    for (const ParameterUse& use : main_.parameters)
        if (use.input)
            makeAllPerVertex(context_, *use.input);

    HashMap<const Function*, std::vector<std::pair<Function*, Call*>>> callers;
    for (const Node* node : context_.unit.nodes) {
        Function* function = node->is<FunctionDefinition>() ? node->to<FunctionDefinition>().function : nullptr;
        if (!function)
            continue;
        for (Call* call : function->calls)
            callers[call->function].emplace_back(function, call);
        rewrite(reach_.has(function) ? function->body : nullptr, [&](Expr* expr) {
            const auto* call = expr->as<IntrinsicCall>();
            if (!call || !readsVertexAttribute(*call))
                return expr;
            Expr* value = atVertex(*function, call->arguments[0], call->arguments[1]);
            return value ? value : context_.fail(VertexAttributeNotAnInput, call->arguments[0]->loc);
        });
    }
    for (size_t next = 0; next < forwarded_.size(); ++next) {
        const Forwarded forwarded = forwarded_[next];
        for (const auto& [caller, call] : callers[forwarded.function])
            call->arguments = appended(context_, call->arguments, argumentFor(forwarded, *caller, *call));
    }
}

} // namespace

bool readsVertexAttribute(const IntrinsicCall& call) { return call.intrinsic->name == "GetAttributeAtVertex"; }

void redirectVertexAttributes(Context& context, const EntryDescription& description, const Reach& reach) {
    VertexReader(context, description.main, reach).run();
}

} // namespace kiln::front::hlsl
