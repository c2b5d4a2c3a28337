// run: -l -q
// run: -l -q --reflect-strict-array-suffix --reflect-basic-array-suffix --reflect-separate-buffers
// run: -l -q --reflect-all-block-variables --reflect-intermediate-io --reflect-unwrap-io-blocks
// golden
#version 450
struct Leaf { float weight; vec3 points[2]; };
struct Tree { Leaf leaves[2]; int depth; };

uniform Tree tree, forest[3];
uniform float scales[4], grid[2][3], neverRead;
uniform sampler2D heights;
layout(binding = 0, offset = 4) uniform atomic_uint counter;
layout(binding = 1, rgba8) uniform image2D layers[2];
layout(std140, binding = 3) uniform Named { mat3 basis; Leaf leaves[2]; float list[3]; bool unused; } named;
layout(std140) uniform Anonymous { vec4 origin; vec2 corners[2]; };
uniform Arrayed { float x, y; } arrayed[2];
layout(std430) buffer Storage { int count; float values[3]; Leaf rest[]; } storage;

in vec4 position;
in mat2x3 frame;
in float unusedInput;
out Varyings { vec2 uv; float blend[2]; } varyings;

void neverCalled() { varyings.uv = vec2(neverRead); }
float height() { return texture(heights, frame[0].xy).x; }

void main() {
    gl_Position = position + origin + corners[1].x + tree.leaves[1].weight + forest[gl_VertexID].depth + scales[2] +
                  grid[1][1] + named.basis[0].x + named.leaves[gl_VertexID].points[0].x + named.list[1] + arrayed[1].y +
                  storage.rest[2].weight + storage.values[1] + atomicCounter(counter) + imageLoad(layers[1], ivec2(0));
    varyings.uv = forest[1].leaves[0].points[1].xy * height();
}
