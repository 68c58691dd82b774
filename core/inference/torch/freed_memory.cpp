#include "core/inference/torch/freed_memory.h"

#include <malloc.h>

namespace beliefscope {
namespace {

/// Left to itself, the allocator keeps ever larger blocks, which costs a large study hundreds of megabytes.
const bool kStartsOff = (keepFreedMemory(false), true);

}  // namespace

void keepFreedMemory(bool keeps) {
    ::mallopt(M_MMAP_THRESHOLD, (keeps ? 32 : 3) << 20);
    ::mallopt(M_TRIM_THRESHOLD, (keeps ? 128 : 6) << 20);
    if (!keeps) ::malloc_trim(0);
}

}  // namespace beliefscope
