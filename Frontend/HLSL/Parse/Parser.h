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

    GrammarSymbol declarator(GrammarSymbol identifier, GrammarSymbol sizes, GrammarSymbol annotations,
                             GrammarSymbol initializer);
    GrammarSymbol annotation(GrammarSymbol expression);
    GrammarSymbol defaultArgument(GrammarSymbol value);
    GrammarSymbol padding(GrammarSymbol type, GrammarSymbol width);
    GrammarSymbol buffer(GrammarSymbol qualifiers, GrammarSymbol keyword, GrammarSymbol name,
                         GrammarSymbol annotations);
    GrammarSymbol alias(GrammarSymbol keyword, GrammarSymbol type, GrammarSymbol declarators);
    GrammarSymbol enumeration(GrammarSymbol name, bool isScoped);

    GrammarSymbol record(GrammarSymbol keyword, GrammarSymbol attributes, GrammarSymbol identifier);
    GrammarSymbol mentionRecord(GrammarSymbol record);
    GrammarSymbol beginRecord(GrammarSymbol record, GrammarSymbol bases);
    GrammarSymbol endRecord(GrammarSymbol record, GrammarSymbol members);

    GrammarSymbol beginFunction(GrammarSymbol type, GrammarSymbol identifier);
    /// `float f()[2]` is `float[2] f()`.
    GrammarSymbol withResultSizes(GrammarSymbol function, GrammarSymbol sizes);
    GrammarSymbol signature(GrammarSymbol function, GrammarSymbol parameters, GrammarSymbol qualifiers,
                            GrammarSymbol annotations);

    GrammarSymbol beginNamespace(GrammarSymbol name);
    GrammarSymbol endNamespace(GrammarSymbol opened, GrammarSymbol declarations);
    GrammarSymbol useNamespace(GrammarSymbol keyword, GrammarSymbol identifier);
    GrammarSymbol useName(GrammarSymbol keyword, GrammarSymbol name);

    GrammarSymbol beginTemplate(GrammarSymbol keyword);
    GrammarSymbol templateParameter(GrammarSymbol start, GrammarSymbol type, GrammarSymbol name,
                                    GrammarSymbol defaultValue);

    /// Passes over the contents of an effect's state block.
    void skipStates(GrammarSymbol brace);

private:
    /// What a word is wherever it stands.
    enum class Role : uint8_t { Unknown, Name, Keyword, Qualifier, Unsigned, Operator, This, Interface, Technique };
    struct KnownWord {
        Role role = Role::Unknown;
        Terminal terminal = Terminal::Word; ///< of a keyword
        BuiltinName builtin = BuiltinName::None;
        bool isMemberTemplate = false; ///< some function template has this name
    };

    Terminal filter(GrammarSymbol& symbol) override;
    void deliver(GrammarSymbol declaration) override;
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

    Terminal filterWord(GrammarSymbol& symbol);
    Terminal filterKeyword(GrammarSymbol& symbol, Terminal terminal);
    Terminal filterName(GrammarSymbol& symbol);
    Terminal filterUnsigned(GrammarSymbol& symbol);
    Terminal filterOperatorName(GrammarSymbol& symbol);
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
