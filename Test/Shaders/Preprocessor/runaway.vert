// run: -V
#version 450
#define A(x) x x x x x x x x x x
#define B(x) A(A(A(A(x))))
B(B(;)) // error: ExpansionTooLarge
