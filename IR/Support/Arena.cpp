#include "Support/Arena.h"

#include <new>
#ifdef __linux__
#include <sys/mman.h>
#endif

namespace kiln::ir {
namespace {

// A small shader fits in the small chunks. For a larger one, page faults would be a third of a cold process's time, and
// one huge page costs as much as forty small ones.
constexpr size_t smallChunkSize = size_t{96} << 10;
constexpr size_t smallChunkCount = 2;
constexpr size_t hugePageSize = size_t{2} << 20;
constexpr size_t keptBytes = size_t{16} << 20;

std::align_val_t alignmentOf(size_t chunkSize) {
    return std::align_val_t{chunkSize < hugePageSize ? alignof(std::max_align_t) : hugePageSize};
}

} // namespace

void Arena::FreeChunk::operator()(std::byte* memory) const { operator delete(memory, alignmentOf(size)); }

Arena::Chunk Arena::makeChunk(size_t size) {
    Chunk chunk(static_cast<std::byte*>(operator new(size, alignmentOf(size))), {size});
#ifdef __linux__
    if (size >= hugePageSize)
        madvise(chunk.get(), size, MADV_HUGEPAGE);
#endif
    return chunk;
}

void* Arena::allocateInNextChunk(size_t size) {
    if (chunksInUse_ == chunks_.size() || chunks_[chunksInUse_].get_deleter().size < size) {
        const bool isSmall = chunksInUse_ < smallChunkCount && size <= smallChunkSize;
        chunks_.insert(chunks_.begin() + static_cast<ptrdiff_t>(chunksInUse_),
                       makeChunk(std::max(size, isSmall ? smallChunkSize : hugePageSize)));
    }
    const Chunk& chunk = chunks_[chunksInUse_++];
    memory_ = chunk.get();
    capacity_ = chunk.get_deleter().size;
    used_ = size;
    return memory_;
}

void Arena::reset() {
    size_t total = 0;
    std::erase_if(chunks_, [&total](const Chunk& chunk) { return (total += chunk.get_deleter().size) > keptBytes; });
    memory_ = nullptr;
    used_ = capacity_ = chunksInUse_ = 0;
}

} // namespace kiln::ir
