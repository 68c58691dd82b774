#pragma once

#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// Shows an error above the current page, which stays usable.
class ErrorBanner : public QWidget {
    Q_OBJECT

public:
    ErrorBanner();
    void report(const QString& message, bool offersCorrection);

signals:
    void correctionWanted();

private:
    QLabel* message_ = named(makeParagraph({}), "errorMessage");
    QPushButton* correct_ = makeButton("Change files…", "correct");
};

}  // namespace beliefscope::ui
