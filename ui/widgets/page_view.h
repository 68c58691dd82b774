#pragma once

#include <QBoxLayout>

#include "core/scene/scene.h"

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
    /// Returns the widget that "Save picture" saves.
    virtual QWidget& figure() = 0;
    /// Returns the widget that should get the keyboard.
    virtual QWidget& mainView() { return figure(); }
    /// Returns the layout that takes the selection bar, or null if the page shows no samples of the study.
    virtual QBoxLayout* selectionSlot() { return nullptr; }
    /// Says why the page has nothing to show. It is empty if all is well.
    virtual QString problem() const { return {}; }
};

}  // namespace beliefscope::ui
