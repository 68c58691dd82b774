#include "core/io/tables/delimiter.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/base/text.h"
#include "core/io/tables/cells.h"

namespace beliefscope {
namespace {

using Record = Records::Record;
constexpr std::size_t kTrialBytes = 1 << 18;

/// Splits the text into records. If the delimiter is a space, an image path at the start of a line stays one cell even
/// if it contains spaces.
Records cut(std::string_view text, char delimiter) {
    if (delimiter != ' ') return {text, delimiter};
    std::string quoted;
    for (const std::string_view line : split(text, '\n')) {
        const auto words = split(line, ' ');
        const bool mayStartPath =
            typeOf(words.front()) == CellType::Text && line.find_first_of("\"\t") == std::string::npos;
        const auto last =
            !mayStartPath ? words.end()
                          : std::ranges::find_if(words, [](auto word) { return typeOf(word) == CellType::ImagePath; });
        const std::size_t end = last == words.end() ? 0 : last->end() - line.begin();
        quoted +=
            end == 0 ? fmt::format("{}\n", line) : fmt::format("\"{}\"{}\n", line.substr(0, end), line.substr(end));
    }
    return {quoted, delimiter};
}

/// Returns whether a text cell contains another delimiter. In "bird,bird 7" the space is just part of a name.
bool hasOtherDelimiter(const Records& records, const Record& record) {
    for (std::size_t c = 0; c < record.size; ++c) {
        const std::string_view cell = records.cell(record, c);
        if (cell.find_first_of(",;|") != std::string_view::npos && typeOf(cell) == CellType::Text) return true;
    }
    return false;
}

/// Scores a delimiter. The score is high if the records have equal lengths and their cells are numbers or paths. It is
/// 0 if the delimiter splits nothing.
double fitness(std::string_view text, char delimiter) {
    const Records records = cut(text, delimiter);
    const std::size_t length = commonestLength(records.all());
    if (length < 2) return 0;
    const std::string_view word = records.cell(records.all().back(), 0);
    const auto startsWithIt = [&](const Record& record) { return records.cell(record, 0) == word; };
    if (delimiter == ' ' && length == 2 && typeOf(word) == CellType::Text &&
        std::all_of(records.all().begin() + 1, records.all().end(), startsWithIt))
        return 0;  // the lines are names such as "class 1" and "class 2"
    double regular = 0;
    double typed = 0;
    for (const Record& record : records.all()) {
        if (record.size != length) continue;
        ++regular;
        for (std::size_t c = 0; c < length; ++c) typed += typeOf(records.cell(record, c)) == CellType::Text ? 0 : 1;
    }
    const double share = regular / static_cast<double>(records.all().size());
    // A list with one name per line can contain spaces and commas without being a table.
    if (typed == 0 && length < 3 && (delimiter == ' ' || (delimiter == ',' && share < 0.9))) return 0;
    const auto isPartedOtherwise = [&](const Record& record) { return hasOtherDelimiter(records, record); };
    if (delimiter == ' ' && std::ranges::all_of(records.all(), isPartedOtherwise)) return share;
    return share + typed / (regular * static_cast<double>(length)) / 2;
}

}  // namespace

std::size_t commonestLength(const std::vector<Record>& records) {
    std::map<std::size_t, std::size_t> counts;
    std::size_t commonest = 0;
    for (const Record& record : records) {
        if (++counts[record.size] >= counts[commonest]) commonest = record.size;
    }
    return commonest;
}

Records splitIntoRecords(const std::string& text) {
    const std::size_t end = text.size() > kTrialBytes ? text.find('\n', kTrialBytes) : text.size();
    char best = '\t';
    double bestFitness = 0;
    for (const char delimiter : {'\t', ';', ',', '|', ' '}) {
        const double score = fitness(std::string_view(text).substr(0, end), delimiter);
        if (score <= bestFitness) continue;
        best = delimiter;
        bestFitness = score;
    }
    return cut(text, best);
}

}  // namespace beliefscope
