// run: --driver=dxc -spirv -T cs_6_6
RWBuffer<float> results;

float unreached() { return RayTMin(); }

[numthreads(3, 1, 1)]
void main() {                         // error: DerivativesNeedQuads
    results[0] = RayTCurrent();       // error: CallInWrongStage
    results[1] = ddx(results[2]);
}
