#pragma once

#include "ui/widgets/sample_grid.h"

namespace beliefscope::ui {

/// The Label page's tiles. They keep their places while they are labelled, and need no analysis.
class LabelGallery : public SampleGrid {
public:
    explicit LabelGallery(Workspace& workspace);

    /// Shows these samples, and selects the first.
    void showRows(Rows rows);
    /// Shows the same samples again, and any that the running network has added to "all".
    void refresh();
    /// Shows all the data, in the order of its files.
    void showAll();
    /// Selects the tile after the last selected one.
    void advance();

private:
    Tile tileOf(std::size_t row) const;
    void displayRows(Rows rows);

    Workspace& workspace_;
    bool showsAll_ = true;
};

}  // namespace beliefscope::ui
