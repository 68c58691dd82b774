#include "core/io/tables/table_scores.h"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "core/base/outputs.h"
#include "core/base/rows.h"
#include "core/base/statistics.h"
#include "core/io/models/class_names.h"
#include "core/io/tables/headers.h"
#include "core/io/tables/table_content.h"

namespace beliefscope {
namespace {

/// The columns are taken for class scores if Cohen's κ between their argmax and the label is above this.
constexpr double kLeastAgreement = 0.4;
constexpr std::size_t kScoreTrialRows = 20'000;

std::string stemOf(const std::string& name) {
    return name.substr(0, name.find_last_not_of("0123456789") + 1);
}

/// The columns that would hold the class scores if this were a table of logits.
class Candidates {
public:
    Candidates(const TextTable& table, const TableLayout& layout)
        : labels(layout.classColumn ? table.texts(*layout.classColumn) : Words()),
          table_(table),
          used_(labels.begin(), labels.end()) {
        for (const ScoreWord wanted : {ScoreWord::Logit, ScoreWord::Probability, ScoreWord::Other}) {
            columns = layout.rest;
            std::erase_if(columns, [&](std::size_t c) {
                const auto header = scoreHeader(table.header(c));
                return !header || header->word != wanted ||
                       (asciiLower(header->className) == "max" && !isLabel(header->className));
            });
            if (columns.size() < 2) continue;
            word = wanted;
            return;
        }
        takeNumbers(layout.rest);
    }

    /// Returns whether there is just the score of the second of two classes.
    bool isSingleScore() const {
        static const std::set<std::string> words{"logit", "logits", "prob", "proba", "probability", "score"};
        if (columns.size() != 1 || table_.holdsWholeNumbers(columns[0]) || used_.size() > 3) return false;
        const std::string& header = table_.header(columns[0]);
        return words.contains(asciiLower(header)) || scoreHeader(header);
    }

    bool isLabel(const std::string& name) const { return used_.contains(name); }

    Words classes() const {
        if (columns.size() == 1) return {};
        Words names;
        std::set<std::string> stems;
        for (const std::size_t c : columns) {
            names.push_back(word ? scoreHeader(table_.header(c)).value().className : table_.header(c));
            stems.insert(stemOf(names.back()));
        }
        if (stems.size() > 1) return names;
        // Numeric headers are class names, unless they merely count the columns.
        bool counts = names.empty() || !stems.begin()->empty() || !table_.hasHeader();
        for (const std::size_t first : {0, 1}) {
            bool isRun = first == 0 || isLabel("0") || labels.empty();
            for (std::size_t k = 0; k < names.size(); ++k) isRun = isRun && names[k] == std::to_string(first + k);
            counts = counts || isRun;
        }
        return counts ? Words() : names;
    }

    Words labels;
    Rows columns;
    /// The score word that the columns' headers share, if any.
    std::optional<ScoreWord> word;

private:
    void takeNumbers(const Rows& rest) {
        columns = rest;
        std::erase_if(columns, [&](std::size_t c) {
            return table_.type(c) != CellType::Number ||
                   (isSummaryHeader(table_.header(c)) && !isLabel(table_.header(c)));
        });
        // Next to columns of fractions, a column of whole numbers with an unrelated header is a fold or a count.
        std::multiset<std::string> stems;
        for (const std::size_t c : columns) {
            if (!table_.holdsWholeNumbers(c)) stems.insert(stemOf(table_.header(c)));
        }
        if (stems.size() < 2) return;
        std::erase_if(columns, [&](std::size_t c) {
            return !stems.contains(stemOf(table_.header(c))) && !isLabel(table_.header(c));
        });
    }

    const TextTable& table_;
    std::set<std::string> used_;
};

/// Returns whether every row without NaN is non-negative and sums to `total`. It allows for values that were rounded to
/// hundredths of the total.
bool sharesOut(const Matrix<float>& scores, double total) {
    const double tolerance = total * std::min(0.005 * static_cast<double>(scores.columns()), 0.05) + 1e-6;
    for (std::size_t i = 0; i < scores.rows(); ++i) {
        const auto row = scores.row(i);
        const double sum = std::accumulate(row.begin(), row.end(), 0.0);
        if (!std::isnan(sum) && (*std::ranges::min_element(row) < 0 || std::abs(sum - total) > tolerance)) return false;
    }
    return scores.columns() > 1;
}

void scaleRowsToOne(Matrix<float>& scores) {
    for (std::size_t i = 0; i < scores.rows(); ++i) {
        const double sum = std::accumulate(scores.row(i).begin(), scores.row(i).end(), 0.0);
        for (float& score : scores.row(i)) score = static_cast<float>(score / sum);
    }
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

/// Returns whether the top scores agree with the labels under any plausible mapping of labels to columns.
bool scoresFollowLabels(const Matrix<float>& scores, const Words& labels, const Words& inHeader) {
    const std::set<std::string> distinct(labels.begin(), labels.end());
    Words fromZero;
    Words fromOne;
    for (std::size_t k = 0; k < scores.columns(); ++k) {
        fromZero.push_back(std::to_string(k));
        fromOne.push_back(std::to_string(k + 1));
    }
    for (const Words& classes : {inHeader, fromZero, fromOne, Words(distinct.begin(), distinct.end())}) {
        if (classes.size() == scores.columns() && agreement(scores, labels, classes) > kLeastAgreement) return true;
    }
    return false;
}

void requireNumbers(const TextTable& table, const TableScores& scores) {
    for (std::size_t row = 0; row < table.rows(); ++row) {
        for (std::size_t i = 0; i < scores.columns.size(); ++i) {
            const std::size_t c = scores.columns[i];
            if (!std::isnan(scores.values(row, i)) || isMissing(table.cell(row, c)) || table.number(row, c)) continue;
            throw InputError(table.file(), fmt::format("line {} has \"{}\" in {}, where a number belongs",
                                                       table.lineOf(row), table.cell(row, c), table.nameOf(c)));
        }
    }
}

}  // namespace

std::optional<TableKind> recogniseKind(const TextTable& table, const TableLayout& layout, const KindHints& hints) {
    const TableKind otherwise = layout.pathColumn ? TableKind::Images : TableKind::Attributes;
    const Candidates found(table, layout);
    const Rows& columns = found.columns;
    if (found.isSingleScore() && !hints.hasModel && !hints.prefersAttributes) return TableKind::Logits;
    if (columns.size() < 2) return otherwise;
    if (found.word && (found.word != ScoreWord::Other || !hints.hasModel)) return TableKind::Logits;

    if (hints.prefersAttributes) return otherwise;

    const Matrix<float> scores = numbersIn(table, columns, std::min(table.rows(), kScoreTrialRows));
    const Words& labels = layout.classColumn ? found.labels : hints.labels;
    const bool hasLabels = labels.size() == table.rows() && !std::all_of(labels.begin(), labels.end(), isMissing);
    const bool areWhole =
        std::all_of(columns.begin(), columns.end(), [&](auto c) { return table.holdsWholeNumbers(c); });
    if (!areWhole && (sharesOut(scores, 1) || recogniseForm(scores) != ScoreForm::Logits)) return TableKind::Logits;
    if (hasLabels && scoresFollowLabels(scores, labels, found.classes())) return TableKind::Logits;
    if (hints.hasModel) return otherwise;
    if (hints.classCount == columns.size()) return TableKind::Logits;
    if (areWhole || (hasLabels && std::set(labels.begin(), labels.end()).size() != columns.size())) return otherwise;
    return layout.pathColumn ? std::optional(TableKind::Logits) : std::nullopt;
}

TableScores readScores(const TextTable& table, const TableLayout& layout, Words& warnings) {
    const Candidates found(table, layout);
    TableScores scores{found.columns, numbersIn(table, found.columns, table.rows()), found.classes()};
    requireNumbers(table, scores);
    const std::string file = table.file().filename().string();
    if (found.word != ScoreWord::Logit && recogniseForm(scores.values) == ScoreForm::Logits) {
        if (sharesOut(scores.values, 1) || sharesOut(scores.values, 100)) {
            scaleRowsToOne(scores.values);
        } else if (found.word == ScoreWord::Probability) {
            warnings.push_back("In " + file + ", the probabilities do not sum to 1, so they are read as logits.");
        }
    }
    Words unnamed = scores.classes;
    std::erase_if(unnamed, [&](const std::string& name) { return found.isLabel(name); });
    if (!found.word && !unnamed.empty() && unnamed.size() < scores.classes.size())
        warnings.push_back(fmt::format("In {}, no label names {}, and each is still taken as a class.", file,
                                       listInWords(unnamed, "or")));
    return scores;
}

}  // namespace beliefscope
