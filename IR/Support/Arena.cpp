#include "Support/Arena.h"

namespace kiln::ir {
namespace {

constexpr size_t firstChunkSize = size_t{96} << 10;
constexpr size_t largestChunkSize = size_t{2} << 20;
constexpr size_t keptBytes = size_t{16} << 20;

} // namespace

void* Arena::allocateInNextChunk(size_t size) {
    if (chunksInUse_ == chunks_.size() || chunks_[chunksInUse_].size < size) {
        const size_t chunkSize = std::max(size, std::clamp(capacity_ * 2, firstChunkSize, largestChunkSize));
        chunks_.insert(chunks_.begin() + static_cast<ptrdiff_t>(chunksInUse_),
                       {std::make_unique_for_overwrite<std::byte[]>(chunkSize), chunkSize});
    }
    const Chunk& chunk = chunks_[chunksInUse_++];
    memory_ = chunk.memory.get();
    capacity_ = chunk.size;
    used_ = size;
    return memory_;
}

void Arena::reset() {
    size_t total = 0;
    std::erase_if(chunks_, [&total](const Chunk& chunk) { return (total += chunk.size) > keptBytes; });
    memory_ = nullptr;
    used_ = capacity_ = chunksInUse_ = 0;
}

} // namespace kiln::ir
