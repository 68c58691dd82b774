#pragma once

#include <QLineEdit>
#include <QPlainTextEdit>

#include "core/teach/calculator.h"
#include "ui/teach/sheet.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// The belief calculator. It shows bel, pl and BetP for typed masses or logits, and combines two sources by Dempster's
/// rule.
class CalculatorView : public QWidget {
    Q_OBJECT

public:
    CalculatorView();
    void stage(const CalculatorInput& input);
    QWidget& figure() const { return *results_; }
    /// Returns a message that says what is wrong with the input, or an empty string if it is valid.
    QString problem() const;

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

    QLineEdit* classNames_ = new QLineEdit;
    QLabel* namesProblem_ = makeParagraph({}, "alarm");
    std::array<Source, 2> sources_;
    QWidget* results_ = new QWidget;
    Sheet* conflict_ = new Sheet("conflict");
    Sheet* combined_ = new Sheet("combined");
};

}  // namespace beliefscope::ui
