#include "core/fuse/frame_file.h"

#include <fmt/core.h>

#include "core/io/csv.h"
#include "core/io/tables/text_table.h"

namespace beliefscope {
namespace {

/// Removes the apostrophe that stops a spreadsheet from running a cell as a formula.
std::string nameIn(std::string_view cell) {
    return std::string(cell.starts_with('\'') && cell.find_first_of("=+-@") == 1 ? cell.substr(1) : cell);
}

}  // namespace

Refinements readFrameFile(const fs::path& file) {
    const TextTable table(file);
    // Every cell is a word, so the header can be recognised only by its column names.
    const auto columnOf = [&](const std::string& name) -> std::optional<std::size_t> {
        for (std::size_t c = 0; c < table.columns(); ++c) {
            const std::string header =
                asciiLower(table.hasHeader() ? std::string_view(table.header(c)) : table.cell(0, c));
            if (header == name || header == name + " class" || header == name + "_class") return c;
        }
        return std::nullopt;
    };
    const auto model = columnOf("model");
    const auto coarse = columnOf("class");
    const auto fine = columnOf("fine");
    if (!coarse || !fine)
        throw InputError(file,
                         "a frame file starts with the header model,class,fine, and has a row for each fine class");

    Refinements refinements;
    std::map<std::pair<std::string, std::string>, std::size_t> places;
    for (std::size_t row = table.hasHeader() ? 0 : 1; row < table.rows(); ++row) {
        const Refinement read{model ? nameIn(table.cell(row, *model)) : "", nameIn(table.cell(row, *coarse))};
        const std::string part = nameIn(table.cell(row, *fine));
        if (read.className.empty()) throw InputError(file, fmt::format("line {} names no class", table.lineOf(row)));
        if (part.empty())
            throw InputError(
                file, fmt::format("on line {}, the class \"{}\" is mapped nowhere; give it a fine class, or \"{}\"",
                                  table.lineOf(row), read.className, kAnythingElse));
        const auto [place, isNew] =
            places.try_emplace({keyOfName(read.model), keyOfName(read.className)}, refinements.size());
        if (isNew) refinements.push_back(read);
        refinements[place->second].fine.push_back(part);
    }
    return refinements;
}

std::string frameCsv(const Refinements& refinements) {
    std::string text = "model,class,fine\n";
    for (const Refinement& refinement : refinements) {
        for (const std::string& fine : refinement.fine)
            text += fmt::format("{},{},{}\n", csvText(refinement.model), csvText(refinement.className), csvText(fine));
    }
    return text;
}

}  // namespace beliefscope
