#include "core/io/tables/records.h"

#include <csv.h>

#include <algorithm>

#include "core/base/text.h"

namespace beliefscope {

Records::Records(std::string_view text, char delimiter) : delimiter_(delimiter) {
    const auto onCell = [](void* cell, std::size_t size, void* self) {
        static_cast<Records*>(self)->addCell({static_cast<const char*>(cell), size});
    };
    const auto onRecord = [](int /*terminator*/, void* self) { static_cast<Records*>(self)->endRecord(); };
    csv_parser parser{};
    csv_init(&parser, 0);
    csv_set_delim(&parser, delimiter);
    csv_set_blk_size(&parser, 1 << 16);
    std::string line;
    for (const std::string_view source : split(text, '\n')) {
        ++open_.line;
        line.assign(source).push_back('\n');
        if (delimiter == ' ') std::replace(line.begin(), line.end(), '\t', ' ');
        csv_parse(&parser, line.data(), line.size(), onCell, onRecord, this);
    }
    // Every line ended with a newline, so a cell can only be left over if a quotation mark is still open.
    const std::size_t cells = starts_.size();
    csv_fini(&parser, onCell, onRecord, this);
    isWhole_ = starts_.size() == cells;
    csv_free(&parser);
}

void Records::addCell(std::string_view cell) {
    if (delimiter_ == ' ' && cell.empty()) return;
    characters_ += trimmed(cell);
    starts_.push_back(static_cast<std::uint32_t>(characters_.size()));
    ++open_.size;
}

void Records::endRecord() {
    if (starts_[open_.firstCell] < characters_.size()) records_.push_back(open_);
    open_ = {starts_.size() - 1, 0, open_.line};
}

std::string_view Records::cell(const Record& record, std::size_t column) const {
    if (column >= record.size) return {};
    const std::size_t index = record.firstCell + column;
    return std::string_view(characters_).substr(starts_[index], starts_[index + 1] - starts_[index]);
}

}  // namespace beliefscope
