#pragma once

#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// Shows an error above the current page, which stays usable.
class ErrorBanner : public QWidget {
    Q_OBJECT

public:
    ErrorBanner();
    void report(const QString& message, bool offersCorrection);
    /// Says that images have changed on disk, and offers to run the model on them.
    void reportChangedFiles(std::size_t number, const std::string& example);

signals:
    void correctionWanted();
    void rerunWanted();

private:
    QLabel* message_ = named(makeParagraph({}), "errorMessage");
    QPushButton* correct_ = makeButton("Change files…", "correct");
    QPushButton* rerun_ = makeButton("Run the model again", "runAgain");
};

}  // namespace beliefscope::ui
