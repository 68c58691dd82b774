#include "core/io/models/group_file.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/folders.h"
#include "core/base/rows.h"
#include "core/io/models/class_names.h"
#include "core/io/tables/cells.h"

namespace beliefscope {
namespace {

void addGroups(Words& path, std::string_view cell) {
    for (const std::string_view name : split(cell, '/')) {
        if (!trimmed(name).empty()) path.emplace_back(trimmed(name));
    }
}

/// Gives the names that differ only in case their first spelling.
Words inOneSpelling(Words column) {
    std::map<std::string, std::string> firsts;
    for (std::string& name : column) name = firsts.try_emplace(asciiLower(name), name).first->second;
    return column;
}

/// Returns a group that lies in two different groups, if there is one.
std::optional<std::string> splitGroupIn(const std::vector<Words>& paths) {
    std::map<std::string, std::string> parents;
    for (const Words& path : paths) {
        for (std::size_t i = 1; i < path.size(); ++i) {
            if (parents.try_emplace(path[i], path[i - 1]).first->second != path[i - 1]) return path[i];
        }
    }
    return std::nullopt;
}

std::size_t distinctIn(const Words& column) {
    return std::set(column.begin(), column.end()).size();
}

std::size_t largestGroupIn(const Words& column) {
    std::map<std::string, std::size_t> sizes;
    std::size_t largest = 0;
    for (const std::string& name : column) largest = std::max(largest, name.empty() ? 0 : ++sizes[name]);
    return largest;
}

}  // namespace

GroupFile::GroupFile(const fs::path& file) : file_(file) {
    const TextTable table(file);
    for (std::size_t column = 0; column < table.columns(); ++column) {
        // In a table of words, a first row cannot be told from a header. A true header names no class.
        columns_.push_back(table.texts(column));
        if (table.hasHeader()) columns_.back().insert(columns_.back().begin(), table.header(column));
    }
    if (columns_.size() < 2) throw InputError(file, "it needs a column of classes and a column of their groups");
}

std::vector<Words> GroupFile::pathsOf(const Words& classes, Words& warnings) const {
    const ClassFinder finder({classes});
    const auto foundIn = [&](const Words& column) {
        std::set<int> found;
        for (const std::string& cell : column)
            std::ranges::copy(finder.find(cell, false), std::inserter(found, found.end()));
        return found.size();
    };
    const Words& named = *std::ranges::max_element(columns_, {}, foundIn);
    if (foundIn(named) == 0)
        throw InputError(file_, "no column of it names the model's classes, such as \"" + classes.front() + '"');
    Rows ofGroups = rowRange(0, columns_.size());
    // A column of numbers that differ in every row is an index, and one of a single value is a remark.
    std::erase_if(ofGroups, [&](std::size_t index) {
        const Words& column = columns_[index];
        const bool isIndex = distinctIn(column) == column.size() && parseNumber<int>(column.back());
        const bool isRemark = column.size() > 3 && distinctIn({column.begin() + 1, column.end()}) == 1;
        return &column == &named || (columns_.size() > 2 && (isIndex || isRemark));
    });
    auto levels = collect<Words>(ofGroups, [&](std::size_t index) { return inOneSpelling(columns_[index]); });
    // A wider level has larger groups or, failing that, fewer.
    std::ranges::stable_sort(levels, {}, [](const Words& level) {
        return std::pair(level.size() - largestGroupIn(level), distinctIn(level));
    });
    std::vector<Words> paths(classes.size());
    for (std::size_t row = 0; row < named.size(); ++row) {
        Words path;
        for (const Words& level : levels) addGroups(path, level[row]);
        for (const int k : finder.find(named[row], false)) {
            if (!paths[k].empty() && paths[k] != path)
                throw InputError(file_, fmt::format("it puts \"{}\" in two groups", classes[k]));
            paths[k] = path;
        }
    }
    if (const auto split = splitGroupIn(paths))
        warnings.push_back(
            fmt::format("{} puts the group \"{}\" in two others. Is each of its columns a level of groups?",
                        file_.string(), *split));
    Words missing;
    for (std::size_t k = 0; k < classes.size(); ++k) {
        if (paths[k].empty()) missing.push_back(classes[k]);
    }
    if (!missing.empty())
        warnings.push_back(fmt::format("{} gives no group for {}.", file_.string(), listInWords(missing, "or")));
    return paths;
}

std::optional<std::vector<Words>> wordNetPathsOf(const Words& classes) {
    const std::string text = readFile(shareFolder() / "groups/imagenet.txt");
    ClassNames imageNet;
    std::vector<Words> known;
    for (const std::string_view line : split(trimmed(text), '\n')) {
        const auto parts = split(line, '\t');
        imageNet.aliases.push_back(
            collect<std::string>(split(parts.front(), ','), [](auto word) { return std::string(trimmed(word)); }));
        imageNet.names.push_back(imageNet.aliases.back().back());
        addGroups(known.emplace_back(), parts.size() > 1 ? parts.back() : "");
    }
    const ClassFinder finder(imageNet);
    std::vector<Words> paths(classes.size());
    std::size_t named = 0;
    std::size_t inOrder = 0;
    for (int k = 0; k < std::ssize(classes); ++k) {
        const std::vector<int> found = finder.find(split(classes[k], ',').front(), false);
        named += found.empty() ? 0 : 1;
        inOrder += std::ranges::count(found, k);
        if (found.size() == 1) paths[k] = known[found.front()];
    }
    // In the usual order, even the crane that is a bird can be told from the one that is a machine.
    if (classes.size() == known.size() && 10 * inOrder >= 9 * classes.size()) return known;
    return 10 * named >= 9 * classes.size() ? std::optional(paths) : std::nullopt;
}

}  // namespace beliefscope
