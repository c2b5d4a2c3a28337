#pragma once

#include <cstdint>

/// The terminals of both grammars. Each is declared under the same name in Syntax/Shared.y.
// clang-format off
#define KILN_TERMINALS(X) \
    X(End) X(Resync) X(Word) X(TypeWord) X(TypeKeyword) X(QualifierWord) X(Literal) \
    X(Semicolon) X(RightParen) X(RightBracket) X(RightBrace) X(RightAngle) X(Colon) X(Comma) \
    X(LeftParen) X(LeftBracket) X(LeftBrace) X(LeftAngle) X(Equal) X(Dot) X(Question) X(Scope) X(Global) \
    X(AssignOp) X(OrOp) X(XorOp) X(AndOp) X(BitOrOp) X(BitXorOp) X(BitAndOp) X(EqualityOp) X(RelationOp) X(ShiftOp) \
    X(AddOp) X(MultiplyOp) X(UnaryOp) X(IncrementOp) X(Stray) \
    X(IfKeyword) X(ElseKeyword) X(SwitchKeyword) X(CaseKeyword) X(DefaultKeyword) X(WhileKeyword) X(DoKeyword) \
    X(ForKeyword) X(BreakKeyword) X(ContinueKeyword) X(ReturnKeyword) X(JumpKeyword) X(StructKeyword) \
    X(LayoutKeyword) X(PrecisionKeyword) X(SubroutineKeyword) X(SpirvTypeKeyword) X(SpirvKeyword) \
    X(BufferKeyword) X(EnumKeyword) X(TypedefKeyword) X(UsingKeyword) X(NamespaceKeyword) X(TemplateKeyword) \
    X(TypenameKeyword) X(SizeofKeyword) X(AssertKeyword) X(DecltypeKeyword)
// clang-format on

namespace kiln::front {

enum class Terminal : uint8_t {
#define KILN_ENUMERATOR(name) name,
    KILN_TERMINALS(KILN_ENUMERATOR)
#undef KILN_ENUMERATOR
};

constexpr bool isKeyword(Terminal terminal) { return terminal >= Terminal::IfKeyword; }

} // namespace kiln::front
