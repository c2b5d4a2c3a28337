// run: -V
#version 450
#define FOUR(x) x, x, x, x
#define SIXTY_FOUR(x) FOUR(FOUR(FOUR(x)))
const mat4 a[] = {SIXTY_FOUR(mat4(1))};
const mat4 b[][64] = {SIXTY_FOUR(a)};
const mat4 c[][64][64] = {SIXTY_FOUR(b)};
const mat4 d[][64][64][64] = {SIXTY_FOUR(c)}; // error: ConstantTooLarge
void main() {}
