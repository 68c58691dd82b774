#include "core/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

namespace beliefscope {

unsigned coreCount() {
    return std::max(1U, std::thread::hardware_concurrency());
}

void parallelFor(std::size_t count, std::size_t pieceSize, const Job& job,
                 const std::function<void(std::size_t, std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    const auto takePieces = [&] {
        for (std::size_t begin = next.fetch_add(pieceSize); begin < count; begin = next.fetch_add(pieceSize)) {
            job.throwIfStopped();
            work(begin, std::min(count, begin + pieceSize));
        }
    };
    const std::size_t threads = std::min<std::size_t>(coreCount(), (count + pieceSize - 1) / pieceSize);
    std::vector<std::future<void>> helpers;
    for (std::size_t i = 1; i < threads; ++i) helpers.push_back(std::async(std::launch::async, takePieces));
    takePieces();
    for (auto& helper : helpers) helper.get();
}

}  // namespace beliefscope
