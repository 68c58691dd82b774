#pragma once

#include <QSize>

#include "core/project/project.h"
#include "core/scene/lesson.h"
#include "core/study_map/study_map.h"

namespace beliefscope::ui {

/// The first four are of a study, though the window can show any page.
enum class View {
    Beliefs,
    Map,
    Reject,
    Window,
    Playground,
    Loss,
    WorkedExample,
    Bells,
    Staircase,
    Calculator,
    Fuse,
    Cluster
};

struct RenderRequest {
    View view = View::Window;
    std::filesystem::path file;
    /// Each view has a size of its own by default.
    std::optional<QSize> size;
    Scene scene;
    /// For the window: a lesson whose text to show, and the step, from 0.
    std::optional<Lesson> lesson;
    std::size_t step = 0;
    bool isPresenting = false;
};

struct Rendered {
    /// Null for a table of attributes, and where there is no study.
    std::shared_ptr<const Analysis> analysis;
    /// For View::Map.
    std::shared_ptr<const StudyMap> map;
};

/// Saves the picture that the window's own widgets draw, without showing them. It needs a QApplication. `study` is
/// null for a scene of the playground or the calculator.
Rendered render(const Project& project, std::shared_ptr<const Study> study, const RenderRequest& request);

}  // namespace beliefscope::ui

template <>
inline constexpr std::string_view beliefscope::kNames<beliefscope::ui::View> =
    "beliefs|map|reject|window|playground|loss|working|bells|staircase|calculator|fuse|cluster";
