#include "core/inference/torch/failure.h"

#include <c10/util/Exception.h>

#include <algorithm>
#include <array>

#include "core/base/text.h"

namespace beliefscope {

std::string causeOf(const std::exception& error) {
    const auto* torchError = dynamic_cast<const c10::Error*>(&error);
    const std::string_view message =
        trimmed(torchError != nullptr ? torchError->what_without_backtrace() : error.what());
    constexpr std::string_view kMarker = "Error: ";
    const std::size_t marker = message.rfind(kMarker);
    const std::string_view cause = marker == std::string::npos ? message : message.substr(marker + kMarker.size());
    return std::string(split(cause, '\n').front());
}

bool isOutOfMemory(const std::exception& error) {
    // CUDA, the CPU, cuBLAS with cuDNN 8, cuDNN 9, and cuDNN when no algorithm's workspace fits.
    constexpr std::array kSigns{"out of memory", "can't allocate memory", "ALLOC_FAILED", "ALLOCATION_FAILED",
                                "unable to find an engine"};
    return std::ranges::any_of(kSigns, [message = std::string_view(error.what())](const char* sign) {
        return message.find(sign) != std::string::npos;
    });
}

bool isOfCuda(const std::string& cause) {
    constexpr std::array kLibraries{"cuda", "cudnn", "cublas", "nvrtc"};
    return std::ranges::any_of(
        kLibraries, [words = asciiLower(cause)](const char* name) { return words.find(name) != std::string::npos; });
}

}  // namespace beliefscope
