#include "Dump/TypeDump.h"

namespace kiln::ir {
namespace {

using Mode = spv::ExecutionMode;

constexpr std::string_view stageNames[] = {"vertex",
                                           "tessellation control",
                                           "tessellation evaluation",
                                           "geometry",
                                           "fragment",
                                           "compute",
                                           "task",
                                           "mesh",
                                           "ray-generation",
                                           "intersection",
                                           "any-hit",
                                           "closest-hit",
                                           "miss",
                                           "callable",
                                           "library"};
constexpr std::string_view primitiveNames[] = {
    "none",           "points", "lines",   "lines_adjacency", "line_strip", "triangles", "triangles_adjacency",
    "triangle_strip", "quads",  "isolines"};
constexpr std::string_view spacingNames[] = {"none", "equal_spacing", "fractional_even_spacing",
                                             "fractional_odd_spacing"};
constexpr std::string_view orderNames[] = {"none", "cw", "ccw"};
constexpr std::string_view depthNames[] = {"", "depth_any", "depth_greater", "depth_less", "depth_unchanged"};

struct ModeLine {
    Mode mode;
    std::string_view text;
};

constexpr ModeLine generalModes[] = {
    {Mode::Xfb, "in xfb mode"},
    {Mode::SubgroupUniformControlFlowKHR, "subgroup_uniform_control_flow"},
    {Mode::MaximallyReconvergesKHR, "maximally_reconverges"},
};
constexpr ModeLine fragmentModes[] = {
    {Mode::PixelCenterInteger, "gl_FragCoord pixel center is integer"},
    {Mode::OriginUpperLeft, "gl_FragCoord origin is upper left"},
    {Mode::EarlyFragmentTests, "using early_fragment_tests"},
    {Mode::PostDepthCoverage, "using post_depth_coverage"},
    {Mode::NonCoherentColorAttachmentReadEXT, "using non_coherent_color_attachment_readEXT"},
    {Mode::NonCoherentDepthAttachmentReadEXT, "using non_coherent_depth_attachment_readEXT"},
    {Mode::NonCoherentStencilAttachmentReadEXT, "using non_coherent_stencil_attachment_readEXT"},
    {Mode::NonCoherentTileAttachmentReadQCOM, "using non_coherent_attachment_readQCOM"},
};
constexpr ModeLine interlockModes[] = {
    {Mode::PixelInterlockOrderedEXT, "interlock ordering = pixel_interlock_ordered"},
    {Mode::PixelInterlockUnorderedEXT, "interlock ordering = pixel_interlock_unordered"},
    {Mode::SampleInterlockOrderedEXT, "interlock ordering = sample_interlock_ordered"},
    {Mode::SampleInterlockUnorderedEXT, "interlock ordering = sample_interlock_unordered"},
    {Mode::ShadingRateInterlockOrderedEXT, "interlock ordering = shading_rate_interlock_ordered"},
    {Mode::ShadingRateInterlockUnorderedEXT, "interlock ordering = shading_rate_interlock_unordered"},
};

class HeaderWriter {
public:
    HeaderWriter(const StageLayout& layout, std::string& out) : layout_(layout), out_(out) {}

    void stage(Stage stage) {
        modes(generalModes);
        switch (stage) {
        case Stage::TessControl:
            count("vertices = ", layout_.vertices);
            tessellation(false);
            break;
        case Stage::TessEvaluation:
            tessellation(true);
            if (layout_.has(Mode::PointMode))
                line("using point mode");
            break;
        case Stage::Geometry:
            count("invocations = ", layout_.invocations);
            count("max_vertices = ", layout_.vertices);
            named("input primitive = ", primitiveNames, layout_.inputPrimitive, true);
            named("output primitive = ", primitiveNames, layout_.outputPrimitive, true);
            break;
        case Stage::Fragment: fragment(); break;
        case Stage::Mesh:
            count("max_vertices = ", layout_.vertices);
            count("max_primitives = ", layout_.primitives);
            named("output primitive = ", primitiveNames, layout_.outputPrimitive, true);
            [[fallthrough]];
        case Stage::Task:
        case Stage::Compute: workgroup(); break;
        default: break;
        }
    }

private:
    void line(std::string_view label, std::string_view value = {}) { out_.append(label).append(value).append("\n"); }
    void count(std::string_view label, uint32_t value) { line(label, std::to_string(static_cast<int32_t>(value))); }

    template <class Enum>
    void named(std::string_view label, std::span<const std::string_view> names, Enum value, bool evenIfNone) {
        if (evenIfNone || value != Enum::None)
            line(label, names[static_cast<size_t>(value)]);
    }

    void modes(std::span<const ModeLine> lines) {
        for (const ModeLine& each : lines)
            if (layout_.has(each.mode))
                line(each.text);
    }

    void tessellation(bool evenIfNone) {
        named("input primitive = ", primitiveNames, layout_.inputPrimitive, evenIfNone);
        named("vertex spacing = ", spacingNames, layout_.spacing, evenIfNone);
        named("triangle order = ", orderNames, layout_.order, evenIfNone);
    }

    void fragment() {
        modes(fragmentModes);
        named("using ", depthNames, layout_.depth, false);
        std::string equations;
        for (size_t bit = 0; bit < std::size(blendEquationNames); ++bit)
            if ((layout_.blendEquations >> bit & 1) != 0)
                equations.append(" ").append(blendEquationNames[bit]);
        if (!equations.empty())
            line("using", equations);
        modes(interlockModes);
    }

    void triple(std::string_view label, const std::array<uint32_t, 3>& values, int32_t ifUnset) {
        std::string text;
        for (const uint32_t value : values)
            text.append(text.empty() ? "(" : ", ")
                .append(std::to_string(value == StageLayout::unset ? ifUnset : static_cast<int32_t>(value)));
        line(label, text + ")");
    }

    void workgroup() {
        triple("local_size = ", layout_.localSize, 1);
        if (layout_.localSizeIds != StageLayout().localSizeIds)
            triple("local_size ids = ", layout_.localSizeIds, -1);
    }

    const StageLayout& layout_;
    std::string& out_;
};

} // namespace

std::string_view stageName(Stage stage) { return stageNames[static_cast<size_t>(stage)]; }

void dumpUnitHeader(const Unit& unit, std::string& out) {
    out.append("Shader version: ").append(std::to_string(unit.version)).append("\n");
    for (const std::string_view extension : unit.requestedExtensions)
        out.append("Requested ").append(extension).append("\n");
    if (!unit.entryPoints.empty())
        HeaderWriter(unit.entryPoints[0]->layout, out).stage(unit.stage);
}

} // namespace kiln::ir
