#pragma once

#include "core/base/matrix.h"
#include "core/io/tables/table_layout.h"

namespace beliefscope {

/// What is known of a table from outside it.
struct KindHints {
    bool hasModel = false;
    std::size_t classCount = 0;
    /// Where they come from another file.
    std::vector<std::string> labels;
    /// Numbers that could be either are attributes.
    bool prefersAttributes = false;
};

/// Nothing where the numbers could as well be logits as attributes.
std::optional<TableKind> recogniseKind(const TextTable& table, const TableLayout& layout, const KindHints& hints);

struct TableScores {
    std::vector<std::size_t> columns;
    /// NaN where one is missing. Probabilities that were rounded, or given in percent, are scaled to sum to 1.
    Matrix<float> values;
    /// From the headers; none where those only count the columns, as "logit_0" or "V1" do.
    std::vector<std::string> classes;
};

/// Throws InputError for a cell that is no number.
TableScores readScores(const TextTable& table, const TableLayout& layout, std::vector<std::string>& warnings);

}  // namespace beliefscope
