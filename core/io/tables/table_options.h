#pragma once

#include <optional>
#include <string>

namespace beliefscope {

enum class TableKind {
    Logits,      ///< or probabilities: a model's outputs
    Attributes,  ///< a model's inputs
    Images,      ///< a list of paths
};

/// What the user says of a table. The rest is told from its content.
struct TableOptions {
    std::optional<TableKind> kind;
    /// A header, a position from 1, "last" or "none".
    std::string classColumn;

    bool operator==(const TableOptions&) const = default;
};

}  // namespace beliefscope
