// Declarations of one global in several sources or stages must agree (GLSL 4.60 sections 4.3.4, 4.3.5 and 4.3.9).
#include "Ast/Walk.h"
#include "Dump/TypeDump.h"
#include "Link/Interface.h"
#include "Link/Steps.h"

namespace kiln::front {
namespace {

KILN_ERROR(DeclarationsDiffer, "'{}' differs in its {} from its declaration in another {}");
KILN_NOTE(OtherDeclaration, "the other declaration is here");
KILN_ERROR(InputNotWritten, "the {} stage has no output for the input '{}'");

using ir::Layout;
using ir::Qualifier;
using ir::Storage;
using ir::Type;
using ir::Variable;

/// An array of unknown size takes the other's size, if that covers its indices.
bool unifySizes(const Type* left, const Type* right) {
    if (!left->isUnsizedArray())
        std::swap(left, right);
    if (!left->isUnsizedArray())
        return left->arraySize() == right->arraySize();
    ir::ImplicitSize& size = *left->implicitSize;
    if (!right->isUnsizedArray()) {
        const bool fits = size.size <= right->arraySize();
        size = {.size = right->arraySize(), .isFixed = true};
        return fits;
    }
    size.size = std::max(size.size, right->arraySize());
    size.isVariablyIndexed = size.isVariablyIndexed || right->implicitSize->isVariablyIndexed;
    *right->implicitSize = size;
    return true;
}

bool matchTypes(const Type* left, const Type* right);

/// Builtin blocks are compared by the members that both have.
bool matchMembers(const ir::Structure& left, const ir::Structure& right) {
    const bool isBuiltinBlock = left.name.text().starts_with("gl_Per");
    if (!isBuiltinBlock && left.members.size() != right.members.size())
        return false;
    for (size_t i = 0; i < left.members.size(); ++i) {
        const ir::Member& member = left.members[i];
        const int index = isBuiltinBlock ? right.find(member.name) : static_cast<int>(i);
        if (index < 0)
            continue;
        const ir::Member& other = right.members[static_cast<size_t>(index)];
        if (member.name != other.name || !matchTypes(member.type, other.type))
            return false;
    }
    return true;
}

bool matchTypes(const Type* left, const Type* right) {
    if (left == right || left->isError() || right->isError())
        return true;
    if (left->kind != right->kind)
        return false;
    if (left->isArray())
        return unifySizes(left, right) && matchTypes(left->element, right->element);
    if (left->isReference())
        return left->element->structure->name == right->element->structure->name;
    return left->isStruct() && left->structure->name == right->structure->name &&
           matchMembers(*left->structure, *right->structure);
}

bool differs(uint32_t left, uint32_t right) { return left != Layout::unset && right != Layout::unset && left != right; }

std::string_view differenceInQualifiers(const Variable& first, const Variable& second, bool isAcrossStages) {
    const ir::Qualifiers& left = first.qualifiers;
    const ir::Qualifiers& right = second.qualifiers;
    const bool isUniform = left.storage == Storage::Uniform || left.storage == Storage::Buffer;
    const ir::QualifierFlags interpolation{Qualifier::Flat, Qualifier::NoPerspective, Qualifier::Centroid,
                                           Qualifier::Sample};
    const auto differIn = [&](ir::QualifierFlags flags) { return (left.flags & flags) != (right.flags & flags); };
    if (left.storage != right.storage && !(isAcrossStages && !isUniform))
        return "storage";
    if (differs(left.layout.location, right.layout.location) || differs(left.layout.component, right.layout.component))
        return "location";
    if (differs(left.layout.binding, right.layout.binding) || differs(left.layout.set, right.layout.set) ||
        differs(left.layout.offset, right.layout.offset))
        return "binding or offset";
    if (differIn(Qualifier::Patch) ||
        (!isAcrossStages && differIn(interpolation | Qualifier::Invariant | ir::memoryQualifiers)))
        return "qualifiers";
    if (isUniform && (left.layout.packing != right.layout.packing || left.layout.majorness != right.layout.majorness ||
                      left.layout.format != right.layout.format))
        return "layout";
    if (isUniform && left.precision != right.precision && first.has(ir::VariableFlag::Used) &&
        second.has(ir::VariableFlag::Used))
        return "precision";
    if (isUniform && first.has(ir::VariableFlag::Anonymous) != second.has(ir::VariableFlag::Anonymous))
        return "having an instance name";
    const auto* leftValue = first.value ? first.value->as<ir::Constant>() : nullptr;
    const auto* rightValue = second.value ? second.value->as<ir::Constant>() : nullptr;
    return leftValue && rightValue && !std::ranges::equal(leftValue->values, rightValue->values) ? "initializer" : "";
}

const Variable* findGlobal(const ir::Unit& unit, const Variable& like, Storage storage) {
    const auto* found = std::ranges::find_if(unit.globals, [&](const Variable* each) {
        return each->qualifiers.storage == storage && isBlock(*each) == isBlock(like) &&
               interfaceName(*each) == interfaceName(like);
    });
    return found == unit.globals.end() ? nullptr : *found;
}

bool hasOutputFor(const ir::Unit& producer, const Variable& input) {
    const auto firstLocation = [](const Variable& variable) {
        const uint32_t own = variable.qualifiers.layout.location;
        return own != Layout::unset || !hasLocation(variable)
                   ? own
                   : structureOf(variable)->members[0].qualifiers.layout.location;
    };
    const uint32_t location = firstLocation(input);
    return std::ranges::any_of(producer.globals, [&](const Variable* output) {
        if (output->qualifiers.storage != Storage::Output)
            return false;
        if (location != Layout::unset && firstLocation(*output) <= location &&
            location - firstLocation(*output) < locationCount(interfaceType(*output, producer.stage)))
            return true;
        // A member of a block without a name can stand for a variable, and the reverse.
        return (isBlock(*output) && structureOf(*output)->find(input.name) >= 0) ||
               (isBlock(input) && structureOf(input)->find(output->name) >= 0);
    });
}

/// Of the variable, in the unit's first node that names it.
ir::SourceLoc firstUse(const ir::Unit& unit, const Variable& variable) {
    ir::SourceLoc loc;
    for (ir::Node* root : unit.nodes) {
        ir::walk(codeOf(root), [&](ir::Node& node) {
            if (const auto* use = node.as<ir::VariableRef>(); !loc && use && use->variable->canonical() == &variable)
                loc = use->loc;
            return !loc;
        });
    }
    return loc;
}

void checkInputs(ir::Compilation& compilation, const ir::Unit& producer, const ir::Unit& consumer) {
    for (const Variable* input : consumer.globals) {
        if (input->qualifiers.storage != Storage::Input)
            continue;
        if (const Variable* output = findGlobal(producer, *input, Storage::Output))
            matchDeclarations(compilation, *output, producer.stage, *input, consumer.stage);
        else if (compilation.options.link.validateInterfaces && !isBuiltin(*input) && !hasOutputFor(producer, *input) &&
                 firstUse(consumer, *input))
            compilation.diagnostics.report(InputNotWritten, firstUse(consumer, *input), ir::stageName(producer.stage),
                                           interfaceName(*input));
    }
}

void checkUniforms(ir::Compilation& compilation, const ir::Unit& earlier, const ir::Unit& later) {
    for (const Variable* variable : later.globals) {
        const Storage storage = variable->qualifiers.storage;
        if ((storage != Storage::Uniform && storage != Storage::Buffer) || variable->qualifiers.has(unboundResources))
            continue;
        const Variable* other = findGlobal(earlier, *variable, storage);
        if (other && !differs(other->qualifiers.layout.set, variable->qualifiers.layout.set))
            matchDeclarations(compilation, *other, earlier.stage, *variable, later.stage);
    }
}

} // namespace

void matchDeclarations(ir::Compilation& compilation, const Variable& first, Stage left, const Variable& second,
                       Stage right) {
    const bool isAcrossStages = left != right;
    const bool typesMatch = isAcrossStages ? matchTypes(interfaceType(first, left), interfaceType(second, right))
                                           : matchTypes(first.type, second.type);
    const std::string_view difference = typesMatch ? differenceInQualifiers(first, second, isAcrossStages) : "type";
    if (difference.empty() || (typesMatch && first.has(ir::VariableFlag::Builtin)))
        return;
    compilation.diagnostics.report(DeclarationsDiffer, second.loc, interfaceName(second), difference,
                                   isAcrossStages ? "stage" : "source");
    if (first.loc)
        compilation.diagnostics.report(OtherDeclaration, first.loc);
}

std::vector<ir::Unit*> pipelineOf(std::span<ir::Unit* const> stages) {
    std::vector<ir::Unit*> pipeline;
    for (ir::Unit* unit : stages)
        if (unit->language == Language::Glsl && unit->stage <= Stage::Mesh && unit->stage != Stage::Compute)
            pipeline.push_back(unit);
    std::ranges::stable_partition(pipeline, [](const ir::Unit* unit) { return unit->stage != Stage::Fragment; });
    return pipeline;
}

void checkStageInterfaces(ir::Compilation& compilation, std::span<ir::Unit* const> stages) {
    for (size_t i = 0; i < stages.size(); ++i)
        for (const ir::Unit* earlier : stages.first(i))
            if (earlier->language == Language::Glsl && stages[i]->language == Language::Glsl)
                checkUniforms(compilation, *earlier, *stages[i]);
    const std::vector<ir::Unit*> pipeline = pipelineOf(stages);
    for (size_t i = 1; i < pipeline.size(); ++i)
        checkInputs(compilation, *pipeline[i - 1], *pipeline[i]);
}

} // namespace kiln::front
