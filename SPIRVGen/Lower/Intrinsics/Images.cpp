// Sampling, reading, writing and querying images.
#include "Lower/Composites.h"
#include "Lower/Constants.h"
#include "Lower/Conversions.h"
#include "Lower/Intrinsics/Intrinsics.h"
#include "Lower/Intrinsics/Step.h"
#include "Lower/MemoryAccess.h"
#include "Lower/Types.h"

namespace kiln::spirv {
namespace {

using ir::Procedure;
using ir::Qualifier;
using ir::Role;
using spv::Capability;
using spv::ImageOperands;
using spv::Op;

/// Operands of OpTypeImage.
constexpr size_t sampledTypeOperand = 0, formatOperand = 6;

/// Indexed by whether the instruction is sparse, projective, comparing and of an explicit level.
constexpr Op sampleOps[2][2][2][2] = {
    {{{Op::ImageSampleImplicitLod, Op::ImageSampleExplicitLod},
      {Op::ImageSampleDrefImplicitLod, Op::ImageSampleDrefExplicitLod}},
     {{Op::ImageSampleProjImplicitLod, Op::ImageSampleProjExplicitLod},
      {Op::ImageSampleProjDrefImplicitLod, Op::ImageSampleProjDrefExplicitLod}}},
    {{{Op::ImageSparseSampleImplicitLod, Op::ImageSparseSampleExplicitLod},
      {Op::ImageSparseSampleDrefImplicitLod, Op::ImageSparseSampleDrefExplicitLod}},
     {{Op::ImageSparseSampleProjImplicitLod, Op::ImageSparseSampleProjExplicitLod},
      {Op::ImageSparseSampleProjDrefImplicitLod, Op::ImageSparseSampleProjDrefExplicitLod}}}};

bool hasDerivatives(const Context& context) {
    return context.stage == Stage::Fragment ||
           std::any_of(context.unit.entryPoints.begin(), context.unit.entryPoints.end(),
                       [](const ir::EntryPoint* entry) {
                           return entry->stage == Stage::Fragment ||
                                  entry->layout.has(spv::ExecutionMode::DerivativeGroupQuadsKHR) ||
                                  entry->layout.has(spv::ExecutionMode::DerivativeGroupLinearKHR);
                       });
}

/// The optional operands of an image instruction. They must be added in the order of their bits.
class OptionalOperands {
public:
    void add(ImageOperands bit, Words values = {}) {
        mask_ |= bit;
        values_.append(values);
    }
    void addIfGiven(ImageOperands bit, Id value) {
        if (value)
            add(bit, {value});
    }
    void appendTo(WordList& operands) const {
        if (mask_ != ImageOperands::None)
            operands.push(mask_).append(values_);
    }

private:
    ImageOperands mask_ = ImageOperands::None;
    WordList values_;
};

/// One image procedure being emitted.
class ImageStep {
public:
    ImageStep(Context& context, const Step& step)
        : context_(context),
          module_(context.module),
          step_(step),
          image_(*step.find(Role::Image)),
          info_(image_.type->image),
          lod_(step[Role::Lod]),
          bias_(step[Role::Bias]),
          minLod_(step[Role::MinLod]) {
        if (image_.place) {
            memory_ = image_.place->memory;
            imageMarks_.set(Mark::NonUniform, image_.place->isNonUniform || image_.place->marks.has(Mark::NonUniform));
        }
    }

    Id sample() {
        const Id image = sampledImage();
        const bool isProjective = step_.find(Role::Projective) != nullptr;
        Id coordinate = step_[Role::Coordinate];
        Id reference = step_[Role::Reference];
        if (!reference && info_.isShadow && info_.usage == ir::ImageUsage::Combined)
            reference = extract(context_, coordinate, {isProjective ? 2 : componentCount(coordinate) - 1});
        if (isProjective)
            coordinate = withDivisorAfterAxes(coordinate);

        const Id texelType = rawTexelType(reference != 0);
        if (!lod_ && !step_.find(Role::GradientX) && !hasDerivatives(context_)) {
            lod_ = minLod_ ? minLod_ : module_.floatConstant(0.0F);
            bias_ = minLod_ = 0;
        }
        const bool isExplicit = lod_ || step_.find(Role::GradientX);
        WordList operands{image, coordinate};
        if (reference)
            operands.push(reference);
        return emitRead(sampleOps[isSparse()][isProjective][reference != 0][isExplicit], texelType, operands);
    }

    Id gather() {
        WordList operands{sampledImage(), step_[Role::Coordinate]};
        if (const Id reference = step_[Role::Reference])
            return emitRead(isSparse() ? Op::ImageSparseDrefGather : Op::ImageDrefGather, rawTexelType(false),
                            operands.push(reference));
        operands.push(step_.find(Role::Component) ? step_[Role::Component] : module_.intConstant(0));
        return emitRead(isSparse() ? Op::ImageSparseGather : Op::ImageGather, rawTexelType(false), operands);
    }

    Id fetch() {
        WordList operands{plainImage(), step_[Role::Coordinate]};
        if (!lod_ && hasLevels())
            lod_ = module_.intConstant(0);
        return emitRead(isSparse() ? Op::ImageSparseFetch : Op::ImageFetch, rawTexelType(false), operands);
    }

    Id read() {
        WordList operands{image_.value, coordinateOrOrigin()};
        if (info_.usage == ir::ImageUsage::Storage && lacksFormat())
            module_.addCapability(Capability::StorageImageReadWithoutFormat);
        return emitRead(isSparse() ? Op::ImageSparseRead : Op::ImageRead, rawTexelType(false), operands);
    }

    Id write() {
        const Operand& texel = *step_.find(Role::Texel);
        const Id value = convert(context_, texel.value, texel.type, types().withScalar(texel.type, sampledKind()));
        WordList operands{image_.value, step_[Role::Coordinate], value};
        optionalOperands(Access::Write).appendTo(operands);
        if (lacksFormat())
            module_.addCapability(Capability::StorageImageWriteWithoutFormat);
        return context_.builder.emit(Op::ImageWrite, 0, operands);
    }

    Id texelPointer() {
        const Id sampleIndex = step_.find(Role::Sample) ? step_[Role::Sample] : module_.uintConstant(0);
        // SPV_NV_shader_atomic_fp16_vector points at a whole texel.
        if (step_.type->isVector())
            return context_.emit(Op::ImageTexelPointer,
                                 module_.pointerType(spv::StorageClass::Image, lowerType(context_, step_.type)),
                                 {image_.value, step_[Role::Coordinate], sampleIndex}, imageMarks_);
        return spirv::texelPointer(context_, image_.value, step_[Role::Coordinate], sampleIndex, imageMarks_);
    }

    Id querySize() {
        const Id image = plainImage();
        if (!hasLevels())
            return query(Op::ImageQuerySize, {image});
        return query(Op::ImageQuerySizeLod, {image, lod_ ? lod_ : module_.intConstant(0)});
    }

    Id queryLod() { return query(Op::ImageQueryLod, {sampledImage(), step_[Role::Coordinate]}); }

    Id query(Op op, Words operands) {
        module_.addCapability(Capability::ImageQuery);
        return context_.emit(op, lowerType(context_, step_.type), operands);
    }

    Id fragmentFetch() {
        WordList operands{plainImage(), coordinateOrOrigin()};
        const Id fragment = step_[Role::Sample];
        if (fragment)
            operands.push(fragment);
        return context_.emit(fragment ? Op::FragmentFetchAMD : Op::FragmentMaskFetchAMD,
                             lowerType(context_, step_.type), operands);
    }

    /// The instruction gives a flag followed by the members of the footprint structure.
    Id footprint() {
        const Operand& target = *step_.find(Role::Texel);
        WordList members{lowerType(context_, step_.type)};
        for (const ir::Member& member : target.type->members())
            members.push(lowerType(context_, member.type));
        WordList operands{image_.value, step_[Role::Coordinate]};
        optionalOperands(Access::Read).appendTo(operands.append(step_.plainOperands()));
        const Id result = context_.emit(Op::ImageSampleFootprintNV, resultStructType(context_, members), operands);

        WordList parts;
        for (Word index = 1; index < members.size(); ++index)
            parts.push(extract(context_, result, {index}));
        store(context_, *target.place, compose(context_, lowerType(context_, target.type), parts));
        return extract(context_, result, {0});
    }

    /// The image without its sampler.
    Id plainImage() {
        const Id type = module_.typeOf(image_.value);
        if (module_.opcode(type) != Op::TypeSampledImage)
            return image_.value;
        return context_.emit(Op::Image, module_[type][0], {inCurrentBlock(context_, image_.value)}, imageMarks_);
    }

private:
    ir::TypeTable& types() const { return context_.compilation.types; }
    Word componentCount(Id value) const { return module_.elementCount(module_.typeOf(value)); }
    bool isSparse() const { return step_.find(Role::Texel) || step_.find(Role::Status); }
    bool lacksFormat() const { return imageType()[formatOperand] == word(spv::ImageFormat::Unknown); }

    bool hasLevels() const {
        const bool isSampled = info_.usage == ir::ImageUsage::Texture || info_.usage == ir::ImageUsage::Combined;
        return isSampled && !info_.isMultisampled && info_.dim != ir::ImageDim::Rect &&
               info_.dim != ir::ImageDim::Buffer;
    }

    const Instruction& imageType() const {
        const Instruction& type = module_[module_.typeOf(image_.value)];
        return type.op == Op::TypeSampledImage ? module_[type[0]] : type;
    }

    /// What the image's instructions give and take; HLSL's narrow and bool texels are converted from and to it.
    ir::ScalarKind sampledKind() const {
        const Instruction& type = module_[imageType()[sampledTypeOperand]];
        const auto scalarClass = type.op == Op::TypeFloat ? ir::ScalarClass::Float
                                 : type[1] != 0           ? ir::ScalarClass::Signed
                                                          : ir::ScalarClass::Unsigned;
        return ir::scalarKindOf(scalarClass, type[0]);
    }

    Id rawTexelType(bool isComparison) {
        return vectorOrScalarType(context_, imageType()[sampledTypeOperand], isComparison ? 1 : 4);
    }

    Id sampledImage() {
        const Id sampler = step_[Role::Sampler];
        if (!sampler)
            return inCurrentBlock(context_, image_.value);
        const Id image = plainImage();
        const Id type = module_.intern(Op::TypeSampledImage, 0, {module_.typeOf(image)});
        return context_.emit(Op::SampledImage, type, {image, sampler}, imageMarks_);
    }

    /// A subpass input is read at the fragment's own position.
    Id coordinateOrOrigin() {
        const Id coordinate = step_[Role::Coordinate];
        return coordinate ? coordinate : repeatConstant(context_, module_.intConstant(0), 2);
    }

    /// GLSL keeps the divisor in the last component; SPIR-V wants it right after those in use.
    Id withDivisorAfterAxes(Id coordinate) {
        const Word axes = info_.dim == ir::ImageDim::Dim1D ? 1 : info_.dim == ir::ImageDim::Dim3D ? 3 : 2;
        const Word last = componentCount(coordinate) - 1;
        return axes < last ? context_.builder.insert(extract(context_, coordinate, {last}), coordinate, {axes})
                           : coordinate;
    }

    OptionalOperands optionalOperands(Access access) {
        OptionalOperands optional;
        optional.addIfGiven(ImageOperands::Bias, bias_);
        optional.addIfGiven(ImageOperands::Lod, lod_);
        if (step_.find(Role::GradientX))
            optional.add(ImageOperands::Grad, {step_[Role::GradientX], step_[Role::GradientY]});
        if (const Id offset = step_[Role::Offset])
            optional.add(module_.isConstant(offset) ? ImageOperands::ConstOffset : ImageOperands::Offset, {offset});
        const Id offsets = step_[Role::Offsets];
        const bool hasConstantOffsets = offsets && module_.isConstant(offsets);
        if (hasConstantOffsets)
            optional.add(ImageOperands::ConstOffsets, {offsets});
        optional.addIfGiven(ImageOperands::Sample, step_[Role::Sample]);
        optional.addIfGiven(ImageOperands::MinLod, minLod_);
        if (context_.usesVulkanMemoryModel)
            addMemoryModelOperands(optional, access);
        if (context_.targets(1, 4) && context_.unit.language == Language::Glsl && isInteger(sampledKind()) &&
            bitsOf(sampledKind()) == 32)
            optional.add(isSigned(sampledKind()) ? ImageOperands::SignExtend : ImageOperands::ZeroExtend);
        if (context_.targets(1, 6) && memory_.has(Qualifier::NonTemporal))
            optional.add(ImageOperands::Nontemporal);
        if (!hasConstantOffsets)
            optional.addIfGiven(ImageOperands::Offsets, offsets);
        return optional;
    }

    void addMemoryModelOperands(OptionalOperands& optional, Access access) {
        if (info_.usage == ir::ImageUsage::Storage && memory_.has(coherenceQualifiers | Qualifier::Volatile))
            optional.add(access == Access::Read ? ImageOperands::MakeTexelVisible : ImageOperands::MakeTexelAvailable,
                         {module_.uintConstant(word(coherenceScope(context_, memory_)))});
        if (memory_.has(Qualifier::NonPrivate))
            optional.add(ImageOperands::NonPrivateTexel);
        if (memory_.has(Qualifier::Volatile))
            optional.add(ImageOperands::VolatileTexel);
    }

    Id emitRead(Op op, Id texelType, WordList& operands) {
        optionalOperands(Access::Read).appendTo(operands);
        const Marks marks = precisionOnly(step_.marks);
        if (!isSparse())
            return fitTexel(context_.emit(op, texelType, operands, marks), step_.type);

        const Operand* status = step_.find(Role::Status);
        const Id codeType = status ? module_.intType(32, false) : lowerType(context_, step_.type);
        const Id both = context_.emit(op, resultStructType(context_, {codeType, texelType}), operands);
        if (status) {
            const Id code = convert(context_, extract(context_, both, {0}), types().uintType(), status->type);
            store(context_, *status->place, code);
            return fitTexel(extract(context_, both, {1}, marks), step_.type);
        }
        const Operand& texel = *step_.find(Role::Texel);
        store(context_, *texel.place, fitTexel(extract(context_, both, {1}), texel.type));
        return extract(context_, both, {0}, marks);
    }

    /// What an instruction gave, as the type that the source expects.
    Id fitTexel(Id texel, const ir::Type* type) {
        constexpr std::array<Word, 4> components{0, 1, 2, 3};
        const Marks marks = precisionOnly(step_.marks);
        const Word wanted = type->componentCount();
        if (componentCount(texel) == 1)
            texel = splat(context_, texel, wanted, marks);
        else if (wanted < 4)
            texel = shuffle(context_, texel, Words(components).first(wanted), marks);
        return convert(context_, texel, types().withScalar(type, sampledKind()), type, marks);
    }

    Context& context_;
    Module& module_;
    const Step& step_;
    const Operand& image_;
    const ir::ImageInfo& info_;
    Id lod_;
    Id bias_;
    Id minLod_;
    ir::QualifierFlags memory_;
    Marks imageMarks_;
};

Id accessTexel(Context& context, const Texel& texel, Id written) {
    const ir::TexelAccess& access = *texel.access;
    const ir::ImageInfo& info = access.image->type->image;
    Id lodOrSample = texel.lodOrSample;
    if (info.isMultisampled && !lodOrSample)
        lodOrSample = context.module.uintConstant(0);
    const std::array<Operand, 4> operands{{
        {load(context, *texel.image), Role::Image, false, access.image->type, texel.image},
        {texel.coordinate, Role::Coordinate},
        {lodOrSample, info.isMultisampled ? Role::Sample : Role::Lod},
        {written, written ? Role::Texel : Role::None, false, access.type},
    }};
    const Step step{access.type, operands, resultMarks(access)};
    ImageStep image(context, step);
    return written ? image.write() : info.usage == ir::ImageUsage::Storage ? image.read() : image.fetch();
}

} // namespace

Id runImageProcedure(Context& context, Procedure procedure, const Step& step) {
    ImageStep image(context, step);
    switch (procedure) {
    case Procedure::ImageSample: return image.sample();
    case Procedure::ImageGather: return image.gather();
    case Procedure::ImageFetch: return image.fetch();
    case Procedure::ImageRead: return image.read();
    case Procedure::ImageWrite: return image.write();
    case Procedure::ImageTexelPointer: return image.texelPointer();
    case Procedure::ImageQuerySize: return image.querySize();
    case Procedure::ImageQueryLevels: return image.query(Op::ImageQueryLevels, {image.plainImage()});
    case Procedure::ImageQuerySamples: return image.query(Op::ImageQuerySamples, {image.plainImage()});
    case Procedure::ImageQueryLod: return image.queryLod();
    case Procedure::ImageFootprint: return image.footprint();
    default: return image.fragmentFetch();
    }
}

Id readTexel(Context& context, const Texel& texel) { return accessTexel(context, texel, 0); }

void writeTexel(Context& context, const Texel& texel, Id value) { accessTexel(context, texel, value); }

} // namespace kiln::spirv
