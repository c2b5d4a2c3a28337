#version 450
// run: -C
#extension GL_EXT_maximal_reconvergence : enable
float f(int x);
int f(int x) { return x; }   // error: PrototypeMismatch
void g(in int x);
void g(out int x) { x = 1; } // error: PrototypeMismatch
float h() {}                 // error: FunctionNeverReturns
void i(out sampler2D s) {}   // error: TypeNotAllowed
void j() [[fastest]] {}      // warning: BadFunctionAttribute
void main(int argc) {}       // error: BadEntrySignature
