#version 450
// run: -i
// check: 'between' \( noContraction temp float\)
// check: add \( temp int\)
// check: add \( noContraction temp float\)
void main() {
    float between = 0.0;
    precise float result = float(gl_VertexID + 1);
    result = between = result + 2.0;
}
