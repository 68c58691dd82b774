#pragma once

#include <QSize>

#include "core/study/study_map.h"
#include "ui/views/study_page.h"

namespace beliefscope::ui {

enum class View { Beliefs, Map, Reject, Window };

struct RenderRequest {
    View view = View::Window;
    std::filesystem::path file;
    /// Each view has a size of its own by default.
    std::optional<QSize> size;
    std::optional<MapSpace> space;
    std::optional<Tab> tab;
    /// By default, the most doubtful.
    std::optional<std::string> sample;
};

/// Saves the picture that the window's own widgets draw, without showing them. It needs a QApplication.
/// Returns null for a table of attributes.
std::shared_ptr<const Analysis> render(const Project& project, std::shared_ptr<const Study> study,
                                       const RenderRequest& request);

}  // namespace beliefscope::ui
