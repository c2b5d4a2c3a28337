#version 450
// run: -C -l
// error@0: StageLacks, BadFeedbackStride
// check: needs an entry point
// check: needs an input primitive
layout(xfb_stride = 8, xfb_offset = 0) out vec4 tooLong;
