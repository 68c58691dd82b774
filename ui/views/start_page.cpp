#include "ui/views/start_page.h"

#include <QFileInfo>
#include <QSvgRenderer>

#include "core/project/drafts.h"
#include "core/run/demos.h"
#include "ui/opening/project_files.h"
#include "ui/style/marks.h"
#include "ui/style/words.h"
#include "ui/teach/lesson_menu.h"
#include "ui/widgets/drawing.h"

namespace beliefscope::ui {
namespace {

QWidget* makeIcon(const QString& name, int side) {
    return new Drawing({side, side}, [name](QPainter& painter, const QRectF& area) {
        QSvgRenderer(":/icons/" + name + ".svg").render(&painter, area);
    });
}

QPushButton* makeCard(const QString& name, const QString& kind, const QString& title, const QString& description) {
    QPushButton* card = makeButton({}, name, "card");
    card->setAccessibleName(title);
    card->setAutoDefault(true);  // so that Enter works as well as Space
    card->setCursor(Qt::PointingHandCursor);
    card->setMinimumSize(206, 224);
    card->setMaximumWidth(300);
    QVBoxLayout* layout = column(card, 16, 6, {makeIcon(name, 52)});
    layout->addSpacing(4);
    addAll(layout,
           {makeLabel(kind, "section"), makeParagraph(title, "heading"), makeParagraph(description, "muted"), nullptr});
    return card;
}

QLayout* makeVerdictKey() {
    struct Example {
        Group group;
        std::vector<int> classes;
        const char* words;
    };
    QHBoxLayout* layout = row({nullptr}, 28);
    for (const Example& example :
         {Example{Group::Sure, {0}, "“It is a cat.”"}, Example{Group::OneOfSeveral, {0, 1}, "“A cat or a dog.”"},
          Example{Group::Anything, {0, 1, 2}, "“It could be anything.”"},
          Example{Group::Unknown, {}, "“It is nothing I know.”"}}) {
        QVBoxLayout* entry = column(
            nullptr, 0, 4,
            {new Drawing({150, 6}, [example](QPainter& painter,
                                             const QRectF& area) { paintSetBar(painter, area, example.classes, 3); }),
             makeLabel(termFor(example.group).name, "strong"), makeLabel(example.words, "muted")});
        layout->addLayout(entry);
    }
    layout->addStretch();
    return layout;
}

}  // namespace

StartPage::StartPage() {
    setObjectName("startPage");
    setFocusPolicy(Qt::ClickFocus);
    QVBoxLayout* layout = column(this, 24, 10);
    layout->addStretch(2);
    layout->addLayout(row({nullptr, makeIcon("beliefscope", 48), makeLabel("BeliefScope", "title"), nullptr}, 14));
    layout->addWidget(makeLabel("See what an image classifier is unsure of, and why.", "lead"), 0, Qt::AlignHCenter);
    layout->addSpacing(14);
    layout->addLayout(makeCards());
    layout->addSpacing(6);
    layout->addWidget(recent_);
    layout->addSpacing(8);
    layout->addWidget(makeLabel("LESSONS", "section"), 0, Qt::AlignHCenter);
    layout->addLayout(makeLessons());
    layout->addSpacing(8);
    layout->addWidget(makeLabel("EVERY IMAGE GETS ONE OF FOUR VERDICTS", "section"), 0, Qt::AlignHCenter);
    layout->addSpacing(4);
    layout->addLayout(makeVerdictKey());
    layout->addStretch(3);
}

void StartPage::showEvent(QShowEvent* /*event*/) {
    constexpr std::size_t kMostUnsaved = 2;
    constexpr int kMostButtons = 7;
    qDeleteAll(recent_->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    delete recent_->layout();
    QHBoxLayout* layout = row({nullptr}, 6);
    recent_->setLayout(layout);
    const auto add = [&](const QString& name, const QString& title, const QString& help, const auto& action) {
        QPushButton* button =
            makeButton(withoutMnemonic(fontMetrics().elidedText(title, Qt::ElideMiddle, 170)), name, "chip");
        setHelp(button, help);
        onClick(button, this, action);
        layout->addWidget(button);
    };
    add("openProject", "Open a project…", "A study that was saved with its settings and tags.",
        [this] { emit projectDialogWanted(); });
    add("openTraining", "Train a model…", "A small network, or a new head on a model, for your images or table.",
        [this] { emit trainingWanted(); });
    add("openFuse", "Fuse models", "Combine models that have different classes, and see where they conflict.",
        [this] { emit pageWanted("fuse"); });
    add("openCluster", "Cluster", "Find groups in a table or in a model's features, with the uncertainty between them.",
        [this] { emit pageWanted("cluster"); });
    std::vector<Project> unsaved = unsavedStudies();
    std::stable_partition(unsaved.begin(), unsaved.end(), [](const Project& one) { return one.spec.demo.empty(); });
    for (const Project& project : std::span(unsaved).first(std::min(unsaved.size(), kMostUnsaved))) {
        const QString name = text(project.spec.demo.empty() ? project.spec.data.string() : project.spec.demo);
        add("unsaved", "Unsaved: " + name.section('/', -1), name, [this, project] { emit projectWanted(project); });
    }
    for (const QString& file : ProjectFiles::recent().mid(0, kMostButtons + 2 - layout->count()))
        add("recent", QFileInfo(file).completeBaseName(), file,
            [this, file] { emit projectFileWanted(file.toStdString()); });
    layout->addStretch();
}

QLayout* StartPage::makeCards() {
    QPushButton* open = makeCard("open", "YOUR OWN", "Open a model and images",
                                 "Your own model, or one from timm or Hugging Face; or saved outputs, or a table. You "
                                 "can drop files on this window.");
    onClick(open, this, &StartPage::openWanted);
    QPushButton* bare =
        makeCard("bare-images", "YOUR OWN", "I have images, but no model",
                 "Label a few dozen that the program picks, and get a model that knows when it is unsure.");
    onClick(bare, this, &StartPage::backboneWanted);
    QHBoxLayout* cards = row({nullptr, open, bare}, 14);
    for (const Demo& demo : demoCatalogue()) {
        if (demo.isForLesson) continue;
        QPushButton* card = makeCard(text(demo.name), "DEMO", text(demo.title), text(demo.description));
        onClick(card, this, [this, &demo] { emit demoWanted(demo.name); });
        cards->addWidget(card);
    }
    QPushButton* playground =
        makeCard("playground", "LEARN AND TEACH", "Playground",
                 "Paint points, watch a network learn them, and follow every sum from its scores to its answer.");
    onClick(playground, this, [this] { emit pageWanted("playground"); });
    cards->addWidget(playground);
    for (int index = 1; index < cards->count(); ++index) cards->setStretch(index, 100);
    cards->addStretch(1);
    cards->setStretch(0, 1);
    return cards;
}

QLayout* StartPage::makeLessons() {
    constexpr std::size_t kLessonsInLine = 6;
    constexpr std::size_t kMostLessons = 2 * kLessonsInLine;
    const std::vector<LessonMenu::Entry> lessons = LessonMenu::bundled();
    QVBoxLayout* lines = column(nullptr, 0, 6);
    const std::size_t shown = std::min(lessons.size(), kMostLessons);
    QHBoxLayout* chips = nullptr;
    for (std::size_t index = 0; index < shown; ++index) {
        if (index % kLessonsInLine == 0) lines->addLayout(chips = row({nullptr, nullptr}, 6));
        const LessonMenu::Entry& lesson = lessons[index];
        QPushButton* chip = makeButton(withoutMnemonic(lesson.title), "lesson " + lesson.title, "chip");
        setHelp(chip, lesson.summary);
        onClick(chip, this, [this, file = lesson.file] { emit lessonWanted(file); });
        chips->insertWidget(chips->count() - 1, chip);
    }
    return lines;
}

}  // namespace beliefscope::ui
