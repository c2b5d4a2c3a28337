// Emits an ir::Intrinsic's recipe.
#include "Ast/Walk.h"
#include "Lower/Composites.h"
#include "Lower/Constants.h"
#include "Lower/Conversions.h"
#include "Lower/Expressions.h"
#include "Lower/Intrinsics/Intrinsics.h"
#include "Lower/Intrinsics/Step.h"
#include "Lower/MemoryAccess.h"
#include "Lower/Types.h"
#include "Spirv/Grammar.h"

#include <functional>

namespace kiln::spirv {
namespace {

/// What an instruction needs that the grammar does not tell.
void requireImpliedFeatures(Context& context, spv::Op op, Words operands) {
    Module& module = context.module;
    constexpr std::uint64_t forceOpacityMicromap = 0x400;
    // SPIR-V 1.6 took in demotion, but not this instruction.
    if (op == spv::Op::IsHelperInvocationEXT)
        module.addExtension("SPV_EXT_demote_to_helper_invocation");
    if (op != spv::Op::TraceRayKHR && op != spv::Op::RayQueryInitializeKHR)
        return;
    const Id rayFlags = operands[op == spv::Op::TraceRayKHR ? 1 : 2];
    // Flags that are known only at run time may hold the bit if the shader can name it.
    const std::uint64_t possible = context.unit.requests("GL_EXT_opacity_micromap") ? forceOpacityMicromap : 0;
    if ((module.constantBits(rayFlags).value_or(possible) & forceOpacityMicromap) != 0)
        module.addCapability(spv::Capability::RayTracingOpacityMicromapEXT);
}

using ir::IntrinsicFlag;
using ir::RecipeItem;
using Kind = RecipeItem::Kind;
using Items = std::span<const RecipeItem>;

/// What the recipe needs of an argument.
enum class Use : uint8_t { Value, Pointer, Target, Element, AsWritten };
using Uses = ir::Flags<Use, uint8_t>;

struct Argument {
    Uses uses;
    bool isCopy = false; ///< `pointer` is a temporary's.
    Id value = 0;
    Id pointer = 0;
    const ir::Type* type = nullptr;
    Place* place = nullptr;
};

/// Ray queries and hit objects can't be loaded.
bool isPassedByAddress(const ir::Type* type) {
    return type->kind == ir::TypeKind::RayQuery || type->kind == ir::TypeKind::HitObject;
}

/// glslang computes an element's index a second time, unused. That is kept where it can't be observed, for equal ids.
bool isEvaluatedAgain(ir::Expr* index) { return !index->is<ir::VariableRef>() && !ir::hasSideEffects(index); }

class RecipeRunner {
public:
    RecipeRunner(Context& context, const ir::IntrinsicCall& call)
        : context_(context),
          arena_(context.compilation.arena),
          call_(call),
          intrinsic_(*call.intrinsic),
          arguments_(arena_.array<Argument>(call.arguments.size())) {}

    Id run() {
        findUses();
        for (size_t index = 0; index < arguments_.size(); ++index)
            evaluate(index);
        context_.locate(call_.loc);
        for (const std::string_view extension : intrinsic_.extensions)
            context_.module.addExtension(extension);

        const Id result = runInParts(call_.type);
        for (size_t index = 0; index < arguments_.size(); ++index) {
            const Argument& argument = arguments_[index];
            if (argument.isCopy && intrinsic_.writes(index))
                store(context_, *argument.place, context_.builder.load(argument.pointer));
            else if (isGathering_ && argument.uses.has(Use::Target))
                store(context_, *argument.place, argument.value);
        }
        return call_.type->isVoid() ? 0 : result;
    }

private:
    void findUses() {
        for (const RecipeItem& item : intrinsic_.recipe) {
            switch (item.kind) {
            case Kind::Argument:
            case Kind::Splat: arguments_[item.value].uses.add(Use::Value); break;
            case Kind::Pointer: arguments_[item.value].uses.add(Use::Pointer); break;
            case Kind::Assign:
            case Kind::Target: arguments_[item.value].uses.add(Use::Target); break;
            case Kind::Element:
                arguments_[item.value].uses.add({Use::Element, Use::Pointer});
                arguments_[item.value + 1].uses.set(Use::AsWritten, !isEvaluatedAgain(call_.arguments[item.value + 1]));
                break;
            case Kind::LiteralArgument:
                arguments_[item.value].uses.set(Use::AsWritten, intrinsic_.flags.has(IntrinsicFlag::Inline));
                break;
            default: break;
            }
        }
    }

    void evaluate(size_t index) {
        Argument& argument = arguments_[index];
        const ir::Expr* expr = call_.arguments[index];
        argument.type = expr->type;
        if (argument.uses == Use::AsWritten)
            return;
        if (isPassedByAddress(expr->type))
            argument.uses = Use::Pointer;
        if (!argument.uses.has({Use::Pointer, Use::Target}) && !expr->type->isImage()) {
            argument.value = repeatsPrevious(index) ? arguments_[index - 1].value : lowerValue(context_, expr);
            return;
        }

        argument.place = arena_.make<Place>(lowerPlace(context_, expr));
        if (argument.uses.has(Use::Element)) {
            argument.place->indices.push(arena_, lowerValue(context_, call_.arguments[index + 1]));
            argument.place->type = expr->type->element;
        }
        if (argument.uses.has(Use::Pointer))
            takeAddress(argument);
        else if (argument.uses.has(Use::Target) && argument.place->root == Place::Root::Pointer &&
                 hasAddress(*argument.place))
            address(context_, *argument.place);
        if (isPassedByAddress(expr->type))
            argument.value = argument.pointer;
        else if (!argument.uses.has(Use::Target) && (argument.uses.has(Use::Value) || argument.uses.empty()))
            argument.value = load(context_, *argument.place);
    }

    bool isImageFunction() const { return intrinsic_.recipe.size() > 1 && intrinsic_.recipe[1].role != ir::Role::None; }

    /// An image function that is given one variable twice in a row loads it once.
    bool repeatsPrevious(size_t index) const {
        return isImageFunction() && repeatsPreviousArgument(call_.arguments, index) && arguments_[index - 1].value;
    }

    void takeAddress(Argument& argument) {
        Place& place = *argument.place;
        const RecipeItem& first = intrinsic_.recipe.front();
        const bool isInterpolant = first.kind == Kind::Procedure && first.value == word(ir::Procedure::Interpolate);
        if (hasAddress(place)) {
            argument.pointer = address(context_, place);
        } else if (isInterpolant && place.root == Place::Root::Pointer) {
            // A copy can't be interpolated: the procedure takes the whole vector, and swizzles the result.
            Place whole = place;
            whole.type = place.swizzled;
            whole.swizzleSize = 0;
            whole.component = 0;
            argument.pointer = address(context_, whole);
        } else {
            argument.isCopy = true;
            const Id value = load(context_, place);
            argument.pointer = temporary(context_, context_.module.typeOf(value));
            context_.builder.store(argument.pointer, value);
        }
    }

    /// The type of the parts that a value is split into next, or null if one run of the recipe takes it whole.
    const ir::Type* nextPart(const ir::Type* type) const {
        const ir::Type* part = partPerRun(context_.compilation.types, intrinsic_.flags, type);
        if (part == type || type->componentCount() == 1)
            return nullptr;
        return hasColumns(type) ? type->element : part;
    }

    /// Runs the steps on each vector or component of the arguments, if the intrinsic asks for that. What they assign is
    /// then gathered in the arguments' values.
    Id runInParts(const ir::Type* type) {
        const auto split = std::find_if(arguments_.begin(), arguments_.end(),
                                        [this](const Argument& argument) { return nextPart(argument.type); });
        if (split == arguments_.end())
            return runSteps(type);

        const std::span<const Argument> whole = arena_.copy(arguments_);
        const Word count = split->type->componentCount() / nextPart(split->type)->componentCount();
        const std::span<Id> results = arena_.array<Id>(count);
        const std::span<Id> assigned = arena_.array<Id>(count * whole.size());
        const Id typeId = type->isVoid() ? 0 : lowerType(context_, type);
        isGathering_ = true;
        for (Word part = 0; part < count; ++part) {
            for (size_t index = 0; index < whole.size(); ++index) {
                if (const ir::Type* partType = nextPart(whole[index].type)) {
                    arguments_[index].type = partType;
                    if (!whole[index].uses.has(Use::Target))
                        arguments_[index].value = extract(context_, whole[index].value, {part});
                }
            }
            results[part] = runInParts(typeId ? nextPart(type) : type);
            for (size_t index = 0; index < whole.size(); ++index)
                assigned[index * count + part] = arguments_[index].value;
        }
        for (size_t index = 0; index < whole.size(); ++index)
            if (whole[index].uses.has(Use::Target))
                arguments_[index].value =
                    compose(context_, lowerType(context_, whole[index].type), assigned.subspan(index * count, count));
        return typeId ? compose(context_, typeId, results, precisionOnly(stepMarks())) : 0;
    }

    Marks stepMarks() const {
        const Marks marks = isImageFunction() ? resultMarks(call_) : operationMarks(call_);
        if (context_.unit.language == Language::Hlsl)
            return marks;
        // What passes between invocations keeps its full precision.
        const Marks kept{Mark::RelaxedPrecision, Mark::NoContraction};
        return intrinsic_.flags.has(IntrinsicFlag::SideEffects) ? Marks() : marks & kept;
    }

    Id runSteps(const ir::Type* callType) {
        results_ = {};
        Id last = 0;
        Items rest = intrinsic_.recipe;
        while (!rest.empty()) {
            const auto end = std::find_if(rest.begin() + 1, rest.end(), std::mem_fn(&RecipeItem::isOperation));
            const Items items(rest.begin(), end);
            rest = Items(end, rest.end());
            declareRequirements(items);
            if (!items[0].isOperation())
                continue;
            const ir::Type* type = items[0].type ? items[0].type : callType;
            const Id result = runStep(items[0], items.subspan(1), type, rest.empty());
            results_.push(arena_, {.value = result, .type = type});
            if (items[0].kind != Kind::Assign)
                last = result;
        }
        return last;
    }

    void declareRequirements(Items items) {
        for (const RecipeItem& item : items) {
            if (item.kind == Kind::Capability)
                context_.module.addCapability(spv::Capability(item.value));
            else if (item.kind == Kind::ExecutionMode)
                context_.requireMode(spv::ExecutionMode(item.value));
        }
    }

    Id runStep(const RecipeItem& operation, Items items, const ir::Type* type, bool isLast) {
        const bool isInstruction = operation.kind <= Kind::Extended;
        // Types take their ids before the constants among the operands do.
        const Id typeId = isInstruction ? resultTypeOf(operation, items, type) : 0;
        ir::ArenaList<Operand> operands;
        for (const RecipeItem& item : items)
            appendOperands(operands, item, type, typeId != 0);

        const bool isMarked = isLast || context_.unit.language == Language::Hlsl;
        const Step step{type, operands.span(), isMarked ? stepMarks() : Marks()};
        switch (operation.kind) {
        case Kind::Atomic: return emitAtomic(context_, spv::Op(operation.value), step);
        case Kind::Procedure: return runProcedure(context_, ir::Procedure(operation.value), step);
        case Kind::Assign: assign(arguments_[operation.value], operands[0]); return 0;
        default: return emitInstruction(operation, typeId, step);
        }
    }

    Id resultTypeOf(const RecipeItem& operation, Items items, const ir::Type* type) {
        WordList members;
        for (const RecipeItem& item : items)
            if (item.kind == Kind::ResultMember)
                members.push(lowerType(context_, item.type));
        if (!members.empty())
            return resultStructType(context_, members);
        return type->isVoid() && operation.kind == Kind::Core ? 0 : lowerType(context_, type);
    }

    void assign(Argument& argument, const Operand& operand) {
        Id value = operand.value;
        if (operand.type && operand.type->isBasic() && operand.type->scalar != argument.type->scalar)
            value = convert(context_, value, operand.type, argument.type);
        if (isGathering_)
            argument.value = value;
        else
            store(context_, *argument.place, value);
    }

    Id emitInstruction(const RecipeItem& operation, Id type, const Step& step) {
        const WordList words = step.plainOperands();
        Marks marks = step.marks;
        if (type && context_.module.opcode(type) == spv::Op::TypeStruct)
            marks = {};
        // GLSL's `precise` constrains arithmetic, not the library's functions (GLSL 4.60, section 4.9).
        if (operation.kind != Kind::Core && context_.unit.language == Language::Glsl)
            marks = withoutNoContraction(marks);
        // Direct3D requires every mad() of a program to round alike.
        if (operation.kind == Kind::Glsl && operation.value == word(spv::Glsl::Fma) &&
            context_.unit.language == Language::Hlsl)
            marks.add(Mark::NoContraction);
        if (operation.kind == Kind::Glsl)
            return context_.mark(context_.builder.glsl(type, glslInstruction(operation), words), marks);
        if (operation.kind == Kind::Extended) {
            const Id set = context_.module.importSet(intrinsic_.instructionSet);
            return context_.mark(context_.builder.extended(type, set, operation.value, words), marks);
        }

        const auto op = spv::Op(operation.value);
        const spv::Enumerant& description = spv::describe(op);
        if (intrinsic_.flags.has(IntrinsicFlag::Inline) || description.value != operation.value) {
            // GLSL's inline instructions state all that they need; HLSL's may leave out the obvious.
            if (context_.unit.language == Language::Hlsl && description.capabilities().size() == 1)
                context_.module.addCapability(description.capabilities()[0]);
            return context_.builder.emitForeign(op, type, words, literalMask(step));
        }
        requireImpliedFeatures(context_, op, words);
        if (isTerminator(op))
            return endBlock(context_, op, words);
        if (const Id result = emitForAnyShape(context_, op, step))
            return result;
        if (description.opClass != spv::OpClass::Arithmetic)
            marks = withoutNoContraction(marks);
        const Id result = context_.builder.emit(op, type, words);
        return type ? context_.mark(result, marks) : 0;
    }

    spv::Glsl glslInstruction(const RecipeItem& operation) const {
        using enum spv::Glsl;
        const auto instruction = spv::Glsl(operation.value);
        if (!context_.options.code.nanClamp)
            return instruction;
        return instruction == FMin ? NMin : instruction == FMax ? NMax : instruction == FClamp ? NClamp : instruction;
    }

    static Word literalMask(const Step& step) {
        Word mask = 0;
        for (size_t index = 0; index < std::min<size_t>(step.operands.size(), 32); ++index)
            mask |= Word(step.operands[index].isLiteral) << index;
        return mask;
    }

    void appendOperands(ir::ArenaList<Operand>& operands, const RecipeItem& item, const ir::Type* stepType,
                        bool isRead) {
        const auto add = [&](Id id, const ir::Type* type = nullptr, Place* place = nullptr) {
            operands.push(arena_, {id, item.role, false, type, place});
        };
        const auto addLiterals = [&](Words words) {
            for (const Word each : words)
                operands.push(arena_, {each, item.role, true});
        };
        const auto addValue = [&](const Argument& argument) {
            const bool isInOut = argument.uses.has(Use::Target);
            add(isInOut ? load(context_, *argument.place) : argument.value, argument.type, argument.place);
        };

        switch (item.kind) {
        case Kind::Argument: addValue(arguments_[item.value]); break;
        case Kind::Remaining:
            for (size_t index = item.value; index < arguments_.size(); ++index)
                addValue(arguments_[index]);
            break;
        case Kind::Splat: add(widened(arguments_[item.value])); break;
        case Kind::Pointer:
        case Kind::Element:
        case Kind::Target: {
            const Argument& argument = arguments_[item.value];
            add(argument.pointer, argument.type, argument.place);
            break;
        }
        case Kind::Access: addLiterals(accessOperands(arguments_[item.value], isRead)); break;
        case Kind::LiteralArgument: {
            WordList words;
            appendLiteral(words, call_.arguments[item.value]);
            addLiterals(words);
            break;
        }
        case Kind::IntOf:
            add(context_.module.intConstant(ir::constantInteger(call_.arguments[item.value]).value_or(0) != 0));
            break;
        case Kind::Step: add(results_[item.value].value, results_[item.value].type); break;
        case Kind::Literal: addLiterals({item.value}); break;
        case Kind::Uint: add(context_.module.uintConstant(item.value)); break;
        case Kind::Int: add(context_.module.intConstant(int32_t(item.value))); break;
        case Kind::Number: {
            const ir::Type* type = item.type ? item.type : stepType;
            add(number(std::bit_cast<float>(item.value), type), type);
            break;
        }
        default: break;
        }
    }

    Id widened(const Argument& argument) {
        if (!argument.type->isScalar())
            return argument.value;
        for (const Argument& other : arguments_)
            if (other.type->componentCount() > 1 || other.type->kind == ir::TypeKind::Parameterized)
                return fill(context_, lowerType(context_, other.type), argument.value, precisionOnly(stepMarks()));
        return argument.value;
    }

    Id number(double value, const ir::Type* type) {
        const ir::Scalar scalar = ir::foldConversion(ir::Scalar::ofFloat(value), ir::ScalarKind::Double, type->scalar);
        return repeatConstant(context_, scalarConstant(context_, type->scalar, scalar), type->componentCount());
    }

    WordList accessOperands(const Argument& argument, bool isRead) {
        WordList words =
            memoryOperands(context_, *argument.place, argument.pointer, isRead ? Access::Read : Access::Write);
        if (words.empty())
            words.push(spv::MemoryAccess::None);
        return words;
    }

    Context& context_;
    ir::Arena& arena_;
    const ir::IntrinsicCall& call_;
    const ir::Intrinsic& intrinsic_;
    std::span<Argument> arguments_;
    ir::ArenaList<Operand> results_;
    bool isGathering_ = false;
};

} // namespace

Id lowerIntrinsicCall(Context& context, const ir::IntrinsicCall& call) { return RecipeRunner(context, call).run(); }

} // namespace kiln::spirv
