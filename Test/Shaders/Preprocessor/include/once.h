#pragma once
const int once = 1;
