#version 310  // error: ProfileMismatch
// run: -C
void main() {}
