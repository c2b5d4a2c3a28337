#version 450
// run: -C
in float scalar;     // error: MustBeIoArray
in float early[];
in float wrong[2];
layout(triangles) in;  // error: IoArraySizeMismatch
layout(lines) in;      // error: LayoutChanged
in float late[4];      // error: IoArraySizeMismatch
float three[early.length() == 3 && gl_in.length() == 3 ? 1 : -1];
void main() {}
