// run: -V
#version 450
#define FOUR(p) int p##a, int p##b, int p##c, int p##d
#define SIXTEEN(p) FOUR(p##a), FOUR(p##b), FOUR(p##c), FOUR(p##d)
#define SIXTY_FOUR(p) SIXTEEN(p##a), SIXTEEN(p##b), SIXTEEN(p##c), SIXTEEN(p##d)
void wide(SIXTY_FOUR(a), SIXTY_FOUR(b), SIXTY_FOUR(c), SIXTY_FOUR(d)) {} // error: TooManyFunctionParameters
void main() {}
