#pragma once

#include "app/study_options.h"
#include "core/scene/lesson.h"

namespace beliefscope::app {

/// --lesson and --step, which the window and `render` share.
class LessonOptions {
public:
    void addTo(CLI::App& command);
    /// Throws InputError for a file that cannot be read, and UsageError for a name or a step that there is not.
    std::optional<Lesson> lesson() const;
    /// From 0.
    std::size_t step() const { return step_ - 1; }

private:
    std::string name_;
    std::size_t step_ = 1;
};

/// Lays the study's flags, and then each KEY=VALUE, over `scene`. Returns the project that the scene is set in; for the
/// playground and the calculator it names no study. Throws UsageError, and InputError for a project that cannot be
/// read.
Project setScene(Scene& scene, const StudyOptions& study, const std::vector<std::string>& assignments);

}  // namespace beliefscope::app
