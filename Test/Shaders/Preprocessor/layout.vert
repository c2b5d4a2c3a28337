// run: -E
// golden
#version 450
#extension GL_GOOGLE_include_directive:enable
#define SCALE(x) ((x) * 2.0)
#include "include/guarded.h"
#pragma optimize(off)
void main() {
    for(int i=0;i<once;++i) gl_Position . x += SCALE(v[i]);
#line 40 3
    int where = __LINE__ + __FILE__ + __VERSION__;
    float con\
tinued = 1.\
5e\
+3;
}
