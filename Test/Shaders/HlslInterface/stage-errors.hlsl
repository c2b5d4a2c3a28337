// run: --driver=dxc -spirv -T lib_6_6
[shader("compute")]
void noThreads() {}                                  // error: MissingStageAttribute

[shader("compute")] [numthreads(1, 1, 1)]
int returnsValue() { return 1; }                     // error: InvalidEntrySignature

[shader("node")]                                     // error: StageAttributeValue
void unknownStage() {}

[shader("pixel")] [[vk::stencil_ref_unchanged_back, vk::stencil_ref_less_equal_back]]
void twoPromises() {}                                // error: ConflictingStageAttributes

[shader("hull")] [domain("tri")] [partitioning("integer")] [outputtopology("point")] [outputcontrolpoints(3)]
[patchconstantfunc("absent")]                        // error: MissingPatchConstantFunction
void hull() {}
