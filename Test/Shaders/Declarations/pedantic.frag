#version 450
// run: -V
// check: OpMemberDecorate %Varyings 0 Flat
layout(location = 0) in Varyings { int material; };            // warning: MemberMustBeFlat
layout(binding = 0) highp uniform Frame {                      // warning: IneffectiveQualifier
    readonly float time;                                       // warning: IneffectiveQualifier
};
layout(binding = 1) writeonly buffer Counters { int drawn; };
void main() {
    volatile int step = int(time);                             // warning: IneffectiveQualifier
    atomicAdd(drawn, material + step);                         // warning: GlslUpdatesWriteOnly
}
