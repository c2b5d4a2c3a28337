// The first argument is read before the second changes it.
// run: -V -O
// check: OpConstant %int 12\b
#version 450
layout(binding = 0) buffer Data { int result; };
int digits(int tens, int ones) { return tens * 10 + ones; }
void main() {
    int n = 1;
    result = digits(n, ++n);
}
