// run: --driver=dxc -spirv -T gs_6_0
// check: OpExecutionMode %main Invocations 2
// check: OpDecorate %out_var_SIZE Stream 1
// check: OpEmitStreamVertex %uint_0
// check: OpEmitStreamVertex %uint_1
// check: OpEndStreamPrimitive %uint_1
struct Vertex {
    float4 position : SV_Position;
};
struct Extra {
    float size : SIZE;
};

void emit(inout PointStream<Vertex> stream, Vertex vertex) { stream.Append(vertex); }

[maxvertexcount(4)] [instance(2)]
void main(line Vertex ends[2], uint id : SV_GSInstanceID, inout PointStream<Vertex> first, inout PointStream<Extra> second) {
    emit(first, ends[id]);
    second.Append((Extra)2);
    second.RestartStrip();
}
