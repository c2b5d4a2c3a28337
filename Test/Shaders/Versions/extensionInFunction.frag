#version 450
// run: -V -C
#extension GL_EXT_shader_explicit_arithmetic_types : enable
void main() {
    [[unroll]] for (int i = 0; i < 2; ++i) {}  // error: FeatureUnavailable
    float allowed = float(1.0hf);
#extension GL_EXT_control_flow_attributes : enable
#extension GL_EXT_shader_explicit_arithmetic_types : disable
    [[unroll]] for (int i = 0; i < 2; ++i) {}
    float refused = float(1.0hf);  // error: FeatureUnavailable
#extension GL_EXT_control_flow_attributes : disable
}
