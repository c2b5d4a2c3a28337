#pragma once

#include <cstdint>

namespace kiln::front {

/// The kinds of syntax node of both languages, each with its children in order. `x?` may be absent; `x...` is any
/// number of children, directly below the node; `[x]` is a List of x, which is absent when empty (an absent node has
/// no children, so it can be iterated all the same). "name" and "op" stand for Syntax::name() and Syntax::op().
/// A node's location is that of its name, operator or leading keyword. Parentheses leave no node.
enum class SyntaxKind : uint8_t {
    None,  ///< The kind of an absent node.
    List,  ///< item...
    Error, ///< In place of a statement, member or initializer with a syntax error, which has been reported.

    // Names. Only HLSL has scopes and template arguments; an argument is a Type or an expression.

    Identifier,  ///< name; scope?, arguments?. `arguments` is a List, present but empty for `f<>`.
    TypeName,    ///< name; scope?, arguments?. Builtin and declared types alike. `scope` in both is an Identifier (a
                 ///< namespace or a dependent name), a TypeName or a GlobalScope.
    GlobalScope, ///< A leading `::`.

    // Expressions; also Identifier.

    IntLiteral,    ///< intValue(), suffix(), isDecimal(). Also a character literal. The range is not checked.
    FloatLiteral,  ///< floatValue(), suffix().
    BoolLiteral,   ///< intValue() is 0 or 1.
    StringLiteral, ///< name: the contents, with escapes resolved and adjacent literals joined.
    This,          ///< HLSL.
    Unary,         ///< op; operand.
    Binary,        ///< op; left, right. Long chains nest on the left without limit.
    Assign,        ///< op (Op::Assign, or Op::Add for `+=` and so on); target, value.
    Conditional,   ///< condition, whenTrue, whenFalse.
    Comma,         ///< operand... (two or more).
    Index,         ///< base, index.
    Member,        ///< name; object, scope?, arguments?. HLSL: `o.Base::f`, `o.Load<T>`, `o.operator[]`.
    Call,      ///< callee, [argument]. The callee is an Identifier, a Member or any other expression. The location is
               ///< the callee's, and closingLoc() the `)`. GLSL's `nonuniformEXT(x)` is a Call too.
    Construct, ///< Type, [argument]. `vec3(x)`, `S(x)`, `float[2](x, y)`. closingLoc() is the `)`.
    Cast,      ///< Type, operand. HLSL.
    SizeOf,    ///< Type or expression. HLSL.
    InitList,  ///< element... `{a, {b, c}}`, only as an initializer or in a NamedArgument.

    // Types.

    Type,       ///< [qualifier], specifier, [ArraySize]. The specifier is a TypeName, Struct, Enum or SpirvType; the
                ///< sizes are those written on the type, outermost first. packing() is the `#pragma pack_matrix` in
                ///< force. The location is the specifier's.
    ArraySize,  ///< size?
    Struct,     ///< name (may be empty), recordKeyword(); members?, [base TypeName], arguments?, [Attribute].
                ///< `members` is a List of declarations, absent only in `struct S;` and `struct S s;`. `arguments` are
                ///< those of a template specialization. GLSL has only Variables as members.
    Enum,       ///< name (may be empty), isScoped(); [Enumerator], underlying Type?. HLSL.
    Enumerator, ///< name; value?
    TypeOf,     ///< expression. HLSL's `decltype(x)`, a specifier too.
    SpirvType,  ///< argument... GLSL's `spirv_type(...)`: NamedArguments, then expressions and Types.

    // Qualifiers: the elements of a [qualifier] list, in source order.

    Qualifier,      ///< name: `const`, `in`, `highp`, `static`, `row_major`, `unorm`, `spirv_literal`...
    Layout,         ///< NamedArgument... GLSL's `layout(...)`.
    Subroutine,     ///< Identifier... GLSL's `subroutine` or `subroutine(a, b)`.
    SpirvQualifier, ///< name (`spirv_decorate`, `spirv_instruction`, `spirv_storage_class`...); argument...:
                    ///< NamedArguments (`id = 1`, `extensions = ["a"]` with an InitList) and expressions.
    NamedArgument,  ///< name; value?

    Attribute, ///< name; [argument], scope?. `[unroll(4)]`, `[[vk::binding(0)]]`; `scope` is an Identifier.

    // HLSL annotations: what follows a declarator after a colon.

    Semantic,   ///< name. `: SV_Target0`.
    Annotation, ///< name (`register`, `packoffset`, `read`, `write`); argument...: expressions such as the Identifiers
                ///< `t0` and `space1`, the Member `c0.y` and the Index `t0[2]`.
    BitWidth,   ///< width.

    // Declarations. Those that take attributes have them first.

    Variables,  ///< [Attribute], Type, [Declarator]. No declarators in `struct S {...};` or `float;`.
    Declarator, ///< name (empty for an unnamed parameter or bit-field); [ArraySize], initializer?, [annotation],
                ///< scope?, arguments?. `scope` as in `int S::count = 0;`, `arguments` as in `bool same<T, T> = true;`.
    Function,   ///< name; [Attribute], return Type, [Parameter], body?, [annotation], scope?, arguments?, [Qualifier].
                ///< `body` is a Compound. `scope` as in `void S::f()`, `arguments` as in `void f<int>()`, and the
                ///< last are those after the parameters (`const`). An operator is named "operator+", "operator[]"...
                ///< `f(void)` has no parameters.
    Parameter,  ///< [Attribute], Type, Declarator. The declarator's initializer is the default argument.
    Block,      ///< name; [Attribute], [qualifier], [declaration], instance Declarator?, [annotation].
                ///< A GLSL interface block, or an HLSL buffer whose last qualifier is `cbuffer` or `tbuffer`.
    Qualifiers, ///< [qualifier], [Identifier]. GLSL: `layout(...) in;`, `invariant a, b;`, `layout(...) buffer Ref;`.
    Precision,  ///< Qualifier, Type. GLSL: `precision highp float;`.
    Typedef,    ///< [Attribute], Type, [Declarator]. HLSL; also `using Name = Type;`.
    Namespace,  ///< name (may be empty); declaration... HLSL.
    UsingNamespace,    ///< Identifier. HLSL.
    UsingName,         ///< Identifier or TypeName. HLSL: `using ns::f;`.
    Template,          ///< [TemplateParameter], declaration: a Function, a Typedef, or Variables (of a Struct, or a
                       ///< variable template). No parameters in an explicit specialization. HLSL.
    TemplateParameter, ///< name (may be empty); Type? (absent for `typename T`), default Type or expression?
    StaticAssert,      ///< condition, StringLiteral?. HLSL.
    Empty,             ///< A lone `;`, as a declaration or a statement.

    // Statements; also every declaration, and Empty. An expression statement is wrapped in ExpressionStatement.

    Compound,            ///< statement...; closingLoc() is the `}`.
    ExpressionStatement, ///< expression.
    If,                  ///< condition, then, else?. `else if` chains nest on the right without limit.
    Switch,              ///< selector, Compound. Case and Default labels are statements of their own in it.
    Case,                ///< value.
    Default,
    While,   ///< condition, body. A condition (also of If, Switch, For) may be Variables with one Declarator.
    DoWhile, ///< body, condition.
    For,     ///< initializer (Empty, ExpressionStatement or a declaration), condition?, step?, body.
    Break,
    Continue,
    Return,     ///< value?
    Jump,       ///< name: `discard`, `demote`, `terminateInvocation`, `terminateRayEXT`, `ignoreIntersectionEXT`.
    Attributed, ///< [Attribute], statement. Never around a declaration, which holds its attributes itself.
};

/// The letters after a number, in either case. Which of them a language and version allow is for the checker to say.
enum class LiteralSuffix : uint8_t {
    None,
    Unsigned,         ///< `1u`
    Long,             ///< `1l`; `1.0l` (HLSL's double)
    UnsignedLong,     ///< `1ul`, `1lu`
    LongLong,         ///< `1ll`
    UnsignedLongLong, ///< `1ull`, `1llu`
    Short,            ///< `1s`
    UnsignedShort,    ///< `1us`
    Float,            ///< `1.0f`
    Double,           ///< `1.0lf`
    Half,             ///< `1.0hf` in GLSL, `1.0h` in HLSL
};

enum class RecordKeyword : uint8_t { Struct, Class, Interface };

enum class MatrixPacking : uint8_t { Default, RowMajor, ColumnMajor };

} // namespace kiln::front
