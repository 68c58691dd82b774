#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace beliefscope {

/// In the model's order.
struct ClassNames {
    std::vector<std::string> names;
    /// Other names of each class, such as its WordNet id and synonyms; empty where no class has any.
    std::vector<std::vector<std::string>> aliases;
};

/// UTF-8 text with one name, or one "wnid name, synonyms", a line; or JSON: a list, Keras's class index, a
/// `class_to_idx`, or anything with `id2label` or `classes`.
ClassNames readClassNames(const std::filesystem::path& file);
/// `file` is for messages. JSON that holds settings but no classes gives no names.
ClassNames classNamesInJson(const std::filesystem::path& file, std::string_view text);

/// Finds the classes that a folder or a label names: by exact name, else ignoring case and taking _ for a space, else
/// by alias, else, where no class has a number for its name, as a class index.
class ClassFinder {
public:
    explicit ClassFinder(const ClassNames& classes);

    /// More than one where the name is ambiguous.
    std::vector<int> find(std::string_view name, bool mayBeIndex) const;

private:
    using Index = std::map<std::string, std::vector<int>, std::less<>>;
    Index exact_;
    Index loose_;
    Index aliases_;
    std::size_t indexCount_;  ///< 0 where numbers are names
};

}  // namespace beliefscope
