// run: -D -V -S frag -e main -i
// golden
struct Input {
    float4 position : SV_Position;
    int layer : LAYER;
};
struct Output {
    float4 color : SV_Target1;
    float depth : SV_Depth;
};

Output main(Input input, uniform float scale) {
    Output output;
    output.color = input.position * scale;
    output.depth = input.layer;
    return output;
}
