#version 450
// run: -V
// run: -V --target-env vulkan1.2
#if VULKAN != 100 || !GL_core_profile || !GL_KHR_shader_subgroup_basic || !GL_FRAGMENT_SHADER
#error a macro is missing
#endif
#if defined(GL_ES) || defined(GL_SPIRV) || defined(GL_OES_texture_3D) || defined(GL_VERTEX_SHADER)
#error a macro is of another language, target or stage
#endif
void main() {}
