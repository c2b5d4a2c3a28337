#include "Dump/OperationNames.h"

#include "Ast/Decl.h"
#include "Ast/Intrinsic.h"
#include "Types/TypeSpelling.h"

namespace kiln::ir {
namespace {

struct OperatorNames {
    const char* plain;
    const char* assigning = "";
    const char* componentwise = nullptr; ///< where a comparison of vectors has a name of its own
};

constexpr std::array<OperatorNames, static_cast<size_t>(Op::Copy) + 1> operatorNames{{
    {"add", "add second child into first child"},
    {"subtract", "subtract second child into first child"},
    {"component-wise multiply", "multiply second child into first child"},
    {"divide", "divide second child into first child"},
    {"mod", "mod second child into first child"},
    {"left-shift", "left shift second child into first child"},
    {"right-shift", "right shift second child into first child"},
    {"bitwise and", "and second child into first child"},
    {"inclusive-or", "or second child into first child"},
    {"exclusive-or", "exclusive or second child into first child"},
    {"logical-and"},
    {"logical-or"},
    {"logical-xor"},
    {"Compare Equal", "", "Equal"},
    {"Compare Not Equal", "", "NotEqual"},
    {"Compare Less Than"},
    {"Compare Greater Than"},
    {"Compare Less Than or Equal"},
    {"Compare Greater Than or Equal"},
    {"", "move second child to first child"},
    {"Keep value"},
    {"Negate value"},
    {"Negate conditional"},
    {"Bitwise not"},
    {"Pre-Increment"},
    {"Pre-Decrement"},
    {"Post-Increment"},
    {"Post-Decrement"},
    {"mod", "mod second child into first child"},
    {"vector-scale", "vector scale second child into first child"},
    {"matrix-scale", "matrix scale second child into first child"},
    {"vector-times-matrix", "matrix mult second child into first child"},
    {"matrix-times-vector"},
    {"matrix-multiply", "matrix mult second child into first child"},
    {"array length"},
    {"dereference"},
    {"buffer contents"},
    {"buffer counter"},
    {"bitcast"},
    {"copy object"},
}};

const OperatorNames& namesOf(Op op) { return operatorNames[static_cast<size_t>(op)]; }

std::string constructorName(const Type* type) {
    const Type* leaf = type->withoutArrays();
    if (leaf->isImage())
        return "combined texture-sampler";
    if (leaf->isReference())
        return "reference type";
    if (leaf->kind == TypeKind::AccelerationStructure)
        return "acceleration structure";
    if (leaf->isCooperativeMatrix())
        return leaf->is(ParameterizedKind::CooperativeMatrix) ? "cooperative matrix KHR" : "cooperative matrix NV";
    if (leaf->is(ParameterizedKind::CooperativeVector))
        return "cooperative vector NV";
    if (!leaf->isBasic() || (type->isArray() && type->arraySize() == 1))
        return "structure";
    if (leaf->count == 1 && !leaf->isMatrix()) {
        const std::string_view name = dumpedName(leaf->scalar);
        return std::string(name.substr(0, bitsOf(leaf->scalar) == 64 ? name.find('_') : name.size()));
    }
    return spell(leaf, Language::Glsl);
}

std::string conversionName(const Convert& conversion) {
    const Type* from = conversion.operand->type->withoutArrays();
    const Type* to = conversion.type->withoutArrays();
    if (from->isReference() && to->isReference())
        return "Construct reference type";
    const auto side = [](const Type* type, const Type* other) {
        if (type->scalar == ScalarKind::None)
            return type->isReference() ? "pointer" : type->isImage() ? "image" : "acceleration structure";
        return other->scalar == ScalarKind::None && type->isVector() ? "uvec2" : dumpedName(type->scalar).data();
    };
    return std::string("Convert ") + side(from, to) + " to " + side(to, from);
}

} // namespace

std::string_view dumpedName(ScalarKind kind) { return traitsOf(kind).glslName; }

std::string operationName(const Expr& expr) {
    switch (expr.kind) {
    case NodeKind::Unary: return namesOf(expr.to<Unary>().op).plain;
    case NodeKind::Binary: {
        const OperatorNames& names = namesOf(expr.to<Binary>().op);
        return names.componentwise && expr.type->isVector() ? names.componentwise : names.plain;
    }
    case NodeKind::Assign: return namesOf(expr.to<Assign>().op).assigning;
    case NodeKind::Convert: return conversionName(expr.to<Convert>());
    case NodeKind::Construct:
        // A bindless handle is made from its two halves.
        return expr.type->isImage() && expr.to<Construct>().arguments[0]->type->isVector()
                   ? "packUint2x32"
                   : "Construct " + constructorName(expr.type);
    case NodeKind::Index: return expr.to<Index>().index->is<Constant>() ? "direct index" : "indirect index";
    case NodeKind::MemberAccess:
        return std::string(expr.to<MemberAccess>().member().name.text()) + ": direct index for structure";
    case NodeKind::Swizzle: return expr.to<Swizzle>().base->type->isMatrix() ? "matrix swizzle" : "vector swizzle";
    case NodeKind::TexelAccess: return "texel";
    case NodeKind::Conditional: return "Test condition and select";
    case NodeKind::Comma: return "Comma";
    case NodeKind::Call: return "Function Call: " + std::string(expr.to<Call>().function->mangledName);
    case NodeKind::IntrinsicCall: {
        const Intrinsic& intrinsic = *expr.to<IntrinsicCall>().intrinsic;
        return (intrinsic.flags.has(IntrinsicFlag::DumpsAsCall) ? "Function Call: " : "") +
               std::string(intrinsic.dumpName.empty() ? intrinsic.name : intrinsic.dumpName);
    }
    case NodeKind::VariableRef: return "'" + std::string(expr.to<VariableRef>().variable->name.text()) + "'";
    case NodeKind::FunctionRef: return "'" + std::string(expr.to<FunctionRef>().function->name.text()) + "'";
    default: return "ERROR";
    }
}

} // namespace kiln::ir
