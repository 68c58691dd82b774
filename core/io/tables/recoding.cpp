#include "core/io/tables/recoding.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/error.h"

namespace beliefscope {
namespace {

using Column = Attributes::Column;

/// Copies one column and renumbers its levels. Returns the number of rows whose level the model does not know.
std::size_t recodeColumn(const Attributes& table, std::size_t from, Attributes& result, std::size_t to) {
    const std::vector<std::string>& words = result.columns[to].levels;
    std::size_t unknown = 0;
    for (std::size_t row = 0; row < table.values.rows(); ++row) {
        float& value = result.values(row, to) = table.values(row, from);
        if (words.empty() || std::isnan(value)) continue;
        const auto found = std::ranges::find(words, table.textAt(row, from));
        value =
            found == words.end() ? std::numeric_limits<float>::quiet_NaN() : static_cast<float>(found - words.begin());
        unknown += found == words.end() ? 1 : 0;
    }
    return unknown;
}

}  // namespace

bool isInAnotherOrder(const std::vector<Column>& some, const std::vector<Column>& others) {
    return !std::ranges::equal(some, others, {}, &Column::name, &Column::name) &&
           std::ranges::is_permutation(some, others, {}, &Column::name, &Column::name);
}

Attributes recoded(const Attributes& table, const std::vector<Column>& columns, const fs::path& file,
                   std::vector<std::string>& warnings) {
    if (table.columns.size() != columns.size())
        throw InputError(file, fmt::format("it has {} attributes, and the model was trained on {}",
                                           table.columns.size(), columns.size()));
    const bool goesByName = isInAnotherOrder(table.columns, columns);
    Attributes result{columns, Matrix<float>(table.values.rows(), columns.size())};
    for (std::size_t to = 0; to < columns.size(); ++to) {
        const std::size_t from =
            goesByName ? std::ranges::find(table.columns, columns[to].name, &Column::name) - table.columns.begin() : to;
        const std::string& name = table.columns[from].name;
        if (columns[to].levels.empty() && !table.columns[from].levels.empty())
            throw InputError(file, name + " holds words, and the model was trained on numbers there");
        if (const std::size_t unknown = recodeColumn(table, from, result, to); unknown > 0)
            warnings.push_back(
                fmt::format("In {}, {} rows have a word for {} that the model never saw. It counts as missing.",
                            file.filename().string(), unknown, name));
    }
    return result;
}

}  // namespace beliefscope
