#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace beliefscope {

/// UTF-8 text with one name a line, in the model's order. Blank lines are passed over.
std::vector<std::string> readClassNames(const std::filesystem::path& file);

/// Finds the class that a folder or a label names: by its exact name, else ignoring case and taking _ for a space,
/// else, where no class has a number for its name, as a class index.
class ClassFinder {
public:
    explicit ClassFinder(const std::vector<std::string>& classes);

    /// Throws InputError for a name that several classes share.
    std::optional<int> find(std::string_view name, bool mayBeIndex) const;

private:
    std::multimap<std::string, int, std::less<>> exact_;
    std::multimap<std::string, int, std::less<>> loose_;
    bool takesIndices_ = true;
};

}  // namespace beliefscope
