#pragma once

#include <QPushButton>

#include "ui/views/gallery.h"

namespace beliefscope::ui {

/// A button that drops down the gallery's size of thumbnails and its overlay.
class GalleryOptions : public QWidget {
public:
    GalleryOptions(Workspace& workspace, Gallery& gallery);
};

}  // namespace beliefscope::ui
