#pragma once

#include "Support/HashMap.h"
#include "Types/Type.h"

namespace kiln::ir {

/// Makes and interns types, each on first use. A type made from the error type is the error type.
class TypeTable {
public:
    explicit TypeTable(Arena& arena);

    const Type* error() const { return error_; }
    const Type* voidType() const { return void_; }
    const Type* scalar(ScalarKind kind) { return basic(kind, 0, 0); }
    const Type* boolType() { return scalar(ScalarKind::Bool); }
    const Type* intType() { return scalar(ScalarKind::Int); }
    const Type* uintType() { return scalar(ScalarKind::Uint); }
    const Type* floatType() { return scalar(ScalarKind::Float); }
    /// `size` is 1 to 4.
    const Type* vector(ScalarKind kind, uint32_t size) { return basic(kind, 0, size); }
    const Type* scalarOrVector(ScalarKind kind, uint32_t size) { return basic(kind, 0, size == 1 ? 0 : size); }
    /// GLSL's matCxR is (C, R) and HLSL's floatRxC is (R, C).
    const Type* matrix(ScalarKind kind, uint32_t vectorCount, uint32_t vectorSize) {
        return basic(kind, vectorCount, vectorSize);
    }
    /// The same shape with other components; for basic and parameterized types, and arrays of them.
    const Type* withScalar(const Type* type, ScalarKind kind);

    const Type* array(const Type* element, uint32_t size);
    const Type* specializedArray(const Type* element, Expr* size, uint32_t defaultSize);
    /// A new type with a size cell of its own.
    const Type* unsizedArray(const Type* element);
    /// `array`'s outer size, its cell included, around another element.
    const Type* withElement(const Type* array, const Type* element);

    /// A new nominal type; fill in its `structure`.
    const Type* newStruct(Name name, SourceLoc loc);
    const Type* image(const Type* texel, ImageInfo info);
    const Type* sampler(bool isComparison);
    const Type* reference(const Type* pointee, uint32_t alignment = 0);
    /// A type that its kind alone describes, such as AtomicCounter.
    const Type* simple(TypeKind kind) { return intern({.kind = kind}); }
    /// Any type, by its fields; `parameters` are copied.
    const Type* intern(const Type& description);

    /// One more than the greatest Type::index.
    uint32_t count() const { return count_; }

private:
    struct Hasher {
        size_t operator()(const Type* type) const;
    };
    struct Equal {
        bool operator()(const Type* left, const Type* right) const;
    };

    const Type* basic(ScalarKind kind, uint32_t vectorCount, uint32_t vectorSize) {
        const Type*& type = basic_[static_cast<size_t>(kind)][vectorCount * 5 + vectorSize];
        return type ? type : (type = makeBasic(kind, vectorCount, vectorSize));
    }
    const Type* makeBasic(ScalarKind kind, uint32_t vectorCount, uint32_t vectorSize);
    Type* add(const Type& description);

    Arena& arena_;
    uint32_t count_ = 0;
    const Type* error_;
    const Type* void_;
    std::array<std::array<const Type*, 25>, scalarKindCount> basic_{};
    HashSet<const Type*, Hasher, Equal> interned_;
};

} // namespace kiln::ir
