// The description of one entry point's inputs and outputs, from which its wrapper is built.
#pragma once

#include "Ast/Unit.h"
#include "HLSL/Annotations.h"
#include "HLSL/Interface/SystemValues.h"

#include <string>
#include <vector>

namespace kiln::front::hlsl {

struct Semantic {
    std::string_view text; ///< "TEXCOORD1"; empty if there is none
    std::string_view name; ///< "TEXCOORD"
    uint32_t index = 0;
};

/// Why a pixel shader's input is not interpolated.
enum class Flatness : uint8_t {
    None,
    OfType,    ///< an integer or a double
    Inherited, ///< a floating-point value in a `nointerpolation` struct
    Declared,
};

/// A parameter, result or member as the pipeline sees it. Structs branch, and each leaf lies in one stage variable.
struct Port {
    const ir::Type* type = nullptr; ///< of one vertex
    Point point{};
    uint32_t vertexCount = 0; ///< if the stage variables are arrays over vertices or primitives
    std::span<Port> parts{};  ///< members, or the elements of an array that is split

    ir::Variable* variable = nullptr;
    const SystemValue* system = nullptr; ///< if the variable is a builtin
    uint32_t firstElement = 0;           ///< within a builtin that is an array of scalars
    bool isPerVertex = false;            ///< a pixel shader's input that GetAttributeAtVertex reads
    Flatness flatness = Flatness::None;
    Semantic semantic{};
    ir::SourceLoc loc{};
    ir::SourceLoc locationLoc{}; ///< of [[vk::location]]
};

struct PortDeclaration {
    std::string name; ///< in glslang's convention; DXC's names variables after their semantics
    const ir::Type* type;
    const Annotations* annotations;
    ir::SourceLoc loc;
    Point point;
    uint32_t vertexCount = 0;
    uint32_t stream = ir::Layout::unset;
};

class Signature {
public:
    Signature(Context& context, ir::EntryPoint& entry) : context_(context), entry_(entry) {}

    Port* add(const PortDeclaration& declaration);
    /// A builtin that no semantic names.
    Port* addBuiltin(const PortDeclaration& declaration, const SystemValue& system);
    /// After the last port: sizes the clip and cull distances, and assigns locations.
    void finish();

    std::span<ir::Variable* const> variables() const { return variables_; }
    /// Null if no port is that builtin.
    ir::Variable* findBuiltin(spv::BuiltIn id, ir::Storage storage) const;

private:
    /// What a struct-typed declaration passes on to its members.
    struct Inherited {
        Semantic semantic{};
        ir::SourceLoc semanticLoc{};
        Modifiers interpolation{};
        uint32_t location = ir::Layout::unset;
        uint32_t element = 0; ///< of the innermost array of structs
    };

    void fill(Port& port, const PortDeclaration& declaration, Inherited& inherited);
    void fillParts(Port& port, const PortDeclaration& declaration, Inherited& inherited);
    void fillLeaf(Port& port, const PortDeclaration& declaration, Inherited& inherited);
    const SystemValue* classify(const Port& port, const PortDeclaration& declaration, bool& isValid) const;
    void bindBuiltin(Port& port, const PortDeclaration& declaration, const SystemValue& system,
                     Modifiers interpolation);
    void bindLocation(Port& port, const PortDeclaration& declaration, Inherited& inherited);
    ir::Variable* newVariable(const Port& port, const PortDeclaration& declaration, const ir::Type* type);
    void checkUnique(const Port& port, uint32_t stream);
    void gatherDistances();

    Context& context_;
    ir::EntryPoint& entry_;
    std::vector<ir::Variable*> variables_;
    std::vector<Port*> leaves_;
    ir::HashSet<std::string_view> semantics_;
};

// Locations.cpp
uint32_t locationCountOf(const ir::Type* type);
/// `leaves` are the inputs, or the outputs, that are not builtins, in order of declaration.
void assignLocations(Context& context, std::vector<Port*> leaves);

// Transfer.cpp. `vertex` is null unless the port has a vertexCount. Expressions are used repeatedly.
using Statements = std::vector<ir::Node*>;
/// Copies an input to `target`.
void readPort(Context& context, const Signature& signature, const Port& port, ir::Expr* vertex, ir::Expr* target,
              ir::SourceLoc loc, Statements& statements);
void writePort(Context& context, const Port& port, ir::Expr* vertex, ir::Expr* value, ir::SourceLoc loc,
               Statements& statements);
/// One scalar of a leaf, counted through its arrays and vectors.
ir::Expr* writeComponent(Context& context, const Port& leaf, ir::Expr* vertex, uint32_t component, ir::Expr* value);
/// The leaf's part of its variable, if that holds the declared value unchanged; else null.
ir::Expr* directPlace(Context& context, const Port& leaf, ir::Expr* vertex);

} // namespace kiln::front::hlsl
