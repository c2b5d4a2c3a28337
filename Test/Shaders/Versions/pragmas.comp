#version 450
// run: -V
#pragma use_variable_pointers  // error: PragmaNeedsSpirv
#pragma unheard_of
#pragma optimize(off)
#pragma optimize(maybe)        // warning: MalformedGlslPragma
#pragma debug on               // error: MalformedGlslPragma
#pragma STDGL invariant(some)  // error: MalformedGlslPragma
#pragma use_storage_buffer 1   // error: MalformedGlslPragma
void main() {}
