#include "Properties.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace kiln;
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    Options options;
    options.target = Target::forVulkan(VulkanVersion::V1_2);
    options.hlsl.enable16BitTypes = text.find("16_t") != std::string_view::npos;
    fuzz::expectValidOrRejected({"input", text, fuzz::guessStage(text), Language::Hlsl}, options);
    return 0;
}
