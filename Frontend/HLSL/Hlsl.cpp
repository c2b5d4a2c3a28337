#include "HLSL/Hlsl.h"

#include "HLSL/Declarations/Declarations.h"
#include "HLSL/Declarations/Functions.h"
#include "HLSL/Declarations/TypeNames.h"
#include "HLSL/Expressions/Arguments.h"
#include "HLSL/Interface/Api.h"
#include "HLSL/Interface/Interface.h"
#include "HLSL/Parse/Parse.h"

namespace kiln::front::hlsl {
using namespace ir;

namespace {

class Host final : public ParserHost {
public:
    explicit Host(Context& context) : context_(context) {}

    BuiltinName classify(Name scope, Name name) override {
        if (!scope && isBuiltinTypeName(name.text()))
            return BuiltinName::Type;
        if (!scope && (name == "vector" || name == "matrix"))
            return BuiltinName::TypeTemplate;
        if (scope && scope != "vk")
            return BuiltinName::None;
        switch (classifyApiName(context_, name.text(), bool(scope))) {
        case ApiNameKind::Type: return BuiltinName::Type;
        case ApiNameKind::TypeTemplate: return BuiltinName::TypeTemplate;
        case ApiNameKind::FunctionTemplate: return BuiltinName::FunctionTemplate;
        default: return BuiltinName::None;
        }
    }

    void declare(Syntax declaration) override {
        hlsl::declare(context_, declaration);
        checkWantedBodies(context_);
        for (const Change& change : postponed_)
            context_.diagnostics.setIgnored(change.flag, change.isIgnored);
        postponed_.clear();
    }

    /// `#pragma dxc diagnostic push | pop | ignored "-Wname" | warning "-Wname"`. Other pragmas are for other
    /// compilers.
    void pragma(std::span<const Token> tokens, SourceLoc /*loc*/) override {
        if (tokens.size() < 3 || !tokens[0].isWord("dxc") || !tokens[1].isWord("diagnostic"))
            return;
        const Token& action = tokens[2];
        if (action.isWord("push")) {
            marks_.push_back(changes_.size());
        } else if (action.isWord("pop") && !marks_.empty()) {
            for (; changes_.size() > marks_.back(); changes_.pop_back())
                setIgnored(changes_.back().flag, changes_.back().wasIgnored);
            marks_.pop_back();
        } else if (tokens.size() == 4 && tokens[3].is(TokenKind::String) && tokens[3].text().starts_with("\"-W")) {
            const std::string_view flag = tokens[3].text().substr(3, tokens[3].text().size() - 4);
            const auto last = std::find_if(changes_.rbegin(), changes_.rend(),
                                           [flag](const Change& change) { return change.flag == flag; });
            changes_.push_back({flag, last != changes_.rend() && last->isIgnored, action.isWord("ignored")});
            setIgnored(flag, changes_.back().isIgnored);
        }
    }

private:
    struct Change {
        std::string_view flag;
        bool wasIgnored;
        bool isIgnored;
    };

    /// A top-level declaration is checked once it is whole, so a warning that is ignored in a part stays so to its end.
    void setIgnored(std::string_view flag, bool isIgnored) {
        if (isIgnored || postponed_.empty())
            context_.diagnostics.setIgnored(flag, isIgnored);
        if (isIgnored || !postponed_.empty())
            postponed_.push_back({.flag = flag, .wasIgnored = false, .isIgnored = isIgnored});
    }

    Context& context_;
    std::vector<Change> changes_;
    std::vector<Change> postponed_;
    std::vector<size_t> marks_;
};

} // namespace

Unit* checkSource(Compilation& compilation, const Source& source, IncludeResolver& includes) {
    SyntaxTree tree;
    Api api;
    Context context(compilation, source.stage);
    context.api = &api;
    Host host(context);
    parse(compilation, source, includes, tree, host);
    copyReadOnlyObjects(context);
    finishInterface(context);
    return &context.unit;
}

} // namespace kiln::front::hlsl
