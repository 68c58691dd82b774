#pragma once

#include "app/study_options.h"
#include "core/scene/lesson.h"

namespace beliefscope::app {

/// The flags --lesson and --step, which the window and `render` share.
class LessonOptions {
public:
    void addTo(CLI::App& command);
    /// Returns the named lesson, if any. Throws InputError for an unreadable file, and UsageError for an unknown name
    /// or step.
    std::optional<Lesson> lesson() const;
    /// Returns the step, counted from 0.
    std::size_t step() const { return step_ - 1; }

private:
    std::string name_;
    std::size_t step_ = 1;
};

/// Applies the study's flags and then each KEY=VALUE to `scene`, and returns the scene's project. That names no study
/// for the playground or the calculator. Throws UsageError, or InputError for an unreadable project.
Project setScene(Scene& scene, const StudyOptions& study, const std::vector<std::string>& assignments);

}  // namespace beliefscope::app
