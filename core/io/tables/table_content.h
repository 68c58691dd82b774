#pragma once

#include "core/base/matrix.h"
#include "core/io/tables/category.h"
#include "core/io/tables/text_table.h"

namespace beliefscope {

/// A table's samples as numbers. NaN is a missing value.
struct Attributes {
    struct Column {
        std::string name;
        /// The sorted, distinct values of a categorical column, whose cells are then indices into this list. It is
        /// empty for a numeric column.
        std::vector<std::string> levels;

        bool operator==(const Column&) const = default;
    };
    std::vector<Column> columns;
    Matrix<float> values;

    /// Returns a value as text, or an empty string if it is missing.
    std::string textAt(std::size_t row, std::size_t column) const;
};

/// Returns the given columns of the first `rows` rows as numbers. A cell that is not a number becomes NaN.
Matrix<float> numbersIn(const TextTable& table, const std::vector<std::size_t>& columns, std::size_t rows);

Attributes readAttributes(const TextTable& table, const std::vector<std::size_t>& columns,
                          std::vector<std::string>& warnings);

/// Returns a Category for each of `columns` that holds words or whole numbers.
std::vector<Category> readCategories(const TextTable& table, const std::vector<std::size_t>& columns);

}  // namespace beliefscope
