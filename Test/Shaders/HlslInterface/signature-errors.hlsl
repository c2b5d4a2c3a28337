// run: --driver=dxc -spirv -T ps_6_0
void main(float unnamed,                                      // error: MissingSemantic
          uint vertex : SV_VertexID,                          // error: InvalidSemantic
          float a : UV0, float b : uv,                        // error: DuplicateSemantic
          float2 face : SV_IsFrontFace,                       // error: StageVariableType
          [[vk::index(1)]] float blended : BLENDED,           // error: InvalidStageAttribute
          centroid int count : COUNT,                         // error: InterpolatedInteger
          InputPatch<float, 3> patch,                         // error: InvalidEntryParameter
          [[vk::location(0)]] out float4 first : FIRST,
          [[vk::location(0)]] out float4 second : SECOND,     // error: LocationTaken
          out float4 third : THIRD) {                         // error: PartlyExplicitLocations
    first = second = third = 0;
}
