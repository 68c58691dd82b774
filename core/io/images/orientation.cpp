#include "core/io/images/orientation.h"

#include <libexif/exif-data.h>
#include <webp/demux.h>

#include <memory>
#include <string>

namespace beliefscope {
namespace {

/// Takes a whole JPEG file, or EXIF data that starts with its header.
int orientationIn(std::string_view chunk) {
    const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(chunk.data()), chunk.size()), exif_data_unref);
    const ExifEntry* entry = exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    const int value =
        entry != nullptr && entry->size >= 2 ? exif_get_short(entry->data, exif_data_get_byte_order(exif.get())) : 1;
    return value >= 1 && value <= 8 ? value : 1;
}

}  // namespace

std::optional<int> orientationOf(std::string_view content) {
    if (content.starts_with("\xFF\xD8")) return orientationIn(content);
    if (!content.starts_with("RIFF")) return std::nullopt;
    const WebPData data{reinterpret_cast<const std::uint8_t*>(content.data()), content.size()};
    const std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> file(WebPDemux(&data), WebPDemuxDelete);
    WebPChunkIterator exif{};
    if (!file || WebPDemuxGetChunk(file.get(), "EXIF", 1, &exif) == 0) return 1;
    const std::string header("Exif\0\0", 6);  // some writers leave it out
    const std::string chunk(reinterpret_cast<const char*>(exif.chunk.bytes), exif.chunk.size);
    return orientationIn(chunk.starts_with(header) ? chunk : header + chunk);
}

}  // namespace beliefscope
