// run: --driver=dxc -spirv -T lib_6_6
StructuredBuffer<3> notAType;             // error: ObjectTemplateArguments
Texture2D<float4x4> matrices;             // error: ObjectElementType
typedef InputPatch<float, 33> TooLarge;   // error: ObjectTemplateValue
FeedbackTexture2D<float> feedback;        // error: UnsupportedObjectType
typedef vk::SpirvOpaqueType<float> Odd;   // error: InlineTypeArguments
