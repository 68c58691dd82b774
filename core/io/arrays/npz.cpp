#include "core/io/arrays/npz.h"

#include <fmt/core.h>
#include <zip.h>

#include <fstream>
#include <list>
#include <utility>

#include "core/base/error.h"
#include "core/base/files.h"

namespace beliefscope {
namespace {

constexpr std::string_view kEnding = ".npy";
constexpr zip_uint64_t kLargestArray = 16ULL << 30;
constexpr zip_uint64_t kLargestDeflateRatio = 1032;

/// Reads one member of an archive, from its start.
class MemberReader {
public:
    MemberReader(zip_t* archive, const zip_stat_t& member) : file_(nullptr, zip_fclose), left_(member.size) {
        if (member.size > kLargestArray)
            throw InputError(fmt::format("it is over the limit of {} GiB", kLargestArray >> 30));
        if (member.size > kLargestDeflateRatio * member.comp_size) throw InputError("it is damaged");
        file_.reset(zip_fopen_index(archive, member.index, 0));
        if (!file_) throw InputError(zip_strerror(archive));
    }

    void read(std::span<char> bytes) {
        left_ -= bytes.size();
        // libzip verifies the checksum only when a read goes past the end.
        char beyond = 0;
        if (zip_fread(file_.get(), bytes.data(), bytes.size()) != std::ssize(bytes) ||
            (left_ == 0 && zip_fread(file_.get(), &beyond, 1) != 0))
            throw InputError("it is damaged");
    }

private:
    std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file_;
    std::size_t left_;
};

/// Reads a member of the archive, up to its first `most` bytes.
std::string readMember(zip_t* archive, const zip_stat_t& member, std::size_t most = kLargestArray) {
    MemberReader reader(archive, member);
    std::string content(std::min(member.size, most), '\0');
    reader.read(content);
    return content;
}

std::vector<float> floatsWithProgress(const NpyArray::Source& source, std::size_t size, const std::string& what,
                                      const Job& job) {
    constexpr std::size_t kMegabyte = 1'000'000;
    std::size_t done = 0;
    return NpyArray::floatsFrom(
        [&](std::span<char> bytes) {
            source(bytes);
            const std::size_t before = std::exchange(done, done + bytes.size());
            if (done / (8 * kMegabyte) > before / (8 * kMegabyte))
                job.report({"Reading " + what + ", in MB", done / kMegabyte, size / kMegabyte});
        },
        size);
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

std::vector<float> NpzReader::readFloats(const std::string& name, const Job& job) const try {
    const zip_stat_t member = arrayIn(archive_.get(), name).value();
    MemberReader reader(archive_.get(), member);
    return floatsWithProgress([&](std::span<char> bytes) { reader.read(bytes); }, member.size,
                              "the " + name + " of " + file_.filename().string(), job);
} catch (const InputError& error) {
    throw unreadable(file_, name, error);
}

std::vector<std::size_t> shapeOfNpy(const fs::path& file) {
    requireReadableFile(file);
    if (fs::file_size(file) > kLargestArray)
        throw InputError(file, fmt::format("it is over the limit of {} GiB", kLargestArray >> 30));
    std::string start(std::min<std::size_t>(NpyArray::kMostHeaderBytes, fs::file_size(file)), '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    try {
        return NpyArray::shapeIn(start, fs::file_size(file));
    } catch (const InputError& error) {
        throw InputError(file, error.what());
    }
}

NpyArray readNpy(const fs::path& file) {
    shapeOfNpy(file);
    return NpyArray::parse(readFile(file));
}

std::vector<float> readNpyFloats(const fs::path& file, const Job& job) try {
    std::ifstream stream(file, std::ios::binary);
    const auto read = [&](std::span<char> bytes) {
        if (!stream.read(bytes.data(), std::ssize(bytes))) throw InputError("it cannot be read to its end");
    };
    return floatsWithProgress(read, fs::file_size(file), file.filename().string(), job);
} catch (const InputError& error) {
    throw InputError(file, error.what());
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
