#include "core/base/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <fstream>

#include "core/base/error.h"

namespace beliefscope {
namespace {

std::string lastSystemError() {
    return std::generic_category().message(errno);
}

/// Without this a power cut can keep the new name and lose the content.
void flushToDisk(const fs::path& file) {
    const int descriptor = ::open(file.c_str(), O_RDONLY | O_CLOEXEC);
    const bool hasFailed = descriptor < 0 || (::fsync(descriptor) != 0 && errno != EINVAL);
    const std::string cause = lastSystemError();
    ::close(descriptor);
    if (hasFailed) throw std::runtime_error(cause);
}

}  // namespace

void requireReadableFile(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) throw InputError(path, "there is no such file");
    if (error) throw InputError(path, "cannot be read: " + error.message());
    if (fs::is_directory(status)) throw InputError(path, "this is a folder, and a file is needed");
    if (!fs::is_regular_file(status)) throw InputError(path, "this is not an ordinary file");
    if (::access(path.c_str(), R_OK) != 0) throw InputError(path, "cannot be read: " + lastSystemError());
    if (fs::file_size(path, error) == 0) throw InputError(path, "the file is empty");
}

std::string readFile(const fs::path& path) {
    requireReadableFile(path);
    std::ifstream file(path, std::ios::binary | std::ios::ate);
    std::string content(file ? static_cast<std::size_t>(file.tellg()) : 0, '\0');
    if (!file.seekg(0).read(content.data(), static_cast<std::streamsize>(content.size())))
        throw InputError(path, "cannot be read: " + lastSystemError());
    return content;
}

void replaceFile(const fs::path& path, const std::function<void(const fs::path&)>& write) {
    // The name is short, because the file's own may already be as long as a name can be. PyTorch needs an ending.
    static std::atomic<unsigned> files = 0;
    const fs::path temporary =
        path.parent_path() / (".part-" + std::to_string(::getpid()) + '-' + std::to_string(++files) + ".tmp");
    std::error_code error;
    try {
        write(temporary);
        flushToDisk(temporary);
        fs::rename(temporary, path, error);
        if (error) throw std::runtime_error(error.message());
    } catch (const std::runtime_error& failure) {
        fs::remove(temporary, error);
        if (dynamic_cast<const InputError*>(&failure) != nullptr || dynamic_cast<const Cancelled*>(&failure) != nullptr)
            throw;
        throw InputError(path, std::string("cannot be written: ") + failure.what());
    }
}

void requireNotOverwriting(const std::vector<fs::path>& sources, const fs::path& file) {
    for (const fs::path& source : sources) {
        if (isSameFile(source, file))
            throw InputError(source,
                             "the results would replace this file, which they are made from; choose another place");
    }
}

void makeFolder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (!error && ::access(folder.c_str(), W_OK) != 0) error.assign(errno, std::generic_category());
    if (error) throw InputError(folder, "files cannot be written in this folder: " + error.message());
}

void writeFile(const fs::path& path, std::string_view content) {
    replaceFile(path, [&](const fs::path& temporary) {
        std::ofstream file(temporary, std::ios::binary);
        file.write(content.data(), static_cast<std::streamsize>(content.size()));
        file.close();
        if (!file) throw std::runtime_error(lastSystemError());
    });
}

bool haveSameContent(const fs::path& first, const fs::path& second) {
    std::error_code notAFile;
    return fs::file_size(first, notAFile) == fs::file_size(second, notAFile) && readFile(first) == readFile(second);
}

}  // namespace beliefscope
