// glslang's shader object. Kiln keeps no tree between calls, so a shader remembers its text, its options and the
// files that it included, and each later step compiles those again.
#pragma once

#include "Compatible/GlslangAbi.h"

#include <kiln/kiln.hpp>

#include <map>
#include <string>

namespace kiln::glslang {

class Shader : public IncludeResolver {
public:
    explicit Shader(const Input& input);

    bool preprocess(const Input& input);
    bool parse(const Input& input);
    /// Asks the caller only during those two, since its callbacks may be gone afterwards.
    IncludedFile resolve(const IncludeRequest& request) override;

    Source source() const { return {path, code, stage, language}; }
    std::string formatLog(const Result& result) const;

    Stage stage;
    Language language = Language::Glsl;
    std::string path = "0"; ///< glslang's messages give the source string's number.
    std::string code;
    Options options;
    bool isCodeReplaced = false;
    std::string preprocessed, log, tree;

private:
    struct IncludedText {
        std::string path, bytes;
    };

    void adopt(const Input& input);
    template <class Step>
    Result run(const Input& input, Step step);
    std::optional<IncludedText> fetch(const IncludeRequest& request) const;

    bool showsColumns_ = false;
    const Input* caller_ = nullptr;
    std::map<std::pair<std::string, std::string>, IncludedText> included_; ///< By includer and name.
};

/// Applies the message bits that are given to both parsing and linking.
void applyMessageBits(unsigned bits, Options& options);

} // namespace kiln::glslang
