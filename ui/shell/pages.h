#pragma once

#include <QMenu>
#include <QStackedWidget>
#include <QTabBar>

#include "ui/state/workspace.h"
#include "ui/widgets/page_view.h"

namespace beliefscope::ui {

struct Page {
    /// What must be open for the page to be offered.
    enum class Needs { Nothing, NoStudy, Table, Outputs, NoHead, Analysis };

    /// The page's name in scenes and project files.
    std::string id;
    /// An ampersand marks its letter in the View menu.
    QString title;
    Needs needs = Needs::Nothing;
    QKeySequence shortcut;
    QWidget* widget = nullptr;
    PageView* view = nullptr;
};

/// The registry of the window's pages. It shows one of them, under a strip with a tab for each page that is offered.
class Pages : public QWidget {
    Q_OBJECT

public:
    /// `selectionBar` moves to whichever page is shown, and `buttons` go at the end of the strip.
    Pages(Workspace& workspace, QWidget* selectionBar, std::initializer_list<QWidget*> buttons);

    template <class View>
    void add(Page page, View* view) {
        page.widget = view;
        page.view = view;
        pages_.push_back(std::move(page));
        if (stack_->indexOf(view) < 0) stack_->addWidget(view);
    }

    /// Adds an item for each page. It is visible while the page is offered.
    void fillMenu(QMenu& menu);
    /// Shows a page, unless it is not offered.
    void turnTo(std::string_view id);
    /// Offers the pages that suit the open study, and shows the one that it was saved on.
    void followStudy();
    /// Offers them again, since the analysis may have come or gone.
    void followClasses();
    void showPanes(bool settings, bool beliefs);

    const Page& current() const { return pages_[current_]; }
    const Page& page(std::string_view id) const { return pages_.at(indexOf(id)); }

signals:
    void turned();

private:
    std::size_t indexOf(std::string_view id) const { return std::ranges::find(pages_, id, &Page::id) - pages_.begin(); }
    bool isOffered(const Page& page) const;
    void offerPages();

    Workspace& workspace_;
    QWidget* selectionBar_;
    QTabBar* tabs_ = new QTabBar;
    QStackedWidget* stack_;
    std::vector<Page> pages_;
    /// The index into `pages_` of each tab.
    std::vector<std::size_t> offered_;
    std::size_t current_ = 0;
    /// The page from which the user last looked closer.
    std::string lookedFrom_ = "images";
};

}  // namespace beliefscope::ui
