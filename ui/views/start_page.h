#pragma once

#include <QWidget>

namespace beliefscope::ui {

class StartPage : public QWidget {
    Q_OBJECT

public:
    StartPage();

signals:
    void openWanted();
    void demoWanted(const std::string& name);

private:
    QLayout* makeCards();
};

}  // namespace beliefscope::ui
