// run: -V
#version 450
#define C4(n) case (n) * 4: case (n) * 4 + 1: case (n) * 4 + 2: case (n) * 4 + 3:
#define C16(n) C4(n * 4) C4(n * 4 + 1) C4(n * 4 + 2) C4(n * 4 + 3)
#define C64(n) C16((n * 4)) C16((n * 4 + 1)) C16((n * 4 + 2)) C16((n * 4 + 3))
#define C256(n) C64((n * 4)) C64((n * 4 + 1)) C64((n * 4 + 2)) C64((n * 4 + 3))
#define C1K(n) C256((n * 4)) C256((n * 4 + 1)) C256((n * 4 + 2)) C256((n * 4 + 3))
#define C4K(n) C1K((n * 4)) C1K((n * 4 + 1)) C1K((n * 4 + 2)) C1K((n * 4 + 3))
void main() {
    switch (int(gl_LocalInvocationIndex)) { C4K(0) C4K(1) C4K(2) C4K(3) break; } // error: TooManyCases
}
