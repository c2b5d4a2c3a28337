#version 450
// run: -C -V
#extension GL_EXT_multiview : perhaps  // error: UnknownBehaviour
#extension all : enable                // error: EnableAllExtensions
#extension GL_XYZ_unheard_of : require // error: UnsupportedExtension
#extension GL_XYZ_unheard_of : enable  // warning: IgnoredExtension
#extension GL_NV_mesh_shader : enable
#extension GL_EXT_mesh_shader : enable // error: ExtensionsExclude, ExtensionNeedsSpirv
int before() { return gl_ViewIndex; }  // error: FeatureUnavailable
#extension GL_EXT_multiview : warn
int warned() { return gl_ViewIndex; }  // warning: ExtensionUsed
#extension GL_EXT_multiview : enable
int enabled() { return gl_ViewIndex; }
#extension all : disable
int after() { return gl_ViewIndex; }   // error: FeatureUnavailable
void main() {}
