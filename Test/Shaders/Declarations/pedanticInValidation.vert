#version 300 es
// run: -C
layout(location = 1) layout(location = 0) in vec4 position;  // error: RepeatedLayout
highp float scale();
mediump float scale() { return 1.0; }                        // error: ResultPrecisionDiffers
void main() {}
