#include "ui/audit/spot_check_pane.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>

#include "ui/style/words.h"

namespace beliefscope::ui {

SpotCheckPane::SpotCheckPane(Workspace& workspace) : workspace_(workspace), picture_(new ImageCanvas(workspace)) {
    setFocusPolicy(Qt::StrongFocus);
    makeSearchable(*other_);
    setScaledWidth(*other_, 170);
    setHelp(other_, "The class that it really is. Press N, then type part of the name and Enter.");
    question_->setAlignment(Qt::AlignCenter);
    QVBoxLayout* layout = column(this, 0, 10);
    layout->addWidget(makeParagraph(
        "These are drawn at random. Decide first how many to label: 30 give a rough idea of the accuracy, and 100 a "
        "fair one. Your answers are kept as corrected labels, and Ctrl+Z takes one back.",
        "note"));
    layout->addWidget(picture_, 1);
    layout->addWidget(question_);
    layout->addLayout(row({nullptr, right_, other_, none_, nullptr}));
    layout->addWidget(result_);
    layout->addSpacing(8);

    onClick(right_, this, [this] {
        const Analysis& analysis = *workspace_.session.analysis();
        if (row_) label(analysis.study->classes()[analysis.topClass(*row_)]);
    });
    onClick(none_, this, [this] { label(kOutOfDomainLabel); });
    connect(other_, &QComboBox::activated, this, [this](int k) { label(workspace_.session.study()->classes()[k]); });
    connect(other_->lineEdit(), &QLineEdit::returnPressed, this, [this] {
        if (const QString typed = other_->currentText(); other_->findText(typed, Qt::MatchContains) < 0)
            result_->setText("No class is named \"" + typed +
                             "\". For a new kind of sample, choose None of the classes.");
    });
    connect(&workspace.session, &Session::classesChanged, this, [this] {
        order_.clear();
        row_.reset();
    });
    connect(&workspace.session, &Session::analysisChanged, this, &SpotCheckPane::display);
    connect(&workspace.marking, &Marking::changed, this, &SpotCheckPane::display);
}

void SpotCheckPane::display() {
    const auto& analysis = workspace_.session.analysis();
    if (!isVisible() || !analysis) return;
    const Study& study = *analysis->study;
    // While the network runs, the data so far is no random part of it.
    if (order_.empty() && (study.isComplete || !workspace_.session.isOpening())) {
        order_ = randomOrder(study);
        other_->clear();
        other_->addItems(texts(study.classes()));
    }
    const SpotCheck check = spotCheckOf(*analysis, order_, workspace_.marking.byRow());
    row_ = check.next;
    picture_->display(row_);
    for (QWidget* control : std::initializer_list<QWidget*>{right_, other_, none_})
        control->setEnabled(row_.has_value());
    other_->setCurrentIndex(-1);
    other_->lineEdit()->setPlaceholderText("No, it is… (N)");
    question_->setText(row_ ? "The model's top class is " + text(isolated(study.classes()[analysis->topClass(*row_)])) +
                                  ". Is that right?"
                       : order_.empty() ? "The network is still running."
                                        : "Every sample has been checked.");
    result_->setText(check.right.trials > 0 ? text(check.text()) : "None has been checked yet.");
    workspace_.selection.setScope(Selection::Scope::Listed);
    if (row_) workspace_.selection.select(*row_);
}

void SpotCheckPane::label(const std::string& name) {
    if (row_) workspace_.marking.label({*row_}, {name});
    setFocus();
}

void SpotCheckPane::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Y && !event->isAutoRepeat()) return right_->click();
    if (event->key() == Qt::Key_X && !event->isAutoRepeat()) return none_->click();
    if (event->key() == Qt::Key_N) return other_->setFocus();
    if (event->key() == Qt::Key_Escape) {
        other_->clearEditText();
        return setFocus();
    }
    QWidget::keyPressEvent(event);
}

}  // namespace beliefscope::ui
