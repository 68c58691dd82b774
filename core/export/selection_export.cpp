#include "core/export/selection_export.h"

#include <fmt/core.h>

#include <climits>

#include "core/analysis/explanation.h"
#include "core/base/files.h"
#include "core/base/folders.h"
#include "core/export/samples_csv.h"
#include "core/study/options.h"

namespace beliefscope {
namespace {

/// Cuts a name to at most `bytes`, between two characters.
std::string shortened(std::string name, std::size_t bytes) {
    std::size_t end = std::min(name.size(), bytes);
    while (end > 0 && (name[end] & 0xC0) == 0x80) --end;
    name.resize(end);
    return name;
}

/// Makes a class or a tag, which may be "../x" or "T-shirt/top", fit to name a folder.
std::string safeName(std::string name) {
    constexpr std::size_t kLongest = 120;
    std::ranges::replace_if(
        name, [](char letter) { return letter == '/' || letter == '\\' || static_cast<unsigned char>(letter) < ' '; },
        '_');
    name = shortened(name, kLongest);
    return name.empty() || name.starts_with('.') ? name.insert(0, 1, '_') : name;
}

Words foldersFor(const ExportedSelection& selection, std::size_t row, FolderBy by) {
    const Study& study = *selection.study;
    const Mark mark = selection.marks.contains(row) ? selection.marks.at(row) : Mark();
    if (by == FolderBy::Tag) return mark.tags.empty() ? Words{"(untagged)"} : Words(mark.tags.begin(), mark.tags.end());
    if (by == FolderBy::Decision)
        return {
            withoutIsolates(nameOfSet(study.classes(), ClassSet(selection.analysis->decisions.set(row)).classes()))};
    if (mark.label.names.size() > 1)
        return {fmt::format("{} {}", kUnlabelledFolder, withoutIsolates(mark.label.inWords()))};
    if (mark.hasLabel()) return mark.label.names;
    const int label = study.labels.of(row);
    return {label >= 0 ? study.labels.classes[label] : label == kOutOfDomain ? kOutOfDomainLabel : kUnlabelledFolder};
}

void copyInto(const fs::path& folder, const fs::path& name, const std::string& content) {
    makeFolder(folder);
    fs::path file = folder / name;
    for (int copy = 2; fs::exists(fs::symlink_status(file)); ++copy) {
        if (fs::is_regular_file(file) && fs::file_size(file) == content.size() && readFile(file) == content) return;
        const std::string ending = fmt::format(" ({}){}", copy, shortened(name.extension().string(), 16));
        file = folder / (shortened(name.stem().string(), NAME_MAX - ending.size()) + ending);
    }
    writeFile(file, content);
}

void requireOutsideSources(StudySpec sources, const fs::path& target) {
    for (const fs::path* source : pathsOf(sources)) {
        if (isWithin(target, *source))
            throw InputError(target,
                             "this would change " + source->string() + ", which the study reads; choose another place");
    }
}

}  // namespace

void exportCsv(const ExportedSelection& selection, const fs::path& file, const Job& job) {
    if (fs::exists(file)) requireOutsideSources(selection.sources, file);
    writeFile(file, samplesCsv(*selection.analysis, auditOf(*selection.analysis, job, selection.audit.get()),
                               selection.rows, selection.reject, selection.marks));
}

Copies exportCopies(const ExportedSelection& selection, FolderBy by, const fs::path& folder, const Job& job) {
    const Study& study = *selection.study;
    std::set<std::string> names;
    for (const std::size_t row : selection.rows) {
        for (const std::string& name : foldersFor(selection, row, by)) names.insert(safeName(name));
    }
    for (const std::string& name : names) requireOutsideSources(selection.sources, folder / name);

    Copies copies;
    for (std::size_t i = 0; i < selection.rows.size(); ++i) {
        job.report({"Copying the images", i, selection.rows.size()});
        const std::size_t row = selection.rows[i];
        const ImageSource& image = study.image(row);
        if (!image.exists()) continue;
        std::string content;
        try {
            content = image.pixels ? encodePng(*image.pixels) : readFile(image.file);
        } catch (const InputError& error) {
            copies.skipped.emplace_back(error.what());
            continue;
        }
        const fs::path file =
            image.pixels ? fs::path(safeName(study.id(row)) + ".png") : fs::path(image.file).filename();
        for (const std::string& name : foldersFor(selection, row, by)) {
            copyInto(folder / safeName(name), file, content);
            ++copies.count;
        }
    }
    return copies;
}

}  // namespace beliefscope
