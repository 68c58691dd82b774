#include "ui/shell/error_banner.h"

namespace beliefscope::ui {

ErrorBanner::ErrorBanner() {
    setRole(named(this, "errorBanner"), "banner");
    message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QPushButton* dismiss = onClick(makeButton("Dismiss", "dismiss"), this, &QWidget::hide);
    QHBoxLayout* layout = row({makeLabel("⚠", "alarm"), message_, correct_, dismiss}, 10);
    layout->setContentsMargins(14, 8, 14, 8);
    layout->setStretch(1, 1);
    setLayout(layout);
    onClick(correct_, this, &ErrorBanner::correctionWanted);
    hide();
}

void ErrorBanner::report(const QString& message, bool offersCorrection) {
    message_->setText(message);
    correct_->setVisible(offersCorrection);
    show();
}

}  // namespace beliefscope::ui
