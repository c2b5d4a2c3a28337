#version 450
// run: -i
// check: 0:8  Function Definition: scaled
// check: 0:9 +Construct float
// check: 0:12 +sine
// Nodes that span lines are where glslang has them.
float scaled(float value,
             float scale) {
    float factors[] =
        {value, scale};
    return sin(
        factors[0]
    );
}
void main() {}
