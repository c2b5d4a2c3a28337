#pragma once

#include <kiln/kiln.hpp>

namespace kiln::fuzz {

/// Answers every #include with the input's text after its first form feed, so that no real file is read.
class InputIncludes final : public IncludeResolver {
public:
    explicit InputIncludes(std::string_view input) : input_(input) {}
    IncludedFile resolve(const IncludeRequest& request) override;

private:
    std::string_view input_;
};

/// The stage that the words in a source suggest, so that test shaders serve as seeds as they are.
Stage guessStage(std::string_view text);

/// Aborts unless the result is a success, or a failure of the source with an error that says why.
void expectOrderly(const Result& result);

/// Aborts unless the source is rejected in good order, or gives a valid module with and without optimization.
void expectValidOrRejected(const Source& source, Options options);

} // namespace kiln::fuzz
