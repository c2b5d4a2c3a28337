// run: -i
// check: Comma \( temp int\)\n.* Comma \( temp int\)
#version 450
void main() { int x = 1; x++, x *= 3, x = 2; }
