// run: -V -Wno-uninitialized -Werror=unused-value
#version 450
void main() {
    float unset;
    unset + 1.0; // error: UnusedValue
}
