#pragma once

#include "core/base/paths.h"
#include "core/io/tables/cells.h"
#include "core/io/tables/records.h"

namespace beliefscope {

/// Returns whether the file has the extension of a text table, such as .csv.
bool isTableName(const fs::path& file);

/// A table read from a text file. Cells may be separated by commas, semicolons, tabs, bars or spaces, and numbers may
/// have decimal points or commas. It recognises a header, and drops titles, comments, totals and empty columns.
class TextTable {
public:
    /// Reads the file. Throws an InputError that gives the line and the cause.
    explicit TextTable(const fs::path& file);

    const fs::path& file() const { return file_; }
    std::size_t rows() const { return body_.size(); }
    std::size_t columns() const { return columns_.size(); }

    bool hasHeader() const { return hasHeader_; }
    /// Returns the column's header, or an empty string if it has none.
    const std::string& header(std::size_t column) const { return columns_[column].header; }
    /// Returns the column's header, or a name such as "column 3" if it has none.
    std::string nameOf(std::size_t column) const;
    /// Returns the most common type among the column's cells, ignoring missing ones.
    CellType type(std::size_t column) const { return columns_[column].type; }
    bool holdsWholeNumbers(std::size_t column) const { return columns_[column].isWhole; }

    std::string_view cell(std::size_t row, std::size_t column) const;
    std::optional<double> number(std::size_t row, std::size_t column) const;
    /// Returns the whole column as text. Whole numbers are normalised, so that "1.0" becomes "1".
    std::vector<std::string> texts(std::size_t column) const;
    std::size_t lineOf(std::size_t row) const { return body_[row].line; }

private:
    struct Column {
        std::size_t position = 0;  ///< the column's index within a record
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

    fs::path file_;
    Records records_;
    std::vector<Records::Record> body_;
    std::vector<Column> columns_;
    bool hasHeader_ = false;
    char decimalMark_ = '.';
};

}  // namespace beliefscope
