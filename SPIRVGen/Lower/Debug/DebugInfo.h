// Source-level debug information: OpSource and line positions, and NonSemantic.Shader.DebugInfo.100.
#pragma once

#include "Lower/Context.h"

namespace kiln::spirv {

class DebugInfo {
public:
    explicit DebugInfo(Context& context);

    /// The sources' names and texts. It comes before all the calls below.
    void addSources(spv::SourceLanguage language);
    /// Gives the next instructions this position, in the current scope.
    void locate(ir::SourceLoc loc);

    /// Describes the function, the first time, and makes it the current scope.
    void enterFunction(const ir::Function& source, Function& function);
    void enterScope(ir::SourceLoc loc);
    void leaveScope();
    /// `parameter` counts from 1, and is 0 for any other local.
    void declareLocal(const ir::Variable& variable, Id id, Word parameter);
    void declareGlobal(const ir::Variable& variable, Id id);

private:
    static constexpr Word publicFlag = 3;

    struct Site {
        Id file = 0; ///< A DebugSource, or without non-semantic information an OpString.
        Word line = 0;
        Word column = 0;
    };

    Site siteOf(ir::SourceLoc loc);
    Id fileNamed(std::string_view path, std::string_view text);
    Id addDebugSource(Id name, std::string_view text);
    void updatePosition();

    Id add(spv::DebugOp op, Words operands);
    void emit(spv::DebugOp op, Words operands);
    Id number(Word value) { return context_.module.uintConstant(value); }
    Id string(std::string_view text) { return context_.module.string(text); }

    // In DebugTypes.cpp.
    Id typeOf(const ir::Type* type);
    Id describeType(const ir::Type* type);
    Id describeComposite(const ir::Type* type, const ir::Structure* structure);

    Context& context_;
    bool isNonSemantic_;
    spv::SourceLanguage language_{};
    Id set_ = 0;
    Id unit_ = 0;
    Id emptyExpression_ = 0;
    Site site_;
    std::vector<Id> scopes_;
    ir::HashMap<std::string_view, Id> files_;
    ir::HashMap<const ir::Type*, Id> types_;
    ir::HashMap<const Function*, Id> functions_;
};

} // namespace kiln::spirv
