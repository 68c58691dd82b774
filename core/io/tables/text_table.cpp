#include "core/io/tables/text_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/io/tables/delimiter.h"
#include "core/io/tables/headers.h"
#include "core/io/tables/json_lines.h"
#include "core/io/text_file.h"

namespace beliefscope {
namespace {

using Record = Records::Record;
/// The number of rows that are examined to detect the header and the column types.
constexpr std::size_t kTrialRows = 1000;

/// Returns whether the record is a title: a text cell followed only by the empty cells that a spreadsheet pads it with.
bool isTitle(const Records& records, const Record& record) {
    for (std::size_t c = 1; c < record.size; ++c) {
        if (!records.cell(record, c).empty()) return false;
    }
    return typeOf(records.cell(record, 0)) == CellType::Text;
}

std::size_t countCells(const Records& records, const Record& record, CellType type) {
    std::size_t count = 0;
    for (std::size_t c = 0; c < record.size; ++c) count += typeOf(records.cell(record, c)) == type ? 1 : 0;
    return count;
}

bool isBlank(const Records& records, const Record& record) {
    return record.size > 1 && isMissing(records.cell(record, 0)) &&
           countCells(records, record, CellType::Missing) == record.size;
}

template <class Cell>
CellType commonestType(std::size_t begin, std::size_t end, Cell cell) {
    std::array<std::size_t, 4> counts{};
    for (std::size_t row = begin; row < end; ++row) ++counts[static_cast<std::size_t>(typeOf(cell(row)))];
    counts[static_cast<std::size_t>(CellType::Missing)] = 0;
    return static_cast<CellType>(std::max_element(counts.begin(), counts.end()) - counts.begin());
}

std::string textOfTable(const fs::path& file) {
    std::string text = readText(file, 1024);
    if (asciiLower(file.extension().string()) == ".jsonl") return csvOfJsonLines(file, text);
    return text;
}

}  // namespace

bool isTableName(const fs::path& file) {
    static const std::set<std::string> endings{".csv", ".tsv",   ".tab",  ".txt",  ".data",
                                               ".dat", ".train", ".test", ".jsonl"};
    return endings.contains(asciiLower(file.extension().string()));
}

TextTable::TextTable(const fs::path& file) : file_(file), records_(splitIntoRecords(textOfTable(file))) {
    if (!records_.isWhole()) throw InputError(file_, "a quotation mark is opened and never closed");
    findBody();
    if (body_.empty()) throw InputError(file_, "the table has 0 rows, and at least 1 is needed");
    dropTotals();
    findDecimalMark();
    findTypes();
    std::erase_if(columns_, [&](const Column& column) {
        return std::ranges::all_of(body_, [&](const Record& record) {
            return column.header.empty() && records_.cell(record, column.position).empty();
        });
    });
}

void TextTable::findBody() {
    const std::size_t width = commonestLength(records_.all());
    // The last line before the full-width ones. It may be a header with another number of cells.
    std::optional<Record> above;
    for (const Record& record : records_.all()) {
        const std::string_view first = records_.cell(record, 0);
        const bool isComment = first.starts_with("# ") || (first.starts_with('#') && record.size != width);
        const bool isText = typeOf(first) == CellType::Text;
        if (body_.empty() &&
            (isComment || (width > 1 && isTitle(records_, record)) || (record.size != width && isText))) {
            above = record;
        } else if (!isComment && !isBlank(records_, record)) {
            body_.push_back(record);
        }
    }
    findColumns(width);
    if (startsWithHeader()) {
        takeHeaderRows();
    } else if (above && !isTitle(records_, *above)) {
        // NumPy writes its header as a comment, and R writes none above the row names.
        const bool isComment = records_.cell(*above, 0).starts_with('#');
        if (above->size == width && isComment) takeHeader(*above, 0);
        if (above->size + 1 == width && !isComment) takeHeader(*above, 1);
    }
}

/// Takes the header from the first row or two. A second row without numbers holds either units or, if the first row
/// only groups the columns, the column names.
void TextTable::takeHeaderRows() {
    const auto count = [this](std::size_t row, CellType type) { return countCells(records_, body_[row], type); };
    const bool hasTwo =
        rows() > 2 && count(1, CellType::Number) + count(1, CellType::ImagePath) == 0 && count(2, CellType::Number) > 1;
    takeHeader(body_[hasTwo && count(1, CellType::Missing) < count(0, CellType::Missing) ? 1 : 0], 0);
    body_.erase(body_.begin(), body_.begin() + (hasTwo ? 2 : 1));
}

void TextTable::dropTotals() {
    static const std::set<std::string> words{"total", "totals", "sum", "mean", "average"};
    const auto isAbove = [this](std::string_view word) {
        return std::any_of(body_.begin(), body_.end() - 1,
                           [&](const Record& record) { return records_.cell(record, 0) == word; });
    };
    while (columns() > 1 && rows() > 1 && words.contains(asciiLower(cell(rows() - 1, 0))) &&
           !isAbove(cell(rows() - 1, 0)))
        body_.pop_back();
}

void TextTable::findColumns(std::size_t width) {
    for (const Record& record : body_) {
        bool isRagged = record.size < width;
        for (std::size_t c = width; c < record.size; ++c) isRagged = isRagged || !records_.cell(record, c).empty();
        if (!isRagged) continue;
        throw InputError(file_,
                         fmt::format("line {} has {} cells, and the others have {}", record.line, record.size, width));
    }
    for (std::size_t position = 0; position < width; ++position) columns_.push_back({position});
}

bool TextTable::startsWithHeader() const {
    if (body_.empty()) return false;
    const std::size_t end = std::min(rows(), kTrialRows);
    bool hasNewWord = false;
    bool isAsTheRest = false;
    for (std::size_t c = 0; c < columns(); ++c) {
        const std::string_view first = cell(0, c);
        const CellType below = commonestType(1, end, [&](std::size_t row) { return cell(row, c); });
        std::set<std::string_view> values;
        for (std::size_t row = 1; row < end; ++row) values.insert(cell(row, c));
        if (typeOf(first) == CellType::Text && !values.contains(first)) {
            if (below != CellType::Text || classHeaderRank(first)) return true;
            hasNewWord = hasNewWord || isIdHeader(first) || 4 * values.size() < end;
        } else if (!first.empty()) {
            isAsTheRest = true;
        }
    }
    if (hasNewWord && !isAsTheRest && columns() > 1) return true;

    // pandas writes 0, 1, 2, … as the header of a plain array.
    const std::size_t start = cell(0, 0).empty() ? 1 : 0;
    for (std::size_t c = start; c < columns(); ++c) {
        if (cell(0, c) != std::to_string(c - start)) return false;
    }
    bool isOverFractions = false;
    for (std::size_t c = start; c < columns() && rows() > 1; ++c)
        isOverFractions = isOverFractions || cell(1, c).find_first_of(".,") != std::string_view::npos;
    return columns() > 1 && (start == 1 || isOverFractions);
}

void TextTable::takeHeader(const Record& record, std::size_t shift) {
    hasHeader_ = true;
    for (std::size_t c = shift; c < columns(); ++c) {
        const std::string_view name = records_.cell(record, c - shift);
        columns_[c].header = c == 0 && name.starts_with("# ") ? trimmed(name.substr(1)) : name;
    }
}

void TextTable::findDecimalMark() {
    std::optional<std::pair<std::size_t, std::string_view>> uncertain;
    for (std::size_t row = 0; row < rows(); ++row) {
        for (std::size_t c = 0; c < columns(); ++c) {
            const std::string_view text = cell(row, c);
            const std::size_t mark = text.find_last_of(".,");
            if (mark == std::string_view::npos || !numberIn(text, text[mark])) continue;
            if (!couldBeThousands(text)) {
                decimalMark_ = text[mark];
                return;
            }
            if (text[mark] == ',' && !uncertain) uncertain.emplace(lineOf(row), text);
        }
    }
    if (!uncertain) return;
    throw InputError(
        file_,
        fmt::format(
            "the comma in \"{}\" on line {} could start decimals or part thousands; save the table with decimal points",
            uncertain->second, uncertain->first));
}

void TextTable::findTypes() {
    for (std::size_t c = 0; c < columns(); ++c) {
        Column& column = columns_[c];
        column.type = commonestType(0, std::min(rows(), kTrialRows), [&](std::size_t row) { return cell(row, c); });
        column.isWhole = column.type == CellType::Number;
        for (std::size_t row = 0; row < rows() && column.isWhole; ++row) {
            const double value = number(row, c).value_or(0);
            column.isWhole = std::isnan(value) || value == std::floor(value);
        }
    }
}

std::string TextTable::nameOf(std::size_t column) const {
    return header(column).empty() ? fmt::format("column {}", column + 1) : header(column);
}

std::string_view TextTable::cell(std::size_t row, std::size_t column) const {
    return records_.cell(body_[row], columns_[column].position);
}

std::optional<double> TextTable::number(std::size_t row, std::size_t column) const {
    return numberIn(cell(row, column), decimalMark_);
}

std::vector<std::string> TextTable::texts(std::size_t column) const {
    std::vector<std::string> all;
    for (std::size_t row = 0; row < rows(); ++row) {
        const std::string_view text = cell(row, column);
        // Plain digits are kept as they are, since an id may start with zeros.
        const bool isRespelled = holdsWholeNumbers(column) && text.find_first_not_of("0123456789") != std::string::npos;
        const auto value = isRespelled ? number(row, column) : std::nullopt;
        all.push_back(!value ? std::string(text) : std::isnan(*value) ? "" : fmt::format("{}", *value));
    }
    return all;
}

}  // namespace beliefscope
