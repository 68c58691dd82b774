#pragma once

#include <QWidget>

namespace beliefscope::ui {

/// Copies and saves pictures of a window's figures, and offers that on a right click on any of them.
class FigureMenu : public QObject {
    Q_OBJECT

public:
    explicit FigureMenu(QWidget* window);

    void copy(QWidget& figure);
    void save(QWidget& figure);

signals:
    void announced(const QString& news);
    void failed(const QString& message);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* window_;
};

}  // namespace beliefscope::ui
