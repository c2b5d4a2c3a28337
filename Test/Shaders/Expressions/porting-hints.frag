#version 450
// run: -V -C
layout(binding = 0) uniform sampler2D map;
void main() {
    texture2D(map, vec2(0));  // error: GlslNotConstructible  note: GlslLegacyTextureCall
    gl_FragColor = vec4(1);   // error: FeatureUnavailable  note: DeclareAnOutput
    float wrapped = 3.0 % 2.0;  // error: GlslInvalidOperands  note: GlslUseMod
    lerp(0.0, 1.0, 0.5);      // error: UndeclaredIdentifier  note: OtherSpelling
    float4 color;             // error: NotATypeName  note: OtherSpelling
}
