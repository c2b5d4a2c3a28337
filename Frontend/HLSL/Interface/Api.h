// The state that Interface/ and Objects/ keep while one source is checked.
#pragma once

#include "Ast/Decl.h"
#include "Ast/StageLayout.h"
#include "HLSL/Annotations.h"
#include "Support/HashMap.h"

#include <kiln/options.hpp>

#include <vector>

namespace kiln::front::hlsl {

using Stages = ir::Flags<Stage, uint16_t>;

/// The stages whose threads run in groups.
constexpr Stages groupStages{Stage::Compute, Stage::Task, Stage::Mesh};

/// What takes one binding, or one run of bindings.
struct Resource {
    enum class Role : uint8_t { Declared, Globals, Counter, ResourceHeap, SamplerHeap, CounterHeap };
    struct Part {
        ir::Variable* variable;
        uint32_t offset; ///< from the resource's first binding
    };

    Role role;
    ir::Name name;
    ir::SourceLoc loc;
    const Annotations* annotations; ///< a counter has its buffer's
    /// Several for a flattened struct or array, and for a heap, which has one for each type that it is read as.
    ir::ArenaList<Part> parts{};
    uint32_t flattenedCount = 0;
};

/// A cbuffer, a tbuffer or the block of loose globals, while it gains members.
struct OpenBuffer {
    ir::Variable* variable;
    ir::Name name;
    ir::BufferKind kind;
    const Annotations* annotations;
};

/// A call, or a use of a variable, that only some stages may make.
struct StageUse {
    const ir::Function* function; ///< null in the initializer of a global
    std::string_view name;
    ir::SourceLoc loc;
    Stages stages;
};

struct ModeRequest {
    const ir::Function* function;
    ir::ExecutionMode mode;
};

/// The methods of one type of stream, which write the outputs of whichever stream they are given.
struct StreamFunctions {
    const ir::Type* stream;
    ir::Function* append;
    ir::Function* restartStrip;
    ir::ArenaList<ir::Node*> appendCases{};
    ir::ArenaList<ir::Node*> restartCases{};
};

/// A function that is an entry point, and the wrapper that will call it.
struct PendingEntry {
    ir::Function* function;
    ir::Function* wrapper;
    Stage stage;
    size_t globalsBefore; ///< where its variables go among the unit's globals
};

struct Api {
    ir::HashMap<uint64_t, const ir::Type*> objectTypes;
    ir::HashMap<const ir::Type*, const ir::Type*> blocks; ///< of each Buffer type
    const ir::Type* rayDesc = nullptr;
    const ir::Type* triangleAttributes = nullptr;
    const ir::Type* counterBlock = nullptr;

    std::vector<Resource> resources; ///< in the order in which unassigned bindings are given out
    std::vector<OpenBuffer> openBuffers;
    OpenBuffer globals{};
    const ir::Variable* pushConstant = nullptr;
    uint32_t anonymousBlocks = 0;
    bool hasFlattenedResource = false;
    std::vector<ir::Variable*> heapVariables;
    std::vector<ir::Variable*> sharedVariables;

    std::vector<PendingEntry> entries;
    std::vector<StageUse> stageUses;
    std::vector<ModeRequest> modeRequests;
    std::vector<StreamFunctions> streamFunctions;
    uint32_t streamCount = 0;
};

/// The one implicit global of that name, type and storage.
ir::Variable* sharedVariable(Context& context, std::string_view name, const ir::Type* type, ir::Storage storage);
/// Whether -fspv-extension allows the extension SPV_NV_`feature` and not SPV_KHR_`feature`.
bool prefersNv(const Context& context, std::string_view feature);
inline bool usesNvRayTracing(const Context& context) { return prefersNv(context, "ray_tracing"); }
/// If so, tells lowering, which knows NVIDIA's extensions by their names in GLSL.
bool requestNvIfPreferred(Context& context, std::string_view feature);
/// Adds a function of our making to the unit; its body may follow later.
void appendDefinition(Context& context, ir::Function& function);

} // namespace kiln::front::hlsl
