#include "ui/teach/calculator_view.h"

#include <QGridLayout>

#include "ui/plots/figure_file.h"
#include "ui/widgets/catalogue_box.h"

namespace beliefscope::ui {
namespace {

const std::array<QString, 2> kOrdinals{"first", "second"};

QString nameOf(const ClassSet& set, const std::vector<std::string>& classNames) {
    if (set.empty()) return "unknown (∅)";
    if (set.size() == classNames.size()) return "anything (Ω)";
    QStringList names;
    for (const int k : set.classes()) names << text(classNames[k]);
    return names.join(", ");
}

/// A small mass keeps two digits, and is never shown as 0: Zadeh's example turns on one.
QString number(double value) {
    return value > 0 && value < 0.00995 ? QString::number(value, 'g', 2) : formatNumber(value);
}

std::vector<Sheet::Row> rowsOf(const MassFunction& masses, const std::vector<std::string>& classNames) {
    std::vector<Sheet::Row> rows{{{"set"}, {"mass"}, {"bel"}, {"BetP"}, {"pl"}}};
    for (const SetMeasures& measures : measuresOf(masses)) {
        rows.push_back({{nameOf(measures.set, classNames)}});
        for (const double value : {measures.mass, measures.belief, measures.pignistic, measures.plausibility})
            rows.back().push_back({number(value), value});
    }
    return rows;
}

std::vector<Sheet::Row> conflictRows(const MassFunction& first, const MassFunction& second,
                                     const std::vector<std::string>& classNames) {
    const auto heading = [&](const auto& focal) {
        return Sheet::Cell{number(focal.second) + ' ' + nameOf(focal.first, classNames)};
    };
    const Matrix<FocalIntersection> table = conflictTable(first, second);
    std::vector<Sheet::Row> rows{{{"first ↓  second →"}}};
    for (const auto& focal : second.focalSets()) rows.front().push_back(heading(focal));
    for (const auto& focal : first.focalSets()) {
        Sheet::Row row{heading(focal)};
        for (const FocalIntersection& meeting : table.row(rows.size() - 1))
            row.push_back({number(meeting.mass) + ' ' + (meeting.set.empty() ? "∅" : nameOf(meeting.set, classNames)),
                           meeting.mass, meeting.set.empty()});
        rows.push_back(row);
    }
    return rows;
}

void showProblem(QLabel& label, const QString& problem) {
    label.setText(problem.isEmpty() ? problem : capitalised(problem) + '.');
    label.setVisible(!problem.isEmpty());
}

}  // namespace

CalculatorView::CalculatorView()
    : sources_{{{.reading = makeComboBox("firstReading", "First source"), .sheet = new Sheet("firstSheet")},
                {.reading = makeComboBox("secondReading", "Second source"), .sheet = new Sheet("secondSheet")}}} {
    setRole(this, "ruled");
    layOutResults();
    QScrollArea* inputs = scrollingPane(makeInputs(), 0);
    setScaledWidth(*inputs, 270);
    QHBoxLayout* layout = row({inputs}, 1);
    layout->addWidget(scrollingPane(results_, 0), 1);
    setLayout(layout);
    connect(classNames_, &QLineEdit::textChanged, this, &CalculatorView::calculate);
    stage({});
}

QWidget* CalculatorView::makeInputs() {
    auto* inputs = new QWidget;
    QVBoxLayout* layout = column(inputs, 14, 6, {makeLabel("CLASSES", "section"), classNames_, namesProblem_});
    for (std::size_t index = 0; index < 2; ++index) addSource(*layout, index);
    layout->addWidget(makeParagraph(
        "Write a set, a colon and its mass on each line. What is left of 1 goes to \"anything\".", "note"));
    layout->addStretch();
    return inputs;
}

void CalculatorView::addSource(QVBoxLayout& layout, std::size_t index) {
    const Source& source = sources_.at(index);
    source.reading->addItem("Masses", "masses");
    for (const Method* method : logitReadings())
        source.reading->addItem(
            "Logits, by " + (method->kind == MethodKind::Score ? "softmax" : text(method->title).section(" (", 0, 0)),
            text(method->name));
    source.text->setObjectName(kOrdinals.at(index) + "Source");
    source.text->setAccessibleName("The " + kOrdinals.at(index) + " source's numbers");
    source.text->setTabChangesFocus(true);
    source.text->setAcceptDrops(false);
    source.text->setFixedHeight(92);
    source.problem->setObjectName(kOrdinals.at(index) + "Problem");
    layout.addSpacing(6);
    layout.addWidget(makeLabel(kOrdinals.at(index).toUpper() + " SOURCE", "section"));
    for (QWidget* part : std::initializer_list<QWidget*>{source.reading, source.text, source.problem})
        layout.addWidget(part);
    connect(source.reading, &QComboBox::activated, this, &CalculatorView::calculate);
    connect(source.text, &QPlainTextEdit::textChanged, this, &CalculatorView::calculate);
}

void CalculatorView::layOutResults() {
    markAsFigure(*results_);
    auto* grid = new QGridLayout(results_);
    grid->setContentsMargins(18, 12, 18, 12);
    grid->setHorizontalSpacing(28);
    grid->setVerticalSpacing(14);
    int place = 0;
    for (Sheet* sheet : {sources_[0].sheet, sources_[1].sheet, conflict_, combined_}) {
        grid->addWidget(sheet, place / 2, place % 2, Qt::AlignTop);
        grid->setColumnStretch(place++ % 2, 1);
    }
    grid->addWidget(
        makeParagraph(
            "Mass is the evidence for exactly that set. Belief (bel) is all that points inside it, and plausibility "
            "(pl) all that does not rule it out. The best bet (BetP) shares each mass equally among its classes.",
            "note"),
        2, 0, 1, 2);
    grid->setRowStretch(3, 1);
}

void CalculatorView::stage(const Scene& scene) {
    const CalculatorInput& input = scene.calculator;
    classNames_->setText(text(input.classNames));
    for (std::size_t index = 0; index < 2; ++index) {
        chooseName(*sources_.at(index).reading, input.sources.at(index).reading);
        sources_.at(index).text->setPlainText(text(input.sources.at(index).text).replace("; ", "\n"));
    }
}

QString CalculatorView::problem() const {
    return (QStringList{namesProblem_->text(), sources_[0].problem->text(), sources_[1].problem->text()})
        .join(' ')
        .trimmed();
}

void CalculatorView::calculate() {
    std::vector<std::string> classNames;
    try {
        classNames = parseClassNames(classNames_->text().toStdString());
        showProblem(*namesProblem_, {});
    } catch (const InputError& error) {
        showProblem(*namesProblem_, error.what());
    }
    const std::optional<MassFunction> first = calculateSource(0, classNames);
    const std::optional<MassFunction> second = calculateSource(1, classNames);
    for (Sheet* sheet : {conflict_, combined_}) sheet->setVisible(first && second);
    if (first && second) combine(*first, *second, classNames);
}

std::optional<MassFunction> CalculatorView::calculateSource(std::size_t index,
                                                            const std::vector<std::string>& classNames) {
    const Source& source = sources_.at(index);
    const TypedSource typed{chosenName(*source.reading), source.text->toPlainText().toStdString()};
    const QString title = capitalised(kOrdinals.at(index)) + " source";
    source.text->setPlaceholderText(typed.reading == "masses" ? "Leave it empty for no source."
                                                              : "One number for each class.");
    showProblem(*source.problem, {});
    std::optional<MassFunction> masses;
    try {
        if (!classNames.empty()) masses = parseSource(typed, classNames);
    } catch (const InputError& error) {
        showProblem(*source.problem, error.what());
    }
    if (masses) source.sheet->display(title, rowsOf(*masses, classNames));
    if (!masses) source.sheet->display(title, {}, "Its numbers appear here once it has masses or logits.");
    return masses;
}

void CalculatorView::combine(const MassFunction& first, const MassFunction& second,
                             const std::vector<std::string>& classNames) {
    const Combination both = combineByDempster({first, second});
    const QString conflict = QString::number(both.conflict, 'g', 6);
    conflict_->display("Where they meet", conflictRows(first, second, classNames),
                       "Each cell multiplies two masses, and gives the product to the classes that both sets hold. The "
                       "red cells hold none. Their sum is the conflict, κ = " +
                           conflict + '.');
    if (!both.result)
        return combined_->display("Dempster's rule", {},
                                  "The two contradict each other totally, so the rule has no answer.");
    combined_->display(
        "Dempster's rule", rowsOf(*both.result, classNames),
        "The cells are added up by set, and divided by 1 − κ = " + QString::number(1 - both.conflict, 'g', 6) + '.');
}

}  // namespace beliefscope::ui
