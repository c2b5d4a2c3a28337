#include "HLSL/Expressions/Arguments.h"

#include "Ast/Walk.h"
#include "HLSL/Declarations/Functions.h"
#include "HLSL/Declarations/Types.h"
#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Expressions/Expressions.h"
#include "HLSL/Expressions/Flatten.h"
#include "HLSL/Expressions/Places.h"
#include "HLSL/Names.h"

namespace kiln::front::hlsl {
using namespace ir;

namespace {

KILN_ERROR(MethodNeedsObject, "the non-static method '{}' needs an object to be called on");
KILN_ERROR(ReferenceNeedsPlace, "parameter '{}' is passed by reference, so it needs a variable, not a temporary value");
KILN_ERROR(ReferenceNeedsSameType, "parameter '{}' is passed by reference, so it needs a '{}', not a '{}'");

/// One call, with what must be evaluated before and after it.
class CallBuilder {
public:
    CallBuilder(Context& context, Function& function, SourceLoc loc)
        : context_(context), function_(function), loc_(loc), arguments_(context.expressionStack) {}

    void bindObject(Expr* object) {
        FunctionInfo& info = infoOf(function_);
        if (!info.hasThis) {
            if (object && hasSideEffects(object))
                before_.push_back(object);
            return;
        }
        if (!object)
            object = useThis(context_, loc_);
        if (object && !isPlace(object))
            object = spill(object, object->type);
        Expr* self = object ? selectBase(context_, object, info.owner->type) : nullptr;
        if (FunctionInfo* caller = self ? methodOwning(context_, self) : nullptr; caller && info.writesThis)
            noteWritesThis(*caller);
        else if (caller)
            info.callersOnThis.push(context_.arena, caller);
        isObjectReadOnly_ = self && !info.isConst && !isWritable(self);
        arguments_.push(self ? self : context_.fail(MethodNeedsObject, loc_, function_.name));
    }

    void bind(Expr* argument, const Variable& parameter) {
        // It may be memory that can't be written, such as an array of resources.
        if (parameter.qualifiers.has(Qualifier::ByReference) && !isWrittenParameter(parameter.qualifiers.storage)) {
            argument = convertImplicitly(context_, argument, parameter.type);
            if (!isPlace(argument) && !argument->isError())
                argument = function_.intrinsic ? context_.fail(ReferenceNeedsPlace, argument->loc, parameter.name)
                                               : spill(argument, argument->type);
            arguments_.push(argument);
            return;
        }
        const bool isPassedAsPlace = isWrittenParameter(parameter.qualifiers.storage);
        arguments_.push(isPassedAsPlace ? bindPlace(argument, parameter)
                                        : convertImplicitly(context_, argument, parameter.type));
    }

    void bindDefault(Syntax value, const Variable& parameter) {
        const ScopeSwitch declaration(context_, infoOf(function_).defaultsScope);
        bind(checkInitializer(context_, value, parameter.type), parameter);
    }

    Expr* finish() {
        Expr* call =
            function_.intrinsic
                ? context_.ast.intrinsicCall(function_.intrinsic, function_.returnType, arguments_.span(), loc_)
                : context_.ast.call(context_.current.function, &function_, arguments_.span(), loc_);
        if (isObjectReadOnly_ && call->is<Call>()) {
            Comma* holder = context_.readOnlyCalls.emplace_back(context_.ast.expr<Comma>(call->type, loc_));
            holder->operands = context_.arena.list({call});
            call = holder;
        }
        if (call->isError() || (before_.empty() && after_.empty()))
            return call;
        if (after_.empty() || call->type->isVoid()) {
            before_.push_back(call);
        } else {
            Expr* result = spill(call, call->type);
            after_.push_back(result);
        }
        before_.insert(before_.end(), after_.begin(), after_.end());
        return context_.ast.comma(before_, loc_);
    }

private:
    /// A new temporary, which holds `value` if there is one.
    Expr* spill(Expr* value, const Type* type) {
        Expr* temporary = context_.ast.reference(context_.ast.temporary("@argument", type, loc_), loc_);
        if (value)
            before_.push_back(context_.ast.assign(temporary, convertImplicitly(context_, value, type), loc_));
        return temporary;
    }

    Expr* bindPlace(Expr* argument, const Variable& parameter) {
        const Type* type = parameter.type;
        const bool isRead = parameter.qualifiers.storage == Storage::ParameterInOut;
        Expr* place = placeOfCast(context_, argument);
        if (Expr* updated = updatedPlace(place))
            before_.push_back(std::exchange(place, updated));
        // A resource is never written back to the global that it came from.
        if (type->withoutArrays()->isOpaque() && !isWritable(place))
            return spill(place, type);
        if (!requireWritable(context_, place))
            return context_.ast.invalid(loc_);
        if (Expr* base = selectBase(context_, place, type))
            return base;
        if (parameter.qualifiers.has(Qualifier::ByReference) && !sameType(place->type, type) && !type->isUnsizedArray())
            return context_.fail(ReferenceNeedsSameType, place->loc, parameter.name, type, place->type);
        if (sameType(place->type, type) || type->isUnsizedArray() ||
            (type->isBasic() && place->type->isBasic() && shapeCost(place->type, type) == 0U))
            return place;
        Expr* temporary = spill(isRead ? place : nullptr, type);
        after_.push_back(context_.ast.assign(place, convertImplicitly(context_, temporary, place->type), loc_));
        return temporary;
    }

    Context& context_;
    Function& function_;
    SourceLoc loc_;
    ScratchList<Expr*> arguments_;
    std::vector<Expr*> before_;
    std::vector<Expr*> after_;
    bool isObjectReadOnly_ = false;
};

} // namespace

Expr* buildCall(Context& context, Function& function, Expr* object, Arguments arguments, SourceLoc loc) {
    if (requireComplete(context, function.returnType, loc)->isError())
        return context.ast.invalid(loc);
    wantBody(context, function, loc);
    CallBuilder call(context, function, loc);
    call.bindObject(object);
    const std::span<Variable*> parameters = writtenParameters(function);
    for (size_t index = 0; index < parameters.size(); ++index) {
        if (index < arguments.size())
            call.bind(arguments[index], *parameters[index]);
        else
            call.bindDefault(infoOf(function).defaults[index], *parameters[index]);
    }
    return call.finish();
}

void copyReadOnlyObjects(Context& context) {
    for (Comma* holder : context.readOnlyCalls) {
        Call& call = holder->operands[0]->to<Call>();
        if (!infoOf(*call.function).writesThis)
            continue;
        Expr* copy =
            context.ast.reference(context.ast.temporary("@object", call.arguments[0]->type, call.loc), call.loc);
        Expr* assignment = context.ast.assign(copy, std::exchange(call.arguments[0], copy), call.loc);
        holder->operands = context.arena.list<Expr*>({assignment, &call});
    }
}

} // namespace kiln::front::hlsl
