#include "core/project/drafts.h"

#include <fmt/core.h>

#include <utility>

#include "core/base/files.h"
#include "core/base/folders.h"
#include "core/io/hash.h"
#include "core/study/options.h"

namespace beliefscope {
namespace {

constexpr const char* kOfStudy = "study-";

fs::path draftsFolder() {
    return stateFolder() / "unsaved";
}

fs::path pastedFolder() {
    return stateFolder() / "pasted";
}

fs::path draftOfFile(const fs::path& file) {
    std::error_code unreadable;
    return draftsFolder() / fmt::format("project-{}{}",
                                        sha256(fs::weakly_canonical(fs::absolute(file), unreadable).string()),
                                        kProjectEnding);
}

/// A project that has moved, rather than been copied, keeps the draft of its old place until it is saved again.
fs::path draftOf(const Project& project) {
    if (project.file.empty())
        return draftsFolder() / fmt::format("{}{}{}", kOfStudy, sha256(identityOfData(project.spec)), kProjectEnding);
    const bool hasMoved =
        !project.savedAs.empty() && !isThere(project.savedAs) && isThere(draftOfFile(project.savedAs));
    return draftOfFile(hasMoved ? project.savedAs : project.file);
}

Marks marksOnDisk(const Project& project) try { return readProject(project.file).marks; } catch (const InputError&) {
    return project.marks;  // the project has no file yet, or its file is damaged and will be replaced
}

fs::path copiedBeside(const fs::path& image, const fs::path& project) {
    const fs::path folder = project.parent_path() / (project.stem().string() + " images");
    makeFolder(folder);
    writeFile(folder / image.filename(), readFile(image));
    return folder / image.filename();
}

}  // namespace

Marks unsavedChanges(const Project& project) {
    const fs::path draft = draftOf(project);
    try {
        return isThere(draft) ? readProject(draft).marks : Marks();
    } catch (const InputError& error) {
        const fs::path aside = fs::path(draft).replace_extension(".damaged");
        std::error_code unwritable;
        fs::rename(draft, aside, unwritable);
        throw InputError("unsaved tags cannot be read, and were set aside as " + aside.string() + ". " + error.what());
    }
}

void recordUnsaved(const Project& project, const Marks& before, const Marks& changes) {
    const Marks saved = marksOnDisk(project);
    Marks all = saved;
    applyChanges(all, unsavedChanges(project));  // another window may have added to the draft
    mergeChanges(all, before, changes);
    Project draft = project;
    draft.marks = changesBetween(saved, all);
    makeFolder(draftsFolder());
    if (!draft.marks.empty()) return writeProject(draftOf(project), draft);
    std::error_code absent;
    fs::remove(draftOf(project), absent);
}

std::vector<Project> unsavedStudies() {
    std::multimap<fs::file_time_type, Project, std::greater<>> byTime;
    std::error_code error;
    for (fs::directory_iterator entry(draftsFolder(), error); !error && entry != fs::end(entry);
         entry.increment(error)) {
        if (!entry->path().filename().string().starts_with(kOfStudy) || entry->path().extension() != kProjectEnding)
            continue;
        try {
            byTime.emplace(entry->last_write_time(error), readProject(entry->path()));
        } catch (const InputError&) {
            continue;  // it is reported when its study is opened
        }
    }
    std::vector<Project> studies;
    for (auto& [time, draft] : byTime) {
        draft.file.clear();
        draft.marks.clear();
        studies.push_back(std::move(draft));
    }
    return studies;
}

void moveDraft(const Project& from, const Project& to) {
    if (draftOf(from) == draftOf(to) || !isThere(draftOf(from))) return;
    recordUnsaved(to, from.marks, unsavedChanges(from));
    std::error_code absent;
    fs::remove(draftOf(from), absent);
}

Project saveProject(Project project, const fs::path& file, const Marks& changes) {
    const fs::path draft = draftOf(project);
    for (const fs::path* source : pathsOf(project.spec)) {
        if (isWithin(file, *source) && isWithin(*source, file))
            throw InputError(file, "this is one of the study's own files");
    }
    const Marks opened = std::exchange(project.marks, marksOnDisk(project));
    mergeChanges(project.marks, opened, unsavedChanges(project));
    mergeChanges(project.marks, opened, changes);
    project.file = project.savedAs = fs::absolute(file);
    project.isChanged = false;
    for (fs::path& image : project.spec.added) {
        if (isWithin(image, pastedFolder()) && isThere(image)) image = copiedBeside(image, project.file);
    }
    writeProject(file, project);
    std::error_code absent;
    for (const fs::path& outdated : {draft, draftOf(project)}) fs::remove(outdated, absent);
    return project;
}

fs::path keepPastedImage(const std::string& png) {
    fs::path file = pastedFolder() / ("pasted-" + sha256(png).substr(0, 10) + ".png");
    makeFolder(pastedFolder());
    writeFile(file, png);
    return file;
}

std::vector<fs::path> missingFiles(StudySpec spec) {
    spec.added.clear();
    std::vector<fs::path> missing;
    for (const fs::path* path : pathsOf(spec)) {
        if (!isThere(*path)) missing.push_back(*path);
    }
    return missing;
}

void relocate(StudySpec& spec, const fs::path& missing, const fs::path& found) {
    for (fs::path* path : pathsOf(spec)) {
        const fs::path alongside = (found / path->lexically_relative(missing)).lexically_normal();
        if (*path == missing) {
            *path = found;
        } else if (!isThere(*path) && isThere(alongside)) {
            *path = alongside;
        }
    }
}

}  // namespace beliefscope
