#version 450 modern  // error: UnknownProfile
// run: -C
void main() {}
