#pragma once

#include "Check/Checker.h"
#include "HLSL/Annotations.h"

#include <vector>

namespace kiln::front::hlsl {

struct Api;
struct Record;
struct TemplateInstance;

/// The state of checking one HLSL source. The work is done by free functions over it.
class Context final : public Checker {
public:
    Context(ir::Compilation& owner, Stage stage);

    const HlslOptions& hlsl;
    Api* api = nullptr; ///< of Interface/ and Objects/

    bool isAtLeast(int version) const { return hlsl.version >= version; }
    /// Of what DXC rejects and glslang's dialect lets pass.
    ir::Severity strictness() const { return hlsl.lenient ? ir::Severity::Warning : ir::Severity::Error; }
    /// What `half` means under the options.
    ir::ScalarKind halfKind() const { return hlsl.enable16BitTypes ? ir::ScalarKind::Float16 : ir::ScalarKind::Half; }

    Record* openRecord = nullptr;     ///< the struct among whose members the checker is
    bool isInOutOfLineMember = false; ///< of a struct template, whose parameters are bound
    Scope* vkScope = nullptr;         ///< the namespace `vk`, once it has been named

    ir::NameMap<const ir::Type*> builtinTypes;        ///< those without template arguments that have been named
    ir::HashMap<size_t, TemplateInstance*> instances; ///< chains, by the hash of template and arguments
    std::vector<ir::Function*> wantedBodies;          ///< of template instances that are called but not yet checked
    std::vector<ir::Comma*> readOnlyCalls;            ///< see copyReadOnlyObjects()
    std::vector<Syntax> syntaxStack;                  ///< backs ScratchList

    ir::Expr* discardedExpression(Syntax expression) override;
    ir::Expr* condition(Syntax condition) override;
    ir::Expr* switchSelector(Syntax selector) override;
    ir::Expr* caseValue(Syntax value, const ir::Type* selectorType) override;
    ir::Expr* returnValue(Syntax value, ir::SourceLoc returnLoc) override;
    ir::Node* localDeclaration(Syntax declaration) override;
    ir::Node* jump(Syntax statement) override;
    void applyAttributes(Syntax attributes, ir::Node* statement) override;
};

/// What `discard` and `clip` do on the target: end the invocation, or demote it to a helper.
ir::JumpKind discardKind(const Context& context);

// The `detail` of a variable or member is its Annotations, or null; then these give empty ones.
const Annotations& annotationsOf(const ir::Variable& variable);
const Annotations& annotationsOf(const ir::Member& member);
/// The attributes of a function, and the modifiers and semantic of its result.
const Annotations& annotationsOf(const ir::Function& function);

/// The `{`, where the tree dump places a function.
ir::SourceLoc bodyLoc(const ir::Function& function);

/// The functions of that name at global scope, templates aside, in order of declaration.
std::vector<ir::Function*> findFunctions(Context& context, ir::Name name);

} // namespace kiln::front::hlsl
