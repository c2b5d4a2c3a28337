#include "Properties.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace kiln;
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    Options options;
    options.preprocessor.implicitIncludeExtension = true;
    Compiler compiler;
    fuzz::InputIncludes includes(text);
    for (const Language language : {Language::Glsl, Language::Hlsl})
        fuzz::expectOrderly(compiler.preprocess({"input", text, Stage::Fragment, language}, options, &includes));
    return 0;
}
