#include "core/io/arrays/npz.h"

#include <fmt/core.h>
#include <zip.h>

#include <list>

#include "core/base/error.h"
#include "core/base/files.h"

namespace beliefscope {
namespace {

constexpr std::string_view kEnding = ".npy";
constexpr zip_uint64_t kLargestArray = 16ULL << 30;
constexpr zip_uint64_t kLargestDeflateRatio = 1032;

/// Reads a member of the archive, up to its first `most` bytes.
std::string readMember(zip_t* archive, const zip_stat_t& member, std::size_t most = kLargestArray) {
    if (member.size > kLargestArray)
        throw InputError(fmt::format("it is over the limit of {} GiB", kLargestArray >> 30));
    if (member.size > kLargestDeflateRatio * member.comp_size) throw InputError("it is damaged");
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(archive, member.index, 0), zip_fclose);
    if (!file) throw InputError(zip_strerror(archive));
    // libzip verifies the checksum only when a read reaches the end, so one extra byte is requested.
    std::string content(std::min(member.size, most) + 1, '\0');
    std::size_t filled = 0;
    zip_int64_t got = 0;
    while ((got = zip_fread(file.get(), content.data() + filled, content.size() - filled)) > 0) filled += got;
    if (got < 0 || filled != std::min(member.size, content.size())) throw InputError("it is damaged");
    content.pop_back();
    return content;
}

std::optional<zip_stat_t> arrayIn(zip_t* archive, const std::string& name) {
    zip_stat_t member;
    return zip_stat(archive, (name + std::string(kEnding)).c_str(), 0, &member) == 0 ? std::optional(member)
                                                                                     : std::nullopt;
}

InputError unreadable(const fs::path& file, const std::string& name, const InputError& cause) {
    return {file, fmt::format("\"{}\" cannot be read: {}", name, cause.what())};
}

void addMember(zip_t* archive, const std::string& name, const std::string& content) {
    zip_source_t* source = zip_source_buffer(archive, content.data(), content.size(), 0);
    const zip_int64_t index = source == nullptr ? -1 : zip_file_add(archive, name.c_str(), source, 0);
    if (index < 0) {
        zip_source_free(source);
        throw std::runtime_error(zip_strerror(archive));
    }
    zip_set_file_compression(archive, index, ZIP_CM_STORE, 0);
}

}  // namespace

NpzReader::NpzReader(fs::path file) : file_(std::move(file)), archive_(nullptr, zip_discard) {
    requireReadableFile(file_);
    archive_.reset(zip_open(file_.c_str(), ZIP_RDONLY, nullptr));
    if (!archive_) throw InputError(file_, "this is not an .npz archive, or it is cut short");
}

std::vector<std::string> NpzReader::names() const {
    std::vector<std::string> result;
    for (zip_int64_t i = 0; i < zip_get_num_entries(archive_.get(), 0); ++i) {
        const char* stored = zip_get_name(archive_.get(), i, 0);
        const std::string_view name = stored == nullptr ? "" : stored;
        if (name.ends_with(kEnding)) result.emplace_back(name.substr(0, name.size() - kEnding.size()));
    }
    return result;
}

std::optional<std::vector<std::size_t>> NpzReader::shapeOf(const std::string& name) const try {
    const auto member = arrayIn(archive_.get(), name);
    if (!member) return std::nullopt;
    return NpyArray::shapeIn(readMember(archive_.get(), *member, NpyArray::kMostHeaderBytes), member->size);
} catch (const InputError& error) {
    throw unreadable(file_, name, error);
}

std::optional<NpyArray> NpzReader::read(const std::string& name) const {
    // Checking the header first rejects a small array followed by gigabytes of padding, without unpacking them.
    if (!shapeOf(name)) return std::nullopt;
    try {
        return NpyArray::parse(readMember(archive_.get(), arrayIn(archive_.get(), name).value()));
    } catch (const InputError& error) {
        throw unreadable(file_, name, error);
    }
}

NpyArray readNpy(const fs::path& file) {
    requireReadableFile(file);
    if (fs::file_size(file) > kLargestArray)
        throw InputError(file, fmt::format("it is over the limit of {} GiB", kLargestArray >> 30));
    std::string content = readFile(file);
    try {
        return NpyArray::parse(std::move(content));
    } catch (const InputError& error) {
        throw InputError(file, error.what());
    }
}

std::optional<std::string> readZipMember(const fs::path& file, const char* name, std::size_t mostBytes) {
    const std::unique_ptr<zip_t, void (*)(zip_t*)> archive(zip_open(file.c_str(), ZIP_RDONLY, nullptr), zip_discard);
    zip_stat_t member;
    if (!archive || zip_stat(archive.get(), name, ZIP_FL_NODIR | ZIP_FL_NOCASE, &member) != 0) return std::nullopt;
    try {
        if (member.size > mostBytes) throw InputError(fmt::format("it is over the limit of {} MiB", mostBytes >> 20));
        return readMember(archive.get(), member);
    } catch (const InputError& error) {
        throw InputError(file, fmt::format("its {} cannot be read: {}", name, error.what()));
    }
}

void writeNpz(const fs::path& file, const std::map<std::string, NpyArray>& arrays) {
    replaceFile(file, [&](const fs::path& temporary) {
        std::list<std::string> contents;  // libzip reads them only as it closes the archive
        std::unique_ptr<zip_t, void (*)(zip_t*)> archive(
            zip_open(temporary.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr), zip_discard);
        if (!archive) throw std::runtime_error("the archive cannot be made");
        for (const auto& [name, array] : arrays)
            addMember(archive.get(), name + std::string(kEnding), contents.emplace_back(array.serialised()));
        if (zip_close(archive.get()) != 0) throw std::runtime_error(zip_strerror(archive.get()));
        std::ignore = archive.release();  // zip_close has freed it
    });
}

}  // namespace beliefscope
