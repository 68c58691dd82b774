// Registers itself as LibTorch's CUDA back end. Its tensors live in the CPU's memory, and the CPU's kernels compute
// them. As on a real card, an operator refuses a stray CPU tensor, and a copy that does not block is done only once it
// has been waited for.
#include <ATen/CPUGeneratorImpl.h>
#include <ATen/EmptyTensor.h>
#include <ATen/detail/CUDAHooksInterface.h>
#include <ATen/native/CPUFallback.h>
#include <ATen/ops/_reshape_alias_native.h>
#include <ATen/ops/as_strided_native.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/unfold_native.h>
#include <ATen/ops/view_native.h>
#include <c10/core/impl/alloc_cpu.h>
#include <torch/library.h>

#include <condition_variable>
#include <deque>
#include <set>
#include <span>

#include "tests/support/stand_in_gpu/settings.h"

namespace stand_in {
namespace {

const at::Device kCard(at::kCUDA, 0);

/// The card's one stream. It holds the copies to the CPU that have not been waited for.
struct Stream {
    std::mutex mutex;
    std::condition_variable recorded;
    std::deque<std::pair<at::Tensor, at::Tensor>> copies;
    std::size_t copiesDone = 0;
    std::size_t events = 0;
    int overlaps = 0;
    std::recursive_mutex pinning;
    std::set<const void*> pinned;

    void finishUpTo(std::size_t count) {
        const std::scoped_lock lock(mutex);
        const c10::InferenceMode inference;
        for (; copiesDone < count && !copies.empty(); ++copiesDone, copies.pop_front())
            copies.front().first.copy_(copies.front().second);
    }
};
Stream& stream = *new Stream;

struct Event {
    std::size_t number;
    std::size_t copiesBefore;
};

class Memory : public at::Allocator {
public:
    explicit Memory(at::Device device) : device_(device) {}

    at::DataPtr allocate(std::size_t bytes) override {
        void* data = c10::alloc_cpu(bytes);
        const std::scoped_lock lock(stream.pinning);
        if (device_.is_cpu()) stream.pinned.insert(data);
        return {data, data, release, device_};
    }

    void copy_data(void* to, const void* from, std::size_t bytes) const override { default_copy_data(to, from, bytes); }

private:
    static void release(void* data) {
        const std::scoped_lock lock(stream.pinning);
        stream.pinned.erase(data);
        c10::free_cpu(data);
    }

    at::Device device_;
};
Memory& cardMemory = *new Memory(kCard);
Memory& pinnedMemory = *new Memory(at::kCPU);

struct Guard : c10::impl::NoOpDeviceGuardImpl<at::kCUDA> {
    at::Device exchangeDevice(at::Device /*device*/) const override { return kCard; }
    at::Device getDevice() const override { return kCard; }
    c10::Stream getStream(at::Device /*device*/) const noexcept override {
        return c10::Stream(c10::Stream::DEFAULT, kCard);
    }
    c10::Stream getDefaultStream(at::Device device) const override { return getStream(device); }
    c10::Stream exchangeStream(c10::Stream other) const noexcept override { return other; }
    void block(void* /*event*/, const c10::Stream& /*waiting*/) const override {}
    void destroyEvent(void* event, c10::DeviceIndex /*index*/) const noexcept override {
        delete static_cast<Event*>(event);
    }

    void record(void** event, const c10::Stream& /*on*/, c10::DeviceIndex /*index*/,
                c10::EventFlag /*flag*/) const override {
        const std::scoped_lock lock(stream.mutex);
        destroyEvent(std::exchange(*event, new Event{++stream.events, stream.copiesDone + stream.copies.size()}), 0);
        stream.recorded.notify_all();
    }

    void synchronizeEvent(void* waitedFor) const override {
        const Event event = *static_cast<Event*>(waitedFor);
        if (!setting("SLOW").empty()) {
            std::unique_lock lock(stream.mutex);
            if (stream.recorded.wait_for(lock, std::chrono::seconds(2), [&] { return stream.events > event.number; }))
                ++stream.overlaps;
        }
        stream.finishUpTo(event.copiesBefore);
    }
};

at::Tensor onCpu(const at::Tensor& tensor) {
    return tensor.is_cpu() ? tensor
                           : at::from_blob(tensor.data_ptr(), tensor.sizes(), tensor.strides(), tensor.scalar_type());
}

at::Tensor empty(at::IntArrayRef sizes, std::optional<at::ScalarType> type, std::optional<at::Layout> /*layout*/,
                 std::optional<at::Device> /*device*/, std::optional<bool> /*pins*/,
                 std::optional<at::MemoryFormat> format) {
    return at::detail::empty_generic(sizes, &cardMemory, c10::DispatchKeySet(c10::DispatchKey::CUDA),
                                     type.value_or(at::kFloat), format);
}

at::Tensor emptyStrided(at::IntArrayRef sizes, at::IntArrayRef strides, std::optional<at::ScalarType> type,
                        std::optional<at::Layout> /*layout*/, std::optional<at::Device> /*device*/,
                        std::optional<bool> /*pins*/) {
    return at::detail::empty_strided_generic(sizes, strides, &cardMemory, c10::DispatchKeySet(c10::DispatchKey::CUDA),
                                             type.value_or(at::kFloat));
}

/// The old values are lost, which suits the outputs that are resized here.
const at::Tensor& resize(const at::Tensor& tensor, at::IntArrayRef sizes, std::optional<at::MemoryFormat> format) {
    if (tensor.sizes() == sizes) return tensor;
    const at::Tensor fresh = empty(sizes, tensor.scalar_type(), {}, {}, {}, format);
    tensor.unsafeGetTensorImpl()->set_storage_keep_dtype(fresh.storage());
    tensor.unsafeGetTensorImpl()->set_sizes_and_strides(fresh.sizes(), fresh.strides(), 0);
    return tensor;
}

at::Tensor& copy(at::Tensor& to, const at::Tensor& from, bool doesNotBlock) {
    if (to.is_cpu() && doesNotBlock && to.is_pinned()) {
        to.fill_(-1);
        const std::scoped_lock lock(stream.mutex);
        stream.copies.emplace_back(to, onCpu(from).clone());
        return to;
    }
    onCpu(to).copy_(onCpu(from));
    return to;
}

at::Tensor copyAndResize(const at::Tensor& from, const at::Tensor& to) {
    onCpu(resize(to, from.sizes(), {})).copy_(from);
    return to;
}

void failIfAsked(const std::string& name, const std::vector<at::Tensor>& tensors) {
    TORCH_CHECK(capability() >= 75, "CUDA error: no kernel image is available for execution on the device");
    const std::string failing = setting("FAILS_IN");
    if (failing.empty() || name.find(failing) == std::string::npos) return;
    TORCH_CHECK(tensors.at(0).dim() == 0 || tensors[0].size(0) <= std::stoi(setting("FAILS_ABOVE", "0")),
                setting("MESSAGE"));
}

void runKernel(const c10::OperatorHandle& op, torch::jit::Stack* stack) {
    const std::string& name = op.schema().name();
    const std::span arguments(stack->end() - std::ssize(op.schema().arguments()), stack->end());
    std::vector<at::Tensor> tensors;
    for (const c10::IValue& argument : arguments) {
        if (argument.isTensor() && argument.toTensor().defined()) tensors.push_back(argument.toTensor());
        if (argument.isTensorList()) std::ranges::copy(argument.toTensorVector(), std::back_inserter(tensors));
    }
    for (const at::Tensor& tensor : tensors)
        TORCH_CHECK(tensor.is_cuda() || tensor.dim() == 0, "Expected all tensors to be on the same device, in ", name);
    TORCH_CHECK(name != "aten::_convolution" || !arguments.back().toBool(), "a convolution is allowed to use TF32");
    failIfAsked(name, tensors);
    // This one changes its running statistics without saying so in its schema.
    for (c10::IValue& statistic : name == "aten::native_batch_norm" ? arguments.subspan(3, 2) : arguments.first(0)) {
        if (statistic.isTensor() && statistic.toTensor().defined()) statistic = onCpu(statistic.toTensor());
    }
    // The fallback misses a list of indices that TorchScript has made.
    if (name == "aten::index") {
        c10::List<std::optional<at::Tensor>> indices;
        for (const c10::IValue& index : arguments[1].toListRef())
            indices.push_back(index.isTensor() && index.toTensor().defined() ? std::optional(onCpu(index.toTensor()))
                                                                             : std::nullopt);
        arguments[1] = indices;
    }
    at::native::cpu_fallback(op, stack, /*error_on_views=*/true);
}

}  // namespace

struct CUDAHooks : at::CUDAHooksInterface {
    explicit CUDAHooks(at::CUDAHooksArgs /*arguments*/) {}
    void init() const override {}
    bool isBuilt() const override { return true; }
    bool isAvailable() const override { return true; }
    bool hasCUDA() const override { return true; }
    bool hasPrimaryContext(at::DeviceIndex /*index*/) const override { return true; }
    at::DeviceIndex deviceCount() const override { return 1; }
    at::Allocator* getPinnedMemoryAllocator() const override { return &pinnedMemory; }
    const at::Generator& getDefaultGenerator(at::DeviceIndex /*index*/) const override {
        return at::detail::getDefaultCPUGenerator();
    }

    bool isPinnedPtr(const void* data) const override {
        const std::scoped_lock lock(stream.pinning);
        return stream.pinned.contains(data);
    }
};

using at::CUDAHooksRegistry;
using at::RegistererCUDAHooksRegistry;
REGISTER_CUDA_HOOKS(CUDAHooks)
C10_REGISTER_GUARD_IMPL(CUDA, Guard);

TORCH_LIBRARY_IMPL(_, CUDA, library) {
    library.fallback(torch::CppFunction::makeFromBoxedFunction<runKernel>());
}

TORCH_LIBRARY_IMPL(aten, CUDA, library) {
    c10::SetAllocator(at::kCUDA, &cardMemory);
    library.impl("empty.memory_format", empty);
    library.impl("empty_strided", emptyStrided);
    library.impl("resize_", resize);
    library.impl("copy_", copy);
    library.impl("_copy_from_and_resize", copyAndResize);
    library.impl("as_strided", at::native::as_strided_tensorimpl);
    library.impl("view", at::native::view);
    library.impl("unfold", at::native::unfold);
    library.impl("_reshape_alias", at::native::_reshape_alias);
    for (const char* name : {"_convolution", "convolution_backward"})
        library.impl(name, torch::CppFunction::makeFromBoxedFunction<runKernel>());
}

/// Counts the batches that had another queued behind them before they were done.
extern "C" int standInOverlaps() {
    const std::scoped_lock lock(stream.mutex);
    return stream.overlaps;
}

}  // namespace stand_in
