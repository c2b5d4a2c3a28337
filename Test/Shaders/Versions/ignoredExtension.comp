#version 450
// run: -V
#extension GL_EXT_cooperative_matrix_maintenance1 : enable  // warning: IgnoredExtension
void main() {
    coopMatGetCoordinateEXT();  // error: UndeclaredIdentifier  note: MayBeOfIgnoredExtension
}
