#include "GLSL/Declarations/OpaqueMembers.h"

#include "Ast/Mangle.h"
#include "Ast/Walk.h"
#include "GLSL/Declarations/Declarations.h"
#include "GLSL/Declarations/State.h"
#include "GLSL/Declarations/StorageRules.h"
#include "Link/Interface.h"

#include <string>

namespace kiln::front::glsl {
namespace {

KILN_ERROR(OpaqueMemberNotFixed,
           "with -R, samplers and images within structures must be selected one at a time, by constant indices");

using ir::Expr;
using ir::Type;
using ir::Variable;

/// Far more than any device can bind.
constexpr size_t mostOpaqueMembers = 4096;

struct OpaqueMember {
    std::string path; ///< from the whole: "[1].shadow"
    const Type* type;
    ir::Qualifiers qualifiers;
};

void collectOpaqueMembers(const OpaqueMember& whole, std::vector<OpaqueMember>& found) {
    const Type* type = whole.type;
    if (type->isOpaque()) {
        found.push_back(whole);
    } else if (type->isArray() && type->containsOpaque()) {
        for (uint32_t i = 0; i < type->arraySize() && found.size() <= mostOpaqueMembers; ++i)
            collectOpaqueMembers({whole.path + "[" + std::to_string(i) + "]", type->element, whole.qualifiers}, found);
    } else if (type->isStruct()) {
        for (const ir::Member& member : type->members())
            collectOpaqueMembers({whole.path + "." + std::string(member.name.text()), member.type, member.qualifiers},
                                 found);
    }
}

/// With their paths after `root`. None unless the type is a structure, or an array of them.
std::vector<OpaqueMember> opaqueMembersOf(std::string_view root, const Type* type) {
    std::vector<OpaqueMember> found;
    if (type->withoutArrays()->isStruct())
        collectOpaqueMembers({std::string(root), type, {}}, found);
    return found;
}

Variable* variableFor(Context& context, const OpaqueMember& member, ir::Storage storage, ir::SourceLoc loc) {
    Variable* variable = context.ast.variable(context.names.intern(member.path), member.type, storage, loc);
    variable->qualifiers = member.qualifiers;
    variable->qualifiers.storage = storage;
    return variable;
}

/// A selection as it is written, with "?" for an index that is not constant.
std::string pathOf(const Expr* expr) {
    if (const auto* access = expr->as<ir::MemberAccess>())
        return (access->base->type->isBlock() ? "" : pathOf(access->base) + ".") +
               std::string(access->member().name.text());
    if (const auto* element = expr->as<ir::Index>()) {
        const std::optional<int64_t> index = ir::constantInteger(element->index);
        return pathOf(element->base) + "[" + (index ? std::to_string(*index) : "?") + "]";
    }
    return expr->is<ir::VariableRef>() ? std::string(ir::rootVariable(expr)->name.text()) : "?";
}

class MemberSeparator {
public:
    explicit MemberSeparator(Context& context) : context_(context) {}

    void rewrite(ir::Node* root) {
        parameters_.clear();
        if (const auto* definition = root->as<ir::FunctionDefinition>())
            addParameters(*definition->function);
        std::vector<Expr**> slots;
        ir::walk(root, [&](ir::Node& node) {
            if (auto* call = node.as<ir::Call>())
                addArguments(*call);
            slots.clear();
            ir::appendOperandSlots(node, slots);
            for (Expr** slot : slots) {
                const Variable* whole = (*slot)->type->withoutArrays()->isOpaque() ? ir::rootVariable(*slot) : nullptr;
                if (whole && structureOf(*whole))
                    *slot = standIn(*slot, pathOf(*slot));
            }
            return true;
        });
    }

    void noteStructures(const Type* type) {
        type->contains([&](const Type& part) {
            if (part.isStruct())
                structures_.insert(part.structure);
            return false;
        });
    }

    void replaceMembers() {
        for (ir::Structure* structure : structures_) {
            for (ir::Member& member : structure->members) {
                if (member.type->withoutArrays()->isOpaque()) {
                    member.name = context_.names.intern("/*" + std::string(member.name.text()) + "*/");
                    member.type = withLeaf(context_.types, member.type, context_.types.intType());
                    member.qualifiers = {.storage = member.qualifiers.storage, .precision = ir::Precision::High};
                }
            }
        }
    }

private:
    void addParameters(ir::Function& function) {
        std::vector<Variable*> all;
        for (Variable* parameter : function.parameters) {
            all.push_back(parameter);
            noteStructures(parameter->type);
            for (const OpaqueMember& member : opaqueMembersOf(parameter->name.text(), parameter->type)) {
                Variable* added = variableFor(context_, member, ir::Storage::ParameterIn, parameter->loc);
                parameters_[added->name.id()] = all.emplace_back(added);
            }
        }
        function.parameters = context_.arena.copy(std::span<Variable* const>(all));
        function.mangledName = ir::mangledName(context_.compilation, function);
    }

    void addArguments(ir::Call& call) {
        std::vector<Expr*> all;
        for (Expr* argument : call.arguments) {
            all.push_back(argument);
            for (const OpaqueMember& member : opaqueMembersOf(pathOf(argument), argument->type))
                all.push_back(standIn(argument, member.path));
        }
        call.arguments = context_.arena.copy(std::span<Expr* const>(all));
    }

    /// The variable for `path`, which starts where `selection` does.
    Expr* standIn(const Expr* selection, std::string_view path) {
        const ir::Name name = context_.names.intern(path);
        const Variable* whole = ir::rootVariable(selection);
        Variable* variable =
            whole && isBlock(*whole) ? context_.declarations.opaqueMembers.get(name) : parameters_[name.id()];
        return variable ? context_.ast.use(variable, selection->loc)
                        : context_.fail(OpaqueMemberNotFixed, selection->loc);
    }

    Context& context_;
    ir::HashMap<uint32_t, Variable*> parameters_; ///< those added to the current function, by name
    ir::HashSet<ir::Structure*> structures_;
};

} // namespace

void declareOpaqueMembers(Context& context, ir::Name uniform, const Type* type, ir::SourceLoc loc) {
    const std::vector<OpaqueMember> members = opaqueMembersOf(uniform.text(), type);
    const auto isCounter = [](const Type& part) { return part.kind == ir::TypeKind::AtomicCounter; };
    if (members.size() > mostOpaqueMembers || type->contains(isCounter)) {
        context.diagnostics.report(TypeNotAllowed, loc, "a member of the default uniform block", type);
        return;
    }
    for (const OpaqueMember& member : members) {
        Variable* variable = variableFor(context, member, ir::Storage::Uniform, loc);
        context.declarations.opaqueMembers[variable->name] = variable;
        listGlobal(context, variable);
    }
}

void separateOpaqueMembers(Context& context) {
    MemberSeparator separator(context);
    for (ir::Node* node : context.unit.nodes)
        separator.rewrite(node);
    for (const Variable* block : context.declarations.implicitBlocks)
        separator.noteStructures(block->type);
    separator.replaceMembers();
}

} // namespace kiln::front::glsl
