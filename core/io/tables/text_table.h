#pragma once

#include <filesystem>

#include "core/io/tables/cells.h"
#include "core/io/tables/records.h"

namespace beliefscope {

/// By its ending.
bool isTableName(const std::filesystem::path& file);

/// A table as people save one: parted by commas, semicolons, tabs, bars or spaces, with decimal points or commas, and
/// perhaps a title, comments, a header and totals. It holds the rows of data and the columns that are not empty.
class TextTable {
public:
    /// Throws InputError with the line and the cause.
    explicit TextTable(const std::filesystem::path& file);

    const std::filesystem::path& file() const { return file_; }
    std::size_t rows() const { return body_.size(); }
    std::size_t columns() const { return columns_.size(); }

    bool hasHeader() const { return hasHeader_; }
    /// Empty where there is none.
    const std::string& header(std::size_t column) const { return columns_[column].header; }
    /// Its header, or "column 3".
    std::string nameOf(std::size_t column) const;
    /// That of most of its cells, leaving out the missing ones.
    CellType type(std::size_t column) const { return columns_[column].type; }
    bool holdsWholeNumbers(std::size_t column) const { return columns_[column].isWhole; }

    std::string_view cell(std::size_t row, std::size_t column) const;
    std::optional<double> number(std::size_t row, std::size_t column) const;
    /// The whole column. Whole numbers are spelled alike: "1.0" becomes "1".
    std::vector<std::string> texts(std::size_t column) const;
    std::size_t lineOf(std::size_t row) const { return body_[row].line; }

private:
    struct Column {
        std::size_t position = 0;  ///< in a record
        std::string header;
        CellType type = CellType::Missing;
        bool isWhole = false;
    };

    void findBody();
    void findColumns(std::size_t width);
    void takeHeaderRows();
    void dropTotals();
    void findDecimalMark();
    void findTypes();
    bool startsWithHeader() const;
    void takeHeader(const Records::Record& record, std::size_t shift);

    std::filesystem::path file_;
    Records records_;
    std::vector<Records::Record> body_;
    std::vector<Column> columns_;
    bool hasHeader_ = false;
    char decimalMark_ = '.';
};

}  // namespace beliefscope
