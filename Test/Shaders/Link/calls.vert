#version 450
// run: -C -l
void missing();
void alsoMissingButNeverCalled();
void second();
void first() { second(); }
void second() { first(); }  // error: RecursiveCall
void main() {
    missing();  // error: FunctionNotDefined
    first();
}
