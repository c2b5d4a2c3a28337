// Everything that decides what a compilation produces, as plain data. Every command-line dialect and library interface
// fills this one struct. Comments name the flags that set a field: glslang's, then glslc's, then DXC's.
#pragma once

#include <kiln/limits.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace kiln {

enum class Stage : uint8_t {
    Vertex,
    TessControl,
    TessEvaluation,
    Geometry,
    Fragment,
    Compute,
    Task,
    Mesh,
    RayGeneration,
    Intersection,
    AnyHit,
    ClosestHit,
    Miss,
    Callable,
    Library, ///< HLSL's lib_6_x: every function with a [shader("...")] attribute is an entry point.
};

enum class Language : uint8_t { Glsl, Hlsl };

/// The API whose rules apply. With None, Kiln only checks the source and makes no SPIR-V.
enum class Client : uint8_t { None, Vulkan, OpenGL };

/// The values are the version word of a module's header.
enum class SpirvVersion : uint32_t {
    V1_0 = 0x10000,
    V1_1 = 0x10100,
    V1_2 = 0x10200,
    V1_3 = 0x10300,
    V1_4 = 0x10400,
    V1_5 = 0x10500,
    V1_6 = 0x10600,
};

/// The values are the minor version.
enum class VulkanVersion : uint8_t { V1_0, V1_1, V1_2, V1_3, V1_4 };

/// The newest SPIR-V that every driver of this Vulkan version accepts.
constexpr SpirvVersion spirvVersionFor(VulkanVersion vulkan) {
    constexpr SpirvVersion versions[] = {SpirvVersion::V1_0, SpirvVersion::V1_3, SpirvVersion::V1_5, SpirvVersion::V1_6,
                                         SpirvVersion::V1_6};
    return versions[static_cast<size_t>(vulkan)];
}

struct Target {
    Client client = Client::Vulkan;
    VulkanVersion vulkan = VulkanVersion::V1_0;
    SpirvVersion spirv = SpirvVersion::V1_0;
    int semanticsVersion = 100; ///< The value of the macro VULKAN or GL_SPIRV: -V100, -G100.
    bool universal = false; ///< Vulkan's source rules, but validated as plain SPIR-V: -fspv-target-env=universal1.5.

    constexpr bool isSpirv() const { return client != Client::None; }
    constexpr bool isVulkan() const { return client == Client::Vulkan; }

    static constexpr Target forVulkan(VulkanVersion version) {
        return {Client::Vulkan, version, spirvVersionFor(version)};
    }
};

struct Macro {
    std::string name;  ///< With its parameter list, if it has one: "F(x)".
    std::string value; ///< The replacement text. Each dialect has already applied its own meaning of a bare -DNAME.
    bool undefine = false;
};

struct PreprocessorOptions {
    std::vector<Macro> macros;                   ///< -D and -U, applied in order.
    std::string preamble;                        ///< -P: text that follows #version and the macros.
    std::vector<std::string> includeDirectories; ///< -I, searched in order after the including file's folder.
    /// #include and #line "name" work in GLSL without #extension GL_GOOGLE_include_directive, as they do in glslc.
    bool implicitIncludeExtension = false;
};

struct WarningOptions {
    bool suppress = false;             ///< -w, -no-warnings.
    bool asErrors = false;             ///< -Werror, -WX.
    std::vector<std::string> enabled;  ///< -W<name>
    std::vector<std::string> disabled; ///< -Wno-<name>
    std::vector<std::string> errors;   ///< -Werror=<name>
    unsigned errorLimit = 20;          ///< Stop after this many errors; 0 for no limit (-C).
};

enum class GlslProfile : uint8_t { None, Core, Compatibility, Es };

enum class BlockStorage : uint8_t { Uniform, Buffer, PushConstant };

struct BlockStorageOverride {
    std::string blockName;
    BlockStorage storage = BlockStorage::Uniform;
};

/// Vulkan rules relaxed to take OpenGL-style shaders: loose uniforms, atomic_uint, gl_VertexID and gl_InstanceID.
struct RelaxedVulkanOptions {
    bool enabled = false;                                         ///< -R
    std::string uniformBlockName = "gl_DefaultUniformBlock";      ///< --set-default-uniform-block
    std::optional<uint32_t> uniformBlockSet, uniformBlockBinding; ///< --set-default-uniform-block
    std::string atomicCounterBlockName = "gl_AtomicCounterBlock"; ///< --set-atomic-counter-block
    std::optional<uint32_t> atomicCounterBlockSet;                ///< --set-atomic-counter-block
    std::vector<BlockStorageOverride> blockStorage;               ///< --set-block-backing
};

struct GlslOptions {
    int defaultVersion = 100; ///< For a source without #version: 100 is ESSL; 110 under -d and in glslc.
    int forcedVersion = 0;    ///< If not 0, replaces the source's #version: --glsl-version, -std=.
    GlslProfile forcedProfile = GlslProfile::None; ///< Goes with forcedVersion; None takes that version's default.
    bool relaxedErrors = false;                    ///< -r: some semantic errors become warnings.
    bool relaxSetBindingLimits = false;            ///< --relax-set-binding-limits
    bool hlslOffsets = false;                      ///< --hlsl-offsets, -fhlsl-offsets: HLSL's packing for blocks.
    RelaxedVulkanOptions relaxedVulkan;
    ResourceLimits limits; ///< A .conf file, -flimit=, -flimit-file.
};

struct LinkOptions {
    /// Link the sources of each stage, check that each has an entry point, and assign bindings and locations: -l.
    /// Implied by any SPIR-V target.
    bool enabled = false;
    bool compileOnly = false;        ///< --no-link: no entry point is needed, and every function is exported.
    bool keepUncalled = false;       ///< --keep-uncalled
    bool validateInterfaces = false; ///< --validate-io: each stage's inputs must be written by the stage before it.
    bool trimInterfaces = false;     ///< --lto: drop the outputs that the next stage does not read.
};

/// What a binding shift applies to. In HLSL, Sampler, Texture, UniformBuffer and Uav are the registers s, t, b and u.
enum class ResourceClass : uint8_t {
    Sampler,
    Texture,
    Image,
    UniformBuffer,
    StorageBuffer,
    Uav,
    CombinedSampler,
    AccelerationStructure,
};

/// --shift-*-binding, -f*-binding-base, -fvk-{b,s,t,u}-shift. Of several that apply, one for the very set wins over one
/// for all sets, and then the later one.
struct BindingShift {
    ResourceClass resource = ResourceClass::Sampler;
    int32_t shift = 0;
    std::optional<uint32_t> set; ///< The descriptor set or register space; all if empty.
    std::optional<Stage> stage;  ///< All if empty.
};

struct DescriptorSlot {
    uint32_t set = 0;
    uint32_t binding = 0;
};

/// --resource-set-binding, -fresource-set-binding, -fvk-bind-register.
struct RegisterBinding {
    std::string name;              ///< An HLSL register in lower case, such as "t4", or a resource's name.
    std::optional<uint32_t> space; ///< Only registers of this space; any if empty.
    DescriptorSlot slot;
    std::optional<Stage> stage; ///< All if empty.
};

struct DefaultSet {
    uint32_t set = 0;
    std::optional<Stage> stage; ///< All if empty.
};

struct UniformLocation {
    std::string name;
    int32_t location = 0;
};

struct BindingOptions {
    bool autoBind = false;        ///< --auto-map-bindings, -fauto-bind-uniforms. DXC's rules always assign bindings.
    bool autoLocations = false;   ///< --auto-map-locations, -fauto-map-locations.
    bool perResourceType = false; ///< --bindings-per-resource-type: OpenGL numbers each kind of resource from 0.
    bool hlslIoMapping = false;   ///< --hlsl-iomap, -fhlsl-iomap: choose the shift by register letter, not by type.
    std::vector<BindingShift> shifts;
    std::vector<RegisterBinding> registers;
    std::vector<DefaultSet> defaultSets;           ///< --resource-set-binding <set>, -auto-binding-space.
    std::vector<UniformLocation> uniformLocations; ///< -u<name>:<location>
    int32_t uniformLocationBase = 0;               ///< --uniform-base
    bool autoShift = false;                     ///< -fvk-auto-shift-bindings: shift resources without a register too.
    std::optional<DescriptorSlot> globals;      ///< -fvk-bind-globals
    std::optional<DescriptorSlot> resourceHeap; ///< -fvk-bind-resource-heap
    std::optional<DescriptorSlot> samplerHeap;  ///< -fvk-bind-sampler-heap
    std::optional<DescriptorSlot> counterHeap;  ///< -fvk-bind-counter-heap
    /// Each element of an array of resources becomes a variable: --flatten-uniform-arrays,
    /// -fspv-flatten-resource-arrays.
    bool flattenResourceArrays = false;
    /// Textures become combined image samplers and samplers vanish: --auto-sampled-textures,
    /// -fauto-combined-image-sampler.
    bool combineTexturesAndSamplers = false;
};

/// Whose conventions HLSL follows where the two tools' outputs differ. The language itself is always DXC's.
enum class HlslConvention : uint8_t { Dxc, Glslang };

enum class HlslBufferLayout : uint8_t {
    Default, ///< Vector-relaxed std140 and std430.
    DirectX, ///< -fvk-use-dx-layout
    OpenGL,  ///< -fvk-use-gl-layout
    Scalar,  ///< -fvk-use-scalar-layout
    Glslang, ///< std140 and std430 with HLSL's offsets, as glslang lays out HLSL.
};

enum class DenormalMode : uint8_t { Any, Preserve, FlushToZero };

struct ShaderModel {
    uint8_t major = 6, minor = 8;

    constexpr bool atLeast(int wantedMajor, int wantedMinor) const {
        return major != wantedMajor ? major > wantedMajor : minor >= wantedMinor;
    }
};

/// The value of HlslOptions::version for -HV 202x.
inline constexpr int hlslVersion202x = 2029;

/// The defaults are DXC's.
struct HlslOptions {
    int version = 2021;      ///< -HV: 2016, 2017, 2018, 2021 or hlslVersion202x.
    ShaderModel shaderModel; ///< -T

    /// The entry wrapper and its variables: in.var.TEXCOORD0 and type.$Globals, or @main( and @entryPointOutput.
    HlslConvention names = HlslConvention::Dxc;
    /// How registers become bindings, and how resources without one are numbered.
    HlslConvention bindings = HlslConvention::Dxc;
    HlslBufferLayout bufferLayout = HlslBufferLayout::Default;
    /// A missing semantic, numthreads or final return is a warning, not an error.
    bool lenient = false;

    bool rowMajor = false;                ///< -Zpr; -Zpc clears it.
    bool enable16BitTypes = false;        ///< --hlsl-enable-16bit-types, -fhlsl-16bit-types, -enable-16bit-types.
    bool dx9Compatible = false;           ///< --hlsl-dx9-compatible: sampler2D, tex2D and Direct3D 9's semantics.
    bool dxPositionW = false;             ///< --hlsl-dx-position-w, -fvk-use-dx-position-w.
    bool nonzeroBaseInstance = false;     ///< -fvk-support-nonzero-base-instance
    bool nonzeroBaseVertex = false;       ///< -fvk-support-nonzero-base-vertex
    bool alphabeticalLocations = false;   ///< -fvk-stage-io-order=alpha
    bool packLocations = false;           ///< -pack-optimized: small stage variables share a location.
    bool legacyBufferMatrixOrder = false; ///< -fspv-use-legacy-buffer-matrix-order
    /// Semantics and counter buffers as decorations: -fhlsl_functionality1, -fspv-reflect.
    bool semanticDecorations = false;
    bool userTypeDecorations = false;           ///< -fspv-reflect: UserTypeGOOGLE on resources.
    bool ieeeStrict = false;                    ///< -Gis
    bool finiteMathOnly = false;                ///< -ffinite-math-only: min, max and clamp may ignore NaN.
    bool maximalReconvergence = false;          ///< -fspv-enable-maximal-reconvergence
    DenormalMode denormals = DenormalMode::Any; ///< -denorm

    static constexpr HlslOptions glslangDefaults() {
        HlslOptions options;
        options.version = 2018;
        options.names = options.bindings = HlslConvention::Glslang;
        options.bufferLayout = HlslBufferLayout::Glslang;
        options.lenient = true;
        return options;
    }
};

struct CodeOptions {
    bool invertY = false;            ///< --invert-y, -finvert-y, -fvk-invert-y.
    bool nanClamp = false;           ///< --nan-clamp, -fnan-clamp: NMin, NMax and NClamp.
    bool unknownImageFormat = false; ///< --no-storage-format, -fspv-use-unknown-image-format.
    bool discardIsTerminate = false; ///< --discard-is-terminate
    bool keepUnreachable = false;    ///< --keep-unreachable
    bool vulkanMemoryModel = false;  ///< -fspv-use-vulkan-memory-model
    /// If not empty, the only extensions that the module may use; "KHR" stands for all of Khronos's: -fspv-extension=.
    std::vector<std::string> allowedExtensions;
};

struct PathMapping {
    std::string from, to;
};

struct DebugOptions {
    bool lines = false;             ///< OpLine, OpString and OpSource with the text: -g, -Zi.
    bool nonSemantic = false;       ///< NonSemantic.Shader.DebugInfo.100: -gV, -fspv-debug=vulkan.
    bool nonSemanticSource = false; ///< With the text in DebugSource: -gVS, -fspv-debug=vulkan-with-source.
    bool stripNames = false;        ///< -g0: no OpName, OpMemberName, OpSource or OpLine at all.
    /// Replaces a prefix of the file names in debug information; the last match wins: -fdebug-prefix-map=from=to.
    std::vector<PathMapping> pathMap;
    /// The text of each OpModuleProcessed, which records options in modules that have debug information.
    std::vector<std::string> processes;
};

enum class Optimization : uint8_t {
    None,        ///< HLSL is still legalized.
    Performance, ///< -O
    Size,        ///< -Os
};

struct OptimizerOptions {
    Optimization level = Optimization::None;
    bool legalize = true;           ///< Cleared by glslang's -Od and DXC's -fcgl; HLSL may then give invalid SPIR-V.
    bool preserveBindings = false;  ///< Keep unused resources: -fpreserve-bindings, -fspv-preserve-bindings.
    bool preserveInterface = false; ///< Keep unused stage variables: -fspv-preserve-interface.
    /// Flags for SPIRV-Tools' optimizer, which then runs in place of Kiln's: --spirv-opt=, -Oconfig=.
    std::vector<std::string> spirvOptFlags;
};

/// What the text of -q lists, and how.
struct ReflectionQueryOptions {
    bool allBlockVariables = false; ///< --reflect-all-block-variables
    bool basicArraySuffix = false;  ///< --reflect-basic-array-suffix
    bool intermediateIo = false;    ///< --reflect-intermediate-io
    bool separateBuffers = false;   ///< --reflect-separate-buffers
    bool strictArraySuffix = false; ///< --reflect-strict-array-suffix
    bool unwrapIoBlocks = false;    ///< --reflect-unwrap-io-blocks
};

/// What a compilation returns beside its diagnostics, dependencies and SPIR-V.
struct OutputOptions {
    bool tree = false;            ///< -i
    bool listing = false;         ///< -H
    bool assembly = false;        ///< --spirv-dis, -S, -Fc.
    bool reflection = false;      ///< --reflect
    bool reflectionQuery = false; ///< -q
    ReflectionQueryOptions query;
    bool validate = false; ///< --spirv-val
};

struct Options {
    /// The entry point's name in the module: -e, -fentry-point=, -E, -fspv-entrypoint-name=.
    std::string entryPoint = "main";
    /// The function's name in the source, where that differs: --source-entrypoint, or -E beside -fspv-entrypoint-name=.
    std::string sourceEntryPoint;

    Target target;
    PreprocessorOptions preprocessor;
    WarningOptions warnings;
    GlslOptions glsl;
    HlslOptions hlsl;
    LinkOptions link;
    BindingOptions bindings;
    CodeOptions code;
    DebugOptions debug;
    OptimizerOptions optimizer;
    OutputOptions outputs;

    const std::string& entryFunction() const { return sourceEntryPoint.empty() ? entryPoint : sourceEntryPoint; }
};

} // namespace kiln
