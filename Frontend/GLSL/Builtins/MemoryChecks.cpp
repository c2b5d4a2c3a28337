// Rules for atomic functions and barriers: GLSL 4.60 sections 8.11 and 8.12, and GL_KHR_memory_scope_semantics.
#include "GLSL/Builtins/Checks.h"
#include "GLSL/Context.h"
#include "Spirv/Grammar.h"

namespace kiln::front::glsl {

using namespace builtins;
using namespace ir;

namespace {

using enum Extension;
using spv::MemorySemantics;

KILN_ERROR(InvalidSemantics, "invalid memory semantics for '{}': {}");

/// The instruction that a call comes down to.
spv::Op instructionOf(const BuiltinCall& call) {
    const std::span<const RecipeItem> recipe = call.intrinsic->recipe;
    if (call.has(Check::Semantics))
        return spv::Op(recipe[1].value);
    const auto atomic = std::find_if(recipe.begin(), recipe.end(),
                                     [](const RecipeItem& item) { return item.kind == RecipeItem::Kind::Atomic; });
    return spv::Op(atomic->value);
}

void checkAtomicType(Context& context, const BuiltinCall& call, spv::Op op, const Type* type, bool isImage) {
    const auto require = [&](const Gate& gate) {
        context.require(gate, call.loc, "an atomic operation on type", traitsOf(type->scalar).glslName);
    };
    if (type->isVector())
        return;
    if (isInteger(type->scalar)) {
        if (bitsOf(type->scalar) == 64 && !isImage && !call.find(Role::Scope))
            require(with({EXT_shader_atomic_int64, NV_shader_atomic_int64}));
    } else if (type->scalar == ScalarKind::Float16 || op == spv::Op::AtomicFMinEXT || op == spv::Op::AtomicFMaxEXT) {
        require(with({EXT_shader_atomic_float2}));
    } else if (!isImage || op != spv::Op::AtomicExchange) {
        require(with({EXT_shader_atomic_float}));
    }
}

void checkAtomicFormat(Context& context, const BuiltinCall& call, const Expr& image, const Type* type) {
    using enum spv::ImageFormat;
    const spv::ImageFormat format = image.qualifiers ? image.qualifiers->layout.format : Unknown;
    const bool suits = type->isVector()        ? format == (type->count == 2 ? Rg16f : Rgba16f)
                       : isFloat(type->scalar) ? format == R32f
                                               : format == R32i || format == R32ui || format == R64i || format == R64ui;
    if (!suits && (context.isEs() || !type->isScalar() || !isFloat(type->scalar)))
        rejectArgument(context, call, "the image",
                       type->isVector()        ? "declared 'rg16f' or 'rgba16f', as the value is"
                       : isFloat(type->scalar) ? "declared 'r32f'"
                                               : "declared 'r32i', 'r32ui', 'r64i' or 'r64ui'");
}

/// What is wrong with one pair of storage and ordering masks, or null.
const char* faultIn(spv::Op op, MemorySemantics storage, MemorySemantics order) {
    using enum spv::MemorySemantics;
    constexpr MemorySemantics orderings = Acquire | Release | AcquireRelease;
    const bool isBarrier = spv::describe(op).opClass != spv::OpClass::Atomic;
    const bool isOrdered = has(order, orderings);
    if (has(order, ~(orderings | MakeAvailable | MakeVisible | Volatile)))
        return "the semantics have an unknown bit";
    if (has(storage, ~(UniformMemory | WorkgroupMemory | ImageMemory | OutputMemory)))
        return "the storage semantics have an unknown bit";
    if (std::popcount(uint32_t(order & orderings)) > 1)
        return "only one of acquire, release and acquire-release can be given";
    if (op == spv::Op::AtomicStore && has(order, Acquire | AcquireRelease))
        return "a store can't acquire";
    if (op == spv::Op::AtomicLoad && has(order, Release | AcquireRelease))
        return "a load can't release";
    if (op == spv::Op::ControlBarrierArriveINTEL && has(order, Acquire | AcquireRelease))
        return "arriving can't acquire";
    if (op == spv::Op::ControlBarrierWaitINTEL && has(order, Release | AcquireRelease))
        return "waiting can't release";
    if (op == spv::Op::MemoryBarrier && !isOrdered)
        return "a memory barrier must acquire or release";
    if (isOrdered != (storage != None))
        return "storage semantics and an acquire or release must be given together";
    if (has(order, MakeAvailable) && !has(order, Release | AcquireRelease))
        return "making writes available requires a release";
    if (has(order, MakeVisible) && !has(order, Acquire | AcquireRelease))
        return "making writes visible requires an acquire";
    return isBarrier && has(order, Volatile) ? "a barrier can't be volatile" : nullptr;
}

void checkSemantics(Context& context, const BuiltinCall& call, spv::Op op) {
    using enum spv::MemorySemantics;
    const auto mask = [&](Role role, size_t position) {
        return MemorySemantics(constantInteger(call.find(role, position)).value_or(0));
    };
    const MemorySemantics order = mask(Role::Semantics, 1);
    const char* fault = faultIn(op, mask(Role::Semantics, 0), order);
    if (!fault && op == spv::Op::AtomicCompareExchange) {
        // A comparison that fails only loads.
        const MemorySemantics unequal = mask(Role::UnequalSemantics, 1);
        fault = faultIn(spv::Op::AtomicLoad, mask(Role::UnequalSemantics, 0), unequal);
        const bool isStronger = (has(unequal, Acquire) && !has(order, Acquire | AcquireRelease)) ||
                                (has(unequal, MakeVisible) && !has(order, MakeVisible)) ||
                                has(mask(Role::UnequalSemantics, 0), ~mask(Role::Semantics, 0));
        if (!fault && isStronger)
            fault = "the semantics of a failed comparison can't be the stronger ones";
        if (!fault && has(unequal, Volatile) != has(order, Volatile))
            fault = "both outcomes of the comparison must be volatile, or neither";
    }
    if (fault)
        context.diagnostics.report(InvalidSemantics, call.loc, call.name, fault);
}

/// VUID-StandaloneSpirv-None-04637 and 07321.
void checkWorkgroupScope(Context& context, const BuiltinCall& call, const Expr* scope) {
    const Stage stage = context.stage;
    const bool hasWorkgroups =
        stage == Stage::Compute || stage == Stage::Task || stage == Stage::Mesh || stage == Stage::TessControl;
    if (scope && !hasWorkgroups && context.features.isVulkan() &&
        constantInteger(scope) == int64_t(spv::Scope::Workgroup))
        rejectArgument(context, call, "the scope", "one that this stage has, which 'gl_ScopeWorkgroup' is not");
}

} // namespace

bool isSharedMemory(const Expr* place) {
    for (; selectedFrom(place); place = selectedFrom(place))
        if (selectedFrom(place)->type->isReference())
            return true;
    const Variable* variable = rootVariable(place);
    if (!variable)
        return place->is<Unary>() && place->to<Unary>().op == Op::Dereference;
    constexpr Flags<Storage> storages{Storage::Buffer, Storage::Shared, Storage::TaskPayload, Storage::SpirvClass};
    return storages.has(variable->qualifiers.storage);
}

void checkMemoryCall(Context& context, const BuiltinCall& call) {
    if (!call.has(Check::Atomic) && !call.has(Check::Semantics))
        return;
    const spv::Op op = instructionOf(call);
    if (call.find(Role::Semantics))
        checkSemantics(context, call, op);
    checkWorkgroupScope(context, call, call.find(Role::Scope));
    if (op == spv::Op::ControlBarrier)
        checkWorkgroupScope(context, call, call.arguments[0]);
    if (!call.has(Check::Atomic)) {
        if (call.find(Role::Scope)->storage != Storage::Const)
            rejectArgument(context, call, "the scope", "a constant expression");
        return;
    }

    const Expr* image = call.find(Role::Image);
    const Type* type = call.type->isVoid() ? context.types.scalar(call.instance.element) : call.type;
    checkAtomicType(context, call, op, type, image != nullptr);
    if (image)
        checkAtomicFormat(context, call, *image, type);
    else if (!isSharedMemory(call.arguments[0]))
        rejectArgument(context, call, "the first argument", "a buffer or shared variable");
}

} // namespace kiln::front::glsl
