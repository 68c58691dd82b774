#pragma once

#include <QSize>

#include "core/project/project.h"
#include "core/scene/lesson.h"
#include "core/study_map/study_map.h"

namespace beliefscope::ui {

/// What `render` can draw. The first three need a study, and Window can show any page.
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
    fs::path file;
    /// Each view has a size of its own by default.
    std::optional<QSize> size;
    Scene scene;
    /// A lesson whose text the window shows, and its step counted from 0.
    std::optional<Lesson> lesson;
    std::size_t step = 0;
    bool isPresenting = false;
};

struct Rendered {
    /// It is null for a table of attributes, and if there is no study.
    std::shared_ptr<const Analysis> analysis;
    /// It is set for View::Map.
    std::shared_ptr<const StudyMap> map;
};

/// Saves the picture that the window's own widgets draw, without showing them. It needs a QApplication. `study` is
/// null for a scene of the playground or the calculator.
Rendered render(const Project& project, std::shared_ptr<const Study> study, const RenderRequest& request,
                const Job& job = {});

}  // namespace beliefscope::ui

template <>
inline constexpr std::string_view beliefscope::kNames<beliefscope::ui::View> =
    "beliefs|map|reject|window|playground|loss|working|bells|staircase|calculator|fuse|cluster";
