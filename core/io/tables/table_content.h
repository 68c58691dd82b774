#pragma once

#include "core/base/matrix.h"
#include "core/io/tables/category.h"
#include "core/io/tables/text_table.h"

namespace beliefscope {

/// A table's samples as numbers. NaN is a missing value.
struct Attributes {
    struct Column {
        std::string name;
        /// For a column of words, sorted; a value is then an index into them.
        std::vector<std::string> levels;

        bool operator==(const Column&) const = default;
    };
    std::vector<Column> columns;
    Matrix<float> values;

    /// Empty where it is missing.
    std::string textAt(std::size_t row, std::size_t column) const;
};

/// Of the first `rows`; NaN where a cell is no number.
Matrix<float> numbersIn(const TextTable& table, const std::vector<std::size_t>& columns, std::size_t rows);

Attributes readAttributes(const TextTable& table, const std::vector<std::size_t>& columns,
                          std::vector<std::string>& warnings);

/// Those of the columns that hold words or whole numbers.
std::vector<Category> readCategories(const TextTable& table, const std::vector<std::size_t>& columns);

}  // namespace beliefscope
