#version 450
// run: -V -R --auto-map-bindings --auto-map-locations
struct Layer { sampler2D map; };
uniform Layer layers[2];
uniform int current;
out vec4 color;
void main() { color = texture(layers[current].map, vec2(0)); }  // error: OpaqueMemberNotFixed
