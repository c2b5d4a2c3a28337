#include "Reflect/Query.h"

#include "Ast/Decl.h"
#include "Ast/Expr.h"
#include "Ast/Stmt.h"
#include "Ast/Walk.h"
#include "Reflect/GlTypes.h"
#include "Support/HashMap.h"
#include "Types/Layout.h"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <optional>

namespace kiln::spirv {
namespace {

KILN_ERROR(TooManyReflectedVariables, "-q would list more than {} variables");
constexpr size_t maxVisits = 1'000'000;

struct Entry {
    std::string name;
    int64_t offset = 0;
    uint32_t type = 0;
    uint32_t size = 1;
    int64_t index = 0;
    int64_t binding = -1;
    uint32_t stages = 0;
    std::optional<uint64_t> memberCount;
    uint32_t arrayStride = 0;
    uint32_t topLevelArrayStride = 0;
};

class Table {
public:
    /// Merges it with an earlier entry of that name, and returns its position.
    size_t add(Entry entry) {
        const auto [position, isNew] = positions_.try_emplace(entry.name, entries_.size());
        if (isNew) {
            entries_.push_back(std::move(entry));
        } else {
            entries_[position->second].size = std::max(entries_[position->second].size, entry.size);
            entries_[position->second].stages |= entry.stages;
        }
        return position->second;
    }
    size_t size() const { return entries_.size(); }

    void print(std::string_view title, std::string& text) const {
        text.append(title).append(" reflection:\n");
        for (const Entry& entry : entries_) {
            const auto field = [&](std::string_view name, auto value) {
                text.append(name).append(std::to_string(value));
            };
            char type[8];
            field(entry.name + ": offset ", entry.offset);
            text.append(", type ").append(type, std::to_chars(type, std::end(type), entry.type, 16).ptr);
            field(", size ", entry.size);
            field(", index ", entry.index);
            field(", binding ", entry.binding);
            field(", stages ", entry.stages);
            if (entry.memberCount)
                field(", numMembers ", *entry.memberCount);
            if (entry.arrayStride != 0)
                field(", arrayStride ", entry.arrayStride);
            if (entry.topLevelArrayStride != 0)
                field(", topLevelArrayStride ", entry.topLevelArrayStride);
            text += '\n';
        }
        text += '\n';
    }

private:
    std::vector<Entry> entries_;
    ir::HashMap<std::string, size_t> positions_;
};

/// The selections made from a variable, outermost first. An empty one is an index that is not constant.
using Path = std::span<const std::optional<uint32_t>>;

/// A part of a variable, on the way down to the members and arrays that OpenGL lists.
struct Part {
    Entry entry;
    const ir::Type* type;
    ir::LayoutRule rule;
    Table* table;
    bool isInBlock = false;
    bool isInBuffer = false;
    bool isInterface = false; ///< Of a stage: it has no offsets or strides.
};

bool isListedWhole(const ir::Type* type) { return !(type->isArray() ? type->element : type)->isAggregate(); }

/// An array whose size only the buffer decides counts as one element.
uint32_t listedLength(const ir::Type* array) { return array->isUnsizedArray() ? 1 : array->arraySize(); }

uint32_t stageBit(Stage stage) {
    // glslang numbers the ray tracing stages before task and mesh.
    const auto number = static_cast<unsigned>(stage);
    return 1U << (stage < Stage::Task ? number : stage <= Stage::Mesh ? number + 6 : number - 2);
}

ir::HashSet<const ir::Function*> reachedFunctions(const ir::Unit& unit) {
    ir::HashSet<const ir::Function*> reached;
    std::vector<ir::Node*> pending;
    const auto reach = [&](ir::Function* function) {
        if (function && reached.insert(function->canonical()).second)
            pending.push_back(function->canonical()->body);
    };
    for (const ir::EntryPoint* entry : unit.entryPoints)
        reach(entry->function);
    std::ranges::copy_if(unit.nodes, std::back_inserter(pending),
                         [](const ir::Node* node) { return !node->is<ir::FunctionDefinition>(); });
    while (!pending.empty()) {
        ir::Node* root = pending.back();
        pending.pop_back();
        ir::walk(root, [&](ir::Node& node) {
            if (const ir::Call* call = node.as<ir::Call>())
                reach(call->function);
            return true;
        });
    }
    return reached;
}

class Query {
public:
    explicit Query(ir::Compilation& compilation)
        : compilation_(compilation), options_(compilation.options.outputs.query) {}

    void addStage(const ir::Unit& unit, bool isFirst, bool isLast) {
        stageBit_ = stageBit(unit.stage);
        listsInputs_ = options_.intermediateIo ? isFirst : unit.stage == Stage::Vertex;
        listsOutputs_ = options_.intermediateIo ? isLast : unit.stage == Stage::Fragment;
        const ir::HashSet<const ir::Function*> reached = reachedFunctions(unit);
        for (ir::Node* node : unit.nodes) {
            if (const auto* definition = node->as<ir::FunctionDefinition>();
                !definition || reached.contains(definition->function))
                visit(node);
        }
        if (unit.stage == Stage::Compute && !unit.entryPoints.empty())
            localSize_ = unit.entryPoints[0]->layout.localSize;
    }

    std::string print() const {
        std::string text;
        uniforms_.print("Uniform", text);
        uniformBlocks_.print("Uniform block", text);
        bufferVariables_.print("Buffer variable", text);
        bufferBlocks_.print("Buffer block", text);
        inputs_.print("Pipeline input", text);
        outputs_.print("Pipeline output", text);
        const size_t withoutSizes = text.size();
        for (size_t axis = 0; axis < localSize_.size(); ++axis) {
            if (localSize_[axis] > 1 && localSize_[axis] != ir::StageLayout::unset)
                text += std::string("Local size ") + "XYZ"[axis] + ": " + std::to_string(localSize_[axis]) + '\n';
        }
        return text.size() == withoutSizes ? text : text + '\n';
    }

private:
    void visit(ir::Node* root) {
        ir::HashSet<const ir::Node*>
            covered; // The inner links of selection chains that were followed from their outer ends.
        ir::walk(root, [&](ir::Node& node) {
            if (node.isExpression() && !covered.contains(&node))
                followSelections(static_cast<const ir::Expr*>(&node), covered);
            return true;
        });
    }

    void followSelections(const ir::Expr* expr, ir::HashSet<const ir::Node*>& covered) {
        std::vector<std::optional<uint32_t>> path;
        for (;; covered.insert(expr)) {
            const ir::Unary* unary = expr->as<ir::Unary>();
            if (const auto* index = expr->as<ir::Index>()) {
                path.emplace_back(ir::constantInteger(index->index));
                expr = index->base;
            } else if (const auto* access = expr->as<ir::MemberAccess>()) {
                path.emplace_back(access->index);
                expr = access->base;
            } else if (unary && unary->op == ir::Op::BufferBlock) {
                expr = unary->operand;
            } else {
                break;
            }
        }
        std::ranges::reverse(path);
        if (const auto* reference = expr->as<ir::VariableRef>())
            use(*reference->variable->canonical(), path);
    }

    void use(const ir::Variable& variable, Path path) {
        const ir::Storage storage = variable.qualifiers.storage;
        const ir::Type* element = variable.type->withoutArrays();
        if ((storage == ir::Storage::Input && listsInputs_) || (storage == ir::Storage::Output && listsOutputs_))
            useInterface(variable, storage == ir::Storage::Input ? inputs_ : outputs_);
        else if (storage != ir::Storage::Uniform && storage != ir::Storage::Buffer)
            return;
        else if (element->isBlock() || element->kind == ir::TypeKind::Buffer)
            useBlock(variable, path);
        else
            expand({entryFor(variable, variable.name.text()), variable.type, {ir::Packing::Std430}, &uniforms_}, path);
    }

    Entry entryFor(const ir::Variable& variable, std::string_view name) const {
        const uint32_t binding = variable.qualifiers.layout.binding;
        return {.name = std::string(name),
                .offset = -1,
                .index = -1,
                .binding = binding == ir::Layout::unset ? -1 : int64_t{binding},
                .stages = stageBit_};
    }

    void useInterface(const ir::Variable& variable, Table& table) {
        Entry entry{.name = std::string(variable.name.text()), .stages = stageBit_};
        const ir::Type* type = variable.type;
        if (!options_.unwrapIoBlocks) {
            entry.type = glTypeOf(type);
            entry.size = type->isArray() ? type->arraySize() : 1;
            table.add(std::move(entry));
            return;
        }
        if (type->withoutArrays()->isBlock()) {
            type = type->withoutArrays();
            entry.name = variable.has(ir::VariableFlag::Anonymous) ? "" : type->structure->name.text();
        }
        expand({.entry = std::move(entry), .type = type, .table = &table, .isInterface = true}, {});
    }

    /// Without a module, the offsets of `shared` and `packed` blocks are the driver's choice; glslang lists std430's.
    ir::Packing listedPacking(ir::Packing packing) const {
        const bool isOpen = packing == ir::Packing::Shared || packing == ir::Packing::Packed;
        return isOpen && !compilation_.options.target.isSpirv() ? ir::Packing::Std430 : packing;
    }

    void useBlock(const ir::Variable& variable, Path path) {
        ir::Type block = *variable.type->withoutArrays();
        const ir::Layout& layout = variable.qualifiers.layout;
        const bool isHlslBuffer = block.kind == ir::TypeKind::Buffer;
        const bool isBuffer = isHlslBuffer ? block.bufferKind() != ir::BufferKind::Constant
                                           : variable.qualifiers.storage == ir::Storage::Buffer;
        const ir::LayoutRule rule{isHlslBuffer
                                      ? ir::hlslPacking(block.bufferKind(), compilation_.options.hlsl.bufferLayout)
                                      : listedPacking(layout.packing),
                                  layout.majorness};
        const std::string_view name = (isHlslBuffer ? variable.name : block.structure->name).text();
        const bool isSeparate = isBuffer && options_.separateBuffers;
        block.kind = ir::TypeKind::Struct;

        Entry entry = entryFor(variable, name);
        entry.type = UINT32_MAX;
        entry.memberCount = 0;
        ir::MemberPlacer placer(rule);
        for (const ir::Member& member : block.members()) {
            const uint32_t offset = placer.place(member);
            entry.size = member.type->isUnsizedArray() ? offset + ir::extentOf(member.type, rule.within(member)).stride
                                                       : placer.end();
            *entry.memberCount += countListed(member.type, isBuffer && options_.strictArraySuffix);
        }
        const size_t index = addBlocks(isSeparate ? bufferBlocks_ : uniformBlocks_, std::move(entry), variable.type);
        for (const ir::Type* type = variable.type; type->isArray() && !path.empty(); type = type->element)
            path = path.subspan(1);

        Part part{{.name = std::string(variable.has(ir::VariableFlag::Anonymous) ? "" : name),
                   .index = static_cast<int64_t>(index)},
                  &block,
                  rule,
                  isSeparate ? &bufferVariables_ : &uniforms_,
                  true,
                  isBuffer};
        if (options_.allBlockVariables)
            expand(part, {});
        part.entry.stages = stageBit_;
        expand(part, path);
    }

    /// One entry for each element of an array of blocks. Returns the first one's position.
    size_t addBlocks(Table& table, Entry entry, const ir::Type* type) {
        countVisit();
        if (!type->isArray()) {
            entry.index = static_cast<int64_t>(table.size());
            return table.add(std::move(entry));
        }
        size_t first = 0;
        for (uint32_t i = 0; i < listedLength(type); ++i) {
            Entry element = entry;
            element.name += '[' + std::to_string(i) + ']';
            const size_t position = addBlocks(table, std::move(element), type->element);
            first = i == 0 ? position : first;
        }
        return first;
    }

    uint64_t countListed(const ir::Type* type, bool firstElementOnly) {
        countVisit();
        if (isListedWhole(type))
            return 1;
        if (type->isArray())
            return (firstElementOnly ? 1 : listedLength(type)) * countListed(type->element, false);
        uint64_t count = 0;
        for (const ir::Member& member : type->members())
            count += countListed(member.type, false);
        return count;
    }

    void countVisit() {
        if (++visits_ > maxVisits)
            compilation_.diagnostics.fatal(TooManyReflectedVariables, {}, maxVisits);
    }

    void expand(Part part, Path path) {
        countVisit();
        const ir::Type* type = part.type;
        const bool isOutermostArray = type->isArray() && part.entry.topLevelArrayStride == 0;
        uint32_t stride = 0;
        if (type->isArray() && !part.isInterface)
            stride = type->element->isOpaque() ? sizeof(uint32_t) : ir::extentOf(type, part.rule).stride;
        if (isOutermostArray)
            part.entry.topLevelArrayStride = stride;

        if (isListedWhole(type)) {
            part.entry.type = glTypeOf(type);
            part.entry.arrayStride = stride;
            if (type->isArray()) {
                part.entry.size = !path.empty() && path[0] ? *path[0] + 1 : type->arraySize();
                part.entry.name += options_.basicArraySuffix ? "[0]" : "";
            }
            part.table->add(std::move(part.entry));
        } else if (type->isStruct()) {
            expandMembers(part, path);
        } else {
            expandElements(part, path, stride, isOutermostArray);
        }
    }

    void expandMembers(const Part& part, Path path) {
        ir::MemberPlacer placer(part.rule);
        uint32_t index = 0;
        for (const ir::Member& member : part.type->members()) {
            const uint32_t offset = part.isInBlock ? placer.place(member) : 0;
            if ((!path.empty() && path[0] != index++) || member.isHidden)
                continue;
            Part inner = part;
            inner.type = member.type;
            inner.rule = part.rule.within(member);
            inner.entry.name.append(part.entry.name.empty() ? "" : ".").append(member.name.text());
            inner.entry.offset += offset;
            expand(std::move(inner), path.subspan(!path.empty()));
        }
    }

    void expandElements(Part part, Path path, uint32_t stride, bool isOutermost) {
        uint32_t first = 0, end = listedLength(part.type);
        part.type = part.type->element;
        // Unless it is asked to be strict, glslang leaves the subscripts that a shader uses out of block members'
        // names.
        if (part.isInBlock && isOutermost && !path.empty() && !options_.strictArraySuffix)
            return expand(std::move(part), path.subspan(1));
        // OpenGL 4.6, section 7.3.1.1: of a buffer's top-level array of aggregates, only the first element is listed.
        if (part.isInBuffer && isOutermost && options_.strictArraySuffix) {
            end = 1;
        } else if (!path.empty() && path[0]) {
            first = *path[0];
            end = first + 1;
        }
        for (uint32_t i = first; i < end; ++i) {
            Part inner = part;
            inner.entry.name += '[' + std::to_string(i) + ']';
            inner.entry.offset += part.isInBlock ? int64_t{i} * stride : 0;
            expand(std::move(inner), path.subspan(!path.empty()));
        }
    }

    ir::Compilation& compilation_;
    const ReflectionQueryOptions& options_;
    Table uniforms_, uniformBlocks_, bufferVariables_, bufferBlocks_, inputs_, outputs_;
    std::array<uint32_t, 3> localSize_{};
    size_t visits_ = 0;

    // Of the stage being added.
    uint32_t stageBit_ = 0;
    bool listsInputs_ = false;
    bool listsOutputs_ = false;
};

} // namespace

std::string queryReflection(ir::Compilation& compilation, std::span<ir::Unit* const> stages) {
    Query query(compilation);
    for (const ir::Unit* unit : stages)
        query.addStage(*unit, unit == stages.front(), unit == stages.back());
    return query.print();
}

} // namespace kiln::spirv
