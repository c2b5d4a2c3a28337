// run: -V
#version 450
#include "include/once.h" // error: IncludeNeedsExtension
#line 5 "name" // error: LineNameNeedsExtension
#extension GL_GOOGLE_include_directive : require
#include once.h // error: ExpectedHeaderName
#include "absent.h" // error: IncludeNotFound
