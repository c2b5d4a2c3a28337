#version 310 es
// run: -C -l library.frag
// error@0: UnitsCannotLink, StageLacks
void main() {}
