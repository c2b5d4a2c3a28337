// Under Direct3D's packing, each column of a one-row matrix has a register of its own.
// run: --driver=dxc -spirv -T ps_6_0 -E main -fvk-use-dx-layout
// check: ArrayStride 16
// check: Offset 52
cbuffer Constants { float first; float1x3 spread; float last; };
float4 main() : SV_Target { return float4(spread[0].zy, spread._m00, last); }
