// The formats of storage images and texel buffers.
#pragma once

#include "Types/Type.h"

#include <optional>
#include <string_view>

namespace kiln::front::hlsl {

class Context;

struct ImageFormatRow {
    std::string_view name; ///< as [[vk::image_format]] spells it
    spv::ImageFormat format;
    ir::ScalarKind scalar; ///< what a shader reads; None if it may be anything
};

const ImageFormatRow* findImageFormat(std::string_view name);
/// The format of an image without [[vk::image_format]].
spv::ImageFormat impliedFormat(const Context& context, const ir::Type* texel);

} // namespace kiln::front::hlsl
