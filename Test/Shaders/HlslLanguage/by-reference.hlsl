// run: --driver=dxc -spirv -T cs_6_0
// check: OpAccessChain .* %textures
// check-not: OpVariable .* Function
struct Counter {
    uint value;
    uint next() { return advance(); }
    uint advance() { return ++value; }
};

Texture2D textures[];
cbuffer Constants { Counter counter; }
RWStructuredBuffer<float4> results;

export float4 fetch(Texture2D list[], uint index) { return list[index][uint2(0, 0)]; }

[numthreads(1, 1, 1)]
void main() {
    float4 declaredHere(uint index);
    results[0] = declaredHere(counter.next());
}

float4 declaredHere(uint index) { return fetch(textures, index); }
