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

/// The format is in docs/lessons.md. Throws InputError with the line and the cause.
Lesson readLesson(const std::filesystem::path& file);

/// The files of the lessons that come with the program, in the order of their names.
std::vector<std::filesystem::path> bundledLessons();

/// A bundled lesson's name, or a file's path. Throws UsageError or InputError.
Lesson findLesson(const std::string& nameOrFile);

}  // namespace beliefscope
