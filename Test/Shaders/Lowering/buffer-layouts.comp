// One struct under three layouts, with bools stored as integers.
// run: -V
// run: -V --target-env vulkan1.2
// check: ArrayStride 16
// check: ArrayStride 4
// check: OpINotEqual
// check: OpSelect %uint
#version 450
struct Lamp { vec3 origin; bool lit; float levels[2]; bvec2 sides; };
layout(binding = 0, std140) uniform Preset { Lamp preset; };
layout(binding = 1, std430) buffer Live { Lamp lamps[]; };
void main() {
    Lamp lamp = preset;
    if (lamp != lamps[1])
        lamps[0] = lamp;
    lamps[2] = preset;
}
