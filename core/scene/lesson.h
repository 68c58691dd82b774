#pragma once

#include "core/scene/scene.h"

namespace beliefscope {

inline constexpr std::string_view kLessonEnding = ".lesson";

struct LessonStep {
    std::string title;
    std::string text;
    /// What the learner is asked to try.
    std::string task;
    Scene scene;
};

struct Lesson {
    /// The file's name without its ending and any leading number.
    std::string name;
    std::string title;
    std::string summary;
    std::vector<LessonStep> steps;
};

/// Reads a lesson in the format of docs/lessons.md. Throws InputError with the line and the cause.
Lesson readLesson(const fs::path& file);

/// Returns the files of the lessons that come with the program, sorted by name.
std::vector<fs::path> bundledLessons();

/// Finds a lesson by its bundled name or by its path. Throws UsageError or InputError.
Lesson findLesson(const std::string& nameOrFile);

/// Returns the bundled lesson that follows this one. There is none after the last, or after a teacher's own.
std::optional<Lesson> lessonAfter(const Lesson& lesson);

}  // namespace beliefscope
