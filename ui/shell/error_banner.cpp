#include "ui/shell/error_banner.h"

#include "ui/style/words.h"

namespace beliefscope::ui {

ErrorBanner::ErrorBanner() {
    setRole(named(this, "errorBanner"), "banner");
    message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QPushButton* dismiss = onClick(makeButton("Dismiss", "dismiss"), this, &QWidget::hide);
    QHBoxLayout* layout = row({makeLabel("⚠", "alarm"), message_, correct_, rerun_, dismiss}, 10);
    layout->setContentsMargins(14, 8, 14, 8);
    layout->setStretch(1, 1);
    setLayout(layout);
    onClick(correct_, this, &ErrorBanner::correctionWanted);
    onClick(rerun_, this, &ErrorBanner::rerunWanted);
    onClick(rerun_, this, &QWidget::hide);
    hide();
}

void ErrorBanner::report(const QString& message, bool offersCorrection) {
    message_->setText(message);
    correct_->setVisible(offersCorrection);
    rerun_->hide();
    show();
}

void ErrorBanner::reportChangedFiles(std::size_t number, const std::string& example) {
    const QString name = breakable(text(isolated(example)));
    report(number == 1
               ? name + " has changed on disk since the model saw it. Its beliefs are those of the old file."
               : counted(number, "image") + ", such as " + name +
                     ", have changed on disk since the model saw them. Their beliefs are those of the old files.",
           false);
    rerun_->show();
}

}  // namespace beliefscope::ui
