// run: -V
// run: -V --target-env vulkan1.2 -O
// check: OpLoopMerge
// check: OpSelectionMerge
// check: OpSwitch
#version 450
layout(location = 0) flat in int mode;
layout(location = 0) out vec4 color;
void main() {
    color = vec4(0.0);
    for (int i = 0; i < mode && color.x < 4.0; ++i) {
        switch (mode + i) {
        case 1:
        case 2: color.x += 1.0;
        default: color.y += 1.0; break;
        case 7: continue;
        case 8: return;
        }
        if (i == 3) break;
        else if (i == 4) color.z = 1.0;
        else color.w = 1.0;
    }
    do color *= 0.5; while (color.x > 1.0 || color.y > 1.0);
}
