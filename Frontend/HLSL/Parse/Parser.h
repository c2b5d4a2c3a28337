#pragma once

#include "HLSL/Parse/Parse.h"
#include "Syntax/Parser.h"

namespace kiln::front::hlsl {

/// HLSL's token filter (TokenFilter.cpp), and the helpers of its grammar's actions (Parser.cpp), which keep the
/// filter's knowledge of names up to date.
class Parser final : public front::Parser {
public:
    Parser(ir::Compilation& compilation, Preprocessor& preprocessor, SyntaxTree& tree, ParserHost& host)
        : front::Parser(compilation, preprocessor, tree, true), host_(host) {}

    Symbol declarator(Symbol identifier, Symbol sizes, Symbol annotations, Symbol initializer);
    Symbol annotation(Symbol expression);
    Symbol defaultArgument(Symbol value);
    Symbol padding(Symbol type, Symbol width);
    Symbol buffer(Symbol qualifiers, Symbol keyword, Symbol name, Symbol annotations);
    Symbol alias(Symbol keyword, Symbol type, Symbol declarators);
    Symbol enumeration(Symbol name, bool isScoped);

    Symbol record(Symbol keyword, Symbol attributes, Symbol identifier);
    Symbol mentionRecord(Symbol record);
    Symbol beginRecord(Symbol record, Symbol bases);
    Symbol endRecord(Symbol record, Symbol members);

    Symbol beginFunction(Symbol type, Symbol identifier);
    /// `float f()[2]` is `float[2] f()`.
    Symbol withResultSizes(Symbol function, Symbol sizes);
    Symbol signature(Symbol function, Symbol parameters, Symbol qualifiers, Symbol annotations);

    Symbol beginNamespace(Symbol name);
    Symbol endNamespace(Symbol opened, Symbol declarations);
    Symbol useNamespace(Symbol keyword, Symbol identifier);
    Symbol useName(Symbol keyword, Symbol name);

    Symbol beginTemplate(Symbol keyword);
    Symbol templateParameter(Symbol start, Symbol type, Symbol name, Symbol defaultValue);

    /// Passes over the contents of an effect's state block.
    void skipStates(Symbol brace);

private:
    /// What a word is wherever it stands.
    enum class Role : uint8_t { Unknown, Name, Keyword, Qualifier, Unsigned, Operator, This, Interface, Technique };
    struct KnownWord {
        Role role = Role::Unknown;
        Terminal terminal = Terminal::Word; ///< of a keyword
        BuiltinName builtin = BuiltinName::None;
        bool isMemberTemplate = false; ///< some function template has this name
    };

    Terminal filter(Symbol& symbol) override;
    void deliver(Symbol declaration) override;
    bool isHidableBuiltin(ir::Name name) override { return meaningOf(name).kind != NameKind::Value; }

    KnownWord know(ir::Name word) {
        const KnownWord known = words_.get(word);
        return known.role != Role::Unknown ? known : learn(word);
    }
    KnownWord learn(ir::Name word);
    NameMeaning meaningOf(ir::Name name);
    NameMeaning meaningIn(NameMeaning scope, ir::Name scopeName, ir::Name name);
    NameMeaning resolve(Syntax name);
    void noteUsedNamespace(ir::Name name);

    Terminal filterWord(Symbol& symbol);
    Terminal filterKeyword(Symbol& symbol, Terminal terminal);
    Terminal filterName(Symbol& symbol);
    Terminal filterUnsigned(Symbol& symbol);
    Terminal filterOperatorName(Symbol& symbol);
    bool comeTypeArguments();
    bool skipEffectSyntax();

    ParserHost& host_;
    ir::NameMap<KnownWord> words_;
    bool isCheckedLater_ = false; ///< part of the current top-level declaration may be
    Given qualifier_;             ///< what came before the last `::`
    ir::Name builtinNamespace_;   ///< `vk`, once its names can be used without it
};

} // namespace kiln::front::hlsl

/// Generated from Grammar.y.
int kiln_hlsl_parse(kiln::front::hlsl::Parser& p);
