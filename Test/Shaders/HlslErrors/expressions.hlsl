// run: --driver=dxc -spirv -T cs_6_0 
struct S { int field; };
struct T { int field; };
float uniformValue;
Texture2D image;

void conversions(float4 v, S s, float3x3 m) {
    float3 a = v.xy; // error: NoImplicitConversion
    T t = s; // error: NoImplicitConversion // note: CastWouldConvert
    float2 b = v; // warning: ImplicitTruncation
    float4 c = (float4)s; // error: NoCast
    float4 d = float4(v.xy, 1); // error: WrongScalarCount
    float2 e[] = {1, 2, 3}; // error: ScalarsDoNotFillArray
    SamplerState f = SamplerState(1, 2); // error: NotConstructible
    float g[2000000] = (float[2000000])1; // error: TooManyScalars
    uint i = sizeof(image); // error: HasNoSize
    }

void operators(float4 v, S s, float3x3 m) {
    v = ~v; // error: InvalidHlslOperand
    v.xyz = m * v.xyz; // error: InvalidHlslOperands // note: OperatorIsComponentwise
    v = v && v; // error: ShortCircuitNeedsScalar
    v = v.x ? v : s; // error: IncompatibleBranches
    if (v) {} // error: NeedsScalar
    v.xx = 1; // error: VariableNotWritable
    const int fixed = 1;
    fixed = 2; // error: VariableNotWritable
    v + 1 = 1; // error: NotWritable
    uniformValue = 1; // error: VariableNotWritable
}

[numthreads(1, 1, 1)] void main() {}
