// run: -V
// run: -V --target-env vulkan1.3
// run: -V --target-env vulkan1.2 -gVS
// check: OpLoopMerge
// check-not: OpCompositeExtract .* 100$
#version 450
struct Table { float weights[5000]; bool used[300]; vec2 grid[2][200]; };
layout(binding = 0, std140) buffer Old { Table old; };
layout(binding = 1, std430) buffer New { Table new; bool same; };
Table identity(Table table) { return table; }
void main() {
    same = old == new;
    new = old;
    old = identity(new);
}
