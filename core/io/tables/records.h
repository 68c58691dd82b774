#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace beliefscope {

/// Delimited text cut into trimmed cells. Blank lines are left out; the rest may differ in length.
class Records {
public:
    /// A space stands for any run of spaces and tabs.
    Records(std::string_view text, char delimiter);

    struct Record {
        std::size_t firstCell = 0;
        std::size_t size = 0;
        std::size_t line = 0;  ///< from 1
    };

    const std::vector<Record>& all() const { return records_; }
    /// Empty past the record's end.
    std::string_view cell(const Record& record, std::size_t column) const;
    /// False where the text ends inside quotation marks.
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
