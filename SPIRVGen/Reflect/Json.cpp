#include "Reflect/Json.h"

#include "Ast/Decl.h"
#include "Ast/Unit.h"
#include "Fold/Scalar.h"
#include "Module/Reader.h"
#include "Passes/Rules.h"
#include "Reflect/JsonTypes.h"
#include "Spirv/Grammar.h"

#include <algorithm>
#include <bit>

namespace kiln::spirv {
namespace {

using spv::Decoration;
using spv::ExecutionModel;
using spv::Op;
using spv::StorageClass;

constexpr std::pair<ExecutionModel, std::string_view> modeNames[] = {
    {ExecutionModel::Vertex, "vert"},
    {ExecutionModel::TessellationControl, "tesc"},
    {ExecutionModel::TessellationEvaluation, "tese"},
    {ExecutionModel::Geometry, "geom"},
    {ExecutionModel::Fragment, "frag"},
    {ExecutionModel::GLCompute, "comp"},
    {ExecutionModel::TaskEXT, "task"},
    {ExecutionModel::TaskNV, "task"},
    {ExecutionModel::MeshEXT, "mesh"},
    {ExecutionModel::MeshNV, "mesh"},
    {ExecutionModel::RayGenerationKHR, "rgen"},
    {ExecutionModel::IntersectionKHR, "rint"},
    {ExecutionModel::AnyHitKHR, "rahit"},
    {ExecutionModel::ClosestHitKHR, "rchit"},
    {ExecutionModel::MissKHR, "rmiss"},
    {ExecutionModel::CallableKHR, "rcall"},
};

/// In the order in which they are printed.
constexpr std::string_view sections[] = {"entryPoints",
                                         "types",
                                         "subpass_inputs",
                                         "inputs",
                                         "outputs",
                                         "textures",
                                         "separate_images",
                                         "separate_samplers",
                                         "images",
                                         "ssbos",
                                         "ubos",
                                         "push_constants",
                                         "counters",
                                         "acceleration_structures",
                                         "shader_record_buffers",
                                         "specialization_constants"};

constexpr std::pair<Decoration, const char*> memoryKeys[] = {{Decoration::NonReadable, "writeonly"},
                                                             {Decoration::NonWritable, "readonly"},
                                                             {Decoration::Restrict, "restrict"},
                                                             {Decoration::Coherent, "coherent"},
                                                             {Decoration::Volatile, "volatile"}};

constexpr std::pair<Decoration, const char*> numberKeys[] = {
    {Decoration::Location, "location"},
    {Decoration::Component, "component"},
    {Decoration::DescriptorSet, "set"},
    {Decoration::Binding, "binding"},
    {Decoration::InputAttachmentIndex, "input_attachment_index"},
    {Decoration::Offset, "offset"},
    {Decoration::Index, "index"}};

/// GLSL's spelling: Rgba16Snorm is "rgba16_snorm".
std::string formatName(spv::ImageFormat format) {
    std::string name;
    for (const char c : spv::nameOf(format)) {
        const bool isUpper = c >= 'A' && c <= 'Z';
        if (isUpper && !name.empty())
            name += '_';
        name += isUpper ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return name;
}

void specializeWithDefaults(Module& module) {
    PassContext context(module);
    // Folding appends constants, so the list is copied.
    for (Instruction* global : std::vector(module.globals.begin(), module.globals.end())) {
        if (global->op >= Op::SpecConstantTrue && global->op <= Op::SpecConstantComposite) {
            global->op = Op(word(global->op) - word(Op::SpecConstantTrue) + word(Op::ConstantTrue));
        } else if (global->op == Op::SpecConstantOp) {
            const Instruction& operation = *module.create(Op((*global)[0]), global->type, 0, global->operands(1));
            Id value = foldConstants(context, operation);
            if (operation.op == Op::Select && module.constantBits(operation[0]))
                value = operation[module.constantBits(operation[0]) == 1 ? 1 : 2];
            else if (operation.op == Op::CompositeExtract && operation.count == 2 &&
                     module.opcode(operation[0]) == Op::ConstantComposite)
                value = module[operation[0]][operation[1]];
            if (value != 0)
                module.rewrite(*global, module[value].op, module[value].operands());
        }
    }
}

class Reflector {
public:
    Reflector(const Module& module, const Module& defaults, const ir::Unit* unit)
        : module_(module), types_(module, defaults) {
        isHlsl_ = std::ranges::any_of(module.sources, [](const Instruction* source) {
            return source->op == Op::Source && (*source)[0] == word(spv::SourceLanguage::HLSL);
        });
        if (!unit)
            return;
        for (const ir::Variable* variable : unit->globals) {
            if (!variable->semantic.empty())
                semantics_[variable->name.text()] = variable->semantic;
        }
    }

    Json reflect() {
        for (const std::string_view section : sections)
            root_[section] = Json::array();
        ir::HashSet<Id> interface;
        for (const EntryPoint& entry : module_.entryPoints) {
            root_["entryPoints"].push_back(describeEntryPoint(entry));
            interface.insert(entry.variables.begin(), entry.variables.end());
        }
        for (const Instruction* global : module_.globals) {
            if (global->op == Op::Variable && (interface.contains(global->id) || !mustBeInInterface(*global)))
                addVariable(*global);
            else if (const std::optional<Word> id = types_.decoration(global->id, Decoration::SpecId))
                root_["specialization_constants"].push_back(describeConstant(*global, *id));
        }
        root_["types"] = types_.takeTable();
        for (const std::string_view section : sections) {
            if (root_[section].empty())
                root_.erase(section);
        }
        return std::move(root_);
    }

private:
    bool mustBeInInterface(const Instruction& variable) const {
        const auto storage = StorageClass(variable[0]);
        return module_.version >= spirvVersion(1, 4) || storage == StorageClass::Input ||
               storage == StorageClass::Output;
    }

    /// The ids of the three sizes, where constants give them.
    Words workgroupSizeIds(Id function) const {
        for (const Instruction* global : module_.globals) {
            if (global->op != Op::Variable &&
                types_.decoration(global->id, Decoration::BuiltIn) == word(spv::BuiltIn::WorkgroupSize))
                return global->operands();
        }
        return modeOperands(function, spv::ExecutionMode::LocalSizeId);
    }

    Words modeOperands(Id function, spv::ExecutionMode wanted) const {
        for (const Instruction* mode : module_.executionModes) {
            if ((*mode)[0] == function && (*mode)[1] == word(wanted))
                return mode->operands(2);
        }
        return {};
    }

    Json describeEntryPoint(const EntryPoint& entry) const {
        Json object;
        object["name"] = entry.name;
        const auto* mode =
            std::ranges::find(modeNames, entry.model, &std::pair<ExecutionModel, std::string_view>::first);
        object["mode"] = mode == std::end(modeNames) ? spv::nameOf(entry.model) : mode->second;

        const Words ids = workgroupSizeIds(entry.function);
        Json sizes, areSpecialized;
        for (const Word size : ids.empty() ? modeOperands(entry.function, spv::ExecutionMode::LocalSize) : ids) {
            const std::optional<Word> specId = ids.empty() ? std::nullopt : types_.decoration(size, Decoration::SpecId);
            sizes.push_back(specId ? *specId : ids.empty() ? size : module_.constantBits(size).value_or(0));
            areSpecialized.push_back(specId.has_value());
        }
        if (!sizes.empty()) {
            object["workgroup_size"] = std::move(sizes);
            object["workgroup_size_is_spec_constant_id"] = std::move(areSpecialized);
        }
        return object;
    }

    static std::string_view opaqueSection(const Instruction& type) {
        switch (type.op) {
        case Op::TypeSampledImage: return "textures";
        case Op::TypeSampler: return "separate_samplers";
        case Op::TypeAccelerationStructureKHR: return "acceleration_structures";
        case Op::TypeImage:
            return spv::Dim(type[1]) == spv::Dim::SubpassData ? "subpass_inputs"
                   : type[5] == 2                             ? "images"
                                                              : "separate_images";
        default: return {};
        }
    }

    /// Empty for a variable that is no part of the interface.
    std::string_view sectionOf(const Instruction& variable, const Instruction& type) const {
        if (types_.decoration(variable.id, Decoration::BuiltIn) ||
            types_.memberDecoration(type.id, 0, Decoration::BuiltIn))
            return {};
        switch (StorageClass(variable[0])) {
        case StorageClass::Input: return "inputs";
        case StorageClass::Output: return "outputs";
        case StorageClass::Uniform: return types_.decoration(type.id, Decoration::BufferBlock) ? "ssbos" : "ubos";
        case StorageClass::StorageBuffer: return "ssbos";
        case StorageClass::PushConstant: return "push_constants";
        case StorageClass::AtomicCounter: return "counters";
        case StorageClass::ShaderRecordBufferKHR: return "shader_record_buffers";
        case StorageClass::UniformConstant: return opaqueSection(type);
        default: return {};
        }
    }

    /// A block goes by its type's name, except that HLSL's structured buffers share their types.
    std::string resourceName(Id variable, Id type, std::string_view section) const {
        const bool isBlock =
            types_.decoration(type, Decoration::Block) || types_.decoration(type, Decoration::BufferBlock);
        if (!isBlock)
            return types_.nameOf(variable);
        if (section == "push_constants" || (section == "ssbos" && isHlsl_))
            type = variable;
        for (const Id named : {type, variable}) {
            if (std::string name = types_.nameOf(named); !name.empty())
                return name;
        }
        return (type == variable ? "" : '_' + std::to_string(type)) + '_' + std::to_string(variable);
    }

    /// On the variable, or on every member of its block.
    bool hasThroughout(Id variable, const Instruction& type, Decoration decoration) const {
        Word decorated = 0;
        while (type.op == Op::TypeStruct && types_.memberDecoration(type.id, decorated, decoration))
            ++decorated;
        return (decorated != 0 && decorated == type.count) || types_.decoration(variable, decoration);
    }

    void addVariable(const Instruction& variable) {
        if (module_.opcode(variable.type) != Op::TypePointer)
            return;
        const Id arrayed = module_.pointee(variable.type);
        const Instruction& type = module_[types_.withoutArrays(arrayed)];
        const std::string_view section = sectionOf(variable, type);
        if (section.empty())
            return;

        Json object;
        object["type"] = section == "counters" ? "atomic_uint" : types_.refer(arrayed);
        object["name"] = resourceName(variable.id, type.id, section);
        for (const auto& [decoration, key] : memoryKeys) {
            if ((section == "ssbos" || section == "images") && hasThroughout(variable.id, type, decoration))
                object[key] = true;
        }
        types_.describeArrays(object, arrayed);
        if (section == "ssbos" || section == "ubos")
            object["block_size"] = types_.blockSize(type.id);
        if (section == "push_constants")
            object["push_constant"] = true;
        for (const auto& [decoration, key] : numberKeys) {
            if (const std::optional<Word> value = types_.decoration(variable.id, decoration))
                object[key] = *value;
        }
        if (section == "images" && spv::ImageFormat(type[6]) != spv::ImageFormat::Unknown)
            object["format"] = formatName(spv::ImageFormat(type[6]));
        if (const auto semantic = semantics_.find(types_.nameOf(variable.id)); semantic != semantics_.end())
            object["semantic"] = semantic->second;
        root_[section].push_back(std::move(object));
    }

    Json defaultValue(const Instruction& constant) const {
        if (constant.op != Op::SpecConstant)
            return constant.op == Op::SpecConstantTrue;
        const Instruction& type = module_[constant.type];
        const uint64_t bits = constant[0] | (constant.count > 1 ? uint64_t{constant[1]} << 32 : 0);
        if (type.op == Op::TypeFloat && type.count > 1)
            return nullptr; // A format other than IEEE's.
        if (type.op == Op::TypeFloat)
            return ir::decode(bits, ir::scalarKindOf(ir::ScalarClass::Float, type[0])).asFloat();
        if (type[1] == 0)
            return bits;
        return type[0] == 64 ? std::bit_cast<int64_t>(bits) : std::bit_cast<int32_t>(constant[0]);
    }

    Json describeConstant(const Instruction& constant, Word specId) {
        Json object;
        object["name"] = types_.nameOf(constant.id);
        object["id"] = specId;
        object["type"] = types_.refer(constant.type);
        object["variable_id"] = constant.id;
        object["default_value"] = defaultValue(constant);
        return object;
    }

    const Module& module_;
    TypeReflector types_;
    ir::HashMap<std::string_view, std::string_view> semantics_;
    bool isHlsl_ = false;
    Json root_;
};

} // namespace

std::string reflectAsJson(ir::Arena& arena, Words binary, const ir::Unit* unit) {
    const Module module = readModule(arena, binary);
    Module defaults = readModule(arena, binary);
    specializeWithDefaults(defaults);
    return Reflector(module, defaults, unit).reflect().dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace kiln::spirv
