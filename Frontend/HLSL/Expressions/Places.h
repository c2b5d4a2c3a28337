#pragma once

#include "HLSL/Context.h"

namespace kiln::front::hlsl {

struct FunctionInfo;

/// Whether it names memory, writable or not.
bool isPlace(const ir::Expr* value);
bool isWritable(const ir::Expr* value);
/// For a const variable, whose name has been replaced by its value.
ir::Expr* reportWriteToConstant(Context& context, ir::Name name, ir::SourceLoc loc);
/// Reports why a value can't be assigned to, if it can't.
bool requireWritable(Context& context, const ir::Expr* value);

/// The current method's FunctionInfo, if `place` is its object or a part of that; else null.
FunctionInfo* methodOwning(const Context& context, const ir::Expr* place);
/// Also of the methods that call it on their own object.
void noteWritesThis(FunctionInfo& method);

/// A cast that truncates a vector is a place too: `(float2)v = 0`. Gives that place, or `value` itself.
ir::Expr* placeOfCast(Context& context, ir::Expr* value);
/// As in C++, `++i` and `i = 1` name `i` afterwards. Null for other expressions.
ir::Expr* updatedPlace(ir::Expr* value);

/// Lets a value be used several times and evaluated once. The first use that is handed out must be evaluated first.
class SharedValue {
public:
    SharedValue(Context& context, ir::Expr* value);

    ir::Expr* use();

private:
    ir::Expr* next_;
    ir::Expr* later_;
};

} // namespace kiln::front::hlsl
