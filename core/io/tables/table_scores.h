#pragma once

#include "core/base/matrix.h"
#include "core/io/tables/table_layout.h"

namespace beliefscope {

/// Facts from outside a table that help to recognise its kind.
struct KindHints {
    bool hasModel = false;
    std::size_t classCount = 0;
    /// The samples' labels, if they come from another file.
    std::vector<std::string> labels;
    /// Whether to treat numbers that could be either logits or attributes as attributes.
    bool prefersAttributes = false;
};

/// Guesses what the table holds. Returns nothing if its numbers could equally well be logits or attributes.
std::optional<TableKind> recogniseKind(const TextTable& table, const TableLayout& layout, const KindHints& hints);

struct TableScores {
    std::vector<std::size_t> columns;
    /// The scores, with NaN for a missing one. Rounded probabilities and percentages are rescaled to sum to 1.
    Matrix<float> values;
    /// The class names in the headers. It is empty if the headers only number the columns, as "logit_0" or "V1" do.
    std::vector<std::string> classes;
};

/// Reads the score columns. Throws InputError for a cell that is neither a number nor missing.
TableScores readScores(const TextTable& table, const TableLayout& layout, std::vector<std::string>& warnings);

}  // namespace beliefscope
