#include "core/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

namespace beliefscope {

unsigned coreCount() {
    static const unsigned count = std::max(1U, std::thread::hardware_concurrency());
    return count;
}

void parallelFor(std::size_t count, std::size_t pieceSize, const Job& job,
                 const std::function<void(std::size_t, std::size_t)>& work) {
    parallelFor(count, pieceSize, job, {}, work);
}

void parallelFor(std::size_t count, std::size_t pieceSize, const Job& job, const std::string& stage,
                 const std::function<void(std::size_t, std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> done = 0;
    // Only the calling thread reports, so a progress callback needs no lock.
    const auto takePieces = [&](bool reports) {
        for (std::size_t begin = next.fetch_add(pieceSize); begin < count; begin = next.fetch_add(pieceSize)) {
            job.throwIfStopped();
            if (reports) job.report({stage, done, count});
            const std::size_t end = std::min(count, begin + pieceSize);
            work(begin, end);
            done += end - begin;
        }
    };
    const std::size_t threads = std::min<std::size_t>(coreCount(), (count + pieceSize - 1) / pieceSize);
    std::vector<std::future<void>> helpers;
    for (std::size_t i = 1; i < threads; ++i) helpers.push_back(std::async(std::launch::async, takePieces, false));
    takePieces(!stage.empty());
    for (auto& helper : helpers) helper.get();
}

}  // namespace beliefscope
