#include "core/io/images/first_frame.h"

#include <stb_image.h>
#include <webp/demux.h>

#include <memory>

namespace beliefscope {
namespace {

const std::uint8_t* bytesOf(std::string_view content) {
    return reinterpret_cast<const std::uint8_t*>(content.data());
}

Image rgba(Size size, const std::uint8_t* pixels) {
    return {size, 4, {pixels, pixels + std::size_t{4} * size.height * size.width}};
}

std::optional<Image> firstOfGif(std::string_view content) {
    if (content.find(';', content.size() - std::min<std::size_t>(content.size(), 4)) == std::string::npos)
        return std::nullopt;  // the trailer is missing, and stb would silently fill in the rest
    Size size;
    int channels = 0;
    const std::unique_ptr<std::uint8_t, void (*)(void*)> pixels(
        stbi_load_from_memory(bytesOf(content), static_cast<int>(content.size()), &size.width, &size.height, &channels,
                              4),
        stbi_image_free);
    return pixels ? std::optional(rgba(size, pixels.get())) : std::nullopt;
}

std::optional<Image> firstOfWebp(std::string_view content, Size size) {
    const WebPData data{bytesOf(content), content.size()};
    const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder(WebPAnimDecoderNew(&data, nullptr),
                                                                               WebPAnimDecoderDelete);
    std::uint8_t* pixels = nullptr;
    int time = 0;
    if (!decoder || WebPAnimDecoderGetNext(decoder.get(), &pixels, &time) == 0) return std::nullopt;
    return rgba(size, pixels);
}

}  // namespace

bool isAnimation(std::string_view content) {
    WebPBitstreamFeatures features{};
    return content.starts_with("GIF8") ||
           (WebPGetFeatures(bytesOf(content), content.size(), &features) == VP8_STATUS_OK &&
            features.has_animation != 0);
}

std::optional<Image> firstFrame(std::string_view content, std::int64_t mostPixels) {
    Size size;
    const bool isGif = content.starts_with("GIF8");
    if (isGif)
        stbi_info_from_memory(bytesOf(content), static_cast<int>(content.size()), &size.width, &size.height, nullptr);
    if (!isGif) WebPGetInfo(bytesOf(content), content.size(), &size.width, &size.height);
    if (size.width == 0 || size.height == 0) return std::nullopt;
    if (std::int64_t{size.width} * size.height > mostPixels) throw InputError("the image has too many pixels");
    return isGif ? firstOfGif(content) : firstOfWebp(content, size);
}

}  // namespace beliefscope
