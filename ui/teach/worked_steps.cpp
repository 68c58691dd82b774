#include "ui/teach/worked_steps.h"

#include <QPaintEvent>

#include "ui/style/marks.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"

namespace beliefscope::ui {

WorkedSteps::WorkedSteps(const QString& name) {
    setObjectName(name);
}

QFont WorkedSteps::fontOf(Style style) {
    return style == Style::Title ? fontOfSize(13, QFont::DemiBold) : fontOfSize(12);
}

void WorkedSteps::display(const std::vector<WorkedStep>& steps) {
    paragraphs_.clear();
    for (const WorkedStep& step : steps) {
        paragraphs_.push_back({text(step.title), Style::Title});
        if (!step.formula.empty()) paragraphs_.push_back({text(step.formula), Style::Formula});
        for (const std::string& line : step.lines) paragraphs_.push_back({text(line)});
    }
    QStringList all;
    for (const Paragraph& paragraph : paragraphs_) all << paragraph.text;
    setAccessibleDescription(all.join('\n'));
    layOut();
    update();
}

void WorkedSteps::layOut() {
    int top = 0;
    for (Paragraph& paragraph : paragraphs_) {
        if (paragraph.style == Style::Title) top += 8;
        const QFontMetrics metrics(fontOf(paragraph.style));
        const int height = metrics.boundingRect({0, 0, width(), 0}, Qt::TextWordWrap, paragraph.text).height();
        paragraph.area = {0, top, width(), height};
        top += height + 2;
    }
    setFixedHeight(top);
}

void WorkedSteps::paintEvent(QPaintEvent* event) {
    QPainter painter(this);
    for (const Paragraph& paragraph : paragraphs_) {
        if (!paragraph.area.intersects(event->rect())) continue;
        painter.setFont(fontOf(paragraph.style));
        painter.setPen(paragraph.style == Style::Formula ? theme().muted : theme().text);
        painter.drawText(paragraph.area, Qt::TextWordWrap, paragraph.text);
    }
}

}  // namespace beliefscope::ui
