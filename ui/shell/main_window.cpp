#include "ui/shell/main_window.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QDragEnterEvent>
#include <QMenuBar>
#include <QSettings>

#include "core/export/model_export.h"
#include "core/methods/catalogue.h"
#include "core/project/saved_fit.h"
#include "core/run/demos.h"
#include "ui/audit/batch_view.h"
#include "ui/audit/diff_view.h"
#include "ui/cluster/cluster_view.h"
#include "ui/fuse/fuse_view.h"
#include "ui/label/label_export_menu.h"
#include "ui/label/label_view.h"
#include "ui/opening/backbone_dialog.h"
#include "ui/opening/intake.h"
#include "ui/shell/doctor_dialog.h"
#include "ui/shell/error_banner.h"
#include "ui/shell/exports.h"
#include "ui/shell/figure_menu.h"
#include "ui/shell/help.h"
#include "ui/shell/model_menu.h"
#include "ui/shell/status_strip.h"
#include "ui/teach/calculator_view.h"
#include "ui/teach/demo_stager.h"
#include "ui/teach/playground_page.h"
#include "ui/train/train_dialog.h"
#include "ui/views/bare_page.h"
#include "ui/views/selection_bar.h"
#include "ui/views/start_page.h"
#include "ui/views/study_page.h"
#include "ui/views/table_page.h"

namespace beliefscope::ui {
namespace {

const QStringList kThemeNames{"Light", "Dark", "System"};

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
    const qsizetype saved = kThemeNames.indexOf(QSettings().value("theme").toString());
    return saved < 0 ? ThemeMode::System : static_cast<ThemeMode>(saved);
}

MainWindow::MainWindow(Workspace& workspace)
    : workspace_(workspace),
      session_(workspace.session),
      clusterUnknown_(makeButton("Cluster the unknown →", "clusterUnknown", "flat")),
      lessonsButton_(makeButton("Lessons", "lessons", "flat")),
      selectionBar_(new SelectionBar(workspace)),
      pages_(new Pages(workspace, selectionBar_, {clusterUnknown_, lessonsButton_})),
      startPage_(new StartPage),
      studyPage_(new StudyPage(workspace)),
      tablePage_(new TablePage(session_)),
      playgroundPage_(new PlaygroundPage(workspace.background)),
      clusterView_(new ClusterView(workspace)),
      lessonBar_(new LessonBar),
      lessons_(new LessonMenu(*lessonBar_, this)),
      stager_(std::make_unique<DemoStager>(session_)),
      presentation_(new Presentation(this)),
      figures_(new FigureMenu(this)),
      banner_(new ErrorBanner),
      status_(new StatusStrip(session_, workspace_.auditing)),
      dialog_(new OpenDialog(this)),
      labelExports_(new LabelExportMenu(workspace, this)),
      projects_(new ProjectFiles(workspace, this, [this] { return pageToSave(); })),
      intake_(std::make_unique<Intake>(session_, *projects_, *lessons_, *dialog_)) {
    setAcceptDrops(true);
    setMinimumSize(1180, 520);  // fixed, so that no content can push the window off a small screen
    addPages();
    setCentralWidget(new QWidget);
    column(centralWidget(), 0, 0, {banner_, pages_, lessonBar_, status_})->setStretch(1, 1);
    addFileMenu();
    addEditMenu();
    studyActions_ << menuBar()->addMenu(&selectionBar_->menu());
    auto* models = new ModelMenu(session_, this);
    menuBar()->addMenu(models);
    connect(models, &ModelMenu::trainingWanted, this, &MainWindow::showTrainDialog);
    addViewMenu();
    menuBar()->addMenu(lessons_);
    QMenu* help = menuBar()->addMenu("&Help");
    help->addAction("How to &read BeliefScope", QKeySequence::HelpContents, this, [this] { showGuide(this); });
    help->addAction("&Check the GPU and the libraries…", new DoctorDialog(workspace.background, this), &QDialog::open);
    help->addAction("&About", this, [this] { showAbout(this); });

    connectOpening();
    connectTeaching();
    connectTools();
    connect(&session_, &Session::studyReplaced, pages_, &Pages::followStudy);
    connect(&session_, &Session::classesChanged, this, &MainWindow::followClasses);
    connect(&session_, &Session::saved, this, [this] { attempted_ = session_.project(); });
    connect(&session_, &Session::analysisChanged, this, &MainWindow::followProject);
    connect(&session_, &Session::toolsChanged, this, &MainWindow::followProject);
    connect(&workspace.marking, &Marking::changed, this, &MainWindow::followProject);
    connect(&session_, &Session::failed, this, [this](const QString& message) { banner_->report(message, false); });
    connect(&workspace.background, &Background::failed, &session_, &Session::failed);
    connect(figures_, &FigureMenu::failed, &session_, &Session::failed);
    connect(figures_, &FigureMenu::announced, status_, &StatusStrip::announce);
    workspace.selection.setScope(Selection::Scope::Listed);
    pages_->followStudy();
    followClasses();
    followProject();
}

MainWindow::~MainWindow() = default;

void MainWindow::addPages() {
    using enum Page::Needs;
    pages_->add({"start", "&Start", NoStudy, Qt::CTRL | Qt::Key_1}, startPage_);
    pages_->add({"table", "Ta&ble", Table, Qt::CTRL | Qt::Key_1}, tablePage_);
    pages_->add({"images", "&Images", Analysis, Qt::CTRL | Qt::Key_1}, studyPage_);
    pages_->add({"map", "&Map", Analysis, Qt::CTRL | Qt::Key_2}, studyPage_);
    pages_->add({"evaluate", "&Evaluate", Analysis, Qt::CTRL | Qt::Key_3}, studyPage_);
    pages_->add({"inspect", "I&nspect", Analysis, Qt::CTRL | Qt::Key_4}, studyPage_);
    pages_->add({"label", "&Label", Outputs, Qt::CTRL | Qt::Key_L}, new LabelView(workspace_, *labelExports_));
    auto* bare = new BarePage(workspace_);
    pages_->add({"bare-map", "&Map", NoHead, Qt::CTRL | Qt::Key_2}, bare);
    pages_->add({"bare-inspect", "I&nspect", NoHead, Qt::CTRL | Qt::Key_4}, bare);
    pages_->add({"batch", "Batc&h", Analysis, Qt::CTRL | Qt::Key_9}, new BatchView(workspace_));
    pages_->add({"diff", "Two mo&dels", Analysis, Qt::CTRL | Qt::Key_D}, new DiffView(workspace_));
    pages_->add({"cluster", "&Cluster", Nothing, Qt::CTRL | Qt::Key_7}, clusterView_);
    pages_->add({"fuse", "F&use", Nothing, Qt::CTRL | Qt::Key_6}, new FuseView(workspace_));
    pages_->add({"playground", "&Playground", Nothing, Qt::CTRL | Qt::Key_5}, playgroundPage_);
    pages_->add({"calculator", "Mass c&alculator", Nothing, Qt::CTRL | Qt::Key_8}, new CalculatorView);
    connect(pages_, &Pages::turned, this, &MainWindow::followPage);
    workspace_.auditing.start();
}

void MainWindow::connectOpening() {
    connect(startPage_, &StartPage::openWanted, this, &MainWindow::showOpenDialog);
    connect(startPage_, &StartPage::backboneWanted, this, [this] { showBackboneDialog({}); });
    connect(dialog_, &OpenDialog::backboneWanted, this, &MainWindow::showBackboneDialog);
    connect(labelExports_, &LabelExportMenu::projectWanted, this, &MainWindow::openProject);
    connect(startPage_, &StartPage::trainingWanted, this, &MainWindow::showTrainDialog);
    connect(startPage_, &StartPage::demoWanted, this, &MainWindow::openDemo);
    connect(startPage_, &StartPage::projectDialogWanted, projects_, &ProjectFiles::askToOpen);
    connect(startPage_, &StartPage::projectFileWanted, projects_, &ProjectFiles::openFile);
    connect(startPage_, &StartPage::projectWanted, projects_, &ProjectFiles::open);
    connect(tablePage_, &TablePage::changeWanted, this, &MainWindow::showOpenDialog);
    connect(dialog_, &OpenDialog::specChosen, this, &MainWindow::takeSpec);
    connect(dialog_, &OpenDialog::announced, &session_, &Session::announced);
    connect(&workspace_.pictures, &Pictures::filesChanged, this, [this] {
        const auto& changed = workspace_.pictures.changed();
        banner_->reportChangedFiles(changed.size(), session_.study()->id(changed.begin()->first));
    });
    connect(banner_, &ErrorBanner::rerunWanted, this, [this] {
        Project project = session_.project();
        project.view = workspace_.selection.view();
        project.view.tab = pageToSave();
        session_.open(project);
    });
    connect(banner_, &ErrorBanner::correctionWanted, dialog_, &QDialog::open);
    connect(projects_, &ProjectFiles::opening, this, [this](const Project& project) {
        banner_->hide();
        attempted_ = project;
        if (project.spec.demo.empty()) dialog_->setSpec(project.spec);
    });
    connect(&session_, &Session::openingFailed, this,
            [this](const QString& message) { banner_->report(message, attempted_.spec.demo.empty()); });
    connect(&session_, &Session::asked, this, [this](const Project& /*project*/, Question::Topic topic) {
        if (topic != Question::Topic::Trust) dialog_->open();  // the dialog's preview asks the question
    });
}

void MainWindow::connectTeaching() {
    connect(startPage_, &StartPage::pageWanted, pages_, &Pages::turnTo);
    connect(tablePage_, &TablePage::playgroundWanted, this, [this](const std::string& across, const std::string& up) {
        stage({.data = {.dataset = "table", .table = session_.study(), .across = across, .up = up}});
    });
    onClick(lessonsButton_, this,
            [this] { lessons_->popup(lessonsButton_->mapToGlobal(lessonsButton_->rect().bottomLeft())); });
    connect(&playgroundPage_->playground(), &Playground::pointsReplaced, banner_, &QWidget::hide);
    connect(startPage_, &StartPage::lessonWanted, lessons_, &LessonMenu::openFile);
    connect(lessons_, &LessonMenu::failed, &session_, &Session::failed);
    connect(lessonBar_, &LessonBar::sceneWanted, this, &MainWindow::followLesson);
    connect(lessonBar_, &LessonBar::openChanged, this, [this] {
        presentation_->setLessonOpen(lessonBar_->isOpen());
        stager_->forget();
    });
    connect(stager_.get(), &DemoStager::projectWanted, this, [this](const Project& project) {
        if (!projects_->open(project)) lessonBar_->leave();
    });
    connect(stager_.get(), &DemoStager::ready, this, [this](const Scene& scene) {
        try {
            stage(scene);
        } catch (const std::runtime_error& error) {
            banner_->report(QString("This step of the lesson cannot be shown: ") + error.what(), false);
        }
    });
    connect(presentation_, &Presentation::panesChanged, pages_, &Pages::showPanes);
}

void MainWindow::connectTools() {
    const auto cluster = [this](bool isOfUnknown) {
        clusterView_->state().openStudy(isOfUnknown);
        pages_->turnTo("cluster");
    };
    onClick(clusterUnknown_, this, [cluster] { cluster(true); });
    connect(tablePage_, &TablePage::clusterWanted, this, [cluster] { cluster(false); });
    setHelp(clusterUnknown_,
            "Groups the samples that are called unknown or are rejected, to see whether they form a new class.");
    connect(&workspace_.selection, &Selection::rowsChanged, this, [this] {
        // A filter hides samples from these counts, but not from the clustering.
        const auto& counts = workspace_.selection.filtered().counts;
        const auto countOf = [&](Group group) { return counts[static_cast<std::size_t>(group)]; };
        clusterUnknown_->setEnabled(session_.study() && (countOf(Group::Unknown) + countOf(Group::Rejected) > 1 ||
                                                         countOf(Group::All) < session_.study()->examined().size()));
    });
}

void MainWindow::addFileMenu() {
    QMenu* menu = menuBar()->addMenu("&File");
    menu->addAction("&Open a model and images…", QKeySequence::Open, this, &MainWindow::showOpenDialog);
    menu->addAction("Start from images a&lone…", QKeySequence::New, this, [this] { showBackboneDialog({}); });
    menu->addAction("&Import a model…", dialog_, &OpenDialog::openImport);
    menu->addAction("Open a &project…", Qt::CTRL | Qt::SHIFT | Qt::Key_O, projects_, &ProjectFiles::askToOpen);
    QMenu* recent = menu->addMenu("&Recent projects");
    connect(menu, &QMenu::aboutToShow, recent, [this, recent] {
        recent->clear();
        for (const QString& file : ProjectFiles::recent())
            recent->addAction(withoutMnemonic(file), this, [this, file] { projects_->openFile(file.toStdString()); });
        recent->setEnabled(!recent->isEmpty());
    });
    QMenu* demos = menu->addMenu("&Demos");
    for (const Demo& demo : demoCatalogue())
        demos->addAction(text(demo.title), this, [this, &demo] { openDemo(demo.name); });
    menu->addSeparator();
    studyActions_ << menu->addAction("&Save the project", QKeySequence::Save, projects_, &ProjectFiles::save)
                  << menu->addAction("Save the project &as…", Qt::CTRL | Qt::SHIFT | Qt::Key_S, projects_,
                                     &ProjectFiles::saveAs);
    analysisActions_ << menu->addAction("&Export results…", Qt::CTRL | Qt::Key_E, this,
                                        [this] { askToExportResults(workspace_, this); });
    connect(&workspace_.selection, &Selection::placesExportWanted, this,
            [this] { askToExportResults(workspace_, this, true); });
    analysisActions_ << menu->addAction("Export for the production li&ne (ONNX)…", this,
                                        [this] { askToExportLineModel(workspace_, this); });
    studyActions_ << menu->addMenu(labelExports_);
    analysisActions_ << menu->addAction("&Write a report…", this,
                                        [this] { askToWriteReport(workspace_, studyPage_->comparisonEffort(), this); });
    figureActions_ << menu->addAction("Save pic&ture…", Qt::CTRL | Qt::SHIFT | Qt::Key_E, this,
                                      [this] { figures_->save(pages_->current().view->figure()); });
    menu->addSeparator();
    studyActions_ << menu->addAction("&Close study", Qt::CTRL | Qt::Key_W, this, [this] {
        if (!projects_->mayLeave()) return;
        banner_->hide();
        session_.close();
    });
    menu->addAction("&Quit", Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

void MainWindow::addEditMenu() {
    QMenu* menu = menuBar()->addMenu("&Edit");
    QAction* undo = workspace_.marking.history().createUndoAction(menu, "&Undo");
    QAction* redo = workspace_.marking.history().createRedoAction(menu, "&Redo");
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu->addActions({undo, redo});
    studyActions_ << menu->addAction("&Discard unsaved tags", &workspace_.marking, &Marking::discardUnsaved);
    menu->addSeparator();
    figureActions_ << menu->addAction("&Copy picture", Qt::CTRL | Qt::SHIFT | Qt::Key_C, this,
                                      [this] { figures_->copy(pages_->current().view->figure()); });
    menu->addAction("&Paste an image", QKeySequence::Paste, this, [this] {
        if (const QMimeData* content = QApplication::clipboard()->mimeData()) intake_->take(*content);
    });
    analysisActions_ << menu->addAction("Re&move the added images", this, [this] {
        StudySpec spec = session_.spec();
        if (!std::exchange(spec.added, {}).empty()) session_.reopen(spec);
    });
    menu->addSeparator();
    const Selection* selection = &workspace_.selection;
    QAction* all = menu->addAction("Select &all", QKeySequence::SelectAll, selection, &Selection::selectAll);
    connect(selection, &Selection::scopeChanged, all, [all, selection] {
        all->setEnabled(selection->hasScope() && selection->scope() != Selection::Scope::Current);
    });
    analysisActions_ << menu->addAction("&Search by name", QKeySequence::Find, studyPage_, &StudyPage::focusSearch);
}

void MainWindow::addViewMenu() {
    QMenu* menu = menuBar()->addMenu("&View");
    pages_->fillMenu(*menu);
    menu->addSeparator();
    menu->addActions(presentation_->actions());
    addThemeMenu(*menu->addMenu("&Theme"));
}

void MainWindow::followPage() {
    const Page::Needs needs = pages_->current().needs;
    status_->showProblems(needs == Page::Needs::Nothing ? StatusStrip::Problems::None
                          : needs == Page::Needs::Outputs || needs == Page::Needs::NoHead
                              ? StatusStrip::Problems::OfFiles
                              : StatusStrip::Problems::All);
    clusterUnknown_->setVisible(needs == Page::Needs::Analysis);
    lessonsButton_->setVisible(needs == Page::Needs::Nothing);
    for (QAction* action : figureActions_) action->setEnabled(needs != Page::Needs::NoStudy);
}

std::string MainWindow::pageToSave() const {
    const std::string& id = pages_->current().id;
    return id == "fuse" || id == "cluster" || id == "label" ? id : studyPage_->lastPage();
}

void MainWindow::followLesson(const Scene& scene) {
    banner_->hide();
    if (scene.page == Scene::Page::Study) return stager_->stage(scene);
    stager_->forget();
    stage(scene);
}

void MainWindow::stage(const Scene& scene) {
    if (scene.page != Scene::Page::Study) {
        pages_->page(wordFor(scene.page)).view->stage(scene);
        return pages_->turnTo(wordFor(scene.page));
    }
    if (session_.analysis()) studyPage_->stage(scene);
    if (!session_.analysis())
        return pages_->turnTo(session_.study() && session_.study()->hasOutputs() ? "label" : "table");
    pages_->turnTo(scene.tab.empty() ? studyPage_->lastPage() : scene.tab);
}

void MainWindow::followClasses() {
    pages_->followClasses();
    for (QAction* action : studyActions_) action->setEnabled(session_.study() != nullptr);
    for (QAction* action : analysisActions_) action->setEnabled(session_.analysis() != nullptr);
}

void MainWindow::followProject() {
    const fs::path& file = session_.project().file;
    if (!session_.study()) return setWindowTitle("BeliefScope");
    const QString name = text(file.empty() ? session_.study()->title : file.stem().string());
    setWindowTitle(name + (projects_->hasUnsaved() ? " (unsaved)" : "") + " – BeliefScope");
}

void MainWindow::openProject(const Project& project) {
    projects_->open(project);
}

void MainWindow::showOpenDialog() {
    if (session_.study() && session_.spec().demo.empty()) {
        attempted_ = session_.project();
        dialog_->setSpec(session_.spec());
    }
    dialog_->open();
}

/// Opens the dialog's files. If the data is the same, the project keeps its file, settings and tags.
void MainWindow::takeSpec(const StudySpec& spec) {
    Project project;
    if (identityOfData(attempted_.spec) == identityOfData(spec)) project = attempted_;
    const bool isOpen = session_.study() && identityOfData(session_.spec()) == identityOfData(spec) &&
                        session_.project().file == project.file;
    if (isOpen) project = session_.project();
    project.isChanged = project.isChanged || project.spec != spec;
    const bool isOtherModel = project.spec.model != spec.model;
    project.spec = spec;
    try {
        if (isOtherModel && hasFitBeside(spec)) useSavedFit(project, fitBeside(spec.model));
    } catch (const InputError& error) {
        return banner_->report(error.what(), false);
    }
    // A table is classified only while it is the same table, and has no model.
    project.spec.classifiesTable =
        spec.classifiesTable && spec.model.empty() && !findMethod(project.settings.method).needs.logits;
    project.view = {};
    if (isOpen) return projects_->load(project);
    openProject(project);
}

void MainWindow::openDemo(const std::string& name) {
    const StudySpec spec{.demo = name};
    openProject({.spec = spec, .settings = initialSettings(spec)});
}

void MainWindow::showTrainDialog() {
    if (training_ == nullptr) {
        training_ = new TrainDialog(this);
        connect(training_, &TrainDialog::projectWanted, this, &MainWindow::openProject);
    }
    if (const auto& study = session_.study())
        training_->form().suggest(session_.spec(), !study->attributes().values.empty());
    training_->open();
}

void MainWindow::showBackboneDialog(const fs::path& images) {
    if (backbones_ == nullptr) {
        backbones_ = new BackboneDialog(this);
        connect(backbones_, &BackboneDialog::specChosen, this, &MainWindow::takeSpec);
    }
    if (!images.empty()) backbones_->setImages(images);
    backbones_->open();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(projects_->mayQuit());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(Intake::canTake(*event->mimeData()));
}

void MainWindow::dropEvent(QDropEvent* event) {
    intake_->take(*event->mimeData());
}

}  // namespace beliefscope::ui
