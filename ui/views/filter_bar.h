#pragma once

#include <QButtonGroup>
#include <QLineEdit>

#include "ui/state/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flow_layout.h"

namespace beliefscope::ui {

/// The filter's controls: verdicts with their counts, a search, and the set, class, tag, categories and order.
class FilterBar : public QWidget {
public:
    explicit FilterBar(Workspace& workspace);

    /// What the filter is being used for, which decides the controls that make sense.
    enum class Use { Gallery, Map, Metrics };
    void setUse(Use use);
    void focusSearch();
    /// Adds a control that is shown only above the gallery.
    void addGalleryControl(QWidget* control);

private:
    QLayout* makeChips();
    void fillClasses();
    void displayChips(const Analysis& analysis);
    void displaySets(const Study& study);
    void displayTags();
    void displayCategories(const Study& study);
    void displayDecided(const Study& study);
    void display();
    void edit(const std::function<void(Filter&)>& change);

    Workspace& workspace_;
    Use use_ = Use::Gallery;
    QButtonGroup groups_;
    FlowLayout* choices_ = new FlowLayout(6);
    QLineEdit* search_ = named(new QLineEdit, "search");
    QComboBox* set_ = makeComboBox("setFilter", "Data set");
    QComboBox* class_ = makeComboBox("classFilter", "Class");
    QComboBox* order_ = makeComboBox("order", "Order");
    QComboBox* tag_ = makeComboBox("tagFilter", "Tag");
    QPushButton* like_ = makeButton("Most alike first  ✕", "likeOrder", "chip");
    QPushButton* lasso_ = makeButton("In the lasso  ✕", "lassoed", "chip");
    QPushButton* decided_ = makeButton({}, "decidedFilter", "chip");
    std::map<std::string, QComboBox*> categories_;
    QHBoxLayout* secondRow_ = row({});
    QWidget* galleryControl_ = nullptr;
};

}  // namespace beliefscope::ui
