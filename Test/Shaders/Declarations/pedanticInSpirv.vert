#version 330
// run: -G
layout(location = 1, location = 0) in vec4 position;  // warning: RepeatedLayout
lowp bool flipped = false;                            // warning: IneffectiveQualifier
void main() { gl_Position = flipped ? -position : position; }
