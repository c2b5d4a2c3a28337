// Arguments are evaluated from left to right, so `counter` is read before next() changes it.
// run: -V
// check: OpLoad %int %counter
// check: OpFunctionCall %int %next
// check: OpFunctionCall %int %combine
#version 450
layout(binding = 0) buffer Data { int result; };
int counter = 1;
int next() { return ++counter; }
int combine(int tens, int ones) { return tens * 10 + ones; }
void main() { result = combine(counter, next()); }
