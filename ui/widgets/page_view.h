#pragma once

#include "core/scene/scene.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// What the window asks of a widget that shows one of its pages.
class PageView {
public:
    virtual ~PageView() = default;

    /// It is called just before the page with this id is shown. One widget may serve several pages.
    virtual void enter(const std::string& /*id*/) {}
    /// Sets the page up as a lesson or `render --scene` describes it.
    virtual void stage(const Scene& /*scene*/) {}
    virtual void showPanes(bool /*settings*/, bool /*beliefs*/) {}
    /// Sorts the page's own samples by likeness to these, if it has a gallery of its own.
    virtual void showAlike(const Rows& /*examples*/) {}
    /// Returns the widget that "Save picture" saves.
    virtual QWidget& figure() = 0;
    /// Returns the widget that should get the keyboard.
    virtual QWidget& mainView() { return figure(); }
    /// Returns the layout that takes the selection bar, or null if the page shows no samples of the study.
    virtual QBoxLayout* selectionSlot() { return nullptr; }
    /// Says why the page has nothing to show. It is empty if all is well.
    virtual QString problem() const { return {}; }
};

/// A page with its settings on the left, its beliefs on the right, and room for the selection bar under its centre.
class PanedPage : public QWidget, public PageView {
public:
    void showPanes(bool settings, bool beliefs) override {
        settings_->setVisible(settings);
        beliefs_->setVisible(beliefs);
    }
    QBoxLayout* selectionSlot() override { return centre_; }

protected:
    void layOut(QWidget* settings, int settingsWidth, QWidget* centre, QWidget* beliefs, int beliefsWidth) {
        setRole(this, "ruled");
        setRole(centre, "pane");
        centre->layout()->setContentsMargins(12, 8, 12, 2);
        centre_->addWidget(centre, 1);
        QHBoxLayout* panes = row({settings_ = settings, beliefs_ = beliefs}, 1);
        panes->insertLayout(1, centre_, 1);
        setLayout(panes);
        setScaledWidth(*settings, settingsWidth);
        setScaledWidth(*beliefs, beliefsWidth);
    }

private:
    QWidget* settings_ = nullptr;
    QBoxLayout* centre_ = column(nullptr, 0, 0);
    QWidget* beliefs_ = nullptr;
};

}  // namespace beliefscope::ui
