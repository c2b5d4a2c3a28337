#version 450
// run: -V
#pragma use_variable_pointers  // error: PragmaNeedsSpirv
#pragma unheard_of
void main() {}
