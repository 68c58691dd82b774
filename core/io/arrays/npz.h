#pragma once

#include <map>
#include <memory>
#include <optional>

#include "core/base/job.h"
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
    /// Reads the values of an array that is there, and reports its progress.
    std::vector<float> readFloats(const std::string& name, const Job& job) const;

private:
    fs::path file_;

    std::unique_ptr<zip, void (*)(zip*)> archive_;
};

/// Returns the shape of a .npy file's array. It reads only the header, so that a limit can be checked at once.
std::vector<std::size_t> shapeOfNpy(const fs::path& file);
NpyArray readNpy(const fs::path& file);
/// Reads the values of a .npy file, and reports its progress.
std::vector<float> readNpyFloats(const fs::path& file, const Job& job);

/// Returns the content of the file `name`, from any folder of a zip archive. Returns nothing if there is no such file,
/// or if `file` is not an archive.
std::optional<std::string> readZipMember(const fs::path& file, const char* name, std::size_t mostBytes);

/// Writes an .npz file atomically. It is not compressed, because logits hardly shrink.
void writeNpz(const fs::path& file, const std::map<std::string, NpyArray>& arrays);

}  // namespace beliefscope
