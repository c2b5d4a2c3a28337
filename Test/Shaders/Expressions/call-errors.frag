// run: -V -C
#version 450
layout(binding = 0, r32f) readonly uniform image2D picture;
layout(binding = 1) uniform texture2D flat2d;
layout(binding = 2) uniform sampler filtering;
void mixed(float a, int b) {} // note: GlslCandidate
void mixed(int a, float b) {} // note: GlslCandidate
void one(vec2 a) {} // note: GlslCandidateMismatch, GlslCandidateArity
void written(out float a) { a = 1.0; }
void store(image2D target) {}
void fetch(sampler2D source) {}
void main() {
    mixed(1, 1); // error: GlslAmbiguousCall
    one(1.0); // error: GlslNoMatchingFunction
    one(); // error: GlslNoMatchingFunction
    written(1.0); // error: GlslNotWritable
    store(picture); // error: GlslArgumentLoses
    fetch(sampler2D(flat2d, filtering)); // error: GlslArgumentMustBe
    picture(); // error: GlslNotAFunction
    writen(1.0); // error: UndeclaredIdentifier // note: DidYouMean
}
