// run: -V
// check: OpStore %S\w* 
#version 450
struct S { int S; };
int twice(int S) { return S * 2; }
void main(void) {
    {
        S S = S(1);
        S.S = twice(S.S);
    }
    for (int S = 0; S < 2; ++S) {}
    S again = S(2);
    struct twice { S inner[2]; };
    twice local = twice(S[](again, again));
}
