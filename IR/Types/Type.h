#pragma once

#include "Source/SourceLoc.h"
#include "Support/Name.h"
#include "Types/Qualifiers.h"
#include "Types/ScalarKind.h"

namespace kiln::ir {

struct Type;

enum class TypeKind : uint8_t {
    Error, ///< of anything whose mistake has been reported; every check accepts it silently
    Void,
    Scalar,
    Vector, ///< `count` of `element`; HLSL has 1-vectors, which lowering collapses
    Matrix, ///< `count` vectors of type `element`, which m[i] gives: GLSL's columns, HLSL's rows
    Array,
    Struct,  ///< or block
    Enum,    ///< HLSL: nominal (`structure` has the name); lowered as `element`, whose `scalar` it shares
    Image,   ///< `element` is the texel: a scalar in GLSL, as declared in HLSL
    Sampler, ///< `image.isShadow` for comparison samplers
    AtomicCounter,
    AccelerationStructure,
    RayQuery, ///< `count` holds HLSL's constant ray flags
    HitObject,
    Reference, ///< a physical pointer to `element`; `count` is its alignment, or 0
    /// HLSL's structured, byte-address and constant buffers, as values: a pointer to `structure`, the block that holds
    /// `element`s, together with a pointer to the counter where the kind has one. `variant` is a BufferKind.
    Buffer,
    /// `element`, and `parameters` as the variant's SPIR-V instruction orders them. `variant` is a ParameterizedKind.
    Parameterized,
    SpirvType, ///< `spirv_type`, `vk::SpirvType`: `count` is the opcode, `parameters` its operands
    Object,    ///< known to one front end only, and gone before lowering; `variant`, `element` and `count` are its own
    String,
};

enum class ImageUsage : uint8_t { Texture, Combined, Storage, SubpassInput, Attachment };
enum class ImageDim : uint8_t { Dim1D, Dim2D, Dim3D, Cube, Rect, Buffer };

struct ImageInfo {
    ImageUsage usage = ImageUsage::Texture;
    ImageDim dim = ImageDim::Dim2D;
    bool isArrayed = false;
    bool isMultisampled = false;
    bool isShadow = false;
    bool isExternal = false;
    bool isYuv = false;
    bool isRasterOrdered = false;
    bool isDepthUnknown = false; ///< HLSL's textures, which any sampler may compare
    uint8_t format = 0;          ///< an spv::ImageFormat, where the type implies it; a Layout::format overrides it

    friend bool operator==(const ImageInfo&, const ImageInfo&) = default;
};

enum class BufferKind : uint8_t {
    Constant,
    Texture,
    Structured,
    RWStructured,
    RasterOrderedStructured,
    Append,
    Consume,
    ByteAddress,
    RWByteAddress,
    RasterOrderedByteAddress
};

enum class ParameterizedKind : uint8_t {
    CooperativeMatrix,
    CooperativeMatrixNV,
    CooperativeVector,
    TensorLayout,
    TensorView,
    Tensor,
    LongVector
};

/// A type, or a constant or specialization-constant expression.
struct TypeParameter {
    const Type* type = nullptr;
    Expr* value = nullptr;
    bool isLiteral = false; ///< a literal word of the instruction, not an id
};

struct Member {
    Name name;
    const Type* type = nullptr;
    SourceLoc loc;
    Qualifiers qualifiers;
    /// A bit-field has a width. Those with `sharesStorage` lie in the previous member's integer, and have no SPIR-V
    /// member.
    uint8_t bitWidth = 0;
    uint8_t bitOffset = 0;
    bool sharesStorage = false;
    bool isHidden = false;        ///< a builtin member that a redeclaration, or the extensions in use, leave out
    const void* detail = nullptr; ///< the front end's own
};

/// What the limits on types apply to.
struct TypeMeasure {
    uint64_t levels = 0;
    uint64_t nestedMembers = 0;
    uint64_t scalars = 0;
};

struct Structure {
    Name name;
    SourceLoc loc;
    ArenaList<Member> members;
    bool isBlock = false;
    bool hasBase = false; ///< HLSL: the first member is the base class
    bool isComplete = true;
    void* detail = nullptr; ///< the front end's own

    TypeMeasure measure; ///< set by enforceTypeLimits()

    /// The member's index, or -1.
    int find(Name member) const;
};

/// The size of an array declared with `[]`. Every expression of the array's type sees later changes.
struct ImplicitSize {
    uint32_t size = 0;    ///< one more than the greatest constant index so far
    bool isFixed = false; ///< a redeclaration, a layout or linking has settled `size`
    bool isVariablyIndexed = false;
    bool isRuntime = false; ///< stays unsized in SPIR-V, whatever `size` is
};

/// Made by TypeTable. Types are interned, so that equal types are equal pointers, except for arrays whose size is
/// implicit or specialized: compare with sameType() where those can occur. Qualifiers are never part of a type.
struct Type {
    TypeKind kind = TypeKind::Error;
    ScalarKind scalar = ScalarKind::None; ///< of a scalar, vector, matrix, enum or parameterized type
    uint8_t variant = 0;
    ImageInfo image;
    uint32_t count = 0; ///< 1 for scalars; for arrays use arraySize()
    uint32_t index = 0; ///< dense within the compilation, for side tables
    const Type* element = nullptr;
    Structure* structure = nullptr;
    ImplicitSize* implicitSize = nullptr;
    Expr* sizeExpression = nullptr; ///< of an array sized by a specialization constant; `count` is its default value
    std::span<const TypeParameter> parameters;

    bool isError() const { return kind == TypeKind::Error; }
    bool isVoid() const { return kind == TypeKind::Void; }
    bool isScalar() const { return kind == TypeKind::Scalar; }
    bool isVector() const { return kind == TypeKind::Vector; }
    bool isMatrix() const { return kind == TypeKind::Matrix; }
    bool isArray() const { return kind == TypeKind::Array; }
    bool isStruct() const { return kind == TypeKind::Struct; }
    bool isBlock() const { return isStruct() && structure->isBlock; }
    bool isImage() const { return kind == TypeKind::Image; }
    bool isReference() const { return kind == TypeKind::Reference; }
    bool isScalarOrVector() const { return isScalar() || isVector(); }
    /// A scalar, vector or matrix, of bool too.
    bool isBasic() const { return isScalarOrVector() || isMatrix(); }
    bool isAggregate() const { return isArray() || isStruct(); }
    /// An image, sampler, buffer or other handle.
    bool isOpaque() const {
        return (kind >= TypeKind::Image && kind <= TypeKind::HitObject) || kind == TypeKind::Buffer ||
               kind == TypeKind::Object;
    }
    bool is(ParameterizedKind wanted) const {
        return kind == TypeKind::Parameterized && variant == static_cast<uint8_t>(wanted);
    }
    bool isCooperativeMatrix() const {
        return is(ParameterizedKind::CooperativeMatrix) || is(ParameterizedKind::CooperativeMatrixNV);
    }
    BufferKind bufferKind() const { return static_cast<BufferKind>(variant); }

    uint32_t arraySize() const { return implicitSize ? implicitSize->size : count; }
    bool isUnsizedArray() const { return implicitSize && !implicitSize->isFixed; }
    std::span<Member> members() const { return structure->members.span(); }

    /// Components of a scalar, vector or matrix.
    uint32_t componentCount() const { return isMatrix() ? count * element->count : count; }
    /// Scalars in a flattened value; saturates at UINT32_MAX. Any other leaf counts as one.
    uint32_t flatSize() const;

    const Type* withoutArrays() const {
        const Type* type = this;
        while (type->isArray())
            type = type->element;
        return type;
    }

    /// Whether `test` holds for the type or any element or member, at any depth. References are not followed.
    template <class Test>
    bool contains(const Test& test) const {
        if (test(*this))
            return true;
        if (isArray())
            return element->contains(test);
        return isStruct() && std::any_of(structure->members.begin(), structure->members.end(),
                                         [&test](const Member& member) { return member.type->contains(test); });
    }
    bool containsOpaque() const;
};

bool sameType(const Type* left, const Type* right);
bool sameParameters(const Type& left, const Type& right);

/// Appends the kind of each scalar in a flattened value of the type.
void appendLeafKinds(const Type* type, std::vector<ScalarKind>& kinds);

} // namespace kiln::ir
