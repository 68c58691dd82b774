#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/base/paths.h"

namespace beliefscope {

/// The names of a model's classes, in the order of its outputs.
struct ClassNames {
    std::vector<std::string> names;
    /// Other names for each class, such as its WordNet id and synonyms. It is empty if no class has any.
    std::vector<std::vector<std::string>> aliases;
};

/// Reads class names from UTF-8 text or from JSON. Text has one class per line, as a name or as "wnid name, synonyms".
/// JSON may be a list, Keras's class index, a `class_to_idx`, or any object with `id2label` or `classes`.
ClassNames readClassNames(const fs::path& file);
/// Reads the class names in a JSON settings file. The result is empty if it lists no classes. `file` is only for
/// messages.
ClassNames classNamesInJson(const fs::path& file, std::string_view text);

/// Reads the class names in a model's metadata: a JSON or Python list or dictionary, or names between commas or line
/// breaks. `file` is only for messages.
ClassNames classNamesInMetadata(const fs::path& file, std::string_view text);

/// Finds the classes that a folder name or a label refers to. It tries, in order: the exact name; the name ignoring
/// case and reading _ as a space; the aliases; and the class index. The index is not tried if some class is named by a
/// number other than its own index.
class ClassFinder {
public:
    explicit ClassFinder(const ClassNames& classes);

    /// Returns the matching classes. There are several if the name is ambiguous, and none if it is unknown.
    std::vector<int> find(std::string_view name, bool mayBeIndex) const;

private:
    using Index = std::map<std::string, std::vector<int>, std::less<>>;
    Index exact_;
    Index loose_;
    Index aliases_;
    std::size_t indexCount_;  ///< the number of classes, or 0 if numbers must not be read as indices
};

}  // namespace beliefscope
