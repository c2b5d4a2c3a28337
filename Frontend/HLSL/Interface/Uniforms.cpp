// Globals of plain data: constant buffers, loose globals, push constants and specialization constants.
#include "HLSL/Context.h"
#include "HLSL/Declarations/Types.h"
#include "HLSL/Interface/Attributes.h"
#include "HLSL/Interface/Resources.h"
#include "HLSL/Objects/InlineSpirv.h"
#include "HLSL/Objects/ObjectTypes.h"
#include "Types/Layout.h"
#include "Types/TypeSpelling.h"

#include <string>

namespace kiln::front::hlsl {

using namespace ir;

namespace {

KILN_WARNING(UniformInitializerIgnored, "vk-ignored-features",
             "the initializer of '{}' is ignored, because the application provides its value; declare it 'static'");
KILN_ADVICE(PlacementIgnored, "ignored-attributes", "'{}' has no effect on '{}', which is {} a cbuffer; use '{}'");
KILN_ERROR(InvalidSpecializationConstant, "specialization constant '{}' must {}");
KILN_ERROR(InvalidUnboundBlock, "a variable with [[vk::{}]] must {}");
KILN_ERROR(SecondPushConstant, "a shader may have only one push constant block, and '{}' is one already");
KILN_ERROR(BindingOnLooseGlobal, "'{}' is a member of a constant buffer and cannot have a binding of its own");
KILN_ERROR(UnsizedUniform, "'{}' is in a constant buffer, so its array needs a size");
KILN_ERROR(OverlappingOffset, "'{}' at offset {} overlaps '{}'");
KILN_ERROR(MisalignedOffset, "'{}' cannot lie at offset {}: it would cross a 16-byte register");

constexpr uint32_t registerSize = 16;

const Attribute* findUnboundAttribute(const Annotations& annotations) {
    for (const std::string_view name : {"push_constant", "shader_record_ext", "shader_record_nv"})
        if (const Attribute* attribute = findVk(annotations, name))
            return attribute;
    return nullptr;
}

/// Makes `variable` a push constant or a shader record, as `attribute` says.
void makeUnbound(Context& context, Variable& variable, const Attribute& attribute, const Annotations& annotations) {
    if (findVk(annotations, "binding"))
        context.diagnostics.report(InvalidUnboundBlock, attribute.loc, attribute.name, "not have a binding");
    const bool isPushConstant = attribute.name == "push_constant";
    variable.qualifiers.flags.add(isPushConstant ? Qualifier::PushConstant : Qualifier::ShaderRecord);
    variable.qualifiers.storage = isPushConstant ? Storage::Uniform : Storage::Buffer;
    if (!isPushConstant)
        return;
    if (const Variable* earlier = context.api->pushConstant)
        context.diagnostics.report(SecondPushConstant, attribute.loc, earlier->name);
    context.api->pushConstant = &variable;
}

Variable* newBlockVariable(Context& context, Name name, const Type* block, BufferKind kind, SourceLoc loc) {
    Variable* variable = context.ast.variable(name, block, Storage::Uniform, loc);
    variable->flags.add(VariableFlag::AtGlobalScope);
    variable->qualifiers.layout.packing = hlslPacking(kind, context.hlsl.bufferLayout);
    variable->qualifiers.layout.majorness = defaultMajorness(context);
    if (kind == BufferKind::Texture) {
        variable->qualifiers.storage = Storage::Buffer;
        variable->qualifiers.flags.add(Qualifier::ReadOnly);
    }
    return variable;
}

OpenBuffer openBuffer(Context& context, Name name, BufferKind kind, const Annotations& annotations, SourceLoc loc) {
    Variable* variable = newBlockVariable(context, name, newBlock(context, name.text(), loc), kind, loc);
    if (context.hlsl.names == HlslConvention::Glslang) {
        variable->name = context.names.intern("anon@" + std::to_string(context.api->anonymousBlocks++));
        variable->flags.add(VariableFlag::Anonymous);
    }
    return {variable, name, kind, &annotations};
}

void addResource(Context& context, Resource::Role role, const OpenBuffer& buffer) {
    Resource resource{role, buffer.name, buffer.variable->loc, buffer.annotations};
    resource.parts.push(context.arena, {buffer.variable, 0});
    context.api->resources.push_back(resource);
}

const OpenBuffer& looseGlobals(Context& context, const VariableDeclaration& declaration) {
    OpenBuffer& globals = context.api->globals;
    if (!globals.variable) {
        const Name name = context.names.intern(context.hlsl.names == HlslConvention::Dxc ? "$Globals" : "$Global");
        globals = openBuffer(context, name, BufferKind::Constant, noAnnotations, declaration.loc);
        if (context.hlsl.bufferLayout == HlslBufferLayout::Glslang)
            globals.variable->qualifiers.layout.packing = Packing::Std140;
        context.unit.globals.push(context.arena, globals.variable);
        addResource(context, Resource::Role::Globals, globals);
    }
    if (findVk(*declaration.annotations, "global_cbuffer_binding"))
        globals.annotations = declaration.annotations;
    return globals;
}

std::optional<uint32_t> explicitOffset(Context& context, const VariableDeclaration& declaration, bool isLoose) {
    const Annotations& annotations = *declaration.annotations;
    if (const auto offset = statedOffset(context, annotations, declaration.type))
        return offset;
    if (!isLoose)
        return annotations.packOffset;
    for (const Register& each : annotations.registers)
        if (each.letter == 'c')
            return each.index * registerSize;
    return std::nullopt;
}

LayoutRule ruleOf(const Variable& block) {
    return {block.qualifiers.layout.packing, block.qualifiers.layout.majorness};
}

bool hasOwnOffset(const Member& member) { return member.qualifiers.has(Qualifier::ExplicitOffset); }

void checkOffsets(Context& context, const Variable& block) {
    const auto members = block.type->members();
    if (std::none_of(members.begin(), members.end(), hasOwnOffset))
        return;
    struct Placed {
        uint32_t offset, end;
        const Member* member;
    };
    std::vector<Placed> placed;
    MemberPlacer placer(ruleOf(block));
    for (const Member& member : members) {
        const uint32_t offset = placer.place(member);
        placed.push_back({offset, placer.end(), &member});
        const bool crosses =
            member.type->isScalarOrVector() ? straddles(offset, placer.end() - offset) : offset % registerSize != 0;
        if (annotationsOf(member).packOffset && crosses)
            context.diagnostics.report(MisalignedOffset, member.loc, member.name, offset);
    }
    std::stable_sort(placed.begin(), placed.end(),
                     [](const Placed& a, const Placed& b) { return a.offset < b.offset; });
    for (size_t index = 1; index < placed.size(); ++index)
        if (const Placed& each = placed[index]; each.offset < placed[index - 1].end)
            context.diagnostics.report(OverlappingOffset, each.member->loc, each.member->name, each.offset,
                                       placed[index - 1].member->name);
}

Expr* declareSpecializationConstant(Context& context, const VariableDeclaration& declaration, uint32_t id) {
    Expr* value = declaration.initializer;
    if (!declaration.type->isScalar() && declaration.type->kind != TypeKind::Enum)
        return context.fail(InvalidSpecializationConstant, declaration.loc, declaration.name, "be a scalar");
    if (value && value->isError())
        return value;
    if (!value || !value->is<Constant>())
        return context.fail(InvalidSpecializationConstant, declaration.loc, declaration.name,
                            "have a constant default");
    Variable* variable = newGlobal(context, declaration.name, declaration.type, Storage::Const, declaration.loc);
    variable->qualifiers.flags.add(Qualifier::SpecConstant);
    variable->qualifiers.layout.constantId = id;
    variable->value = value;
    return context.ast.reference(variable, declaration.loc);
}

Expr* declareUnboundBlock(Context& context, const VariableDeclaration& declaration, const Attribute& attribute) {
    const Type* contents = isConstantBuffer(declaration.type) ? declaration.type->element : declaration.type;
    if (!contents->isStruct() || contents->containsOpaque())
        return context.fail(InvalidUnboundBlock, attribute.loc, attribute.name, "be a struct of plain data");
    const std::string name = (attribute.name == "push_constant" ? "PushConstant." : "ShaderRecordBufferKHR.") +
                             spell(contents, Language::Hlsl);
    const Type* block = blockLike(context, contents, name, BufferKind::RWStructured);
    Variable* variable = newBlockVariable(context, declaration.name, block, BufferKind::RWStructured, declaration.loc);
    makeUnbound(context, *variable, attribute, *declaration.annotations);
    context.unit.globals.push(context.arena, variable);
    checkOffsets(context, *variable);
    return viewBlockAs(context, context.ast.reference(variable, declaration.loc), contents);
}

} // namespace

Expr* declareUniform(Context& context, const VariableDeclaration& declaration) {
    const Annotations& annotations = *declaration.annotations;
    if (declaration.type->isUnsizedArray())
        return context.fail(UnsizedUniform, declaration.loc, declaration.name);
    if (findVk(annotations, "binding"))
        context.diagnostics.reportAs(context.strictness(), BindingOnLooseGlobal, declaration.loc, declaration.name);

    const bool isLoose = context.api->openBuffers.empty();
    if (isLoose && annotations.packOffset)
        context.diagnostics.report(PlacementIgnored, annotations.packOffsetLoc, "packoffset", declaration.name,
                                   "outside", "register(c...)");
    if (!isLoose && !annotations.packOffset && !annotations.registers.empty())
        context.diagnostics.report(PlacementIgnored, annotations.registers[0].loc, "register", declaration.name,
                                   "inside", "packoffset");
    const OpenBuffer& buffer = isLoose ? looseGlobals(context, declaration) : context.api->openBuffers.back();
    Member member{.name = declaration.name, .type = declaration.type, .loc = declaration.loc, .detail = &annotations};
    member.qualifiers.storage = Storage::Uniform;
    member.qualifiers.layout.majorness = majornessOf(annotations.modifiers);
    if (!isLoose)
        qualifyBlockMember(context, member, buffer.kind);
    if (const auto offset = explicitOffset(context, declaration, isLoose)) {
        member.qualifiers.layout.offset = *offset;
        member.qualifiers.flags.add(Qualifier::ExplicitOffset);
    }
    applyInlineSpirv(context, member.qualifiers, annotations);
    ArenaList<Member>& members = buffer.variable->type->structure->members;
    members.push(context.arena, member);
    Expr* block = context.ast.reference(buffer.variable, declaration.loc);
    return context.ast.member(block, static_cast<uint32_t>(members.size() - 1), declaration.loc);
}

Expr* declareExternal(Context& context, const VariableDeclaration& declaration) {
    const Annotations& annotations = *declaration.annotations;
    if (declaration.type->isError())
        return context.ast.invalid(declaration.loc);
    checkAttributes(context, annotations, AttributeSite::External);
    if (!annotations.attributes.empty())
        checkAttributeTargets(context, declaration);
    if (const auto id = vkInteger(annotations, "constant_id"))
        return declareSpecializationConstant(context, declaration, *id);
    if (Expr* value = declaration.initializer) {
        // To glslang, a `const` global with a value is a constant, not a uniform.
        const bool isConstant = context.hlsl.lenient && annotations.has(Modifier::Const) && value->is<Constant>();
        if (isConstant || declaration.type->kind == TypeKind::String)
            return value;
        context.diagnostics.report(UniformInitializerIgnored, declaration.loc, declaration.name);
    }
    if (const Attribute* attribute = findUnboundAttribute(annotations))
        return declareUnboundBlock(context, declaration, *attribute);
    return declaration.type->containsOpaque() ? declareResource(context, declaration)
                                              : declareUniform(context, declaration);
}

void beginBuffer(Context& context, Name name, bool isTextureBuffer, const Annotations& annotations, SourceLoc loc) {
    checkAttributes(context, annotations, AttributeSite::Buffer);
    const Attribute* unbound = findUnboundAttribute(annotations);
    const BufferKind kind = unbound           ? BufferKind::RWStructured
                            : isTextureBuffer ? BufferKind::Texture
                                              : BufferKind::Constant;
    const OpenBuffer buffer = openBuffer(context, name, kind, annotations, loc);
    if (unbound)
        makeUnbound(context, *buffer.variable, *unbound, annotations);
    else if (context.hlsl.userTypeDecorations)
        addStringDecoration(context, *buffer.variable, spv::Decoration::UserTypeGOOGLE,
                            isTextureBuffer ? "tbuffer" : "cbuffer");
    context.api->openBuffers.push_back(buffer);
}

void endBuffer(Context& context) {
    const OpenBuffer buffer = context.api->openBuffers.back();
    context.api->openBuffers.pop_back();
    if (buffer.variable->type->members().empty())
        return;
    checkOffsets(context, *buffer.variable);
    context.unit.globals.push(context.arena, buffer.variable);
    if (!findUnboundAttribute(*buffer.annotations))
        addResource(context, Resource::Role::Declared, buffer);
}

void closeGlobals(Context& context) {
    const Variable* block = context.api->globals.variable;
    if (!block)
        return;
    // Globals without a register follow all of those with one.
    const auto members = block->type->members();
    MemberPlacer placer(ruleOf(*block));
    const Member* last = nullptr;
    for (const Member& member : members)
        if (hasOwnOffset(member) && (!last || member.qualifiers.layout.offset > last->qualifiers.layout.offset))
            last = &member;
    if (!last)
        return;
    placer.place(*last);
    for (Member& member : members)
        if (!hasOwnOffset(member))
            member.qualifiers.layout.offset = placer.place(member);
    checkOffsets(context, *block);
}

} // namespace kiln::front::hlsl
