// run: -V -Iinclude
// check: LocalSize 5 1 1
#version 450
#extension GL_GOOGLE_include_directive : require
#include "include/guarded.h"
#include <guarded.h>
#include "include\once.h"
#define HEADER "include/../include/once.h"
#include HEADER
layout(local_size_x = once + guarded
#include "include/unguarded.h"
#include "include/unguarded.h"
) in;
void main() {}
