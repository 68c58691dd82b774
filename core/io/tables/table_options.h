#pragma once

#include "core/base/enum_names.h"

namespace beliefscope {

enum class TableKind {
    Logits,      ///< a model's outputs: logits or probabilities
    Attributes,  ///< a model's inputs
    Images,      ///< a list of image paths, which is always recognised and so needs no name
};
template <>
inline constexpr std::string_view kNames<TableKind> = "logits|attributes";

/// The user's choices for reading a table. Whatever is not set is inferred from its content.
struct TableOptions {
    std::optional<TableKind> kind;
    /// The class column, given as a header, a position counted from 1, "last" or "none".
    std::string classColumn;

    bool operator==(const TableOptions&) const = default;
};

}  // namespace beliefscope
