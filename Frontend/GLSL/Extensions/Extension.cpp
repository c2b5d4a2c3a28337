#include "GLSL/Extensions/Extension.h"

#include <algorithm>
#include <iterator>

namespace kiln::front::glsl {
namespace {

constexpr ExtensionInfo extensions[] = {
#define KILN_EXTENSION(name, desktop, es) {"GL_" #name, desktop, es},
#include "GLSL/Extensions/Extensions.def"
#undef KILN_EXTENSION
};
static_assert(std::ranges::is_sorted(extensions, {}, &ExtensionInfo::name), "findExtension searches by halving");

using enum Extension;
constexpr Implication impliedExtensions[] = {
    {ANDROID_extension_pack_es31a, EXT_geometry_shader},
    {ANDROID_extension_pack_es31a, EXT_gpu_shader5},
    {ANDROID_extension_pack_es31a, EXT_primitive_bounding_box},
    {ANDROID_extension_pack_es31a, EXT_shader_io_blocks},
    {ANDROID_extension_pack_es31a, EXT_tessellation_shader},
    {ANDROID_extension_pack_es31a, EXT_texture_buffer},
    {ANDROID_extension_pack_es31a, EXT_texture_cube_map_array},
    {ANDROID_extension_pack_es31a, KHR_blend_equation_advanced},
    {ANDROID_extension_pack_es31a, OES_sample_variables},
    {ANDROID_extension_pack_es31a, OES_shader_image_atomic},
    {ANDROID_extension_pack_es31a, OES_shader_multisample_interpolation},
    {ANDROID_extension_pack_es31a, OES_texture_storage_multisample_2d_array},
    {ARB_shading_language_include, GOOGLE_cpp_style_line_directive},
    {EXT_buffer_reference2, EXT_buffer_reference},
    {EXT_buffer_reference_uvec2, EXT_buffer_reference},
    {EXT_geometry_shader, EXT_shader_io_blocks},
    {EXT_shader_subgroup_extended_types_float16, EXT_shader_explicit_arithmetic_types_float16},
    {EXT_shader_subgroup_extended_types_int16, EXT_shader_explicit_arithmetic_types_int16},
    {EXT_shader_subgroup_extended_types_int64, EXT_shader_explicit_arithmetic_types_int64},
    {EXT_shader_subgroup_extended_types_int8, EXT_shader_explicit_arithmetic_types_int8},
    {EXT_tessellation_shader, EXT_shader_io_blocks},
    {GOOGLE_include_directive, GOOGLE_cpp_style_line_directive},
    {KHR_shader_subgroup_arithmetic, KHR_shader_subgroup_basic},
    {KHR_shader_subgroup_ballot, KHR_shader_subgroup_basic},
    {KHR_shader_subgroup_clustered, KHR_shader_subgroup_basic},
    {KHR_shader_subgroup_quad, KHR_shader_subgroup_basic},
    {KHR_shader_subgroup_shuffle, KHR_shader_subgroup_basic},
    {KHR_shader_subgroup_shuffle_relative, KHR_shader_subgroup_basic},
    {KHR_shader_subgroup_vote, KHR_shader_subgroup_basic},
    {NV_cooperative_matrix2, KHR_cooperative_matrix},
    {NV_integer_cooperative_matrix, NV_cooperative_matrix},
    {NV_shader_subgroup_partitioned, KHR_shader_subgroup_basic},
    {OES_geometry_shader, OES_shader_io_blocks},
    {OES_tessellation_shader, OES_shader_io_blocks},
};

} // namespace

const ExtensionInfo& infoOf(Extension extension) { return extensions[static_cast<size_t>(extension)]; }

std::optional<Extension> findExtension(std::string_view name) {
    const ExtensionInfo* found = std::ranges::lower_bound(extensions, name, {}, &ExtensionInfo::name);
    if (found == std::end(extensions) || found->name != name)
        return std::nullopt;
    return static_cast<Extension>(found - std::begin(extensions));
}

std::span<const Implication> implications() { return impliedExtensions; }

} // namespace kiln::front::glsl
