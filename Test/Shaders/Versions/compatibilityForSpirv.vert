#version 450 compatibility  // error: CompatibilityForSpirv
// run: -V
void main() {}
