#version 450
// run: -C
const Loose { int a; };                      // error: BlockNeedsStorage
uniform Mixed { buffer int b; };       // error: MemberContradictsBlock
out Partial { layout(location = 0) float c; float d; };  // error: PartialMemberLocations
uniform Twice { int e; };
uniform Twice { int f; };              // error: BlockNameReused
buffer Twice { int g; };
layout(std140) uniform Offsets {
    vec4 h;
    layout(offset = 8) float i;        // error: MemberOverlaps
    layout(offset = 18) float j;       // error: LayoutValueOutOfRange
};
layout(std430) buffer Huge { dmat4 k[100000000]; };  // error: BlockTooLarge
layout(xfb_buffer = 1, xfb_stride = 32) out;
layout(xfb_buffer = 1, xfb_stride = 16) out;         // error: FeedbackStrideChanged
layout(xfb_offset = 0) out vec4 l;
layout(xfb_offset = 12) out float m;   // error: LayoutOverlap
out gl_PerVertex { vec4 gl_Position; };
void main() {
    Twice;                             // error: GlslNotAValue
    gl_PointSize = 1.0;                // error: MemberNotRedeclared
}
