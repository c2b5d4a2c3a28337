// run: -C
#version 450
struct Pair { float first; float second; };
uniform sampler2D left, right;
void main() {
    vec3 v = vec3(1.0);
    float f = 1.0;
    int i = 0;
    v = v + vec2(f); // error: GlslInvalidOperands
    bool b = v < v; // error: GlslInvalidOperands // note: GlslCompareComponents
    f = ~f; // error: GlslInvalidOperand
    i *= f; // error: GlslInvalidOperands
    i = f; // error: GlslCannotConvert // note: GlslConvertExplicitly
    b = left == right; // error: GlslOperandCannotBe
    f = b ? f : v; // error: GlslInvalidOperands
    if (i) {} // error: GlslConditionNotBool
    i = 0x1FFFFFFFF; // error: GlslLiteralTooLarge
    f = main; // error: GlslNotAValue
    int counts[2] = int[](1, 2);
    counts *= 2; // error: GlslInvalidOperands
}
