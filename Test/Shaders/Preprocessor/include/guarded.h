// A comment may precede the guard.
#ifndef GUARDED_H
#define GUARDED_H
#include "once.h"
const int guarded = 2;
#endif
