#pragma once

#include "Ast/Op.h"
#include "Source/SourceLoc.h"
#include "Support/Name.h"
#include "Syntax/SyntaxKind.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace kiln::front {

/// A node's index in its tree. Zero is the absent node.
using SyntaxId = uint32_t;

struct SyntaxNode {
    SyntaxKind kind = SyntaxKind::None;
    uint8_t detail = 0; ///< The operator, suffix, keyword, packing or flag that the kind has.
    bool isDecimal = false;
    bool hasName = false;
    ir::SourceLoc loc;
    uint32_t firstChild = 0;
    uint32_t childCount = 0;
    union Payload {
        uint64_t intValue = 0;
        double floatValue;
        ir::Name name;
        ir::SourceLoc closingLoc;
        Payload() : name() {}
    } payload;
};
static_assert(sizeof(SyntaxNode) == 24);

/// The syntax of one translation unit. Each language's ParserHost::declare says how long a node stays in it.
struct SyntaxTree {
    std::vector<SyntaxNode> nodes{1};
    std::vector<SyntaxId> children;
};

/// A view of one node, or of none; pass it by value. SyntaxKind.h says what each kind holds.
class Syntax {
public:
    class Iterator;

    Syntax() = default;
    Syntax(const SyntaxTree& tree, SyntaxId id) : tree_(&tree), id_(id) {}

    explicit operator bool() const { return id_ != 0; }
    bool operator==(const Syntax& other) const { return id_ == other.id_; }
    SyntaxId id() const { return id_; }

    SyntaxKind kind() const { return id_ ? node().kind : SyntaxKind::None; }
    bool is(SyntaxKind expected) const { return kind() == expected; }
    ir::SourceLoc loc() const { return id_ ? node().loc : ir::SourceLoc(); }
    /// The location of the first token, where loc() is that of an operator or a name further right.
    ir::SourceLoc beginLoc() const;
    /// The location of the last token that left a node.
    ir::SourceLoc endLoc() const;

    ir::Name name() const { return id_ && node().hasName ? node().payload.name : ir::Name(); }
    ir::Op op() const { return static_cast<ir::Op>(node().detail); }
    uint64_t intValue() const { return node().payload.intValue; }
    double floatValue() const { return node().payload.floatValue; }
    LiteralSuffix suffix() const { return static_cast<LiteralSuffix>(node().detail); }
    bool isDecimal() const { return node().isDecimal; }
    RecordKeyword recordKeyword() const { return static_cast<RecordKeyword>(node().detail); }
    bool isScoped() const { return node().detail != 0; }
    MatrixPacking packing() const { return static_cast<MatrixPacking>(node().detail); }
    ir::SourceLoc closingLoc() const { return node().payload.closingLoc; }

    uint32_t size() const { return id_ ? node().childCount : 0; }
    /// Absent past the last child.
    Syntax child(uint32_t index) const {
        return index < size() ? Syntax(*tree_, tree_->children[node().firstChild + index]) : Syntax();
    }
    /// The first children, to give them names: `auto [condition, then, otherwise] = node.parts<3>();`.
    template <size_t Count>
    std::array<Syntax, Count> parts() const {
        std::array<Syntax, Count> result;
        for (uint32_t index = 0; index < Count; ++index)
            result[index] = child(index);
        return result;
    }

    /// A node is the range of its children.
    Iterator begin() const;
    Iterator end() const;
    Syntax children() const { return *this; }

private:
    const SyntaxNode& node() const { return tree_->nodes[id_]; }

    const SyntaxTree* tree_ = nullptr;
    SyntaxId id_ = 0;
};

class Syntax::Iterator {
public:
    using value_type = Syntax;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    Iterator(const SyntaxTree* tree, uint32_t position) : tree_(tree), position_(position) {}

    Syntax operator*() const { return {*tree_, tree_->children[position_]}; }
    Iterator& operator++() {
        ++position_;
        return *this;
    }
    Iterator operator++(int) { return {tree_, position_++}; }
    bool operator==(const Iterator& other) const { return position_ == other.position_; }

private:
    const SyntaxTree* tree_ = nullptr;
    uint32_t position_ = 0;
};

inline Syntax::Iterator Syntax::begin() const { return {tree_, id_ ? node().firstChild : 0}; }
inline Syntax::Iterator Syntax::end() const { return {tree_, id_ ? node().firstChild + node().childCount : 0}; }

} // namespace kiln::front
