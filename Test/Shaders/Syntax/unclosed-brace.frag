// run: -V
#version 450
void main() { // note: BracketOpensHere
    if (true) {
}
// error@7: SyntaxError
