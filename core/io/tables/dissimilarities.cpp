#include "core/io/tables/dissimilarities.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/error.h"
#include "core/base/rows.h"
#include "core/base/text.h"
#include "core/io/arrays/saved_outputs.h"
#include "core/io/tables/table_content.h"

namespace beliefscope {
namespace {

void requireSquare(const fs::path& file, std::size_t rows, std::size_t columns) {
    if (rows != columns)
        throw InputError(
            file,
            fmt::format("a matrix of dissimilarities must be square, and this has {} rows and {} columns of numbers",
                        rows, columns));
    if (rows > kMostMatrixObjects)
        throw InputError(file,
                         fmt::format("a matrix may have up to {} objects, and this has {}", kMostMatrixObjects, rows));
}

/// Returns whether the first row just numbers the columns, from 0 as pandas does or from 1 as R does. Such a header
/// otherwise looks like a row of data.
bool startsWithCount(const TextTable& table, std::size_t firstColumn) {
    const double first = table.number(0, firstColumn).value_or(-1);
    for (std::size_t c = firstColumn; c < table.columns(); ++c) {
        if (table.number(0, c) != first + static_cast<double>(c - firstColumn)) return false;
    }
    return first == 0 || first == 1;
}

/// Returns whether the first column rises by one from row to row.
bool countsRows(const TextTable& table) {
    for (std::size_t row = 2; row < table.rows(); ++row) {
        if (table.number(row, 0) != table.number(row - 1, 0).value_or(NAN) + 1) return false;
    }
    return table.rows() > 2;
}

Dissimilarities fromTable(const TextTable& table) {
    const bool hasNames = table.type(0) == CellType::Text ||
                          (table.columns() == table.rows() + 1 && (table.hasHeader() || countsRows(table))) ||
                          (!table.hasHeader() && !table.number(0, 0) && countsRows(table) && startsWithCount(table, 1));
    const Rows columns = rowRange(hasNames ? 1 : 0, table.columns());
    const bool hasCount = table.rows() == columns.size() + 1 && startsWithCount(table, hasNames ? 1 : 0);
    const Rows rows = rowRange(hasCount ? 1 : 0, table.rows());
    requireSquare(table.file(), rows.size(), columns.size());
    for (const std::size_t row : rows) {
        for (const std::size_t c : columns) {
            if (table.number(row, c) || isMissing(table.cell(row, c))) continue;
            throw InputError(table.file(), fmt::format("line {} has \"{}\", which is no number", table.lineOf(row),
                                                       table.cell(row, c)));
        }
    }
    Dissimilarities result{numbersIn(table, columns, table.rows()).select(rows)};
    if (hasNames) result.names = select(table.texts(0), rows);
    for (std::size_t c = 0; !hasNames && table.hasHeader() && c < table.columns(); ++c)
        result.names.push_back(table.nameOf(c));
    const auto across = collect<std::string>(columns, [&](std::size_t c) { return table.header(c); });
    if (across != result.names && std::ranges::is_permutation(across, result.names))
        throw InputError(table.file(), "its columns name the objects in another order than its rows");
    return result;
}

/// Merges the cells (i, j) and (j, i) into one value, and throws InputError if they are invalid.
float joined(const fs::path& file, const Matrix<float>& values, std::size_t i, std::size_t j) {
    const float one = values(i, j);
    const float other = values(j, i);
    const float value = std::isnan(one) ? other : std::isnan(other) ? one : one / 2 + other / 2;
    const auto refuse = [&](const std::string& cause) {
        return InputError(file, fmt::format("row {}, column {} {}", i + 1, j + 1, cause));
    };
    if (i == j && std::abs(one) > 1e-3F * std::abs(values(i, (i + 1) % values.rows())) + 1e-6F)
        throw refuse(fmt::format("is {}, but an object does not differ from itself; are these similarities?", one));
    if (i == j) return 0;
    if (!std::isfinite(value)) throw refuse("is missing or infinite");
    if (one < 0 || other < 0) throw refuse("or its mirror image is negative");
    return value;
}

bool isZeroAbove(const Matrix<float>& values, bool isTransposed) {
    for (std::size_t i = 0; i < values.rows(); ++i) {
        for (std::size_t j = i + 1; j < values.rows(); ++j) {
            if ((isTransposed ? values(j, i) : values(i, j)) != 0) return false;
        }
    }
    return true;
}

}  // namespace

Dissimilarities readDissimilarities(const fs::path& file) {
    const bool isArray = asciiLower(file.extension().string()) == ".npy";
    if (isArray) {
        const auto [rows, columns] = sizeOfNpyTable(file);
        requireSquare(file, rows, columns);
    }
    Dissimilarities result = isArray ? Dissimilarities{readNpyTable(file)} : fromTable(TextTable(file));
    Matrix<float>& values = result.values;
    requireSquare(file, values.rows(), values.columns());
    const bool isTriangle = isZeroAbove(values, false) || isZeroAbove(values, true);
    bool isLopsided = false;
    for (std::size_t i = 0; i < values.rows(); ++i) {
        for (std::size_t j = i; j < values.rows(); ++j) {
            const float value = joined(file, values, i, j);
            isLopsided = isLopsided || (!isTriangle && std::abs(values(i, j) - values(j, i)) > 1e-3F * value);
            values(i, j) = values(j, i) = isTriangle ? 2 * value : value;
        }
    }
    if (isLopsided)
        result.warnings.emplace_back("The matrix is not symmetric, so each pair has the mean of its two values.");
    return result;
}

}  // namespace beliefscope
