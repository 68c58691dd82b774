#include "ui/views/start_page.h"

#include <QSvgRenderer>

#include "core/study/demos.h"
#include "ui/style/marks.h"
#include "ui/style/words.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {
namespace {

class Drawing : public QWidget {
public:
    Drawing(QSize size, std::function<void(QPainter&, const QRectF&)> draw) : draw_(std::move(draw)) {
        setFixedSize(size);
    }

private:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        draw_(painter, rect());
    }

    std::function<void(QPainter&, const QRectF&)> draw_;
};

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
    card->setFixedSize(270, 224);
    QVBoxLayout* layout = column(card, 20, 6);
    layout->addWidget(makeIcon(name, 52));
    layout->addSpacing(4);
    layout->addWidget(makeLabel(kind, "section"));
    layout->addWidget(makeLabel(title, "heading"));
    layout->addWidget(makeParagraph(description, "muted"));
    layout->addStretch();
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
        QVBoxLayout* entry = column(nullptr, 0, 4);
        entry->addWidget(new Drawing({150, 6}, [example](QPainter& painter, const QRectF& area) {
            paintSetBar(painter, area, example.classes, 3);
        }));
        entry->addWidget(makeLabel(termFor(example.group).name, "strong"));
        entry->addWidget(makeLabel(example.words, "muted"));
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
    layout->addSpacing(26);
    layout->addLayout(makeCards());
    layout->addSpacing(34);
    layout->addWidget(makeLabel("EVERY IMAGE GETS ONE OF FOUR VERDICTS", "section"), 0, Qt::AlignHCenter);
    layout->addSpacing(4);
    layout->addLayout(makeVerdictKey());
    layout->addStretch(3);
}

QLayout* StartPage::makeCards() {
    QPushButton* open = makeCard(
        "open", "YOUR OWN", "Open a model and images",
        "A TorchScript model and a folder of images, or saved outputs. You can also drop them on this window.");
    connect(open, &QPushButton::clicked, this, &StartPage::openWanted);
    QHBoxLayout* cards = row({nullptr, open}, 18);
    for (const Demo& demo : demoCatalogue()) {
        QPushButton* card = makeCard(text(demo.name), "DEMO", text(demo.title), text(demo.description));
        connect(card, &QPushButton::clicked, this, [this, &demo] { emit demoWanted(demo.name); });
        cards->addWidget(card);
    }
    cards->addStretch();
    return cards;
}

}  // namespace beliefscope::ui
