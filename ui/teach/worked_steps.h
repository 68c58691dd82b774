#pragma once

#include <QWidget>

#include "core/methods/method.h"

namespace beliefscope::ui {

/// Shows worked steps as titles, formulas and lines of numbers. It paints its text, because labels would be laid out
/// again in every frame of training.
class WorkedSteps : public QWidget {
public:
    explicit WorkedSteps(const QString& name);
    void display(const std::vector<WorkedStep>& steps);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { layOut(); }

private:
    enum class Style { Title, Formula, Numbers };
    struct Paragraph {
        QString text;
        Style style = Style::Numbers;
        QRect area;
    };

    static QFont fontOf(Style style);
    void layOut();

    std::vector<Paragraph> paragraphs_;
};

}  // namespace beliefscope::ui
