#pragma once

#include <QWidget>

namespace beliefscope::ui {

void showGuide(QWidget* parent);
void showAbout(QWidget* parent);

}  // namespace beliefscope::ui
