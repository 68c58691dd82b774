#include "core/io/images/idx.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <zlib.h>

#include <array>

#include "core/base/limits.h"
#include "core/io/images/preprocessing.h"

namespace beliefscope {
namespace {

constexpr std::uint8_t kUnsignedBytes = 8;
constexpr std::uint64_t kMostBytes = 16ULL << 30;

/// Reads an IDX file, gzipped or not. zlib passes an uncompressed file through unchanged.
class IdxReader {
public:
    explicit IdxReader(const fs::path& file) : file_(file), stream_(::gzopen(file.c_str(), "rb"), ::gzclose) {
        isIdx_ = stream_ && ::gzread(stream_.get(), magic_.data(), 4) == 4 && magic_[0] == 0 && magic_[1] == 0 &&
                 magic_[2] >= kUnsignedBytes && magic_[2] <= 14 && magic_[3] > 0;
    }

    bool isIdx() const { return isIdx_; }

    std::vector<std::uint32_t> readShape() {
        if (!isIdx_ || magic_[2] != kUnsignedBytes) fail("this is not an IDX file of bytes");
        std::vector<std::uint32_t> shape(magic_[3]);
        read(shape.data(), 4 * shape.size());
        for (std::uint32_t& extent : shape) extent = ntohl(extent);
        if (shape[0] == 0) fail("it has 0 samples, and at least 1 is needed");
        requireWithinLimits(file_, shape[0], 0);
        return shape;
    }

    void read(void* target, std::size_t bytes) {
        if (::gzfread(target, 1, bytes, stream_.get()) != bytes) fail("the file is damaged or cut short");
    }

    /// Checks that the file ends here. zlib verifies the checksum only when it reaches the end.
    void finish() {
        int error = Z_OK;
        const bool goesOn = gzgetc(stream_.get()) >= 0;
        ::gzerror(stream_.get(), &error);
        if (goesOn || error != Z_OK) fail("the file is damaged, or longer than its header says");
    }

    [[noreturn]] void fail(const std::string& cause) const { throw InputError(file_, cause); }

private:
    fs::path file_;
    std::unique_ptr<gzFile_s, int (*)(gzFile)> stream_;
    std::array<std::uint8_t, 4> magic_{};
    bool isIdx_ = false;
};

}  // namespace

bool isIdxFile(const fs::path& file) {
    std::error_code unreadable;
    return fs::is_regular_file(file, unreadable) && IdxReader(file).isIdx();
}

std::vector<ImageSource> readIdxImages(const fs::path& file) {
    IdxReader reader(file);
    const auto shape = reader.readShape();
    if (shape.size() == 1) reader.fail("this IDX file holds labels, not images");
    const std::uint32_t channels = shape.size() == 4 ? shape[3] : 1;
    if (shape.size() < 3 || shape.size() > 4 || (channels != 1 && channels != 3)) reader.fail("it holds no images");
    if (std::min(shape[1], shape[2]) == 0 || std::max(shape[1], shape[2]) > kLargestInputSide)
        reader.fail(fmt::format("its images are {}×{}, and a side is 1 to {}", shape[1], shape[2], kLargestInputSide));
    const std::uint64_t bytes = std::uint64_t{shape[1]} * shape[2] * channels;
    if (bytes * shape[0] > kMostBytes) reader.fail(fmt::format("it is over the limit of {} GiB", kMostBytes >> 30));

    std::vector<ImageSource> images;
    while (images.size() < shape[0]) {
        Image image{{static_cast<int>(shape[1]), static_cast<int>(shape[2])},
                    static_cast<int>(channels),
                    std::vector<std::uint8_t>(bytes)};
        reader.read(image.pixels.data(), bytes);
        images.push_back({.pixels = std::make_shared<const Image>(std::move(image))});
    }
    reader.finish();
    return images;
}

std::vector<int> readIdxLabels(const fs::path& file) {
    IdxReader reader(file);
    const auto shape = reader.readShape();
    if (shape.size() != 1) reader.fail("this IDX file holds images, not labels");
    std::vector<std::uint8_t> labels(shape[0]);
    reader.read(labels.data(), labels.size());
    reader.finish();
    return {labels.begin(), labels.end()};
}

fs::path idxLabelsBeside(const fs::path& images) {
    std::string name = images.filename().string();
    for (const auto& [from, to] : {std::pair<std::string, std::string>{"images", "labels"}, {"idx3", "idx1"}}) {
        if (const std::size_t at = name.rfind(from); at != std::string::npos) name.replace(at, from.size(), to);
    }
    const fs::path labels = images.parent_path() / name;
    return name != images.filename() && isIdxFile(labels) ? labels : fs::path();
}

}  // namespace beliefscope
