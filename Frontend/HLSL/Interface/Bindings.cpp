// From registers and attributes to descriptor sets and bindings, by DXC's rules or by glslang's.
#include "HLSL/Context.h"
#include "HLSL/Interface/Attributes.h"
#include "HLSL/Interface/Resources.h"
#include "HLSL/Interface/SlotSet.h"
#include "HLSL/Objects/ObjectTypes.h"

#include <string>

namespace kiln::front::hlsl {

using namespace ir;

namespace {

KILN_ERROR(UnmappedResource, "-fvk-bind-register leaves '{}' without a binding: it needs {}");
KILN_ERROR(ShiftedBindingOutOfRange, "the binding of '{}' is shifted out of range, to {}");

KILN_ADVICE(WrongRegisterClass, "register-class",
            "'{}' is given a '{}' register, which is for another kind of resource");
KILN_ERROR(UnpairedCombinedSampler,
           "combined sampler '{}' needs a texture with [[vk::combinedImageSampler]] on the same binding");

const Type* elementOf(const Resource& resource) { return resource.parts[0].variable->type->withoutArrays(); }

/// By the letter of the register that a resource of this type has.
ResourceClass registerClassOf(const Resource& resource) {
    const Type* type = elementOf(resource);
    if (type->kind == TypeKind::Sampler)
        return ResourceClass::Sampler;
    if (isWritableResource(type))
        return ResourceClass::Uav;
    const bool isUniformBlock = type->isBlock() && resource.parts[0].variable->qualifiers.storage == Storage::Uniform;
    return isUniformBlock || isBuffer(type, BufferKind::Constant, BufferKind::Constant) ? ResourceClass::UniformBuffer
                                                                                        : ResourceClass::Texture;
}

/// By the kind of Vulkan descriptor.
ResourceClass descriptorClassOf(const Resource& resource) {
    const Type* type = elementOf(resource);
    if (resource.parts[0].variable->qualifiers.storage == Storage::Buffer)
        return ResourceClass::StorageBuffer;
    if (type->kind == TypeKind::AccelerationStructure)
        return ResourceClass::AccelerationStructure;
    return isWritableResource(type) ? ResourceClass::Image : registerClassOf(resource);
}

ResourceClass classOfLetter(char letter) {
    switch (letter) {
    case 'b': return ResourceClass::UniformBuffer;
    case 's': return ResourceClass::Sampler;
    case 'u': return ResourceClass::Uav;
    default: return ResourceClass::Texture;
    }
}

class Binder {
public:
    Binder(Context& context, const std::vector<bool>& isLive)
        : context_(context), options_(context.options.bindings), isLive_(isLive) {}

    void assignAsDxc();
    void assignAsGlslang();

private:
    bool appliesHere(const std::optional<Stage>& stage) const { return !stage || *stage == context_.unit.stage; }
    std::optional<uint32_t> defaultSet() const;
    std::optional<int32_t> shiftOf(ResourceClass resource, uint32_t set) const;
    const Register* registerOf(const Resource& resource) const;
    const Attribute* bindingAttributeOf(const Resource& resource) const;
    std::optional<uint32_t> declaredSet(const Resource& resource) const;
    uint32_t setOf(const Resource& resource) const;
    std::optional<DescriptorSlot> mappedRegister(const Resource& resource) const;
    std::optional<DescriptorSlot> slotFromOptions(const Resource& resource) const;
    std::optional<DescriptorSlot> explicitDxcSlot(const Resource& resource) const;
    uint32_t shifted(const Resource& resource, uint32_t binding, std::optional<int32_t> shift) const;
    uint32_t countOf(const Resource& resource) const;
    void bind(const Resource& resource, DescriptorSlot slot);
    void bindToFirstFree(const Resource& resource, uint32_t from);
    void reportUnmapped(const Resource& resource) const;

    Context& context_;
    const BindingOptions& options_;
    const std::vector<bool>& isLive_;
    HashMap<uint32_t, SlotSet> sets_;
};

std::optional<uint32_t> Binder::defaultSet() const {
    std::optional<uint32_t> set;
    for (const DefaultSet& each : options_.defaultSets)
        if (appliesHere(each.stage))
            set = each.set;
    return set;
}

std::optional<int32_t> Binder::shiftOf(ResourceClass resource, uint32_t set) const {
    std::optional<int32_t> general;
    std::optional<int32_t> specific;
    for (const BindingShift& each : options_.shifts)
        if (each.resource == resource && appliesHere(each.stage) && each.set.value_or(set) == set)
            (each.set ? specific : general) = each.shift;
    return specific ? specific : general;
}

/// One for a profile counts if the profile starts as this stage's does, and then wins over a general one.
const Register* Binder::registerOf(const Resource& resource) const {
    constexpr std::string_view profiles[] = {"vs", "hs", "ds", "gs", "ps", "cs", "as", "ms"};
    const auto stage = static_cast<size_t>(context_.unit.stage);
    const Register* found = nullptr;
    for (const Register& each : resource.annotations->registers) {
        if (each.profile && stage < std::size(profiles) && each.profile.text().starts_with(profiles[stage]))
            return &each;
        if (!each.profile && !found)
            found = &each;
    }
    return found;
}

const Attribute* Binder::bindingAttributeOf(const Resource& resource) const {
    if (resource.role == Resource::Role::Globals)
        return findVk(*context_.api->globals.annotations, "global_cbuffer_binding");
    return findVk(*resource.annotations, "binding");
}

std::optional<uint32_t> Binder::declaredSet(const Resource& resource) const {
    if (const Attribute* binding = bindingAttributeOf(resource))
        return binding->arguments.size() > 1 ? std::optional(integerArgument(*binding, 1)) : std::nullopt;
    const Register* declared = registerOf(resource);
    return declared ? declared->space : std::nullopt;
}

std::optional<DescriptorSlot> Binder::slotFromOptions(const Resource& resource) const {
    switch (resource.role) {
    case Resource::Role::Globals: return options_.globals;
    case Resource::Role::ResourceHeap: return options_.resourceHeap;
    case Resource::Role::SamplerHeap: return options_.samplerHeap;
    case Resource::Role::CounterHeap: return options_.counterHeap;
    case Resource::Role::Declared: return mappedRegister(resource);
    case Resource::Role::Counter: break;
    }
    return std::nullopt;
}

/// A counter is in its buffer's set, wherever the options have put that.
uint32_t Binder::setOf(const Resource& resource) const {
    const auto mapped = resource.role == Resource::Role::Counter ? mappedRegister(resource) : std::nullopt;
    return mapped ? mapped->set : declaredSet(resource).value_or(defaultSet().value_or(0));
}

std::optional<DescriptorSlot> Binder::mappedRegister(const Resource& resource) const {
    const Register* declared = registerOf(resource);
    for (const RegisterBinding& each : options_.registers) {
        const bool namesRegister = declared && each.name == declared->letter + std::to_string(declared->index) &&
                                   (!each.space || *each.space == declared->space.value_or(0));
        if (appliesHere(each.stage) && (namesRegister || resource.name == each.name))
            return each.slot;
    }
    return std::nullopt;
}

uint32_t Binder::shifted(const Resource& resource, uint32_t binding, std::optional<int32_t> shift) const {
    const int64_t sum = int64_t{binding} + shift.value_or(0);
    if (sum < 0 || sum > INT32_MAX)
        context_.diagnostics.report(ShiftedBindingOutOfRange, resource.loc, resource.name, sum);
    return static_cast<uint32_t>(std::clamp<int64_t>(sum, 0, INT32_MAX));
}

std::optional<DescriptorSlot> Binder::explicitDxcSlot(const Resource& resource) const {
    if (const auto slot = slotFromOptions(resource))
        return slot;
    if (!options_.registers.empty() && resource.role != Resource::Role::Counter)
        reportUnmapped(resource);
    const uint32_t set = setOf(resource);
    if (resource.role == Resource::Role::Counter) {
        const auto binding = vkInteger(*resource.annotations, "counter_binding");
        return binding ? std::optional(DescriptorSlot{set, *binding}) : std::nullopt;
    }
    if (const Attribute* binding = bindingAttributeOf(resource))
        return DescriptorSlot{set, integerArgument(*binding, 0)};
    const Register* declared = registerOf(resource);
    if (!declared || declared->letter == 0)
        return std::nullopt;
    // A combined sampler goes where its texture goes.
    const bool isCombined = findVk(*resource.annotations, "combinedimagesampler");
    const ResourceClass shiftClass = isCombined ? ResourceClass::Texture : classOfLetter(declared->letter);
    return DescriptorSlot{set, shifted(resource, declared->index, shiftOf(shiftClass, set))};
}

void Binder::reportUnmapped(const Resource& resource) const {
    constexpr const char* remedies[] = {
        "a register that the option names", "-fvk-bind-globals",      "",
        "-fvk-bind-resource-heap",          "-fvk-bind-sampler-heap", "-fvk-bind-counter-heap"};
    context_.diagnostics.report(UnmappedResource, resource.loc, resource.name,
                                remedies[static_cast<size_t>(resource.role)]);
}

/// Once anything is flattened, every array takes a binding for each of its elements.
uint32_t Binder::countOf(const Resource& resource) const {
    return context_.api->hasFlattenedResource ? std::max(resource.flattenedCount, 1U) : 1;
}

void Binder::bind(const Resource& resource, DescriptorSlot slot) {
    sets_[slot.set].take(slot.binding, countOf(resource));
    const bool statesSet = context_.hlsl.bindings == HlslConvention::Dxc || slot.set != 0 || declaredSet(resource);
    for (const Resource::Part& part : resource.parts) {
        Layout& layout = part.variable->qualifiers.layout;
        layout.set = statesSet ? slot.set : Layout::unset;
        layout.binding = slot.binding + part.offset;
    }
}

void Binder::bindToFirstFree(const Resource& resource, uint32_t from) {
    const uint32_t set = setOf(resource);
    bind(resource, {set, sets_[set].takeFirstFree(countOf(resource), from)});
}

void Binder::assignAsDxc() {
    std::vector<const Resource*> unbound;
    for (const Resource& resource : context_.api->resources) {
        if (const auto slot = explicitDxcSlot(resource))
            bind(resource, *slot);
        else
            unbound.push_back(&resource);
    }
    for (const Resource* resource : unbound) {
        const auto shift = options_.autoShift ? shiftOf(registerClassOf(*resource), setOf(*resource)) : std::nullopt;
        bindToFirstFree(*resource, shifted(*resource, 0, shift));
    }
}

/// Shifts apply to [[vk::binding]] too, and a resource without a binding gets one only on request, and if it is used.
void Binder::assignAsGlslang() {
    const auto shiftFor = [this](const Resource& resource) {
        return shiftOf(options_.hlslIoMapping ? registerClassOf(resource) : descriptorClassOf(resource),
                       setOf(resource));
    };
    std::vector<const Resource*> unbound;
    for (const Resource& resource : context_.api->resources) {
        const bool isCounter = resource.role == Resource::Role::Counter;
        const Attribute* attribute =
            isCounter ? findVk(*resource.annotations, "counter_binding") : bindingAttributeOf(resource);
        const Register* declared = isCounter ? nullptr : registerOf(resource);
        if (const auto slot = slotFromOptions(resource)) {
            bind(resource, {slot->set, shifted(resource, slot->binding, shiftFor(resource))});
        } else if (attribute || (declared && declared->letter != 0)) {
            const uint32_t binding = attribute ? integerArgument(*attribute, 0) : declared->index;
            bind(resource, {setOf(resource), shifted(resource, binding, shiftFor(resource))});
        } else {
            unbound.push_back(&resource);
        }
    }
    const auto isUsed = [this](const Resource::Part& part) {
        return part.variable->index >= isLive_.size() || isLive_[part.variable->index];
    };
    for (const Resource* resource : unbound) {
        const bool isImplicit = resource->role > Resource::Role::Declared && resource->role != Resource::Role::Globals;
        if (resource->role >= Resource::Role::ResourceHeap ||
            (options_.autoBind && (isImplicit || std::any_of(resource->parts.begin(), resource->parts.end(), isUsed))))
            bindToFirstFree(*resource, shifted(*resource, 0, shiftFor(*resource)));
        else if (setOf(*resource) != 0)
            for (const Resource::Part& part : resource->parts)
                part.variable->qualifiers.layout.set = setOf(*resource);
    }
}

/// The letter chooses the shift under DXC's flags, so a wrong one moves the binding.
void checkRegisterClass(Context& context, const Resource& resource) {
    if (resource.role != Resource::Role::Declared || resource.parts.size() != 1 || context.hlsl.lenient)
        return;
    const auto isRight = [&](const Register& each) {
        return each.letter == 0 || classOfLetter(each.letter) == registerClassOf(resource);
    };
    if (const auto registers = resource.annotations->registers;
        !registers.empty() && std::ranges::none_of(registers, isRight))
        context.diagnostics.report(WrongRegisterClass, registers[0].loc, resource.name,
                                   std::string_view(&registers[0].letter, 1));
}

/// A combined sampler has no descriptor of its own: it is the one in its texture's.
void checkCombinedSamplers(Context& context) {
    const std::vector<Resource>& resources = context.api->resources;
    for (const Resource& sampler : resources) {
        if (elementOf(sampler)->kind != TypeKind::Sampler || !findVk(*sampler.annotations, "combinedimagesampler"))
            continue;
        const Layout& own = sampler.parts[0].variable->qualifiers.layout;
        const auto isItsTexture = [&own](const Resource& texture) {
            const Layout& other = texture.parts[0].variable->qualifiers.layout;
            return variantOf(elementOf(texture)) == ObjectVariant::AttachedSampler && other.set == own.set &&
                   other.binding == own.binding;
        };
        if (std::none_of(resources.begin(), resources.end(), isItsTexture))
            context.diagnostics.report(UnpairedCombinedSampler, sampler.loc, sampler.name);
    }
}

} // namespace

void assignBindings(Context& context, const std::vector<bool>& isLive) {
    std::erase_if(context.api->resources, [](const Resource& resource) { return resource.parts.empty(); });
    for (const Resource& resource : context.api->resources)
        checkRegisterClass(context, resource);
    Binder binder(context, isLive);
    if (context.hlsl.bindings == HlslConvention::Dxc)
        binder.assignAsDxc();
    else
        binder.assignAsGlslang();
    checkCombinedSamplers(context);
}

} // namespace kiln::front::hlsl
