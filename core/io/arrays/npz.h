#pragma once

#include <map>
#include <memory>
#include <optional>

#include "core/base/paths.h"
#include "core/io/arrays/npy.h"

struct zip;

namespace beliefscope {

/// Reads what numpy.savez and numpy.savez_compressed write. Every error names the file.
class NpzReader {
public:
    explicit NpzReader(fs::path file);

    std::vector<std::string> names() const;
    /// Returns an array's shape, or nothing if there is no such array. It reads only the header.
    std::optional<std::vector<std::size_t>> shapeOf(const std::string& name) const;
    std::optional<NpyArray> read(const std::string& name) const;

private:
    fs::path file_;
    std::unique_ptr<zip, void (*)(zip*)> archive_;
};

/// Reads a .npy file.
NpyArray readNpy(const fs::path& file);

/// Returns the content of the file `name`, from any folder of a zip archive. Returns nothing if there is no such file,
/// or if `file` is not an archive.
std::optional<std::string> readZipMember(const fs::path& file, const char* name, std::size_t mostBytes);

/// Writes an .npz file atomically. It is not compressed, because logits hardly shrink.
void writeNpz(const fs::path& file, const std::map<std::string, NpyArray>& arrays);

}  // namespace beliefscope
