// run: -V
#version 450
float broken = 1.0 + ; // error: SyntaxError
uniform 5; // error: SyntaxError
void first(int a,) { // error: SyntaxError
    if (a > 0) { a = 1; }
}
} // error: SyntaxError
void main() {
    float list[2] = { 1.0, * }; // error: SyntaxError
    float sum = (broken + list[0]; // error: SyntaxError // note: BracketOpensHere
    if (sum > ) { // error: SyntaxError
        sum = 1.0;
    } else {
        sum = 2.0;
    }
    for (int i = 0; i < ; ++i) {} // error: SyntaxError
    float switch = 1.0; // error: SyntaxError
    sum = (float)1; // error: CastInGlsl
    float inner() { return 1.0; } // error: NestedFunction
    sum = absent; // error: UndeclaredIdentifier
}
