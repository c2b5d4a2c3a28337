// run: -V
#version 450
#extension GL_GOOGLE_include_directive : require
#include "include/endless.h" // error@1: IncludeTooDeep
