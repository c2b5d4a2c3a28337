// Making composite values and taking them apart.
#pragma once

#include "Lower/Context.h"

namespace kiln::spirv {

Id extract(Context& context, Id composite, Words indices, Marks marks = {});
Id compose(Context& context, Id type, Words parts, Marks marks = {});
/// A vector of `count` copies of `scalar`, or that scalar if `count` is 1.
Id splat(Context& context, Id scalar, Word count, Marks marks = {});
/// A cooperative matrix or vector, or a long vector, with `scalar` in every component.
Id fill(Context& context, Id type, Id scalar, Marks marks = {});
/// Those components of a vector or a scalar.
Id shuffle(Context& context, Id vector, Words components, Marks marks = {});
/// Component j of m[i], for a matrix of any shape.
Id matrixComponent(Context& context, Id matrix, const ir::Type* type, Word i, Word j, Marks marks = {});
/// A scalar, vector or matrix from all of its components, in order.
Id composeFromScalars(Context& context, const ir::Type* type, Words scalars, Marks marks = {});

/// An OpSampledImage may be used only in its own block, so one from another is made again. Other values stay.
Id inCurrentBlock(Context& context, Id value);

Id lowerConstruct(Context& context, const ir::Construct& construct);

} // namespace kiln::spirv
