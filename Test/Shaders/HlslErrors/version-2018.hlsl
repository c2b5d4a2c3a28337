// run: --driver=dxc -spirv -T cs_6_0 -HV 2018
template <typename T> T same(T x) { return x; } // error: TemplateNotAllowed
void loops() {
    int i = 0;
    for (int i = 0; i < 2; ++i) {} // warning: ForRedefinition
}

#pragma dxc diagnostic push
#pragma dxc diagnostic ignored "-Wconversion"
static float quiet = float2(1, 2);
#pragma dxc diagnostic pop
static float loud = float2(1, 2); // warning: ImplicitTruncation

[numthreads(1, 1, 1)] void main() {}
