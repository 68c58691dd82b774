#include "ui/shell/pages.h"

#include "ui/style/words.h"

namespace beliefscope::ui {

namespace {

/// A page always gets all the room that there is. Asking for their heights would lay out the text of every hidden page
/// whenever a label changes.
class PageStack : public QStackedWidget {
public:
    bool hasHeightForWidth() const override { return false; }
};

}  // namespace

Pages::Pages(Workspace& workspace, QWidget* selectionBar, std::initializer_list<QWidget*> buttons)
    : workspace_(workspace), selectionBar_(selectionBar), stack_(new PageStack) {
    selectionBar->setParent(this);
    named(tabs_, "tabs")->setDrawBase(false);
    tabs_->setFocusPolicy(Qt::TabFocus);
    tabs_->setExpanding(false);
    auto* strip = new QWidget;
    setRole(strip, "strip");
    strip->setLayout(row({tabs_, nullptr}));
    strip->layout()->setContentsMargins(0, 0, 8, 0);
    for (QWidget* button : buttons) strip->layout()->addWidget(button);
    QVBoxLayout* layout = column(this, 0, 0, {strip});
    layout->addWidget(stack_, 1);

    connect(tabs_, &QTabBar::currentChanged, this, [this](int tab) { turnTo(pages_[offered_.at(tab)].id); });
    const Selection* selection = &workspace.selection;
    connect(selection, &Selection::galleryWanted, this, [this] { turnTo("images"); });
    connect(selection, &Selection::closerLookWanted, this, [this] {
        if (!current().id.ends_with("inspect")) lookedFrom_ = current().id;
        turnTo(workspace_.session.analysis() ? "inspect" : "bare-inspect");
    });
    connect(selection, &Selection::lookEnded, this, [this] {
        const std::string usual = workspace_.session.analysis() ? "images" : "label";
        const std::string from = std::exchange(lookedFrom_, usual);
        turnTo(isOffered(page(from)) ? from : usual);
    });
    connect(selection, &Selection::batchWanted, this, [this] { turnTo("batch"); });
    connect(selection, &Selection::randomLabelsWanted, this, [this] { turnTo("label"); });
    connect(selection, &Selection::alikeWanted, this, [this](const Rows& examples) {
        if (current().id != "label" && workspace_.session.analysis()) return workspace_.selection.leadToAlike(examples);
        turnTo("label");
        current().view->showAlike(examples);
    });
    connect(selection, &Selection::viewFocusWanted, this, [this] { current().view->mainView().setFocus(); });
    connect(&workspace.session, &Session::imagesAdded, this, [this] {
        if (current().id != "inspect") turnTo("images");
    });
}

void Pages::fillMenu(QMenu& menu) {
    for (const Page& page : pages_) {
        QAction* action = menu.addAction(page.title, page.shortcut, this, [this, id = page.id] { turnTo(id); });
        connect(this, &Pages::turned, action, [this, action, page] { action->setVisible(isOffered(page)); });
    }
}

bool Pages::isOffered(const Page& page) const {
    using Needs = Page::Needs;
    const Session& session = workspace_.session;
    const bool hasOutputs = session.study() && session.study()->hasOutputs();
    switch (page.needs) {
        case Needs::NoStudy: return !session.study();
        case Needs::Table: return session.study() && !hasOutputs;
        case Needs::Outputs: return hasOutputs;
        case Needs::NoHead: return hasOutputs && session.study()->needsLabels();
        case Needs::Analysis: return session.analysis() != nullptr;
        case Needs::Nothing: break;
    }
    return true;
}

void Pages::turnTo(std::string_view id) {
    const auto tab = std::ranges::find(offered_, indexOf(id));
    if (tab == offered_.end()) return;
    if (std::exchange(current_, *tab) != *tab) workspace_.selection.setScope(Selection::Scope::Listed);
    PageView& view = *current().view;
    view.enter(current().id);
    if (QBoxLayout* slot = view.selectionSlot()) slot->addWidget(selectionBar_);
    stack_->setCurrentWidget(current().widget);
    const QSignalBlocker quiet(tabs_);
    tabs_->setCurrentIndex(static_cast<int>(tab - offered_.begin()));
    if (!tabs_->hasFocus()) view.mainView().setFocus();  // the arrow keys may be moving along the tabs
    emit turned();
}

void Pages::offerPages() {
    const Session& session = workspace_.session;
    const QSignalBlocker quiet(tabs_);
    while (tabs_->count() > 0) tabs_->removeTab(0);
    offered_.clear();
    for (const Page& page : pages_) {
        if (!isOffered(page)) continue;
        offered_.push_back(indexOf(page.id));
        const QString title = page.id == "images" ? capitalised(samplesNoun(*session.study())) : page.title;
        tabs_->setTabToolTip(tabs_->addTab(QString(title).remove('&')), page.shortcut.toString());
    }
}

void Pages::followClasses() {
    const auto isRight = [this](const Page& page) {
        return isOffered(page) == (std::ranges::count(offered_, indexOf(page.id)) > 0);
    };
    if (std::ranges::all_of(pages_, isRight)) return;
    offerPages();
    // The map and the viewer stay open when the first head comes.
    if (const std::string& id = current().id; id.starts_with("bare-") && workspace_.session.analysis())
        return turnTo(id.substr(id.find('-') + 1));
    if (!isOffered(current())) return turnTo("label");
    const QSignalBlocker quiet(tabs_);
    tabs_->setCurrentIndex(static_cast<int>(std::ranges::find(offered_, current_) - offered_.begin()));
    emit turned();
}

void Pages::followStudy() {
    const Session& session = workspace_.session;
    offerPages();
    const std::string& saved = session.project().view.tab;
    if (session.study() && std::ranges::count(offered_, indexOf(saved)) > 0) return turnTo(saved);
    if (session.study() && session.study()->hasOutputs() && session.study()->model().isBackbone) return turnTo("label");
    turnTo(session.analysis() && session.study()->model().onPoints ? "map" : pages_[offered_.front()].id);
}

void Pages::showPanes(bool settings, bool beliefs) {
    for (const Page& page : pages_) page.view->showPanes(settings, beliefs);
}

}  // namespace beliefscope::ui
