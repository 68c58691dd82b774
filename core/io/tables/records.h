#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace beliefscope {

/// Delimited text, split into records of trimmed cells. Blank lines are skipped. Records may differ in length.
class Records {
public:
    /// If the delimiter is a space, any run of spaces and tabs separates cells.
    Records(std::string_view text, char delimiter);

    struct Record {
        std::size_t firstCell = 0;
        std::size_t size = 0;
        std::size_t line = 0;  ///< the line number, counted from 1
    };

    const std::vector<Record>& all() const { return records_; }
    /// Returns a cell, or an empty string if `column` is past the record's end.
    std::string_view cell(const Record& record, std::size_t column) const;
    /// Returns false if the text ends inside quotation marks.
    bool isWhole() const { return isWhole_; }

private:
    void addCell(std::string_view cell);
    void endRecord();

    char delimiter_;
    std::string characters_;
    std::vector<std::uint32_t> starts_{0};
    std::vector<Record> records_;
    Record open_;
    bool isWhole_ = true;
};

}  // namespace beliefscope
