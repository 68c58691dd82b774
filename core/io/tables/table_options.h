#pragma once

#include <optional>
#include <string>

namespace beliefscope {

enum class TableKind {
    Logits,      ///< a model's outputs: logits or probabilities
    Attributes,  ///< a model's inputs
    Images,      ///< a list of image paths
};

/// The user's choices for reading a table. Whatever is not set is inferred from its content.
struct TableOptions {
    std::optional<TableKind> kind;
    /// The class column, given as a header, a position counted from 1, "last" or "none".
    std::string classColumn;

    bool operator==(const TableOptions&) const = default;
};

}  // namespace beliefscope
