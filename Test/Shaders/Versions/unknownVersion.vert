#version 435  // error: UnknownVersion
// run: -C
void main() {}
