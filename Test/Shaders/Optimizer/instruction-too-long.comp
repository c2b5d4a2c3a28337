#version 450
// run: -V
#define TIMES_16(x) x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x
#define TIMES_256(x) TIMES_16(x), TIMES_16(x), TIMES_16(x), TIMES_16(x), TIMES_16(x), TIMES_16(x), TIMES_16(x), TIMES_16(x), \
                     TIMES_16(x), TIMES_16(x), TIMES_16(x), TIMES_16(x), TIMES_16(x), TIMES_16(x), TIMES_16(x), TIMES_16(x)
#define TIMES_1024(x) TIMES_256(x), TIMES_256(x), TIMES_256(x), TIMES_256(x)
#define TIMES_4096(x) TIMES_1024(x), TIMES_1024(x), TIMES_1024(x), TIMES_1024(x)
#define TIMES_16384(x) TIMES_4096(x), TIMES_4096(x), TIMES_4096(x), TIMES_4096(x)
layout(binding = 0) buffer Data { int value; };
const int table[] = {TIMES_16384(1), TIMES_16384(2), TIMES_16384(3), TIMES_16384(4)}; // error: SpirvLimitExceeded

void main() { value = table[value]; }
