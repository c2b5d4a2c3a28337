#version 450
// run: -V
// check: OpMemberDecorate %Data 1 Offset 16
layout(binding = 0) buffer Data { float sizedByUse[]; float after; };
void main() { after = sizedByUse[3]; }
