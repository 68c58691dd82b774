#pragma once

#include "core/project/project.h"

namespace beliefscope {

// Every change to a project's marks is written at once to a draft in the state folder, so that a crash loses none. The
// draft is deleted when the project is saved. It belongs to the project's file or, until there is one, to its data.

/// Merges changes that were made to the marks `before` into the draft. Throws InputError if it cannot be written.
void recordUnsaved(const Project& project, const Marks& before, const Marks& changes);
/// Returns the draft's changes to the project's marks. A damaged draft is set aside, and InputError is thrown.
Marks unsavedChanges(const Project& project);
/// Returns the studies that have a draft and no project file, the latest first.
std::vector<Project> unsavedStudies();
/// Moves the draft of a study that was never saved and whose data has moved.
void moveDraft(const Project& from, const Project& to);

/// Writes the project with copies of its pasted images beside it, deletes its draft, and returns the saved project.
/// Another window may have saved marks meanwhile, so the draft and `changes` are merged into those in the file.
Project saveProject(Project project, const fs::path& file, const Marks& changes = {});

/// Stores a pasted image, given as the bytes of a PNG file, and returns its path.
fs::path keepPastedImage(const std::string& png);

/// Returns the files that the study needs and that do not exist.
std::vector<fs::path> missingFiles(StudySpec spec);
/// Replaces `missing` with `found`, and finds the other missing files that moved along with it.
void relocate(StudySpec& spec, const fs::path& missing, const fs::path& found);

}  // namespace beliefscope
