#include "core/inference/torch/network_thread.h"

#include <ATen/Parallel.h>

#include <condition_variable>
#include <deque>
#include <future>
#include <thread>

#include "core/inference/torch/freed_memory.h"
#include "core/inference/torch/gpu.h"

namespace beliefscope {
namespace {

class NetworkThread {
public:
    std::future<void> submit(std::function<void()> work) {
        const std::lock_guard lock(mutex_);
        tasks_.emplace_back(std::move(work));
        wake_.notify_one();
        return tasks_.back().get_future();
    }

private:
    void serve(const std::stop_token& stop) {
        loadCuda();
        at::init_num_threads();
        std::unique_lock lock(mutex_);
        const auto hasTask = [this] { return !tasks_.empty(); };
        while (wake_.wait(lock, stop, hasTask)) {
            keepFreedMemory(true);
            do {
                std::packaged_task<void()> task = std::move(tasks_.front());
                tasks_.pop_front();
                lock.unlock();
                task();
                lock.lock();
            } while (wake_.wait_for(lock, stop, std::chrono::milliseconds(100), hasTask));
            keepFreedMemory(false);
        }
    }

    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::deque<std::packaged_task<void()>> tasks_;
    std::jthread thread_{[this](const std::stop_token& stop) { serve(stop); }};
};

}  // namespace

void onNetworkThread(std::function<void()> work) {
    static NetworkThread thread;
    thread.submit(std::move(work)).get();
}

}  // namespace beliefscope
