#pragma once

#include <QLineEdit>
#include <QPlainTextEdit>

#include "ui/teach/sheet.h"
#include "ui/widgets/page_view.h"

namespace beliefscope::ui {

/// The belief calculator. It shows bel, pl and BetP for typed masses or logits, and combines two sources by Dempster's
/// rule.
class CalculatorView : public QWidget, public PageView {
public:
    CalculatorView();
    void stage(const Scene& scene) override;
    QWidget& figure() override { return *results_; }
    QString problem() const override;

private:
    struct Source {
        QComboBox* reading;
        QPlainTextEdit* text = new QPlainTextEdit;
        QLabel* problem = makeParagraph({}, "alarm");
        Sheet* sheet;
    };

    QWidget* makeInputs();
    void addSource(QVBoxLayout& layout, std::size_t index);
    void layOutResults();
    void calculate();
    std::optional<MassFunction> calculateSource(std::size_t index, const std::vector<std::string>& classNames);
    void combine(const MassFunction& first, const MassFunction& second, const std::vector<std::string>& classNames);

    QLineEdit* classNames_ = named(new QLineEdit, "classNames", "Classes");
    QLabel* namesProblem_ = named(makeParagraph({}, "alarm"), "namesProblem");
    std::array<Source, 2> sources_;
    QWidget* results_ = new QWidget;
    Sheet* conflict_ = new Sheet("conflict");
    Sheet* combined_ = new Sheet("combined");
};

}  // namespace beliefscope::ui
