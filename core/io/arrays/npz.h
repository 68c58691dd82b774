#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>

#include "core/io/arrays/npy.h"

struct zip;

namespace beliefscope {

/// Reads what numpy.savez and numpy.savez_compressed write. Every error names the file.
class NpzReader {
public:
    explicit NpzReader(std::filesystem::path file);

    std::vector<std::string> names() const;
    /// From its header alone, however large it is.
    std::optional<std::vector<std::size_t>> shapeOf(const std::string& name) const;
    std::optional<NpyArray> read(const std::string& name) const;

private:
    std::filesystem::path file_;
    std::unique_ptr<zip, void (*)(zip*)> archive_;
};

/// An array in a file of its own.
NpyArray readNpy(const std::filesystem::path& file);

/// From whichever folder of a zip archive holds it; nothing where none does, or the file is no archive.
std::optional<std::string> readZipMember(const std::filesystem::path& file, const char* name, std::size_t mostBytes);

/// Atomic, and uncompressed: logits do not compress.
void writeNpz(const std::filesystem::path& file, const std::map<std::string, NpyArray>& arrays);

}  // namespace beliefscope
