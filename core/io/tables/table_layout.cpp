#include "core/io/tables/table_layout.h"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "core/base/rows.h"
#include "core/io/tables/headers.h"

namespace beliefscope {
namespace {

using MaybeColumn = std::optional<std::size_t>;
constexpr std::size_t kFewValues = 20;

struct Variety {
    std::size_t distinct = 0;
    /// Whether equal values are adjacent, as in a table that is sorted by its class.
    bool isGrouped = false;
};

Variety varietyOf(const TextTable& table, std::size_t column) {
    std::set<std::string_view> values;
    std::size_t runs = 0;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        values.insert(table.cell(row, column));
        if (row == 0 || table.cell(row, column) != table.cell(row - 1, column)) ++runs;
    }
    return {values.size(), runs == values.size()};
}

MaybeColumn chosenColumn(const TextTable& table, const std::string& choice) {
    std::vector<std::string> names;
    for (std::size_t c = 0; c < table.columns(); ++c) {
        if (asciiLower(table.header(c)) == asciiLower(choice)) return c;
        names.push_back(table.nameOf(c));
    }
    if (choice == "none") return std::nullopt;
    const std::size_t position = choice == "last" ? table.columns() : parseNumber<std::size_t>(choice).value_or(0);
    if (position >= 1 && position <= table.columns()) return position - 1;
    throw InputError(table.file(),
                     fmt::format("it has no column \"{}\"; its columns are numbered 1 to {}{}", choice, table.columns(),
                                 table.hasHeader() ? ": " + listInWords(names, "and", 12) : ""));
}

bool isDiscrete(const TextTable& table, std::size_t column) {
    return table.type(column) == CellType::Text || table.holdsWholeNumbers(column);
}

MaybeColumn columnHeadedClass(const TextTable& table) {
    MaybeColumn best;
    bool hasX = false;  // if there is a column x, then y is a coordinate and not the class
    for (std::size_t c = 0; c < table.columns(); ++c) hasX = hasX || asciiLower(table.header(c)) == "x";
    for (std::size_t c = 0; c < table.columns(); ++c) {
        const auto rank = hasX && asciiLower(table.header(c)) == "y" ? std::nullopt : classHeaderRank(table.header(c));
        if (rank && (isDiscrete(table, c) || table.type(c) == CellType::Missing) &&
            (!best || rank < classHeaderRank(table.header(*best))))
            best = c;
    }
    return best;
}

/// Returns whether the column looks like row numbers: either sorted, or consecutive numbers in any order.
bool isCount(const TextTable& table, std::size_t column) {
    std::vector<double> numbers;
    for (std::size_t row = 0; row < table.rows(); ++row) numbers.push_back(table.number(row, column).value_or(0));
    const auto [least, most] = std::minmax_element(numbers.begin(), numbers.end());
    return std::is_sorted(numbers.begin(), numbers.end()) || *most - *least + 1 == static_cast<double>(table.rows());
}

bool looksLikeIds(const TextTable& table) {
    // In a short table, the values may all be distinct by chance.
    if (!isDiscrete(table, 0) || (table.hasHeader() && table.rows() < kFewValues)) return false;
    const std::size_t distinct = varietyOf(table, 0).distinct;
    if (table.type(0) == CellType::Text)
        return distinct >= std::min(table.rows(), table.columns() + 1) && 10 * distinct >= 9 * table.rows();
    return distinct == table.rows() && table.rows() > std::min(table.columns(), kFewValues) && isCount(table, 0);
}

/// Chooses the id column. It prefers a header such as "id", then a column of row numbers, then a first column that
/// looks like ids. Row numbers are never kept as data.
void findId(TableLayout& layout, const TextTable& table) {
    const auto isIndex = [&](std::size_t c) {
        return table.hasHeader() && isIndexHeader(table.header(c)) && isDiscrete(table, c) &&
               (c == 0 || !table.header(c).empty());
    };
    const auto isNamed = [&](std::size_t c) { return isIdHeader(table.header(c)) && isDiscrete(table, c); };
    Rows& rest = layout.rest;
    if (table.columns() == 1 || rest.empty()) return;
    auto found = std::find_if(rest.begin(), rest.end(), isNamed);
    if (found == rest.end()) found = std::find_if(rest.begin(), rest.end(), isIndex);
    if (found == rest.end() && rest.front() == 0 && !layout.pathColumn && looksLikeIds(table)) found = rest.begin();
    if (found != rest.end()) layout.idColumn = *found;
    std::erase_if(rest, [&](std::size_t c) { return c == layout.idColumn || isIndex(c); });
}

/// Returns the column that names the most classes, if most of its rows name one.
MaybeColumn columnOfClasses(const TextTable& table, Rows discrete, const ClassNames& classes) {
    const ClassFinder finder(classes);
    std::erase_if(discrete, [&](std::size_t c) { return table.type(c) != CellType::Text; });
    const Rows rows = subsample(1000, rowRange(0, table.rows()));
    const auto naming = [&](std::size_t c) {
        return std::ranges::count_if(rows,
                                     [&](std::size_t row) { return !finder.find(table.cell(row, c), false).empty(); });
    };
    const auto best = std::ranges::max_element(discrete, {}, naming);
    return best != discrete.end() && 2 * naming(*best) > std::ssize(rows) ? MaybeColumn(*best) : std::nullopt;
}

/// Returns whether a column tells samples or their sources apart, as "lesion_id" and a row number do.
bool isIdentifier(const TextTable& table, std::size_t column) {
    const std::string header = asciiLower(table.header(column));
    if ((header.ends_with("_id") || header.ends_with(" id")) && !classHeaderRank(header.substr(0, header.size() - 3)))
        return true;
    return varietyOf(table, column).distinct == table.rows() && table.rows() > 3 &&
           (table.type(column) == CellType::Text || isCount(table, column));
}

/// Guesses the class column of a list of labels or images. It is the first discrete column, except that words come
/// before whole numbers if the table has a header.
void guessClassOfList(TableLayout& layout, const TextTable& table, Rows discrete) {
    const auto identifies = [&](std::size_t c) { return isIdentifier(table, c); };
    if (!std::ranges::all_of(discrete, identifies)) std::erase_if(discrete, identifies);
    if (table.hasHeader())
        std::stable_partition(discrete.begin(), discrete.end(),
                              [&](std::size_t c) { return table.type(c) == CellType::Text; });
    if (!discrete.empty()) layout.classColumn = discrete[0];
    if (discrete.size() > 1) layout.rivalColumn = discrete[1];
}

/// Guesses the class column of a table of samples. It is the only text column if there is just one. Otherwise it is the
/// first or the last column, if that is discrete and has few values.
void guessClass(TableLayout& layout, const TextTable& table, const Rows& discrete) {
    const Rows& rest = layout.rest;
    Rows texts = discrete;
    std::erase_if(texts, [&](std::size_t c) { return table.type(c) != CellType::Text; });
    const auto isEnd = [&](std::size_t c) { return c == rest.front() || c == rest.back(); };
    if (texts.size() == 1 || (discrete.size() == 1 && rest.size() > 2 && isEnd(discrete.front()))) {
        layout.classColumn = (texts.empty() ? discrete : texts).front();
        return;
    }
    std::vector<std::tuple<bool, std::size_t, bool, std::size_t>> ends;  // the likeliest sorts first
    for (const std::size_t c : discrete) {
        const Variety variety = isEnd(c) ? varietyOf(table, c) : Variety();
        if (variety.distinct < 2 || variety.distinct > std::max<std::size_t>(kFewValues, rest.size())) continue;
        if (variety.distinct <= table.rows() / 2 || discrete.size() < rest.size())
            ends.emplace_back(!variety.isGrouped, variety.distinct, c != rest.back(), c);
    }
    std::sort(ends.begin(), ends.end());
    if (!ends.empty()) layout.classColumn = std::get<3>(ends.front());
    if (ends.size() > 1) layout.rivalColumn = std::get<3>(ends.back());
}

}  // namespace

TableLayout layOut(const TextTable& table, const std::string& classColumn, TablePurpose purpose,
                   const ClassNames& classes) {
    TableLayout layout{.classColumn =
                           classColumn.empty() ? columnHeadedClass(table) : chosenColumn(table, classColumn)};
    for (std::size_t c = 0; c < table.columns(); ++c) {
        if (!layout.pathColumn && c != layout.classColumn && table.type(c) == CellType::ImagePath)
            layout.pathColumn = c;
    }
    layout.rest = rowRange(0, table.columns());
    std::erase_if(layout.rest, [&](std::size_t c) { return c == layout.classColumn || c == layout.pathColumn; });
    findId(layout, table);
    if (layout.classColumn || !classColumn.empty()) return layout;

    Rows discrete = layout.rest;
    std::erase_if(discrete, [&](std::size_t c) {
        const std::string& header = table.header(c);
        return !isDiscrete(table, c) || isSummaryHeader(header) || isMetadataHeader(header) || scoreHeader(header);
    });
    if (purpose == TablePurpose::Labels || layout.pathColumn) {
        layout.classColumn = columnOfClasses(table, discrete, classes);
        std::erase(layout.rest, layout.classColumn);
        if (layout.classColumn) return layout;
        guessClassOfList(layout, table, discrete);
    } else {
        guessClass(layout, table, discrete);
    }
    layout.isClassGuessed = layout.classColumn.has_value();
    std::erase(layout.rest, layout.classColumn);
    return layout;
}

Words oneHotLabels(const TextTable& table, const TableLayout& layout, const ClassNames& classes, Words& warnings) {
    if (!layout.isClassGuessed) return {};
    Rows columns = layout.rest;
    columns.insert(std::ranges::upper_bound(columns, layout.classColumn), layout.classColumn.value());
    // Words, such as a camera's name, may stand beside the classes.
    std::erase_if(columns, [&](std::size_t c) { return table.hasHeader() && table.type(c) == CellType::Text; });
    const ClassFinder finder(classes);
    const auto named =
        std::ranges::count_if(columns, [&](std::size_t c) { return !finder.find(table.header(c), false).empty(); });
    Words labels(table.rows());
    Words several;
    std::size_t single = 0;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        Words marked;
        for (std::size_t k = 0; k < columns.size(); ++k) {
            double value = table.number(row, columns[k]).value_or(NAN);
            // Under the classes' own names, a cell with no number is one that was not ticked.
            if (named >= 2 && std::isnan(value)) value = 0;
            if (value != 0 && value != 1) return {};
            if (value == 1) marked.push_back(table.hasHeader() ? table.header(columns[k]) : std::to_string(k));
        }
        if (marked.size() > 1)
            several.push_back(layout.pathColumn ? std::string(table.cell(row, *layout.pathColumn))
                                                : fmt::format("line {}", table.lineOf(row)));
        if (marked.size() == 1 && marked.front() != "Unlabeled")
            labels[row] = marked.front();  // Roboflow's word for none
        single += marked.size() == 1 ? 1 : 0;
    }
    if (columns.size() < 2 || (named < 2 && 5 * single < 4 * table.rows())) return {};
    if (!several.empty())
        warnings.push_back(fmt::format("In {}, these have several classes, and so get no label: {}.",
                                       table.file().filename().string(), listInWords(several, "and")));
    return labels;
}

std::optional<std::string> classColumnWarning(const TextTable& table, const TableLayout& layout) {
    if (!layout.rivalColumn) return std::nullopt;
    return fmt::format("In {}, {} is taken as the class, though {} could be too.", table.file().filename().string(),
                       table.nameOf(layout.classColumn.value()), table.nameOf(*layout.rivalColumn));
}

}  // namespace beliefscope
