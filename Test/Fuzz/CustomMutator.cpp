#include "Mutator.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t maxSize);

// One change in four is libFuzzer's own, to bytes.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t maxSize, unsigned seed) {
    if (seed % 4 == 0)
        return LLVMFuzzerMutate(data, size, maxSize);
    char* const text = reinterpret_cast<char*>(data);
    return kiln::fuzz::mutateTokens({text, size}, seed).copy(text, maxSize);
}
