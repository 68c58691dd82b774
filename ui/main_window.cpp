#include "ui/main_window.h"

#include <QActionGroup>
#include <QDragEnterEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QSettings>

#include "core/study/demos.h"
#include "ui/plots/figure_file.h"
#include "ui/style/words.h"
#include "ui/views/error_banner.h"
#include "ui/views/help.h"
#include "ui/views/open_dialog.h"
#include "ui/views/save_dialogs.h"
#include "ui/views/start_page.h"
#include "ui/views/status_strip.h"

namespace beliefscope::ui {
namespace {

const QStringList kThemeNames{"System", "Light", "Dark"};

void addThemeMenu(QMenu& menu) {
    auto* group = new QActionGroup(&menu);
    for (const QString& name : kThemeNames) {
        QAction* action = menu.addAction('&' + name, &menu, [name] {
            QSettings().setValue("theme", name);
            applyTheme(savedTheme());
        });
        action->setCheckable(true);
        action->setChecked(kThemeNames.indexOf(name) == static_cast<int>(savedTheme()));
        group->addAction(action);
    }
}

}  // namespace

ThemeMode savedTheme() {
    return static_cast<ThemeMode>(std::max<qsizetype>(0, kThemeNames.indexOf(QSettings().value("theme").toString())));
}

MainWindow::MainWindow(Workspace& workspace)
    : session_(workspace.session),
      studyPage_(new StudyPage(workspace)),
      banner_(new ErrorBanner),
      status_(new StatusStrip(session_)),
      dialog_(new OpenDialog(this)) {
    setAcceptDrops(true);
    setMinimumSize(1180, 520);  // fixed, so that no content can push the window off a small screen
    layOut();
    addFileMenu();
    addViewMenu();
    QMenu* help = menuBar()->addMenu("&Help");
    help->addAction("How to &read BeliefScope", QKeySequence::HelpContents, this, [this] { showGuide(this); });
    help->addAction("&About", this, [this] { showAbout(this); });

    connect(dialog_, &OpenDialog::specChosen, this,
            [this](const StudySpec& spec) { openStudy(spec, initialSettings(spec)); });
    connect(banner_, &ErrorBanner::correctionWanted, dialog_, &QDialog::open);
    connect(&session_, &Session::studyReplaced, this, &MainWindow::followStudy);
    connect(&session_, &Session::failed, this, [this](const QString& message) { banner_->report(message, false); });
    connect(&session_, &Session::openingFailed, this,
            [this](const QString& message) { banner_->report(message, true); });
    connect(&session_, &Session::exported, this,
            [this](const QString& folder) { status_->announce("The results are in " + folder); });
    followStudy();
}

void MainWindow::layOut() {
    auto* start = new StartPage;
    connect(start, &StartPage::openWanted, dialog_, &QDialog::open);
    connect(start, &StartPage::demoWanted, this, &MainWindow::openDemo);
    pages_->addWidget(start);
    pages_->addWidget(studyPage_);
    setCentralWidget(new QWidget);
    QVBoxLayout* layout = column(centralWidget(), 0, 0);
    layout->addWidget(banner_);
    layout->addWidget(pages_, 1);
    layout->addWidget(status_);
}

void MainWindow::addFileMenu() {
    QMenu* menu = menuBar()->addMenu("&File");
    menu->addAction("&Open a model and images…", QKeySequence::Open, dialog_, &QDialog::open);
    QMenu* demos = menu->addMenu("&Demos");
    for (const Demo& demo : demoCatalogue())
        demos->addAction(text(demo.title), this, [this, &demo] { openDemo(demo.name); });
    menu->addSeparator();
    studyActions_ << menu->addAction("&Export results…", Qt::CTRL | Qt::Key_E, this, &MainWindow::exportResults)
                  << menu->addAction("&Save picture…", QKeySequence::Save, this, &MainWindow::savePicture);
    menu->addSeparator();
    studyActions_ << menu->addAction("&Close study", Qt::CTRL | Qt::Key_W, this, [this] {
        banner_->hide();
        session_.close();
    });
    menu->addAction("&Quit", Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

void MainWindow::addViewMenu() {
    QMenu* menu = menuBar()->addMenu("&View");
    const auto addTab = [&](const QString& title, Qt::Key key, Tab tab) {
        studyActions_ << menu->addAction(title, Qt::CTRL | key, this, [this, tab] { studyPage_->showTab(tab); });
    };
    addTab("&Images", Qt::Key_1, Tab::Images);
    addTab("&Map", Qt::Key_2, Tab::Map);
    addTab("&Evaluate", Qt::Key_3, Tab::Evaluate);
    menu->addSeparator();
    addThemeMenu(*menu->addMenu("&Theme"));
}

void MainWindow::followStudy() {
    const auto& analysis = session_.analysis();
    pages_->setCurrentIndex(analysis ? 1 : 0);
    if (!analysis) pages_->currentWidget()->setFocus();
    setWindowTitle(analysis ? text(analysis->study->title) + " – BeliefScope" : "BeliefScope");
    for (QAction* action : studyActions_) action->setEnabled(analysis != nullptr);
}

void MainWindow::openStudy(const StudySpec& spec, const Settings& settings, double rejectShare) {
    banner_->hide();
    if (spec.demo.empty()) dialog_->setSpec(spec);
    session_.open(spec, settings, rejectShare);
}

void MainWindow::openDemo(const std::string& name) {
    const StudySpec spec{.demo = name};
    openStudy(spec, initialSettings(spec));
}

void MainWindow::exportResults() {
    const auto folder = askForResultsFolder(this);
    if (folder && session_.analysis()) session_.exportTo(*folder);
}

void MainWindow::savePicture() {
    const auto file = askForPictureFile(this);
    if (!file) return;
    try {
        saveFigure(studyPage_->figure(), *file);
        status_->announce("Saved " + text(file->string()));
    } catch (const std::runtime_error& error) {
        banner_->report(error.what(), false);
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->urls().value(0).isLocalFile());
}

void MainWindow::dropEvent(QDropEvent* event) {
    std::vector<std::filesystem::path> files;
    for (const QUrl& url : event->mimeData()->urls()) files.emplace_back(url.toLocalFile().toStdString());
    dialog_->takeDropped(files);
    dialog_->open();
}

}  // namespace beliefscope::ui
