#include "core/data/table_content.h"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "core/base/error.h"
#include "core/base/outputs.h"
#include "core/base/rows.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/data/class_names.h"

namespace beliefscope {
namespace {

using Words = std::vector<std::string>;
constexpr float kMissing = std::numeric_limits<float>::quiet_NaN();
/// Cohen's κ between the largest column and the label, above which the columns are taken for scores.
constexpr double kLeastAgreement = 0.4;

/// What follows a word such as "logit" in a header.
std::optional<std::string> afterScoreWord(const std::string& header, const Words& words) {
    for (const std::string& word : words) {
        if (!asciiLower(header).starts_with(word)) continue;
        const std::string rest = header.substr(word.size());
        if (rest.find_first_of("_ .-:") == 0) return rest.substr(1);
        if (word.size() > 1 && parseNumber<unsigned>(rest)) return rest;
    }
    return std::nullopt;
}

const Words kLogitWords{"logits", "logit"};
const Words kProbabilityWords{"probability", "probs", "proba", "prob", "score", "p"};

Rows columnsHeadedScores(const TextTable& table, const TableLayout& layout) {
    for (const Words& words : {kLogitWords, kProbabilityWords}) {
        Rows columns = layout.rest;
        std::erase_if(columns, [&](std::size_t c) { return !afterScoreWord(table.header(c), words); });
        if (columns.size() > 1) return columns;
    }
    return {};
}

Matrix<float> numbersOf(const TextTable& table, const Rows& columns, std::size_t rows) {
    Matrix<float> numbers(rows, columns.size());
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t i = 0; i < columns.size(); ++i)
            numbers(row, i) = static_cast<float>(table.number(row, columns[i]).value_or(kMissing));
    }
    return numbers;
}

double agreement(const Matrix<float>& scores, const Words& labels, const Words& classes) {
    const ClassFinder finder({classes});
    std::vector<double> tops(scores.columns());
    std::vector<double> truths(scores.columns());
    double agreeing = 0;
    for (std::size_t row = 0; row < scores.rows(); ++row) {
        const std::vector<int> found = finder.find(labels[row], true);
        const int top = argmax(scores.row(row));
        ++tops[top];
        if (found.empty()) continue;
        ++truths[found.front()];
        if (found.front() == top) ++agreeing;
    }
    const auto count = static_cast<double>(scores.rows());
    const double byChance = std::inner_product(tops.begin(), tops.end(), truths.begin(), 0.0) / count;
    return byChance < count ? (agreeing - byChance) / (count - byChance) : 0;
}

/// Under any of the ways in which the labels could name the columns.
bool scoresFollowLabels(const Matrix<float>& scores, const Words& labels, const Words& inHeader) {
    const std::set<std::string> distinct(labels.begin(), labels.end());
    Words fromOne;
    for (std::size_t k = 1; k <= scores.columns(); ++k) fromOne.push_back(std::to_string(k));
    for (const Words& classes :
         {inHeader, Words(scores.columns(), "\n"), fromOne, Words(distinct.begin(), distinct.end())}) {
        if (classes.size() == scores.columns() && agreement(scores, labels, classes) > kLeastAgreement) return true;
    }
    return false;
}

Words levelsOf(const TextTable& table, std::size_t column, Words& warnings) {
    std::set<std::string_view> values;
    std::optional<std::size_t> firstWord;
    for (std::size_t row = 0; row < table.rows() && !firstWord; ++row) {
        if (!isMissing(table.cell(row, column)) && !table.number(row, column)) firstWord = row;
    }
    if (!firstWord) return {};
    for (std::size_t row = 0; row < table.rows(); ++row) {
        if (!isMissing(table.cell(row, column))) values.insert(table.cell(row, column));
    }
    if (table.type(column) == CellType::Number) {
        warnings.push_back(fmt::format("{} is read as words, not numbers: line {} has \"{}\".", table.nameOf(column),
                                       table.lineOf(*firstWord), table.cell(*firstWord, column)));
    }
    return {values.begin(), values.end()};
}

}  // namespace

std::string Attributes::textAt(std::size_t row, std::size_t column) const {
    const float value = values(row, column);
    const Words& levels = columns[column].levels;
    if (std::isnan(value)) return {};
    return levels.empty() ? fmt::format("{}", value) : levels[static_cast<std::size_t>(value)];
}

Rows scoreColumns(const TextTable& table, const TableLayout& layout) {
    static const std::set<std::string> summaries{"pred", "prediction", "predicted", "y_pred", "top", "confidence"};
    Rows columns = columnsHeadedScores(table, layout);
    if (!columns.empty()) return columns;
    columns = layout.rest;
    std::erase_if(columns, [&](std::size_t c) {
        return table.type(c) != CellType::Number || summaries.contains(asciiLower(table.header(c)));
    });
    return columns;
}

std::optional<TableKind> recogniseKind(const TextTable& table, const TableLayout& layout, const KindHints& hints) {
    const TableKind otherwise = layout.pathColumn ? TableKind::Images : TableKind::Attributes;
    const Rows columns = scoreColumns(table, layout);
    if (columns.size() < 2) return otherwise;
    if (!columnsHeadedScores(table, layout).empty()) return TableKind::Logits;

    const Matrix<float> scores = numbersOf(table, columns, std::min<std::size_t>(table.rows(), 20'000));
    const Words labels = layout.classColumn ? table.texts(*layout.classColumn) : hints.labels;
    const bool hasLabels = labels.size() == table.rows();
    const bool areWhole =
        std::all_of(columns.begin(), columns.end(), [&](auto c) { return table.holdsWholeNumbers(c); });
    if (!areWhole && recogniseForm(scores) != ScoreForm::Logits) return TableKind::Logits;
    if (hasLabels && scoresFollowLabels(scores, labels, classesInHeader(table, columns))) return TableKind::Logits;
    if (hints.hasModel) return otherwise;
    if (hints.classCount == columns.size()) return TableKind::Logits;
    if (areWhole || (hasLabels && std::set(labels.begin(), labels.end()).size() != columns.size())) return otherwise;
    return layout.pathColumn ? std::optional(TableKind::Logits) : std::nullopt;
}

Matrix<float> readScores(const TextTable& table, const Rows& columns) {
    Matrix<float> scores = numbersOf(table, columns, table.rows());
    for (std::size_t row = 0; row < table.rows(); ++row) {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const std::size_t c = columns[i];
            if (!std::isnan(scores(row, i)) || isMissing(table.cell(row, c)) || table.number(row, c)) continue;
            throw InputError(table.file(), fmt::format("line {} has \"{}\" in {}, where a number belongs",
                                                       table.lineOf(row), table.cell(row, c), table.nameOf(c)));
        }
    }
    return scores;
}

Words classesInHeader(const TextTable& table, const Rows& columns) {
    Words names;
    std::set<std::string> stems;
    for (const std::size_t c : columns) {
        const std::string& header = table.header(c);
        names.push_back(
            afterScoreWord(header, kLogitWords).value_or(afterScoreWord(header, kProbabilityWords).value_or(header)));
        stems.insert(names.back().substr(0, names.back().find_last_not_of("0123456789") + 1));
    }
    return stems.size() > 1 ? names : Words();
}

Attributes readAttributes(const TextTable& table, const Rows& columns, Words& warnings) {
    Attributes attributes{.values = numbersOf(table, columns, table.rows())};
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const Words levels = levelsOf(table, columns[i], warnings);
        for (std::size_t row = 0; row < table.rows() && !levels.empty(); ++row) {
            const std::string_view cell = table.cell(row, columns[i]);
            const auto level = std::lower_bound(levels.begin(), levels.end(), cell) - levels.begin();
            attributes.values(row, i) = isMissing(cell) ? kMissing : static_cast<float>(level);
        }
        attributes.columns.push_back({table.nameOf(columns[i]), levels});
    }
    return attributes;
}

std::vector<Category> readCategories(const TextTable& table, const Rows& columns) {
    std::vector<Category> categories;
    for (const std::size_t c : columns) {
        if (table.type(c) != CellType::Text && !table.holdsWholeNumbers(c)) continue;
        Category& category = categories.emplace_back(table.nameOf(c));
        const Words values = table.texts(c);
        for (std::size_t row = 0; row < values.size(); ++row) category.set(row, values[row]);
    }
    return categories;
}

}  // namespace beliefscope
