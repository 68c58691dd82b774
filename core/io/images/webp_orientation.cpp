#include "core/io/images/webp_orientation.h"

#include <libexif/exif-data.h>
#include <webp/demux.h>

#include <memory>
#include <string>

namespace beliefscope {
namespace {

int orientationIn(std::string chunk) {
    const std::string header("Exif\0\0", 6);  // libexif needs this prefix, and some writers leave it out
    if (!chunk.starts_with(header)) chunk.insert(0, header);
    const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(chunk.data()), chunk.size()), exif_data_unref);
    const ExifEntry* entry = exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    const int value =
        entry != nullptr && entry->size >= 2 ? exif_get_short(entry->data, exif_data_get_byte_order(exif.get())) : 1;
    return value >= 1 && value <= 8 ? value : 1;
}

}  // namespace

int webpOrientation(std::string_view content) {
    if (!content.starts_with("RIFF")) return 1;
    const WebPData data{reinterpret_cast<const std::uint8_t*>(content.data()), content.size()};
    const std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> file(WebPDemux(&data), WebPDemuxDelete);
    WebPChunkIterator exif{};
    if (!file || WebPDemuxGetChunk(file.get(), "EXIF", 1, &exif) == 0) return 1;
    return orientationIn({reinterpret_cast<const char*>(exif.chunk.bytes), exif.chunk.size});
}

}  // namespace beliefscope
