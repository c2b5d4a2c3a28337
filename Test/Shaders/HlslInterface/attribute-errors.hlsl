// run: --driver=dxc -spirv -T lib_6_6
[[vk::no_such_thing]] Texture2D unknown;              // warning: UnknownDeclarationAttribute
[numthreads(1, 1, 1)] Texture2D ineffective;          // warning: IneffectiveAttribute
[[vk::binding(1)]] static float misplaced;            // error: MisplacedVkAttribute
[[vk::binding("one")]] Texture2D wrongArgument;       // error: DeclarationAttributeArguments
[[vk::image_format("rgb7")]] RWBuffer<float> odd;     // error: UnknownImageFormat
[[vk::image_format("r32i")]] RWBuffer<float> signs;   // error: ImageFormatMismatch
[[vk::counter_binding(1)]] Texture2D uncounted;       // error: ResourceAttributeMismatch
[[vk::ext_builtin_input(24)]] static uint3 notConst;  // error: InlineBuiltinVariable
