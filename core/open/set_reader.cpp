#include "core/open/set_reader.h"

#include <fmt/core.h>

#include <set>

#include "core/base/limits.h"
#include "core/io/arrays/image_arrays.h"
#include "core/io/arrays/shards.h"
#include "core/io/images/idx.h"
#include "core/io/images/image_folder.h"
#include "core/io/images/masks.h"
#include "core/io/tables/top_scores.h"

namespace beliefscope {
namespace {

enum class SplitRole { None, Training, Validation, Test };

SplitRole splitNamed(const std::string& folder) {
    const std::string name = asciiLower(folder);
    if (name == "train" || name == "training") return SplitRole::Training;
    if (name == "val" || name == "valid" || name == "validation" || name == "dev") return SplitRole::Validation;
    return name == "test" || name == "testing" ? SplitRole::Test : SplitRole::None;
}

/// In a data set's root, the folders under the splits name the classes, and the split becomes a filter.
void separateSplits(SetSource& set) {
    if (set.subfolders.size() < 2 || std::ranges::count(set.subfolders, SplitRole::None, splitNamed) > 0) return;
    set.splits = set.subfolders;
    Category& splits = set.categories.emplace_back("split");
    std::set<std::string> classFolders;
    for (std::size_t i = 0; i < set.ids.size(); ++i) {
        const auto parts = split(set.ids[i], '/');
        if (parts.size() > 1) splits.set(i, std::string(parts[0]));
        if (parts.size() > 2) classFolders.emplace(parts[1]);
        if (parts.size() == 2) set.labelNames[i].clear();
    }
    set.subfolders.assign(classFolders.begin(), classFolders.end());
}

SetSource fromFolder(const fs::path& folder, const Job& job, Words& warnings) {
    FolderListing listing = listImages(folder, job);
    warnings.insert(warnings.end(), listing.problems.begin(), listing.problems.end());
    if (const std::size_t masks = removeMasks(folder, listing); masks > 0)
        warnings.push_back(
            fmt::format("{} has {} masks beside its images. They are not counted as samples.", folder.string(), masks));
    SetSource set{.ids = std::move(listing.images), .subfolders = std::move(listing.subfolders)};
    for (const std::string& id : set.ids) {
        set.images.push_back({(folder / id).string()});
        set.labelNames.push_back(foldersOf(id));
    }
    separateSplits(set);
    return set;
}

SetSource fromSavedOutputs(const fs::path& path, Role role, const Job& job) {
    const LabelUse labels = role == Role::OutOfDomain ? LabelUse::Ignore : LabelUse::Read;
    const bool isOfShards = fs::is_directory(path);
    SavedOutputs saved = isOfShards ? readShards(path, labels, job) : readSavedOutputs(path, labels, job);
    SetSource set{.ids = std::move(saved.paths),
                  .labels = std::move(saved.labels),
                  .labelNames = std::move(saved.labelNames),
                  .classes = std::move(saved.classes)};
    for (const std::string& id : set.ids)
        set.images.push_back({((isOfShards ? path : path.parent_path()) / id).string()});
    if (set.ids.empty()) set.numberSamples(saved.outputs.size());
    set.outputs = std::move(saved.outputs);
    return set;
}

SetSource fromArchive(const fs::path& file, Role role, Words& warnings, const Job& job) {
    auto found = readImageArray(file, role == Role::Reference);
    if (!found) return fromSavedOutputs(file, role, job);
    const bool isSplit = found->name.find('_') != std::string::npos;
    if (isSplit)
        warnings.push_back(
            fmt::format("From {}, the images in \"{}\" are opened.", file.filename().string(), found->name));
    SetSource set{.part = found->name,
                  .images = std::move(found->images),
                  .labelNames = std::move(found->labels),
                  .labelsFile = file,
                  .classes = std::move(found->classes)};
    set.numberSamples(set.images.size());
    // Two sets may come from one file, and the cache tells their images apart by id.
    for (std::string& id : set.ids) id.insert(0, isSplit ? set.part + '/' : "");
    return set;
}

SetSource fromArray(const fs::path& file, const SetContext& context, const Job& job) {
    const auto [rows, columns] = sizeOfNpyTable(file);
    requireWithinLimits(file, rows, context.table.kind == TableKind::Attributes ? 1 : columns);
    Matrix<float> values = readNpyTable(file, job);
    SetSource set;
    set.numberSamples(values.rows());
    if (context.table.kind != TableKind::Attributes) {
        set.outputs = outputsInFile(file, std::move(values));
        return set;
    }
    set.attributes.emplace();
    for (std::size_t c = 1; c <= values.columns(); ++c)
        set.attributes->columns.push_back({fmt::format("column {}", c)});
    set.attributes->values = std::move(values);
    return set;
}

SetSource fromIdx(const fs::path& file) {
    SetSource set{.images = readIdxImages(file)};
    set.numberSamples(set.images.size());
    return set;
}

TableKind kindOf(const TextTable& table, const TableLayout& layout, const SetContext& context) {
    if (hasTopScores(table)) return TableKind::Logits;
    const auto found = recogniseKind(table, layout, context.hints);
    if (found == TableKind::Images && context.table.kind != TableKind::Logits) return *found;
    if (context.table.kind) return *context.table.kind;
    if (context.likelyKind) return *context.likelyKind;
    if (found) return *found;
    throw Question(table.file(), "its numbers could be a model's logits or the samples' attributes",
                   Question::Topic::TableKind);
}

void takeIds(SetSource& set, const TextTable& table, const TableLayout& layout) {
    if (layout.pathColumn) {
        set.ids = pathsIn(table, *layout.pathColumn);
        for (const std::string& id : set.ids) set.images.push_back({(table.file().parent_path() / id).string()});
        return;
    }
    if (layout.idColumn) set.ids = table.texts(*layout.idColumn);
    if (std::set(set.ids.begin(), set.ids.end()).size() != table.rows()) set.numberSamples(table.rows());
}

void takeScores(SetSource& set, const TextTable& table, const TableLayout& layout, std::size_t classCount,
                Words& warnings) {
    auto ranked = readTopScores(table, classCount, warnings);
    TableScores scores = ranked ? std::move(*ranked) : readScores(table, layout, warnings);
    const Rows& columns = scores.columns;
    set.outputs = outputsInFile(table.file(), std::move(scores.values));
    set.classes = std::move(scores.classes);
    Rows others;
    std::set_difference(layout.rest.begin(), layout.rest.end(), columns.begin(), columns.end(),
                        std::back_inserter(others));
    set.categories = readCategories(table, others);
}

SetSource fromTable(const fs::path& file, const SetContext& context, Words& warnings) {
    const TextTable table(file);
    const TableLayout layout = layOut(table, context.table.classColumn, TablePurpose::Samples, context.classes);
    SetSource set{.labelsFile = file};
    takeIds(set, table, layout);
    if (layout.pathColumn && context.table.kind != TableKind::Logits) {
        set.labelNames = oneHotLabels(table, layout, context.classes, warnings);
        if (!set.labelNames.empty()) return set;
    }
    const TableKind kind = kindOf(table, layout, context);
    if (layout.classColumn) set.labelNames = table.texts(*layout.classColumn);
    if (const auto warning = classColumnWarning(table, layout); warning && context.role != Role::OutOfDomain)
        warnings.push_back(*warning);
    if (kind == TableKind::Logits) takeScores(set, table, layout, context.hints.classCount, warnings);
    if (kind == TableKind::Images) set.categories = readCategories(table, layout.rest);
    if (kind == TableKind::Attributes) {
        if (layout.rest.empty()) throw InputError(file, "it has no column of image paths, logits or attributes");
        set.attributes = readAttributes(table, layout.rest, warnings);
    }
    return set;
}

SetSource readByForm(const fs::path& path, const SetContext& context, Words& warnings, const Job& job) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) throw InputError(path, "there is no such file or folder");
    if (error) throw InputError(path, "cannot be read: " + error.message());
    if (fs::is_directory(status) && isShardFolder(path)) return fromSavedOutputs(path, context.role, job);
    if (fs::is_directory(status)) return fromFolder(path, job, warnings);
    if (isImageName(path)) return {.ids = {path.filename().string()}, .images = {{path.string()}}};
    const std::string ending = asciiLower(path.extension().string());
    if (ending == ".npz") return fromArchive(path, context.role, warnings, job);
    if (ending == ".npy") return fromArray(path, context, job);
    if (isIdxFile(path)) return fromIdx(path);
    if (isTableName(path)) return fromTable(path, context, warnings);
    throw InputError(
        path, "this is not a folder of images, an image, a table (.csv), saved outputs (.npz, .npy) or an IDX file");
}

}  // namespace

std::optional<std::string> warningAboutSplits(const SetSource& set, bool trainsHead) {
    if (set.splits.empty()) return std::nullopt;
    return fmt::format(
        "{} holds the splits {}, which are opened together. {}", set.path.string(), listInWords(set.splits, "and"),
        trainsHead ? "The head is trained and measured on a new split of them all."
                   : "Images that the model was trained on flatter it, so give one split as the data, and "
                     "another as the reference set.");
}

std::optional<SplitSets> splitSetsOf(const SetSource& root) {
    const auto folderOf = [&](SplitRole split) {
        const auto found = std::ranges::find(root.splits, split, splitNamed);
        return found == root.splits.end() ? fs::path() : root.path / *found;
    };
    if (!folderOf(SplitRole::Test).empty())
        return SplitSets{folderOf(SplitRole::Test), folderOf(SplitRole::Validation)};
    if (!folderOf(SplitRole::Validation).empty()) return SplitSets{folderOf(SplitRole::Validation)};
    return std::nullopt;
}

SetSource readSet(const fs::path& path, const SetContext& context, Words& warnings, const Job& job) {
    job.report({"Reading " + path.filename().string()});
    SetSource set = readByForm(path, context, warnings, job);
    set.path = path;
    set.role = context.role;
    return set;
}

}  // namespace beliefscope
