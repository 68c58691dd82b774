#include "core/open/label_file.h"

#include <fmt/core.h>

#include <set>

#include "core/base/limits.h"
#include "core/io/arrays/npz.h"
#include "core/io/images/idx.h"
#include "core/io/tables/headers.h"
#include "core/io/tables/table_layout.h"
#include "core/io/text_file.h"

namespace beliefscope {
namespace {

/// Each sample's row in the label file, if it has one.
using Matches = std::vector<std::optional<std::size_t>>;

Words labelsInArray(const fs::path& file) {
    const std::vector<std::size_t> shape = shapeOfNpy(file);
    if (shape.empty() || shape.size() > 2 || (shape.size() == 2 && shape[1] != 1))
        throw InputError(file, "labels are one list, and this array's shape is " + textOfShape(shape));
    requireWithinLimits(file, shape[0], 1);
    return readNpy(file).texts();
}

LabelFile fromTable(const fs::path& file, const std::string& classColumn, const ClassNames& classes) {
    const TextTable table(file);
    const TableLayout layout = layOut(table, classColumn, TablePurpose::Labels, classes);
    LabelFile labels{.file = file, .rows = table.rows()};
    if (const auto column = layout.pathColumn ? layout.pathColumn : layout.idColumn)
        labels.ids = pathsIn(table, *column);
    labels.areIdsRowNumbers = !layout.pathColumn && layout.idColumn && table.hasHeader() &&
                              table.holdsWholeNumbers(*layout.idColumn) &&
                              isIndexHeader(table.header(*layout.idColumn));
    labels.labels = oneHotLabels(table, layout, classes, labels.warnings);
    if (!labels.labels.empty()) return labels;

    labels.categories = readCategories(table, layout.rest);
    if (!layout.classColumn) return labels;
    labels.labels = table.texts(*layout.classColumn);
    if (const auto warning = classColumnWarning(table, layout)) labels.warnings.push_back(*warning);
    if (std::ranges::all_of(labels.labels, isMissing))
        labels.warnings.push_back(fmt::format("In {}, {} is empty, so no sample gets a label.",
                                              file.filename().string(), table.nameOf(*layout.classColumn)));
    if (layout.isClassGuessed && table.hasHeader())
        labels.guessedColumn = readCategories(table, {*layout.classColumn}).at(0);
    labels.mayStartWithHeader = !table.hasHeader() && table.columns() == 1 &&
                                typeOf(labels.labels.front()) == CellType::Text &&
                                std::count(labels.labels.begin(), labels.labels.end(), labels.labels.front()) == 1;
    return labels;
}

/// Matches samples to rows by a key. A key that two samples or two rows share matches nothing.
Matches matchBy(const Words& samples, const Words& rows, const std::function<std::string(const fs::path&)>& nameOf) {
    std::map<std::string, std::pair<Rows, Rows>> byName;
    for (std::size_t i = 0; i < samples.size(); ++i) byName[nameOf(samples[i])].first.push_back(i);
    for (std::size_t i = 0; i < rows.size(); ++i) byName[nameOf(rows[i])].second.push_back(i);
    Matches matches(samples.size());
    for (const auto& [name, sides] : byName) {
        if (sides.first.size() == 1 && sides.second.size() == 1) matches[sides.first.front()] = sides.second.front();
    }
    return matches;
}

std::size_t countOf(const Matches& matches) {
    return matches.size() - std::count(matches.begin(), matches.end(), std::nullopt);
}

/// Matches file names that an upload tool put a prefix before, as in "3f2a9c1e-cat.jpg", on either side.
Matches matchWithoutPrefixes(const Words& samples, const Words& rows) {
    const auto namesIn = [](const Words& paths) {
        std::set<std::string> names;
        for (const fs::path path : paths) names.insert(path.filename());
        return names;
    };
    const std::array sides{namesIn(samples), namesIn(rows)};
    return matchBy(samples, rows, [&](const fs::path& path) {
        std::string name = path.filename();
        const std::set<std::string>& others = sides[sides[0].contains(name) ? 1 : 0];
        // A shorter prefix is more likely a part of the name.
        constexpr std::size_t kShortestPrefix = 6;
        for (std::size_t end = name.find_first_of("-_", kShortestPrefix);
             !others.contains(name) && end != std::string::npos; end = name.find_first_of("-_", end + 1)) {
            if (others.contains(name.substr(end + 1))) return name.substr(end + 1);
        }
        return name;
    });
}

Matches matchByName(const SetSource& set, const Words& names) {
    // A row's path may start in any folder above the sample. A path through the set's own folder is preferred.
    const std::set<std::string> ids(set.ids.begin(), set.ids.end());
    const std::string folder = fs::path(identityOfData({.data = set.path})).parent_path().filename().string();
    const auto inFolder = [&](const fs::path& path) {
        const std::size_t at = fmt::format("/{}", path.string()).rfind(fmt::format("/{}/", folder));
        return ids.contains(path) || at == std::string::npos ? path.string()
                                                             : path.string().substr(at + folder.size() + 1);
    };
    const auto knownEnd = [&](const fs::path& path) {
        std::string end = path.string();
        while (!ids.contains(end) && end.find('/') != std::string::npos) end.erase(0, end.find('/') + 1);
        return end;
    };
    Matches best = matchBy(set.ids, names, inFolder);
    const auto consider = [&](Matches other) {
        if (countOf(other) > countOf(best)) best = std::move(other);
    };
    if (countOf(best) == 0) consider(matchBy(set.ids, names, knownEnd));
    for (const auto part : {&fs::path::filename, &fs::path::stem}) {
        if (countOf(best) < best.size())
            consider(matchBy(set.ids, names, [&](const fs::path& path) { return folded((path.*part)().string()); }));
    }
    if (countOf(best) < best.size()) consider(matchWithoutPrefixes(set.ids, names));
    return best;
}

/// Takes a column that names most of the samples as their ids, whatever its header is.
void findIdsAmongCategories(const SetSource& set, LabelFile& labels) {
    for (auto category = labels.categories.begin(); category != labels.categories.end(); ++category) {
        if (category->values().size() != labels.rows ||
            2 * countOf(matchByName(set, category->values())) <= set.ids.size())
            continue;
        labels.ids = category->values();
        labels.areIdsRowNumbers = false;
        labels.categories.erase(category);
        return;
    }
}

/// Saved features are labelled a few at a time, so their file may name just some rows, by their ids.
std::optional<Matches> matchSomeRows(const SetSource& set, const LabelFile& labels) {
    if (!set.outputs || set.outputs->classCount() > 0 || labels.ids.empty() || labels.rows >= set.ids.size())
        return std::nullopt;
    Matches matches = matchBy(set.ids, labels.ids, [](const fs::path& id) { return id.string(); });
    return countOf(matches) == labels.rows ? std::optional(std::move(matches)) : std::nullopt;
}

/// Matches rows to samples in order, or by the row numbers if the file has them.
Matches matchInOrder(const SetSource& set, const LabelFile& labels, Words& warnings) {
    const std::size_t first = labels.mayStartWithHeader && labels.rows == set.ids.size() + 1 ? 1 : 0;
    if (first == 1)
        warnings.push_back(
            fmt::format("In {}, \"{}\" is taken as a header.", labels.file.filename().string(), labels.labels.front()));
    if (const auto some = matchSomeRows(set, labels)) return *some;
    if (labels.rows - first != set.ids.size())
        throw InputError(labels.file, fmt::format("it has {} labels, and {} has {} samples", labels.rows,
                                                  set.path.string(), set.ids.size()));
    Rows order = rowRange(first, labels.rows);
    std::map<std::size_t, std::size_t> byNumber;
    for (std::size_t row = 0; row < labels.ids.size(); ++row)
        byNumber[parseNumber<std::size_t>(labels.ids[row]).value_or(labels.rows + 1)] = row;
    if (byNumber.size() == labels.rows && byNumber.rbegin()->first <= labels.rows)
        std::transform(byNumber.begin(), byNumber.end(), order.begin(), [](const auto& entry) { return entry.second; });
    return {order.begin(), order.end()};
}

Matches match(const SetSource& set, const LabelFile& labels, Words& warnings) {
    if (labels.ids.empty() || set.isNumbered || labels.areIdsRowNumbers) return matchInOrder(set, labels, warnings);
    Matches matches = matchByName(set, labels.ids);
    const std::size_t found = countOf(matches);
    if (found == 0)
        throw InputError(labels.file,
                         fmt::format(R"(none of its {} rows names a sample of {}: it has "{}", and they are like "{}")",
                                     labels.rows, set.path.string(), labels.ids.front(), set.ids.front()));
    if (found < set.ids.size()) {
        const auto first = std::find(matches.begin(), matches.end(), std::nullopt) - matches.begin();
        warnings.push_back(fmt::format("{} of the {} samples have no row of their own in {}; the first is {}.",
                                       set.ids.size() - found, set.ids.size(), labels.file.filename().string(),
                                       set.ids[first]));
    }
    return matches;
}

/// Returns whether the file only adds a category, such as cameras, to images whose folders give their labels.
bool isOnlyCategory(const SetSource& set, const LabelFile& labels) {
    if (!labels.guessedColumn) return false;
    if (!set.labels.empty()) return true;
    const ClassFinder folders({set.subfolders});
    const Words& values = labels.guessedColumn->values();
    return set.subfolders.size() > 1 &&
           std::ranges::all_of(values, [&](const std::string& value) { return folders.find(value, false).empty(); });
}

}  // namespace

Words pathsIn(const TextTable& table, std::size_t column) {
    Words paths = table.texts(column);
    for (std::string& path : paths) {
        std::replace(path.begin(), path.end(), '\\', '/');
        if (path.starts_with("./")) path.erase(0, 2);
    }
    return paths;
}

LabelFile readLabelFile(const fs::path& file, const std::string& classColumn, const ClassNames& classes) {
    Words labels;
    if (asciiLower(file.extension().string()) == ".npy") {
        labels = labelsInArray(file);
    } else if (isIdxFile(file)) {
        for (const int label : readIdxLabels(file)) labels.push_back(std::to_string(label));
    } else {
        return fromTable(file, classColumn, classes);
    }
    const std::size_t rows = labels.size();
    return {.file = file, .rows = rows, .labels = std::move(labels)};
}

void applyLabelFile(SetSource& set, LabelFile labels, Words& warnings) {
    if ((labels.ids.empty() || labels.areIdsRowNumbers) && !set.isNumbered) findIdsAmongCategories(set, labels);
    const Matches matches = match(set, labels, warnings);
    if (isOnlyCategory(set, labels)) {
        warnings.push_back(
            fmt::format("In {}, \"{}\" is taken as a filter, not as the class: {} has labels of its own.",
                        labels.file.filename().string(), labels.guessedColumn->name(), set.path.filename().string()));
        labels.categories.insert(labels.categories.begin(), *labels.guessedColumn);
        labels.labels.clear();
    }
    for (const Category& source : labels.categories) {
        Category& category = set.categories.emplace_back(source.name());
        for (std::size_t i = 0; i < matches.size(); ++i) {
            if (matches[i]) category.set(i, source.at(*matches[i]));
        }
    }
    if (labels.labels.empty()) return;
    warnings.insert(warnings.end(), labels.warnings.begin(), labels.warnings.end());
    set.labels.clear();
    set.subfolders.clear();
    set.labelNames.clear();
    set.labelsFile = labels.file;
    for (const auto& row : matches) set.labelNames.push_back(row ? labels.labels[*row] : "");
}

}  // namespace beliefscope
