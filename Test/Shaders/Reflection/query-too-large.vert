// run: -l -q
#version 450
struct Cell { float value; };
uniform Cell cells[1200][1200];
// error@0: TooManyReflectedVariables
void main() { gl_Position = vec4(cells[gl_VertexID][gl_InstanceID].value); }
