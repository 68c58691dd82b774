#include "core/io/tables/top_scores.h"

#include <fmt/core.h>

#include <cmath>
#include <numeric>
#include <set>

#include "core/base/limits.h"
#include "core/base/rows.h"
#include "core/io/tables/table_content.h"

namespace beliefscope {
namespace {

/// Returns the columns named `stem` with 0, 1 and so on.
Rows numberedColumns(const TextTable& table, const std::string& stem) {
    const auto headers = collect<std::string>(rowRange(0, table.columns()), [&](std::size_t c) {
        std::string header = asciiLower(table.header(c));
        std::ranges::replace(header, ' ', '_');
        return header;
    });
    Rows columns;
    for (auto found = headers.end();
         (found = std::ranges::find(headers, stem + std::to_string(columns.size()))) != headers.end();)
        columns.push_back(found - headers.begin());
    return columns;
}

}  // namespace

bool hasTopScores(const TextTable& table) {
    const Rows names = numberedColumns(table, "label_");
    const bool hasNames = !names.empty() && table.type(names.front()) == CellType::Text;
    return !numberedColumns(table, "prob_").empty() && (hasNames || !numberedColumns(table, "index_").empty());
}

std::optional<TableScores> readTopScores(const TextTable& table, std::size_t classCount, Words& warnings) {
    if (!hasTopScores(table)) return std::nullopt;
    const Rows ofClasses = numberedColumns(table, "index_");
    TableScores scores{numberedColumns(table, "prob_")};
    const std::size_t ranks = scores.columns.size();
    if (ofClasses.size() != ranks)
        throw InputError(table.file(),
                         "its probabilities are sorted by rank, so it needs a column index_0, index_1 and so on for "
                         "each; timm writes them with --include-index");
    const Matrix<float> classes = numbersIn(table, ofClasses, table.rows());
    const Matrix<float> shares = numbersIn(table, scores.columns, table.rows());
    const auto most = static_cast<float>(classCount > 0 ? classCount : kMostClasses);
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const auto own = classes.row(row);
        if (!std::ranges::all_of(own, [&](float k) { return k >= 0 && k < most && k == std::floor(k); }) ||
            std::set(own.begin(), own.end()).size() < ranks)
            throw InputError(table.file(), fmt::format("line {} needs {} different class indices below {}",
                                                       table.lineOf(row), ranks, most));
    }
    if (classCount == 0) classCount = static_cast<std::size_t>(std::ranges::max(classes.values())) + 1;
    requireWithinLimits(table.file(), table.rows(), classCount);
    scores.values = Matrix<float>(table.rows(), classCount);
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const float rest = std::max(0.0F, 1 - std::reduce(shares.row(row).begin(), shares.row(row).end()));
        std::ranges::fill(scores.values.row(row),
                          rest / static_cast<float>(std::max<std::size_t>(1, classCount - ranks)));
        for (std::size_t rank = 0; rank < ranks; ++rank)
            scores.values(row, static_cast<std::size_t>(classes(row, rank))) = shares(row, rank);
    }
    if (ranks < classCount)
        warnings.push_back(
            fmt::format("{} has only the top {} of {} classes, so the others share what is left of each row.",
                        table.file().filename().string(), ranks, classCount));
    scores.columns.insert(scores.columns.end(), ofClasses.begin(), ofClasses.end());
    std::ranges::sort(scores.columns);
    return scores;
}

}  // namespace beliefscope
