#pragma once

#include "core/base/matrix.h"
#include "core/data/category.h"
#include "core/data/table_layout.h"

namespace beliefscope {

/// A table's samples as numbers. NaN is a missing value.
struct Attributes {
    struct Column {
        std::string name;
        /// For a column of words, sorted; a value is then an index into them.
        std::vector<std::string> levels;
    };
    std::vector<Column> columns;
    Matrix<float> values;

    /// Empty where it is missing.
    std::string textAt(std::size_t row, std::size_t column) const;
};

/// The columns that would be the classes' scores, were this a table of logits.
std::vector<std::size_t> scoreColumns(const TextTable& table, const TableLayout& layout);

/// What is known of a table from outside it.
struct KindHints {
    bool hasModel = false;
    std::size_t classCount = 0;
    /// Where they come from another file.
    std::vector<std::string> labels;
};

/// Nothing where the numbers could as well be logits as attributes.
std::optional<TableKind> recogniseKind(const TextTable& table, const TableLayout& layout, const KindHints& hints);

/// NaN where one is missing. Throws InputError for a cell that is no number.
Matrix<float> readScores(const TextTable& table, const std::vector<std::size_t>& columns);
/// The class names in the score columns' headers; none where those are only numbered, as "logit_0" or "V1" are.
std::vector<std::string> classesInHeader(const TextTable& table, const std::vector<std::size_t>& columns);

Attributes readAttributes(const TextTable& table, const std::vector<std::size_t>& columns,
                          std::vector<std::string>& warnings);

/// Those of the columns that hold words or whole numbers.
std::vector<Category> readCategories(const TextTable& table, const std::vector<std::size_t>& columns);

}  // namespace beliefscope
