#include "GLSL/Declarations/Qualifiers.h"

#include "GLSL/Declarations/LayoutIds.h"
#include "GLSL/Declarations/SpirvIntrinsics.h"
#include "GLSL/Declarations/State.h"
#include "GLSL/Words.h"

namespace kiln::front::glsl {
namespace {

KILN_ERROR(ConflictingQualifiers, "'{}' cannot be combined with '{}'");
KILN_ERROR(RepeatedQualifier, "'{}' is given twice");
KILN_ERROR(QualifierOrder, "'{}' must come before '{}' in this version");
KILN_ERROR(SubroutinesUnsupported, "subroutines are not supported; SPIR-V has none");
KILN_ERROR(InvariantNotOutput, "'invariant' can only be used on {}");

using enum Extension;
using ir::Qualifier;
using ir::Storage;

constexpr Gate freeOrder = since(420, 310).orWith({ARB_shading_language_420pack}, 0, never);
constexpr Gate stageInOut = since(130, 300).orWith(
    {ARB_explicit_attrib_location, ARB_separate_shader_objects, ARB_fragment_coord_conventions}, 0, never);
constexpr ir::QualifierFlags coherences{
    Qualifier::Coherent,          Qualifier::DeviceCoherent,   Qualifier::QueueFamilyCoherent,
    Qualifier::WorkgroupCoherent, Qualifier::SubgroupCoherent, Qualifier::ShaderCallCoherent};

/// The place of a qualifier in the fixed order of early versions; 0 for those that go anywhere.
int rankOf(const Word& word) {
    if (word.kind == Word::Kind::Precision)
        return 7;
    if (word.kind == Word::Kind::Storage)
        return static_cast<Storage>(word.value) == Storage::Const ? 5 : 6;
    const auto flag = static_cast<Qualifier>(word.value);
    return flag == Qualifier::Precise          ? 1
           : flag == Qualifier::Invariant      ? 2
           : interpolationQualifiers.has(flag) ? 3
           : auxiliaryQualifiers.has(flag)     ? 4
                                               : 0;
}

void addStorage(Context& context, Declared& declared, const Word& word, ir::SourceLoc loc) {
    auto storage = static_cast<Storage>(word.value);
    if (isStageIo(storage)) {
        declared.isLegacyStorage = true;
        if (context.stage != Stage::Vertex)
            storage = Storage::Input;
    }
    const auto combines = [&](Storage one, Storage other) {
        return (declared.storage == one && storage == other) || (declared.storage == other && storage == one);
    };
    if (declared.storage == Storage::Temporary)
        declared.storage = storage;
    else if (combines(Storage::Const, Storage::ParameterIn))
        declared.storage = Storage::ReadOnly;
    else if (combines(Storage::ParameterIn, Storage::ParameterOut))
        declared.storage = Storage::ParameterInOut;
    else
        context.diagnostics.report(ConflictingQualifiers, loc, word.text, spellingOf(declared.storage));
}

void addFlag(Context& context, Declared& declared, const Word& word, ir::SourceLoc loc) {
    const auto flag = static_cast<Qualifier>(word.value);
    if (declared.has(flag)) {
        context.diagnostics.report(RepeatedQualifier, loc, word.text);
        return;
    }
    for (const ir::QualifierFlags exclusive : {interpolationQualifiers, auxiliaryQualifiers, coherences})
        if (exclusive.has(flag) && declared.has(exclusive))
            context.diagnostics.report(ConflictingQualifiers, loc, word.text, spellingOf(declared.flags & exclusive));
    declared.flags.add(flag);
}

void addWord(Context& context, Declared& declared, const Word& word, ir::SourceLoc loc) {
    context.require(word.use, loc, "", word.text);
    if (word.kind == Word::Kind::Storage)
        addStorage(context, declared, word, loc);
    else if (word.kind == Word::Kind::Flag)
        addFlag(context, declared, word, loc);
    else if (declared.precision != ir::Precision::None)
        context.diagnostics.report(RepeatedQualifier, loc, "precision");
    else
        declared.precision = static_cast<ir::Precision>(word.value);
}

} // namespace

Declared readQualifiers(Context& context, Syntax list, ir::SourceLoc loc) {
    Declared declared;
    declared.loc = loc;
    const Word* latest = nullptr;
    bool hasLayout = false;
    for (const Syntax qualifier : list) {
        if (qualifier.is(SyntaxKind::Layout)) {
            if (std::exchange(hasLayout, true) && !context.allows(freeOrder))
                context.reportPedantic(RepeatedLayout, qualifier.loc(), "layout");
            readLayout(context, declared, qualifier);
            // Before GLSL 1.30, only extensions have layouts, and they put them first.
            if (latest && !context.features.atLeast(130, 100) && !context.allows(freeOrder))
                context.diagnostics.report(QualifierOrder, qualifier.loc(), "layout", latest->text);
        } else if (qualifier.is(SyntaxKind::SpirvQualifier)) {
            readSpirvQualifier(context, declared, qualifier);
        } else if (qualifier.is(SyntaxKind::Subroutine)) {
            context.diagnostics.report(SubroutinesUnsupported, qualifier.loc());
        } else if (const Word* word = context.declarations.words.get(qualifier.name())) {
            addWord(context, declared, *word, qualifier.loc());
            if (latest && rankOf(*word) != 0 && rankOf(*word) < rankOf(*latest) && !context.allows(freeOrder))
                context.diagnostics.report(QualifierOrder, qualifier.loc(), word->text, latest->text);
            if (!latest || rankOf(*word) > rankOf(*latest))
                latest = word;
        }
    }
    if (declared.isLegacyStorage && isSet(declared.layout.location) && !context.features.atLeast(130, 100))
        context.diagnostics.report(QualifierNeeds, loc, "location", "'in' or 'out'");
    return declared;
}

void resolveStorage(Context& context, Declared& declared) {
    Storage& storage = declared.storage;
    const bool isGlobal = context.scopes.atGlobalScope();
    if (storage == Storage::ParameterInOut || storage == Storage::ReadOnly) {
        context.diagnostics.report(MisplacedQualifier, declared.loc,
                                   storage == Storage::ReadOnly ? "const in" : "inout", "anything but a parameter");
        storage = isGlobal ? Storage::Input : Storage::Temporary;
    } else if (!isGlobal && storage != Storage::Temporary && storage != Storage::Const &&
               storage != Storage::SpirvClass) {
        context.diagnostics.report(MisplacedQualifier, declared.loc, spellingOf(storage), "a local declaration");
        storage = Storage::Temporary;
    } else if (storage == Storage::ParameterIn || storage == Storage::ParameterOut) {
        context.require(stageInOut, declared.loc, "the stage qualifier", spellingOf(storage));
        storage = storage == Storage::ParameterIn ? Storage::Input : Storage::Output;
    } else if (storage == Storage::Temporary && isGlobal) {
        storage = Storage::Global;
    }
    if (declared.flags.empty() && !context.declarations.outputsAreInvariant)
        return;
    if (storage == Storage::Output && context.declarations.outputsAreInvariant)
        declared.flags.add(Qualifier::Invariant);
    if (storage != Storage::Input && storage != Storage::Global && storage != Storage::Temporary)
        forbid(context, declared, Qualifier::NonUniform, "anything but an input, a parameter or an ordinary variable");
    forbid(context, declared, intrinsicParameterQualifiers, "anything but a parameter");
}

bool forbid(Context& context, const Declared& declared, ir::QualifierFlags flags, std::string_view subject) {
    if (declared.has(flags))
        context.diagnostics.report(MisplacedQualifier, declared.loc, spellingOf(declared.flags & flags), subject);
    return declared.has(flags);
}

void discard(Context& context, Declared& declared, ir::QualifierFlags flags, std::string_view subject) {
    if (declared.has(flags))
        context.reportPedantic(IneffectiveQualifier, declared.loc, spellingOf(declared.flags & flags), subject);
    declared.flags.remove(flags);
}

bool forbidLayout(Context& context, const Declared& declared, std::string_view subject) {
    forbidStageRequests(context, declared);
    if (!declared.layoutName.empty())
        context.diagnostics.report(MisplacedQualifier, declared.loc, declared.layoutName, subject);
    return !declared.layoutName.empty();
}

void forbidStageRequests(Context& context, const Declared& declared) {
    if (!declared.stageRequests.empty())
        context.diagnostics.report(QualifierNeeds, declared.loc, declared.stageRequests[0].id->name,
                                   "a declaration of its own, such as 'layout(...) in;'");
}

void checkInvariant(Context& context, Storage storage, ir::SourceLoc loc) {
    const bool allowsInputs = !context.features.atLeast(420, 300) && context.stage != Stage::Vertex;
    if (storage != Storage::Output && !(allowsInputs && storage == Storage::Input))
        context.diagnostics.report(InvariantNotOutput, loc, allowsInputs ? "an input or output" : "an output");
}

void inheritLayout(ir::Layout& layout, const ir::Layout& outer) {
    if (layout.majorness == ir::Majorness::None)
        layout.majorness = outer.majorness;
    if (layout.packing == ir::Packing::None)
        layout.packing = outer.packing;
    for (const auto field : {&ir::Layout::stream, &ir::Layout::xfbBuffer, &ir::Layout::align})
        if (!isSet(layout.*field))
            layout.*field = outer.*field;
}

void addDecoration(Context& context, ir::Qualifiers& qualifiers, spv::Decoration decoration,
                   ir::ExtraDecoration::Form form, std::span<ir::Expr*> operands) {
    qualifiers.decorations =
        context.arena.make<ir::ExtraDecoration>(decoration, form, operands, qualifiers.decorations);
}

} // namespace kiln::front::glsl
