#pragma once

#include "core/project/project.h"

namespace beliefscope {

// Changes to a project's marks go at once into a draft in the state folder, where they stay until the project is
// saved. A draft belongs to the project's file or, while it has none, to its data.

/// Adds these to the changes that the draft already holds. Throws InputError where it cannot be written.
void recordUnsaved(const Project& project, const Marks& changes);
/// To be laid over the project's own marks. Throws InputError for a damaged draft, which is set aside.
Marks unsavedChanges(const Project& project);

/// The studies that have a draft and no project file, the latest first. Each opens as it is.
std::vector<Project> unsavedStudies();

/// For a study that was never saved, and whose data has moved.
void moveDraft(const Project& from, const Project& to);

/// Writes the project, with copies of its pasted images beside it, and then drops its draft. Returns it as it now is.
/// Its marks are those that its file holds now, which another window may have added to, then the draft's, then
/// `changes`.
Project saveProject(Project project, const std::filesystem::path& file, const Marks& changes = {});

/// Keeps a pasted image, given as a PNG's content, where a study can name it.
std::filesystem::path keepPastedImage(const std::string& png);

/// The files that a study cannot open without.
std::vector<std::filesystem::path> missingFiles(StudySpec spec);
/// Puts `found` in place of `missing`, and finds those other missing files that moved along with it.
void relocate(StudySpec& spec, const std::filesystem::path& missing, const std::filesystem::path& found);

}  // namespace beliefscope
