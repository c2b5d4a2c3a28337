#version 300 es  // error: VersionTooOld
// run: -V
void main() {}
