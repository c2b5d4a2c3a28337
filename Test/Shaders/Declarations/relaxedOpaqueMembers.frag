#version 450
// run: -V -R --auto-map-bindings --auto-map-locations
// check: OpMemberName %Light 1 "/\*shadows\*/"
// check: OpName %lights_1__shadows_0_ "lights\[1\].shadows\[0\]"
// check: OpFunctionCall %v4float %shade\S* %param\S* %lights_1__shadows_0_ %lights_1__shadows_1_
// check: OpLoad \S+ %lights_0__shadows_1_
struct Light { vec4 color; sampler2D shadows[2]; };
uniform Light lights[2];
uniform int current;
out vec4 color;
vec4 fetch(sampler2D map) { return texture(map, vec2(0.5)); }
vec4 shade(Light light) { return light.color * fetch(light.shadows[1]); }
void main() { color = shade(lights[1]) + lights[current].color * texture(lights[0].shadows[1], vec2(0)); }
