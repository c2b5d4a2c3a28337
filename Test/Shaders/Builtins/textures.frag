// run: -V
#version 450
#extension GL_ARB_sparse_texture2 : require
#extension GL_EXT_samplerless_texture_functions : require
layout(binding = 0) uniform sampler2D plain;
layout(binding = 1) uniform sampler2DShadow shadow;
layout(binding = 2) uniform samplerCubeArrayShadow cubes;
layout(binding = 3) uniform isampler2DMS samples;
layout(binding = 4) uniform texture3D volume;
layout(binding = 5, input_attachment_index = 0) uniform subpassInput previous;
layout(binding = 6, rgba8) uniform image2DArray layers;
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 color;

void main() {
    ivec2 at = ivec2(p);
    color = texture(plain, p.xy, 1.0);  // check: OpImageSampleImplicitLod .* Bias
    color += textureProj(plain, p);  // check: OpCompositeInsert %v4float .* 2$
    // check: OpImageSampleProjImplicitLod
    color += textureLodOffset(shadow, p.xyz, 0.0, ivec2(1));  // check: OpImageSampleDrefExplicitLod .* Lod\|ConstOffset
    color += texture(cubes, p, 0.5);  // check: OpImageSampleDrefImplicitLod .* %float_0_5
    color += textureGrad(plain, p.xy, p.zw, p.wz);  // check: OpImageSampleExplicitLod .* Grad
    color += textureGatherOffset(plain, p.xy, at, 2);  // check: OpImageGather .* %int_2 Offset
    color += textureGather(shadow, p.xy, 0.5);  // check: OpImageDrefGather
    color += texelFetch(samples, at, 3);  // check: OpImageFetch %v4int .* Sample %int_3
    color.xyz += textureSize(volume, 0);  // check: OpImageQuerySizeLod %v3int
    color.xy += textureQueryLod(plain, p.xy);  // check: OpImageQueryLod
    color += subpassLoad(previous);  // check: OpImageRead
    if (sparseTexelsResidentARB(sparseTextureARB(plain, p.xy, color)))  // check: OpImageSparseSampleImplicitLod
        imageStore(layers, imageSize(layers) - 1, color);  // check: OpImageWrite
}
