#include "ui/label/label_gallery.h"

#include "ui/style/words.h"

namespace beliefscope::ui {

LabelGallery::LabelGallery(Workspace& workspace)
    : SampleGrid("labelGallery", workspace, workspace.pictures.thumbnails(), 104, 1), workspace_(workspace) {
    connect(this, &SampleGrid::picked, this, &SampleGrid::setCurrent);
    connect(&workspace.session, &Session::studyReplaced, this, [this] {
        showsAll_ = true;
        display({}, {}, {});
        setCurrent({});
    });
}

void LabelGallery::displayRows(Rows rows) {
    display(
        std::move(rows), [this](std::size_t row) { return tileOf(row); }, "There are no samples here.",
        rowRange(0, workspace_.session.study()->size()));
}

void LabelGallery::showRows(Rows rows) {
    showsAll_ = false;
    displayRows(std::move(rows));
    if (this->rows().empty()) return;
    workspace_.selection.select(this->rows().front());
    setCurrent(this->rows().front());
}

void LabelGallery::showAll() {
    showRows(workspace_.session.study()->wholeData());
    showsAll_ = true;
}

void LabelGallery::refresh() {
    if (showsAll_ && rows().empty()) return showAll();
    displayRows(showsAll_ ? workspace_.session.study()->wholeData() : rows());
}

void LabelGallery::advance() {
    const Rows selected = workspace_.selection.selected();
    if (selected.empty()) return;
    const auto next = std::ranges::find(rows(), selected.back()) + 1;
    if (next == rows().end()) return;
    workspace_.selection.select(*next);
    setCurrent(*next);
}

SampleGrid::Tile LabelGallery::tileOf(std::size_t row) const {
    const Study& study = *workspace_.session.study();
    Tile tile{text(study.id(row)), study.image(row), {}, static_cast<int>(study.labels.classes.size())};
    const int label = study.labels.of(row);
    if (label >= 0) {
        tile.classes = {label};
        tile.lines = {"✓ " + text(isolated(study.labels.classes[label]))};
    } else if (label == kOutOfDomain) {
        tile.lines = {"✓ none of these"};
    } else if (const auto& analysis = workspace_.session.analysis()) {
        tile.classes = {analysis->topClass(row)};
        tile.lines = {text(isolated(study.classes()[analysis->topClass(row)])) + '?'};
    } else {
        tile.lines = {tile.id.section('/', -1)};
    }
    return tile;
}

}  // namespace beliefscope::ui
