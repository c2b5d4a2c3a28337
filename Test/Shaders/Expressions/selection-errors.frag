// run: -C
#version 450
struct Light { vec3 colour; };
float open[];
void main() {
    Light light = Light(vec3(1.0));
    float f = light.color.x; // error: NoSuchMember // note: DidYouMean
    f = f[0]; // error: GlslNotIndexable
    f = light.colour[f]; // error: GlslIndexNotInteger
    f = light.colour[3]; // error: GlslIndexOutOfRange
    f = light.colour.w; // error: GlslBadSwizzle
    f = light.colour.xg.x; // error: GlslBadSwizzle
    f = light.size(); // error: GlslBadMethodCall
    f = open.length(); // error: GlslLengthUnknown
    f = lihgt.colour.x; // error: UndeclaredIdentifier // note: DidYouMean
    f = lihgt.colour.y + 1;
    float f; // error: Redefinition // note@7: PreviousDefinition
    float copy[] = open; // error: GlslUnsizedInitializer
}
